import pytest
from hypothesis import settings
from starlette.testclient import TestClient

from tableref.app import create_app
from tableref.settings import Settings
from tests.support.referees import GraphQL, Library, Rest

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def client():
    with TestClient(create_app(Settings())) as client:
        yield client


@pytest.fixture(scope="session", params=["library", "rest", "graphql"])
def transport(request, client):
    """Makes a referee for a ruleset. A test that uses it runs once for each way of calling."""
    kind = {"library": Library, "rest": Rest, "graphql": GraphQL}[request.param]
    return lambda ruleset: kind(ruleset, client)


@pytest.fixture
def gurps(transport):
    return transport("gurps")


@pytest.fixture
def tempo(transport):
    return transport("tempo")
