"""The sample campaign, played through the same commands as any other. Its dice are typed, so its story is fixed."""

from commands.demo.scenes import SCENES
from commands.demo.shorthand import DemoGame
from commands.repository import CampaignRepository
from events.store.store import Campaign

NAME = "The Long Haul (demo)"


def install(repository: CampaignRepository) -> Campaign:
    """Add the sample campaign, unless it is already there."""
    with repository.scripting(NAME) as writer:
        if writer.view.moment.step is None:
            game = DemoGame(writer)
            for scene in SCENES:
                scene(game)
        return writer.campaign
