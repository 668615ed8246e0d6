"""A service with settings of its own, and the calls that tests of hosting make."""

from contextlib import contextmanager

from prometheus_client.parser import text_string_to_metric_families
from starlette.testclient import TestClient

from tableref.app import create_app
from tableref.settings import Settings

CHECK = "/v1/gurps/actions/check"
ROLL = {"action": {"skill": 12}}
FIELD = "gurpsCheck(request: {action: {skill: 12}}) { status }"


@contextmanager
def service(address="192.0.2.1", **settings):
    """`address` is where the calls seem to come from. Nothing leaves the process."""
    with TestClient(create_app(Settings(**settings)), client=(address, 1)) as client:
        yield client


def ask(client, query, **variables):
    return client.post("/graphql", json={"query": query, "variables": variables})


def checks(count):
    return "{" + " ".join(f"a{n}: {FIELD}" for n in range(count)) + "}"


def error_of(response):
    return response.json()["errors"][0]["extensions"]


def metric(text, name, **labels):
    families = text_string_to_metric_families(text)
    samples = (sample for family in families for sample in family.samples)
    return sum(s.value for s in samples if s.name == name and labels.items() <= s.labels.items())


@contextmanager
def socket(client, url="/graphql", **options):
    with client.websocket_connect(url, ["graphql-transport-ws"], **options) as opened:
        opened.send_json({"type": "connection_init"})
        assert opened.receive_json() == {"type": "connection_ack"}
        yield opened


def over(opened, query):
    """The one message with which a query is answered on a socket."""
    opened.send_json({"type": "subscribe", "id": "1", "payload": {"query": query}})
    message = opened.receive_json()
    if message["type"] == "next":
        assert opened.receive_json()["type"] == "complete"
    return message
