"""The timeline: each line of the story as one seat sees it, with what undo and corrections did to it."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from msgspec import Struct

from events import ids
from events.commands import STORY_COMMANDS, Command, StoryCommand
from events.commands.corrections import Amend, Correction, Redo, Restore, Rewind, Strike, Undo
from events.commands.roster import Edit
from events.commands.rulings import Ruling
from events.commands.story import is_automatic
from events.commands.turns import GiveTurn, NextExchange, NextTurn
from events.ids import ActionId, FighterId
from events.story import turns
from events.story.attacks import DamageRolled
from events.story.rolls import AspectInvoked, RollMade
from events.story.roster import SheetWritten
from events.values import Dice, Sheet
from projections.history import story
from projections.history.moment import Moment
from projections.history.story import Action
from projections.lens.visibility import Lens, VisibleAction
from projections.state import State
from projections.timeline.arithmetic_summary import summarize_arithmetic
from projections.timeline.fallback import FALLBACK_LINE, with_fallback
from projections.timeline.narration import credited
from projections.timeline.sentences import tell
from projections.timeline.sentences.sentence_context import PluralName, SentenceContext
from projections.words import is_plural

PAGE = 30
_UNDONE, _REDONE, _RETURNED, _DECIDED_AGAIN = "Undone", "Redone", "Put back as it was", "Decided again"
_VERBS = {
    "undo": _UNDONE,
    "redo": _REDONE,
    "amend": "Correction",
    "strike": "Struck",
    "insert": "Inserted",
    "restore": "Restored",
    "rewind": "Rewound",
}


class Revision(Struct, frozen=True):
    """One thing that undo or a correction did to a line."""

    verb: str
    by: str
    at: str
    reason: str
    before: str | None  # what the line said until then
    request: ActionId
    of_correction: bool = False  # what was undone or redone, and not the line itself
    returned_to: int | None = None  # the seq whose story came back

    @property
    def corrects(self) -> bool:
        """Whether it came from a correction, and not from undo, redo or a return to an earlier moment."""
        return self.verb not in (_UNDONE, _REDONE, _RETURNED)

    @property
    def label(self) -> str:
        return f"Correction {self.verb.lower()}" if self.of_correction else self.verb


# One action, as one seat reads it.
class Line(Struct, frozen=True):
    id: ActionId
    do: str
    text: str
    by: str  # the seat that first sent it
    at: str
    dice: Dice | None
    standing: bool
    secret: bool  # from the players; only ever true for a GM
    revisions: tuple[Revision, ...] = ()
    second_try: bool = False
    working: str = ""  # a summary of its arithmetic
    partly_secret: bool = False  # the players read something else; only ever true for a GM
    only_turns: bool = False  # it moves the turn or the exchange on, and nothing else comes of that

    @property
    def is_ruling(self) -> bool:
        return issubclass(STORY_COMMANDS[self.do], Ruling)

    @property
    def passes_the_turn(self) -> bool:
        return STORY_COMMANDS[self.do] in (NextTurn, GiveTurn)

    @property
    def is_divider(self) -> bool:
        """Whether it only marks where a turn or an exchange begins, and nothing has been done to it."""
        return self.only_turns and self.standing and not self.corrected

    @property
    def corrected(self) -> bool:
        return any(each.corrects for each in self.revisions)

    @property
    def correction_stands(self) -> bool:
        """Whether any correction of this line is still in force."""
        counts = {0: 0}  # of the corrections in force, by the seq from which they were
        for each in self.revisions:
            seq = ids.place(each.request)[0]
            count = counts[max(at for at in counts if at <= (seq if each.returned_to is None else each.returned_to))]
            if each.of_correction or each.corrects:
                count += -1 if each.verb == _UNDONE else 1
            counts[seq] = count
        return counts[max(counts)] > 0


@with_fallback(FALLBACK_LINE)
def sentence(lens: Lens, seen: VisibleAction, state: State | None = None) -> str:
    """Return the text of an action's line. `state` names fighters who exist only in a previewed correction."""
    context = sentence_context(lens, seen, state)
    return tell(context) if seen.events else _no_change(lens, context, seen)


