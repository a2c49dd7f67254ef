"""An action in the table's words."""

import re
from collections.abc import Callable, Sequence

from events.base import StoryEvent
from events.story import aspect as a
from events.story import campaign as g
from events.story import contest as c
from events.story import encounter as n
from events.story import fighter as f
from projections.state import UNSEEN
from projections.words import boxes, counted, listed, quoted
from rules.options import PRESET_NAMES
from rules.skills import on_ladder, signed
from rules.stress import SLOTS

Names = Callable[[str | None], str]

# For these commands, only the events named are worth a sentence; the rest is what anyone would expect.
_SETTING_UP = (g.FighterJoined, f.FighterEntered, f.FighterRenamed)
_TOLD: dict[str, tuple[type[StoryEvent], ...]] = {
    "join": _SETTING_UP,
    "add_foe": _SETTING_UP,
    "enter": _SETTING_UP,
    "open": (g.EncounterOpened,),
    "close": (n.EncounterClosed, f.PointsChanged, g.PoolOwed, a.ConsequenceCleared),
    "invoke": (c.AspectInvoked,),
    "compel": (a.Compelled,),
    "recover_armor": (f.ArmorRecovered, a.ConsequenceCleared),
    "remove_zone": (n.ZoneRemoved,),
}
_PAID = {"free": "for free", "point": "for a fate point", "pool": "for a fate point from the GM’s pool", "boost": ""}
_ASIDES = {"out_of_turn": "(Out of turn.)", "twice": "(A second action.)"}
_PLURAL_VERBS = {"is": "are", "has": "have", "tries": "try"}
_STATUS = {"active": "is back in the fight", "conceded": "concedes", "taken_out": "is taken out"}
_WHY = {
    "concession": " for conceding",
    "hostile_invoke": " for invokes against them",
    "returned": " back",
    "refresh": " at refresh",
}


class Plural(str):
    """A name such as Dock Guards, whose verbs must agree with it."""


def tell(do: str, events: Sequence[StoryEvent], name: Names) -> str:
    told = [event for event in events if isinstance(event, _TOLD.get(do, StoryEvent))]
    teller = _Teller(do, events, name)
    parts = dict.fromkeys(_capital(teller.agreeing(text)) for event in told if (text := teller.tell(event)))
    said = " ".join(sorted(parts, key=lambda part: part in _ASIDES.values()))
    return f"{said} nothing changes." if said.endswith(":") and isinstance(told[-1], g.RulingMade) else said


def _capital(text: str) -> str:
    """Only our own words are capitalised: a name stays as it was typed."""
    return (
        text[0].upper() + text[1:] if text.startswith(("someone", "the GM", "the players", "the opposition")) else text
    )


def _said(text: str) -> str:
    """Users' text at the end of a sentence."""
    return text if text.endswith((".", "!", "?", "…")) else f"{text}."


