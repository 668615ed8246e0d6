from functools import partial

import pytest

from tests.support.encounters import GraphQLSeat, RestSeat
from tests.support.redis import redis_server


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
