"""The sample campaign, played through the same commands as any other. Its dice are typed, so its story is fixed."""

from commands.demo.scenes import SCENES
from commands.demo.sitting import Sitting
from commands.library import Library
from events.store.store import Campaign

NAME = "The Long Haul (demo)"


def install(library: Library) -> Campaign:
    """Adds the sample campaign, unless it is already there."""
    with library.scripting(NAME) as writer:
        if writer.table.moment.step is None:
            game = Sitting(writer)
            for scene in SCENES:
                scene(game)
        return writer.campaign
