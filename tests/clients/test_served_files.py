import re

import pytest


def test_the_page_may_load_nothing_from_elsewhere(client):
    page = client.get("/")
    assert page.headers["content-type"] == "text/html; charset=utf-8"
    assert "default-src 'self'" in page.headers["content-security-policy"]
    for address in re.findall(r'(?:src|href)="(.*?)"', page.text):
        assert client.get(f"/{address}").status_code == 200


def test_any_origin_may_import_the_client_which_imports_nothing(client):
    script = client.get("/client.js", headers={"Origin": "https://foundry.example"})
    assert script.headers["access-control-allow-origin"] == "*"
    assert script.headers["content-type"] == "text/javascript; charset=utf-8"
    assert not re.search(r"^import |import\(", script.text, re.MULTILINE)
    again = client.get("/client.js", headers={"If-None-Match": script.headers["etag"]})
    assert again.status_code == 304


@pytest.mark.parametrize(
    "name", ["", "form", "none.js", "..%2F__init__.py", "%2Fmain.js", "a%00b", "x" * 5000]
)
def test_what_is_not_a_file_of_the_playground_is_not_found(client, name):
    response = client.get(f"/static/{name}")
    assert (response.status_code, response.json()["code"]) == (404, "NOT_FOUND")
