"""Imported once, by the process that workers are forked from. See `server.forked`."""

import gc

import tableref.app  # noqa: F401
import tests.support.server  # noqa: F401
from tableref.api.hosting.warm_up import WarmUp
from tableref.api.rest.openapi import openapi_document
from tableref.api.start_up import warm_now
from tests.support.seeds import draw_seeds_with, random_for

gc.disable()
warm_now(WarmUp())
openapi_document(zipped=True)
# A worker serves many tests in any order, so only one seed for all is the same in every run.
draw_seeds_with(lambda size: random_for("workers").randbytes(size))
gc.collect()
gc.freeze()
