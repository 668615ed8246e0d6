from contextlib import ExitStack
from functools import partial

import pytest
from httpx2 import Client
from starlette.testclient import TestClient

from tableref.app import create_app
from tableref.settings import Settings
from tests.encounters.table import PATIENT
from tests.support.encounters import GraphQLSeat, RestSeat
from tests.support.redis import redis_server
from tests.support.server import forked


@pytest.fixture(params=[RestSeat, GraphQLSeat], ids=["rest", "graphql"])
def start(request, client):
    """Creates an encounter and gives the GM's seat, once for each transport."""
    return partial(request.param.create, client)


@pytest.fixture
def rest(client):
    return partial(RestSeat.create, client)


@pytest.fixture(scope="session")
def shared_redis():
    with redis_server() as server:
        yield server


@pytest.fixture(scope="session")
def replicas(shared_redis):
    """Clients of two real processes over one Redis."""
    environment = {"TABLEREF_REDIS_URL": shared_redis.url, "TABLEREF_STORE_TIMEOUT": str(PATIENT)}
    with ExitStack() as stack:
        urls = [stack.enter_context(forked(**environment)).url for _ in range(2)]
        yield tuple(stack.enter_context(Client(base_url=url, timeout=PATIENT)) for url in urls)


@pytest.fixture
def service(tmp_path):
    """Starts one more service in this process, with some settings, and gives its client."""
    with ExitStack() as stack:

        def started(**settings):
            settings = {"data_dir": tmp_path, "store_timeout": PATIENT, **settings}
            return stack.enter_context(TestClient(create_app(Settings(**settings))))

        yield started
