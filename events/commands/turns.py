"""Passing the turn, and spending it on defense."""

from events.commands import headings
from events.commands.base import Actor, Sender, StoryCommand
from events.field_markers import Audience, Ref, Unstored
from events.ids import FighterId
from events.limits import Name
from events.values import Orders


class NextTurn(StoryCommand, frozen=True, tag="next_turn"):
    audience = Audience.IN_SIGHT
    heading = headings.TURNS
    sender = Sender.TURN

    to: Ref[FighterId] | None = None
    seen: Unstored[Name | None] = None  # whose turn the sender means to end


class NextExchange(StoryCommand, frozen=True, tag="next_exchange"):
    audience = Audience.IN_SIGHT
    heading = headings.TURNS


class GiveTurn(StoryCommand, frozen=True, tag="give_turn"):
    audience = Audience.IN_SIGHT
    heading = headings.TURNS

    to: Ref[FighterId]


class Reorder(StoryCommand, frozen=True, tag="reorder"):
    audience = Audience.IN_SIGHT
    heading = headings.TURNS

    order: tuple[Ref[FighterId], ...]


class FullDefense(StoryCommand, frozen=True, tag="full_defense"):
    audience = Audience.IN_SIGHT
    heading = headings.DEFENSES
    sender = Sender.ACTING
    insertable = "Full defense"

    by: Actor


class SetOrders(StoryCommand, frozen=True, tag="set_orders"):
    """Say when a fighter who is attacked is to be asked."""

    audience = Audience.IN_SIGHT
    heading = headings.DEFENSES
    sender = Sender.ACTING

    fighter: Actor
    ask: Orders


AnyCommand = NextTurn | NextExchange | GiveTurn | Reorder | FullDefense | SetOrders
