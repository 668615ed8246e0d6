import pytest

from tests.support.referees import Library


@pytest.fixture
def rule():
    """For cases that no transport could change."""
    return Library("gurps")


@pytest.fixture
def rule_tempo():
    return Library("tempo")
