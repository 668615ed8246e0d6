"""Asks Linux to keep what a worker has built in huge pages.

A ruling touches objects all over that memory. With small pages, and most of all in a virtual
machine, looking up their addresses takes much of its time.
"""

import ctypes
import re
from pathlib import Path

_MAPS = Path("/proc/self/maps")
_HEAP = re.compile(r"^(\w+)-(\w+) rw-p \w+ \S+ 0 *(?:\[heap\])?$", re.MULTILINE)
_HUGE_PAGE = 2 * 1024 * 1024
_MADV_COLLAPSE = 25


def use_huge_pages() -> None:
    """A kernel before 6.1 declines, which does no harm."""
    if not _MAPS.exists():
        return
    madvise = ctypes.CDLL(None).madvise
    madvise.argtypes = (ctypes.c_size_t, ctypes.c_size_t, ctypes.c_int)
    for low, high in _HEAP.findall(_MAPS.read_text(errors="replace")):
        start = -(-int(low, 16) // _HUGE_PAGE) * _HUGE_PAGE
        for page in range(start, int(high, 16) - _HUGE_PAGE + 1, _HUGE_PAGE):
            madvise(page, _HUGE_PAGE, _MADV_COLLAPSE)
