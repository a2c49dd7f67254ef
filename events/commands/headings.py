"""The headings that the audit's search files commands under."""

from msgspec import Struct


class Heading(Struct, frozen=True):
    key: str  # as `kind` in a query
    label: str


ATTACKS = Heading("attacks", "Attacks and hits")
DEFENSES = Heading("defenses", "Defenses")
RESULTS = Heading("results", "Results and damage")
TASKS = Heading("tasks", "Other rolls")
ASPECTS = Heading("aspects", "Aspects and invokes")
SHIELDS = Heading("shields", "Shields and armor")
TURNS = Heading("turns", "Turns and encounters")
ZONES = Heading("zones", "Zones and moves")
ROSTER = Heading("roster", "Roster and campaign")
RULINGS = Heading("rulings", "GM’s rulings")
NOTES = Heading("notes", "Notes")
