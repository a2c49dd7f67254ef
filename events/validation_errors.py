"""The one place that reads msgspec's validation errors, which have a message and no fields."""

import re

import msgspec
from msgspec import Struct

SOME_KEY = "[...]"
_WORDS = {
    "`str`": "text",
    "`int`": "a whole number",
    "`bool`": "true or false",
    "`array`": "a list",
    "`object`": "an object",
    "Object missing required field": "Missing the field",
}
_UNKNOWN = {
    "Invalid enum value": "Unknown value",
    "Object contains unknown field": "Unknown field",
    "Invalid value": "Unknown command",
}


class ValidationProblem(Struct, frozen=True):
    sentence: str
    field: str | None
    unknown: bool  # a command, a field or a choice that a later release may have added
    dict_path: tuple[str | int, ...] | None = None  # to the dict, if the fault is under a key that msgspec leaves out


def validation_problem(error: msgspec.DecodeError) -> ValidationProblem:
    fault, _, path = str(error).removeprefix("JSON is malformed: ").partition(" - at ")
    unknown = fault.startswith(tuple(_UNKNOWN))
    for theirs, ours in (_WORDS | _UNKNOWN).items():
        fault = fault.replace(theirs, ours)
    where = path.strip("`$.")
    named = re.match(r"\w+", where) or re.search(r"(?<=field `)\w+", fault)
    sentence = f"{fault[:300]} in `{where}`." if where else f"{fault[:300]}."
    head, keyed, _ = where.partition(SOME_KEY)
    dict_path = (
        tuple(int(step) if step.isdigit() else step for step in re.findall(r"\w+", head)) if head and keyed else None
    )
    return ValidationProblem(sentence, named[0] if named else None, unknown, dict_path)
