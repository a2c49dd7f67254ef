"""A three-way merge of sheets: one person's changes, applied to a sheet that another has changed since."""

from typing import Any

import msgspec

from events.commands.roster import Join

Fields = dict[str, Any]


def fields_of(join: Join) -> Fields:
    """Return a sheet as plain JSON, with no defaults."""
    found: Fields = msgspec.json.decode(msgspec.json.encode(join))
    del found["do"]
    return found


def merged_changes(before: Fields, after: Fields, now: Fields) -> Fields:
    """Return the `set` of an edit that applies only the changes from `before` to `after` to the sheet as it is now."""
    merged = {name: _merged(before.get(name), after.get(name), now.get(name)) for name in before | after}
    return {name: value for name, value in merged.items() if value != now.get(name)}


def _merged(before: Any, after: Any, now: Any) -> Any:
    """Merge one value. Where both have changed the very same thing, `after` wins."""
    if after == before:
        return now
    if now == before:
        return after
    if isinstance(after or now, list):
        old, mine, theirs = ({_name(each): each for each in listed or ()} for listed in (before, after, now))
        return list(_merged_dict(old, mine, theirs).values())
    if isinstance(after, dict) and isinstance(now, dict):
        return _merged_dict(before or {}, after, now)
    return after


def _merged_dict(before: Fields, after: Fields, now: Fields) -> Fields:
    found = {key: _merged(before.get(key), after.get(key), now.get(key)) for key in after | now}
    return {key: value for key, value in found.items() if value is not None}


def _name(member: Any) -> Any:
    return member["name"] if isinstance(member, dict) else member