class _Teller:
    def __init__(self, do: str, events: Sequence[StoryEvent], name: Names) -> None:
        self.do, self.events, self._name = do, events, name
        self.plurals: set[str] = set()

    def name(self, key: str | None) -> str:
        found = self._name(key)
        if isinstance(found, Plural):
            self.plurals.add(found)
        return found

    def agreeing(self, text: str) -> str:
        for name in self.plurals:
            text = text.replace(f"{name}’s", f"{name}’")
            if text.startswith(f"{name} "):
                verb = re.match(r"\w*", rest := text[len(name) + 1 :])
                said = verb[0] if verb else ""
                text = f"{name} {_PLURAL_VERBS.get(said, said.removesuffix('s'))}{rest[len(said) :]}"
        return text

    def has(self, kind: type[StoryEvent]) -> bool:
        return any(isinstance(event, kind) for event in self.events)

    def tell(self, event: StoryEvent) -> str | None:
        if isinstance(event, c.ContestEvent):
            return self.contest(event)
        if isinstance(event, f.FighterEvent):
            return self.fighter(event, self.name(event.fighter))
        if isinstance(event, a.AspectEvent):
            return self.aspect(event, quoted(event.text))
        return self.scene(event)

    def holder(self, holder: str) -> tuple[str, str]:
        """A name, and the ending of its verb."""
        sides = {"players": ("the players", ""), "opposition": ("the opposition", "s")}
        return sides.get(holder) or (self.name(holder), "s")

    def contest(self, event: c.ContestEvent) -> str | None:
        name = self.name
        match event:
            case c.AttackDeclared():
                targets = listed(name(each.target) for each in self.events if isinstance(each, c.AttackDeclared))
                how = f" with {event.weapon}" if event.weapon else " mentally" * (event.harm == "mental")
                return f"{name(event.by)} attacks {targets}{how}."
            case c.TaskBegun():
                return self.task(event)
            case c.RollMade():
                total = on_ladder(event.dice.total + event.bonus)
                if event.role == "defense":
                    return f"{name(event.fighter)} defends{f' with {event.skill}' if event.skill else ''}: {total}."
                against = next((each for each in self.events if isinstance(each, c.DifficultySet)), None)
                opposed = f" against {signed(against.difficulty)}" if against and self.do != "roll" else ""
                return f"{event.skill or 'The roll'}: {total}{opposed}."
            case c.DifficultySet() if self.do == "defend":
                return f"No defense is rolled: the difficulty is {on_ladder(event.difficulty)}."
            case c.ShareChanged() if self.do in ("attack", "divide"):
                shares = listed(signed(each.share) for each in self.events if isinstance(each, c.ShareChanged))
                return f"The total is divided: {shares}."
            case c.AspectInvoked():
                what = (
                    "spends a boost"
                    if event.paid == "boost"
                    else f"invokes {quoted(event.text) if event.text else 'something hidden'}"
                )
                effect = (
                    f"rerolls to {signed(event.dice.total)} on the dice"
                    if event.dice
                    else "+2 to the " + ("roll" if event.role == "action" else "defense")
                )
                return f"{name(event.fighter)} {what} {_PAID[event.paid]}".rstrip() + f": {effect}."
            case c.ContestResolved():
                return self.result(event)
            case c.DamageDealt():
                hit = next((each for each in self.events if isinstance(each, c.HitDeclared)), None)
                source = f" from {name(hit.by)}" if hit and hit.by else ""
                harm = " mental" * bool(hit and hit.harm == "mental")
                return f"{name(event.target)} takes {event.damage or 'no'}{harm} damage{source}."
            case c.ContestEnded(cancelled=True):
                return "The roll is cancelled."
        return None

    def task(self, event: c.TaskBegun) -> str | None:
        who, text = self.name(event.by), quoted(event.text) if event.text else "something"
        against = f" against {self.name(event.opponent)}" if event.opponent else ""
        match event.task:
            case "overcome" if event.place:
                return f"{who} tries to reach {self.name(event.place)}{against}."
            case "overcome":
                return f"{who} tries to overcome {text if event.text else 'an obstacle'}{against}."
            case "advantage":
                return f"{who} tries to {'create' if event.new else 'take advantage of'} {text}{against}."
            case "treatment":
                return f"{who} treats {'their own wound' if event.place == event.by else self.name(event.place)}."
            case "recharge":
                return f"{who} spends the action recharging."
            case "repair":
                return f"{who} tries to repair the shield."
        return f"{who} rolls{f' for {text}' if event.text else ''}."

    def result(self, event: c.ContestResolved) -> str | None:
        if event.task in ("roll", "recharge"):
            return "The roll stands." if self.do == "resolve" and event.task == "roll" else None
        if event.task is None:
            if event.shifts < 0:
                return f"The attack misses by {-event.shifts}."
            style = " with style" * (event.outcome == "style") + ", one traded for a boost" * event.traded
            return (
                "A tie, which still hits."
                if event.shifts == 0
                else f"A hit by {counted(event.shifts, 'shift')}{style}."
            )
        if event.cost is not None:
            return f"Success at a serious cost{_said(f': {event.cost}') if event.cost else '.'}"
        if event.outcome == "tie":
            return "A tie: success at a minor cost." if event.task == "overcome" else "A tie."
        return {"fail": f"It fails by {-event.shifts}.", "success": "Success.", "style": "Success with style."}[
            event.outcome
        ]

    def fighter(self, event: f.FighterEvent, who: str) -> str | None:
        match event:
            case f.StressMarked() | f.ShieldMarked():
                track = event.track if isinstance(event, f.StressMarked) else "shield"
                rolled_up = len(event.boxes) == 1 and 0 < event.absorbed < event.boxes[0]
                return f"{who} marks {track} {boxes(event.boxes)}{f' ({event.absorbed} rolls up)' * rolled_up}."
            case f.StressCleared() if not self.has(f.MobChanged):
                return f"{who} clears {event.track} {boxes(event.boxes)}."
            case f.ShieldRecharged():
                return (
                    f"{who} recharges shield {boxes(event.boxes)}."
                    if event.boxes
                    else f"{who}’s shield clears nothing."
                )
            case f.RepairTried(tagged=True):
                return "The opposition tags the blown shield for +2."
            case f.ArmorRecovered():
                return f"{who}’s heavy armor recovers."
            case f.PointsChanged() if event.delta:
                verb = "gains" if event.delta > 0 else "loses" if event.why == "ruling" else "spends"
                return f"{who} {verb} {counted(abs(event.delta), 'fate point')}{_WHY.get(event.why, '')}."
            case f.BoostsChanged() if event.delta:
                amount = "a boost" if abs(event.delta) == 1 else f"{abs(event.delta)} boosts"
                return f"{who} {'gains' if event.delta > 0 else 'gives up'} {amount}."
            case f.MobChanged() if event.delta and not (self.has(f.StatusChanged) and event.delta < 0):
                return f"{who} {'gains' if event.delta > 0 else 'loses'} {counted(abs(event.delta), 'member')}."
            case f.StatusChanged():
                return f"{who} {_STATUS[event.status]}."
            case f.FighterEntered():
                return f"{who} joins the fight."
            case f.FighterLeft():
                return f"{who} leaves the fight."
            case f.FighterMoved():
                return f"{who} moves to {self.name(event.zone)}." if event.zone else f"{who} is off the map."
            case f.FighterActed(note=str(note)):
                return _ASIDES[note]
            case f.GuardRaised():
                return f"{who} takes full defense."
            case f.FighterRenamed(numbered=False):
                return f"{event.name} has a new name."
            case f.SheetWritten() | f.TracksSized() | f.SideChanged() if self.do == "edit":
                return f"{who}’s sheet is changed."
        return None

    def aspect(self, event: a.AspectEvent, text: str) -> str | None:
        match event:
            case a.AspectCreated():
                place = event.fighter or event.zone
                return f"{text} is now an aspect {f'of {self.name(place)}' if place else 'of the scene'}."
            case a.AspectRemoved():
                return f"{text} is gone."
            case a.ConsequenceTaken():
                return f"{self.name(event.fighter)} takes the {SLOTS[event.slot].label} consequence {text}."
            case a.ConsequenceTreated():
                return f"{self.name(event.fighter)} is on the mend: {text}."
            case a.ConsequenceCleared():
                return f"{self.name(event.fighter)} is rid of {text}."
            case a.InvokesChanged() if not self.has(f.RepairTried):
                who, s = self.holder(event.holder)
                amount = "a free invoke" if abs(event.delta) == 1 else f"{abs(event.delta)} free invokes"
                named = (
                    self.has(a.AspectCreated) or sum(isinstance(each, a.ConsequenceTaken) for each in self.events) == 1
                )
                return f"{who} {f'get{s}' if event.delta > 0 else f'give{s} up'} {amount} on {'it' if named else text}."
            case a.Compelled():
                answer = "accepts a compel on" if event.accepted else "pays a fate point to refuse a compel on"
                reward = ", for a fate point" * event.accepted
                return f"{self.name(event.fighter)} {answer} {text}{reward}{_said(f': {event.complication}') if event.complication else '.'}"
        return None

    def scene(self, event: StoryEvent) -> str | None:
        match event:
            case n.ExchangeBegan():
                return "A new exchange begins."
            case n.TurnBegan(fighter=str(fighter)):
                return "The GM has the turn." if fighter == UNSEEN else f"It is {self.name(fighter)}’s turn."
            case n.OrderSet() if self.do == "reorder":
                return f"The order is now {listed(map(self.name, event.order))}."
            case n.ZoneMapped():
                beside = f", next to {listed(map(self.name, event.neighbours))}" if event.neighbours else ""
                return f"{event.name} is on the map{beside}."
            case n.ZoneRemoved():
                return f"{event.name} is off the map."
            case n.EncounterClosed():
                return "The encounter closes, and all stress clears."
            case g.EncounterOpened():
                conflict = ", a mental conflict," * (event.conflict == "mental")
                return f"{quoted(event.name)}{conflict} begins. Rules: {PRESET_NAMES[event.preset][0]}."
            case g.FighterJoined() if not self.has(f.FighterEntered):
                return f"{self.name(event.fighter)} joins the roster."
            case g.FighterRetired():
                return f"{self.name(event.fighter)} leaves the roster."
            case g.PoolChanged() if event.delta and event.why != "start":
                return f"The GM’s pool {'gains' if event.delta > 0 else 'loses'} {counted(abs(event.delta), 'fate point')}."
            case g.PoolOwed():
                return f"Conceding earns the GM {counted(event.delta, 'fate point')} for the next encounter."
            case g.ScenePassed():
                return "A quiet scene passes."
            case g.SessionBegan():
                return "A new game session begins."
            case g.MilestoneReached():
                return f"The party reaches a {event.size} milestone."
            case g.FoeSaved():
                return f"{event.foe.name} is saved for another day."
            case g.FoeForgotten():
                return f"{event.name} is no longer saved."
            case g.Narrated():
                return event.text
            case g.RulingMade():
                return f"The GM rules ({event.reason}):" if event.reason else "The GM rules:"
            case g.SecretHidden() if self.do in ("hide", "edit"):
                return f"The GM hides {self.secret(event.subject, '')}."
            case g.SecretRevealed():
                return f"The GM reveals {self.secret(event.subject, event.name)}."
        return None

    def secret(self, subject: str, text: str) -> str:
        if subject.startswith("f:"):
            fighter = subject.removesuffix(":sheet")
            return self.name(fighter) + "’s sheet" * (fighter != subject)
        return "a note" if subject.startswith("n:") else quoted(text) if text else "an aspect"
