"""Lets requests that come together take each stage one after another, while its code is in the
processor's cache. All the stages of one ruling do not fit in it."""

import asyncio

_TURNS = 4
"""Of the event loop. Enough for the requests under way to be answered, and the next to be read."""

_gathering: dict[asyncio.AbstractEventLoop, asyncio.Event] = {}


async def join_a_batch() -> None:
    """It sets no timer, so a request that is alone waits for microseconds."""
    loop = asyncio.get_running_loop()
    if batch := _gathering.get(loop):
        await batch.wait()
        return
    _gathering[loop] = asyncio.Event()
    try:
        for _ in range(_TURNS):
            await asyncio.sleep(0)
    finally:
        _gathering.pop(loop).set()
    await next_stage()  # The others wake in the next turn.


async def next_stage() -> None:
    """Wait until the rest of the batch has done this one."""
    await asyncio.sleep(0)
