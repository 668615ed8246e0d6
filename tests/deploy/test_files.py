"""What the deployment files promise, beyond being valid."""

import re
import tomllib
from pathlib import Path

import yaml
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tableref.settings import setting_names

ROOT = Path(__file__).parents[2]


def text(path):
    return (ROOT / path).read_text(encoding="utf-8")


def test_every_dependency_is_pinned_with_hashes_and_without_an_address():
    locked = text("deploy/requirements.txt")
    pins = dict(re.findall(r"^([\w.-]+)==(\S+).*\\\n +--hash=sha256:", locked, re.MULTILINE))
    assert len(pins) == locked.count("==") - len(re.findall(r" == ", locked))
    assert "://" not in locked + text("deploy/build-requirements.txt")
    for need in map(Requirement, tomllib.loads(text("pyproject.toml"))["project"]["dependencies"]):
        pin = pins.get(canonicalize_name(need.name))
        assert pin, f"{need}: run deploy/lock"
        assert pin in need.specifier, f"{need}: run deploy/lock"


def test_the_redis_of_compose_keeps_its_data_and_is_not_published():
    redis = yaml.safe_load(text("docker-compose.yml"))["services"]["redis"]
    command = " ".join(redis["command"])
    assert "--appendonly yes" in command
    assert "--maxmemory-policy noeviction" in command
    assert redis["volumes"] == ["redis-data:/data"]
    assert "ports" not in redis


def test_compose_passes_on_every_setting():
    given = yaml.safe_load(text("docker-compose.yml"))["services"]["tableref"]["environment"]
    for name in setting_names():
        assert given.get(name, "").startswith(f"${{{name}:-"), f"Add {name} to docker-compose.yml"


def test_all_that_the_image_copies_is_in_its_context():
    for line in re.findall(r"(?m)^COPY (?!--from)(.*) \S+$", text("deploy/Dockerfile")):
        assert {f"!{path}" for path in line.split()} <= set(text(".dockerignore").split())


def test_no_kubernetes_probe_depends_on_redis():
    pod = yaml.safe_load(text("deploy/kubernetes/deployment.yaml"))["spec"]["template"]["spec"]
    probes = [probe for name, probe in pod["containers"][0].items() if name.endswith("Probe")]
    assert [probe["httpGet"]["path"] for probe in probes] == ["/startupz", "/healthz", "/startupz"]


def test_the_manual_lists_every_setting_and_no_file_names_another():
    def named(path):
        return set(re.findall(r"TABLEREF_[A-Z_]+", re.sub(r"(?m)^ *#.*", "", text(path))))

    assert named("docs/deploying.md") == set(setting_names())
    for path in ("docker-compose.yml", "deploy/Dockerfile", "deploy/kubernetes/deployment.yaml"):
        assert named(path) <= set(setting_names())
