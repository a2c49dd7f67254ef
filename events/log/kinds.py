"""Every kind of event, by its name on the wire."""

from events import ledger
from events.base import Event, kind_of
from events.story import aspect, campaign, encounter, fighter, rolls

# A family of events has only its class name for a tag.
KINDS: dict[str, type[Event]] = {
    kind_of(member): member
    for module in (ledger, aspect, campaign, rolls, encounter, fighter)
    for member in vars(module).values()
    if isinstance(member, type) and issubclass(member, Event) and "." in kind_of(member)
}
