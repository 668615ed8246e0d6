"""The docstring under a field is its public description."""

import ast
import inspect
import sys
from functools import cache
from itertools import pairwise


def field_docs(cls: type) -> dict[str, str]:
    """Descriptions by field name, inherited ones included."""
    docs: dict[str, str] = {}
    for base in reversed(cls.__mro__):
        if base.__module__.startswith("tableref."):
            docs |= _module_docs(base.__module__).get(base.__name__, {})
            docs |= vars(base).get("__field_docs__", {})
    return docs


def unwrapped(docstring: str | None) -> str:
    """A docstring with each paragraph on one line."""
    paragraphs = inspect.cleandoc(docstring or "").split("\n\n")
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
            case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                docs[name] = unwrapped(text)
    return docs
