from random import Random

import pytest

from tableref.api.spool import Spool

MB = 1024 * 1024


@pytest.mark.parametrize("sizes", [[], [0, 5, 0], [MB], [MB - 1, 1, 7], [3 * MB + 1, 9, MB, 8191]])
def test_it_gives_back_what_it_was_given(sizes):
    chunks = [Random(size).randbytes(size) for size in sizes]
    with Spool() as spool:
        for chunk in chunks:
            spool.add(chunk)
        assert spool.whole() == b"".join(chunks)
