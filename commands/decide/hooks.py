"""The rules that trigger by themselves, listed by when they do. Each is given the context, and may emit events.

Old actions are decided again, so a new rule must do nothing unless an option or a new kind of event turns it on.
"""

from collections.abc import Callable

from commands.decide import campaign, compel_offers, contests, countdowns, shields
from commands.decide.context import Context

Hook = Callable[[Context], None]

# While the state still says who acted, who recharged and whose shield was hit. Closing a fight ends no exchange.
on_exchange_end: list[Hook] = [shields.regenerate]

# Once those are cleared, and before the first turn. The exchange that a fight opens with does not count.
on_exchange_start: list[Hook] = [countdowns.mark_for_exchange]

# Once stress is cleared and the scene's aspects are gone.
on_encounter_close: list[Hook] = [
    compel_offers.lapse_at_close,
    countdowns.remove_at_close,
    contests.end_at_close,
    campaign.recover_after_scene,
]


def run(hooks: list[Hook], context: Context) -> None:
    for hook in hooks:
        hook(context)