def _no_change(lens: Lens, context: SentenceContext, seen: VisibleAction) -> str:
    """Word an action with no events. It is still in the story, so it needs a line to explain, strike or undo."""
    action = lens.view.latest(seen.id)
    if action and isinstance(action.command, Edit):
        return context.with_agreement(f"{context.name(action.command.fighter)}’s sheet is saved with no change.")
    return "Nothing changes."


def sentence_context(lens: Lens, seen: VisibleAction, state: State | None = None) -> SentenceContext:
    """Return the context in which to word an action for this seat."""
    known, lens_then = state or lens.view.state, lens.at(seen.id)

    def name(key: str | None) -> str:
        fighter = known.fighter(key)
        if fighter is None or key in lens_then.secrets:
            gone = lens_then.name(key)
            return (
                PluralName(gone)
                if key and is_plural(gone) and lens.view.history.index.find("made_a_mob", key)
                else gone
            )
        text = fighter.name if lens.seat.gm else lens_then.name(key)
        return PluralName(text) if fighter.nameless and is_plural(text) else text

    before = partial(_sheet_before, lens, seen.id)
    knew_name, narration = partial(_knew_name, lens, seen.id), partial(credited, lens, name=name)
    return SentenceContext(
        seen.do, seen.events, name, lambda: known.options_at(seen.id).stress, before, knew_name, narration
    )


def _knew_name(lens: Lens, action: ActionId, fighter: FighterId) -> bool:
    """Return whether this seat may know what the fighter was called before this line."""
    earlier = [each for each in lens.view.find("named", fighter) if ids.place(each.id) < ids.place(action)]
    return bool(earlier) and lens.sees_entry(earlier[-1])


def _sheet_before(lens: Lens, action: ActionId, fighter: FighterId) -> Sheet | None:
    """Return the fighter's sheet as it was before this line, or None if this seat may not see that one."""
    view = lens.view
    if (struck := view.latest(action)) and not view.standing(action):
        view = view.when_written(struck)  # it reads as it did, whatever has taken its place
    earlier = [
        each for each in view.find("sheet_written", ids.sheet(fighter)) if ids.place(each.id) < ids.place(action)
    ]
    if not earlier:
        return Sheet()
    written = earlier[-1].event
    return written.sheet if isinstance(written, SheetWritten) and lens.sees_entry(earlier[-1]) else None


def action_text(lens: Lens, action: Action, state: State | None = None) -> str:
    """Return the text of an action's line, or an empty string if the seat sees nothing of it."""
    seen = lens.action(action)
    return sentence(lens, seen, state) if seen else ""


def _action_corrected(command: Command) -> ActionId | None:
    return command.action if isinstance(command, Strike | Amend | Restore | Rewind) else None


def _verb(command: Command, action_id: ActionId, before: Action | None, after: Action | None) -> str:
    """Return the word for what an undo or a correction did to a line, given its versions before and after."""
    if isinstance(command, Undo | Redo):
        return _VERBS[command.do]
    if after is None:
        return "Rewound" if isinstance(command, Rewind) else "Struck"
    if before is None:
        return "Restored"
    if isinstance(command, Correction) and action_id in command.replace:
        return "Chosen again"
    return "Amended" if _action_corrected(command) == action_id else _DECIDED_AGAIN


def _correction_reversed(lens: Lens, request: Moment) -> ActionId | None:
    """Return the id of the correction that this request undid or redid, if it did."""
    taken = lens.view.reversed_by(request)
    return taken.asked.id if taken and isinstance(taken.asked.command, Correction) else None


