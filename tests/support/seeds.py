"""A call that gives no seed must still throw the same dice in every run of the tests.

TEST_SEED, set to any text, gives other dice.
"""

import os
from random import Random
from types import SimpleNamespace

from tableref import library
from tableref.encounters import editing


def random_for(name):
    return Random(f"{name} {os.environ.get('TEST_SEED', '')}")


def draw_seeds_with(randbytes):
    for module in (library, editing):
        assert module.secrets, "It no longer draws seeds"
        module.secrets = SimpleNamespace(token_hex=lambda size: randbytes(size).hex())
