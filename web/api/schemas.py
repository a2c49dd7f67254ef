"""JSON Schemas of types. What is sent has every limit that parsing holds it to, and an answer has none."""

from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from events.commands import COMMANDS, STORY_COMMANDS
from events.commands.plans import PlannedFoe, Prepare
from events.field_markers import FieldsOf
from events.introspection import DeclaredField, marked, partial_struct, shape_of
from events.limits import MAX_ITEMS, Name, Rating

Schema = dict[str, Any]

_PLACE = "#/components/schemas/"
_NAME = shape_of(Name).limits
# As in parsing, whatever declares no limit gets the tightest. So does an id.
_USUAL = {"string": _NAME, "integer": shape_of(Rating).limits, "array": {"maxItems": MAX_ITEMS}}


class Schemas:
    def __init__(self, types: Iterable[Any], suffix: str = "") -> None:
        types = list(dict.fromkeys(types))
        schemas, named = msgspec.json.schema_components(types, ref_template=f"{_PLACE}{{name}}{suffix}")
        self.of: dict[Any, Schema] = dict(zip(types, schemas, strict=True))
        self.components: dict[str, Schema] = {name + suffix: schema for name, schema in named.items()}

    def any_of(self, types: Iterable[Any]) -> Schema:
        options = [self.of[each] for each in types]
        return {"anyOf": options} if options[1:] else options[0]

    def parts(self) -> Iterator[Schema]:
        return (part for schema in self.components.values() for part in _parts(schema))


def _parts(schema: Schema) -> Iterator[Schema]:
    """Yield a schema, and each one within it."""
    yield schema
    single = (schema.get(key) for key in ("items", "propertyNames", "additionalProperties"))
    for part in (*schema.get("properties", {}).values(), *schema.get("anyOf", ()), *single):
        if isinstance(part, dict):
            yield from _parts(part)


def _changes(field: DeclaredField) -> list[Any]:
    some = field.shape.mark(FieldsOf)
    return [partial_struct(kind) for kind in ([some.shape] if some and some.shape else STORY_COMMANDS.values())]


def sent(types: Iterable[Any]) -> Schemas:
    """Return the schemas of request types, with every limit that parsing holds them to."""
    partial_types = [
        (kind, field.wire, _changes(field)) for kind in COMMANDS.values() for field in marked(kind, FieldsOf)
    ]
    foe = partial_struct(PlannedFoe)
    found = Schemas(
        [*types, Prepare, foe, *(each for kind, _, changes in partial_types for each in (kind, *changes))], "Input"
    )
    found.components[found.of[Prepare]["$ref"].removeprefix(_PLACE)]["properties"]["foes"]["items"] = found.of[foe]
    for kind, name, changes in partial_types:
        found.components[found.of[kind]["$ref"].removeprefix(_PLACE)]["properties"][name] = found.any_of(changes)
    for part in found.parts():
        usual: Schema = _USUAL.get(part.get("type", ""), {})
        if part.get("type") == "object" and "properties" not in part:
            usual = {"maxProperties": MAX_ITEMS, "propertyNames": dict(_NAME)}
        part |= usual | part
        if part.get("default") == "" and part.get("minLength"):
            del part["default"]  # it stands for "left out", and cannot be sent
    return found


def answered(types: Iterable[Any]) -> Schemas:
    """Return the schemas of answers, without limits.

    An answer may show a value that is past a limit, and a later release may give it more fields.
    """
    found = Schemas(types)
    for part in found.parts():
        for keyword in (*_NAME, *_USUAL["integer"]):
            part.pop(keyword, None)
        if "properties" in part:
            part.pop("additionalProperties", None)
    return found
