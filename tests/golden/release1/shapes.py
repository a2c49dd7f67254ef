"""The field names and JSON types that a route's answers have between them, whatever their values."""

from collections import Counter, defaultdict

from tests.golden.release1.values import is_table

_TYPES = {dict: "object", list: "array", str: "string", bool: "boolean", int: "integer", float: "number"}


class Shape:
    def __init__(self, bodies):
        self.types, self.objects, self.fields = defaultdict(set), Counter(), Counter()
        for body in bodies:
            self._add(body, "body")

    def _add(self, value, path):
        self.types[path].add(_TYPES.get(type(value), "null"))
        if isinstance(value, dict) and not is_table(path):
            self.objects[path] += 1
            for name, part in value.items():
                self.fields[path, name] += 1
                self._add(part, f"{path}.{name}")
        elif isinstance(value, dict | list):
            for part in value.values() if isinstance(value, dict) else value:
                self._add(part, f"{path}.*")

    def always(self, path, name):
        return self.fields[path, name] == self.objects[path]

    def breaks(self, recorded):
        """How this shape falls short of the recorded one. It may have more fields."""
        for path, name in recorded.fields:
            if self.objects[path] and not self.fields[path, name]:
                yield f"{path}.{name} is gone"
            elif recorded.always(path, name) and not self.always(path, name):
                yield f"{path}.{name} is sometimes left out"
        for path, types in recorded.types.items():
            found = self.types.get(path, set())
            allowed = types | ({"integer"} if "number" in types else set())
            if types != {"null"} and found - allowed:
                yield f"{path} is {' or '.join(sorted(found))}, and was {' or '.join(sorted(types))}"