def _revisions(lens: Lens, action_id: ActionId, seq: int) -> Iterator[Revision]:
    """Yield what undo and corrections had done to a line by `seq`, as far as this seat can tell."""
    before: Action | None = None
    unnoticed: set[ActionId] = set()
    for index, (moment, version) in enumerate(lens.view.history.versions(action_id)):
        command = moment.asked.command
        if moment.seq <= seq and not isinstance(command, StoryCommand):
            verb = _verb(command, action_id, before, version) if index else "Inserted"
            if returned := lens.view.returned_to(moment):
                verb = _RETURNED if version else _UNDONE
            reason = command.reason if isinstance(command, Correction) and lens.sees_command(moment.asked) else ""
            said = action_text(lens, before) if before and version else None
            # A line that reads the same to this seat was not corrected, as far as they can tell.
            if verb == _DECIDED_AGAIN and not (version and said != action_text(lens, version)):
                unnoticed.add(moment.asked.id)
            elif (reverses := _correction_reversed(lens, moment)) not in unnoticed:
                by = lens.seat_name(moment.by, moment.seq)
                back_to = returned.seq if returned else None
                yield Revision(
                    verb, by, moment.at, reason, said or None, moment.asked.id, reverses is not None, back_to
                )
        before = version


def line(lens: Lens, action_id: ActionId, seq: int | None = None, public: Lens | None = None) -> Line | None:
    """Return an action's line as it stood at `seq`, or None if the seat sees nothing of it.

    `public` is the players' lens, for marking what only the GM sees.
    """
    history = lens.view.history
    seq = lens.view.moment.seq if seq is None else seq
    action = history.latest(action_id, seq)
    seen = lens.action(action) if action else None
    text = sentence(lens, seen) if seen else ""
    if not action or not seen or not text:
        return None
    first, public_version = history.first_request(action_id), public.action(action) if public else None
    sender = lens.seat_name(first.by, first.seq)
    rolls = (event.dice for event in seen.events if isinstance(event, RollMade | DamageRolled | AspectInvoked))
    return Line(
        action_id,
        seen.do,
        text,
        f"{sender}, automatically" if is_automatic(action.command) else sender,
        first.at,
        next(rolls, None),
        history.standing(action_id, seq) is not None,
        secret=public is not None and public_version is None,
        revisions=tuple(_revisions(lens, action_id, seq)),
        second_try=history.throws.first_try(action_id) is not None,
        working=summarize_arithmetic(seen.events, lens.at(action_id).name),
        partly_secret=bool(
            public and public_version and history.index.has_any("hidden") and sentence(public, public_version) != text
        ),
        only_turns=STORY_COMMANDS[seen.do] in (NextTurn, GiveTurn, NextExchange)
        and all(isinstance(each, turns.AnyEvent) for each in seen.events),
    )


def newest_first(
    lens: Lens, before: ActionId | None = None, seq: int | None = None, public: Lens | None = None
) -> Iterator[Line]:
    """Yield every visible line before the one named, back to the campaign's first."""
    start = before or ids.action_at((lens.view.moment.seq if seq is None else seq) + 1)
    return filter(None, (line(lens, each, seq, public) for each in lens.view.history.lines_before(start)))


@with_fallback(FALLBACK_LINE)
def describe_request(lens: Lens, request: Moment) -> str:
    """Say in a few words what a request did. This labels undo, redo and a step of the replay."""
    command = request.asked.command
    if isinstance(command, StoryCommand):
        # The first roll after an import also commits a seed, which is no part of the story.
        played = (action for action in request.actions if isinstance(action.command, StoryCommand))
        return " ".join(filter(None, (action_text(lens, action) for action in played)))
    if returned := lens.view.returned_to(request):
        said = (action_text(lens, step.action) for step in islice(story.backwards(returned.step), PAGE))
        return f"Returned to: {last}" if (last := next(filter(None, said), "")) else "Returned to an earlier moment."
    if not isinstance(command, Correction | Undo | Redo):
        return ""
    named = (lens.view.reversed_by(request) or request).asked.command
    target = _action_corrected(named)
    changed = sorted(request.changed, key=lambda each: (each != target, ids.place(each)))
    if isinstance(command, Rewind):
        kept = lens.view.history.latest(command.action, request.seq)
        if kept and (text := action_text(lens, kept)):
            return f"Rewound to: {text}"
    versions = (lens.view.history.latest(each, request.seq) for each in changed)
    subject = next((text for version in versions if version and (text := action_text(lens, version))), "")
    verb = f"Correction {_VERBS[command.do].lower()}" if _correction_reversed(lens, request) else _VERBS[command.do]
    return f"{verb}: {subject}" if subject else ""
