"""The docstring under a field is its public description. A last line that begins with `ru:`
gives its Russian: `ru: Label | Description.` An action or an enum's value has just one part."""

import ast
import inspect
import re
import sys
from functools import cache
from itertools import pairwise

_RUSSIAN = re.compile(r"^ *ru: ", re.MULTILINE)


def field_docs(cls: type) -> dict[str, str]:
    """Docstrings by field name, inherited ones included."""
    docs: dict[str, str] = {}
    for base in reversed(cls.__mro__):
        if base.__module__.startswith("tableref."):
            if own := vars(base).get("__field_docs__"):
                docs |= own
            else:
                docs |= _module_docs(base.__module__).get(base.__name__, {})
    return docs


def english(docstring: str | None) -> str:
    return _unwrapped(_RUSSIAN.split(docstring or "")[0])


def russian(docstring: str | None) -> str:
    """Empty if it has none."""
    return _unwrapped(" ".join(_RUSSIAN.split(docstring or "")[1:]))


def russian_of_field(docstring: str) -> tuple[str, str]:
    """Its label and its description."""
    label, _, description = russian(docstring).partition(" | ")
    return label, description


def _unwrapped(text: str) -> str:
    """With each paragraph on one line."""
    paragraphs = inspect.cleandoc(text).split("\n\n")
    return "\n\n".join(" ".join(paragraph.split()) for paragraph in paragraphs)


# Pydantic's own reader misses a dataclass's inherited fields, and parses the module once a class.
@cache
def _module_docs(module: str) -> dict[str, dict[str, str]]:
    tree = ast.parse(inspect.getsource(sys.modules[module]))
    return {node.name: _class_docs(node) for node in tree.body if isinstance(node, ast.ClassDef)}


def _class_docs(node: ast.ClassDef) -> dict[str, str]:
    docs = {}
    for pair in pairwise(node.body):
        match pair:
            case (
                ast.AnnAssign(ast.Name(name)) | ast.Assign([ast.Name(name)]),
                ast.Expr(ast.Constant(str(text))),
            ):
                docs[name] = text
    return docs
