"""The replay of an encounter. It only reads."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from projections.history import chapters
from projections.timeline.replay import Replay
from web.board.view import View
from web.http.access import any_seat, visit
from web.http.site import site

blueprint = Blueprint("replay", __name__, url_prefix="/c/<campaign>/replay")


def _replay(encounter: str | None) -> Replay:
    """Kept, so that a step does not list the whole encounter again."""
    here, happened = visit(), request.args.get("view") == "happened"
    chapter = chapters.find(here.table, encounter)
    key = (here.campaign.id, here.table.moment.hash, here.seat.id, chapter.id, happened)
    return site().replays.get(key, lambda: Replay(here.lens, chapter, "happened" if happened else "stands"))


def _drawn(replay: Replay, index: int) -> dict[str, object]:
    frame = replay.frame(index)
    return {"replay": replay, "frame": frame, "view": View(replay.lens, frame.state, frame.before)}


@blueprint.get("")
@blueprint.get("/<encounter>")
@any_seat
def page(campaign: str, encounter: str | None = None) -> ResponseReturnValue:
    known = visit().state.chapters
    if not known:
        return render_template("replay/page.html", replay=None)
    replay = _replay(encounter)
    return render_template(
        "replay/page.html", chapters=known, **_drawn(replay, replay.index_of(request.args.get("at", "")))
    )


@blueprint.get("/<encounter>/frame")
@any_seat
def frame(campaign: str, encounter: str) -> ResponseReturnValue:
    return render_template("replay/frame.html", **_drawn(_replay(encounter), request.args.get("step", 0, type=int)))
