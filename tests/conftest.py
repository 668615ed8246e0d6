import gc
import os

import pytest
from hypothesis import settings
from hypothesis.internal.conjecture import providers
from starlette.testclient import TestClient

from tableref.app import create_app
from tableref.settings import Settings
from tests.support.referees import GraphQL, Library, Rest
from tests.support.seeds import draw_seeds_with, random_for

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# Hypothesis also draws the literals of whatever is imported by then, which depends on the order.
providers._get_local_constants = lambda: providers._local_constants

# As in a worker: each full collection would look through all the schemas, and stall for a second.
gc.set_threshold(20_000)


def settle_memory():
    gc.collect()
    gc.freeze()


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """The longest tests go first, or the other cores would wait for them at the end."""
    items.sort(key=lambda item: item.path.name != "test_schemathesis.py")


def pytest_collection_finish():
    settle_memory()


def pytest_runtest_setup(item):
    draw_seeds_with(random_for(item.nodeid).randbytes)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs all that the tests need, so there a skip is a failure. Only a feature of the
    kernel cannot be installed."""
    report = yield
    if report.skipped and os.environ.get("CI") and "The kernel" not in str(report.longrepr):
        report.outcome, report.longrepr = "failed", f"Skipped in CI: {report.longrepr}"
    return report


@pytest.fixture(scope="session", autouse=True)
def own_environment(tmp_path_factory):
    """No test reads the user's settings or writes to their data folder."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("TABLEREF_")]:
            patch.delenv(name)
        patch.setenv("TABLEREF_DATA_DIR", str(tmp_path_factory.mktemp("data")))
        patch.setenv("TABLEREF_RATE_LIMIT", "off")
        patch.setenv("TABLEREF_STORE_TIMEOUT", "120")  # Or a busy machine looks like a hung store.
        yield


@pytest.fixture(scope="session")
def client():
    with TestClient(create_app(Settings())) as client:
        settle_memory()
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
