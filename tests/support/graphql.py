"""Queries that select every field, so that GraphQL's answers can be compared with REST's."""

from functools import cache

from graphql import get_named_type, is_object_type

from tableref.api.graphql.schema import build_schema


def selection(kind, leave_out=("state",)):
    kind = get_named_type(kind)
    if not is_object_type(kind):
        return ""
    fields = (
        n + selection(f.type, leave_out) for n, f in kind.fields.items() if n not in leave_out
    )
    return "{" + " ".join(fields) + "}"


@cache
def whole_query(name):
    """A root field with all its arguments as variables and all its fields selected."""
    schema = build_schema()._schema
    is_query = name in schema.query_type.fields
    field = (schema.query_type if is_query else schema.mutation_type).fields[name]
    variables = " ".join(f"${n}: {argument.type}" for n, argument in field.args.items())
    arguments = " ".join(f"{n}: ${n}" for n in field.args)
    head, call = (f"({variables})", f"({arguments})") if field.args else ("", "")
    return f"{'query' if is_query else 'mutation'}{head} {{ {name}{call} {selection(field.type)} }}"


def field_name(ruleset, kind):
    return ruleset + "".join(word.capitalize() for word in kind.split("-"))
