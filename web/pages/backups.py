"""The main GM's backups: the list, restoring one, the second folder, and the warning that one failed."""

import secrets

from flask import Blueprint, Response, make_response, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from commands.backups import folder
from commands.backups.locations import likely_folders
from commands.backups.manager import campaigns_in
from commands.files.log_import import MAX_UPLOAD_BYTES
from events.errors import FatelogError, Refused
from web.http import cookies
from web.http.access import host_only, uploads
from web.http.app_state import app_state
from web.http.backups import backup_file, backup_manager
from web.http.error_handlers import status_of

blueprint = Blueprint("backups", __name__, url_prefix="/backups")

_DONE = {"now": "Everything is backed up.", "second": "Backups now go to the second folder too."}


@blueprint.url_defaults
def _same_table(endpoint: str, values: dict[str, object]) -> None:
    """Pass `?back=` on, so that each of these pages has its link back to the table."""
    if request.blueprint == blueprint.name and (back := request.args.get("back")):
        values.setdefault("back", back)


@blueprint.app_template_global()
def backup_warning() -> tuple[str, str] | None:
    """Return the warning for the main GM, and a mark by which it is dismissed.

    Both are empty if all is well. Return None if there are no automatic backups.
    """
    backups = app_state().backups
    if backups is None or not backups.automatic:
        return None
    problem = backups.problem
    mark = str(problem.since) if problem else ""
    return (problem.text, mark) if problem and session.get("dismissed") != mark else ("", "")


@blueprint.app_template_global()
def has_backups() -> bool:
    backups = app_state().backups
    return bool(backups and backups.locations.first.backups())


def _page(error: FatelogError | None = None) -> ResponseReturnValue:
    if app_state().backups is None:
        return render_template("backups/postgresql.html")
    backups = backup_manager()
    page = render_template(
        "backups/page.html",
        manager=backups,
        lost=backups.lost(),
        listed=[(each, campaigns_in(each.path)) for each in backups.locations.backups()],
        second=backups.locations.second,
        likely=likely_folders(),
        limits=folder,
        done=None if backups.problem else _DONE.get(request.args.get("done", "")),
        error=error,
        once=secrets.token_urlsafe(12),
    )
    return page, status_of(error) if error else 200


def _signed_in(endpoint: str) -> Response:
    """Redirect with the GM's cookie set again, since another database has other names for its cookies."""
    app_state().secrets.refresh()
    response = make_response(redirect(url_for(endpoint), 303))
    cookies.remember(response, None, app_state().gm_token)
    return response


@blueprint.get("")
@host_only
def page() -> ResponseReturnValue:
    return _page()


@blueprint.post("")
@host_only
def back_up() -> ResponseReturnValue:
    backup_manager().back_up()
    return redirect(url_for(".page", done="now"), 303)


@blueprint.get("/file")
@host_only
def download() -> ResponseReturnValue:
    return backup_file(request.args.get("backup", ""))


@blueprint.post("/second-folder")
@host_only
def choose_second() -> ResponseReturnValue:
    typed = None if "stop" in request.form else request.form.get("likely") or request.form.get("folder", "")
    try:
        backup_manager().choose_second(typed)
    except Refused as refusal:
        return _page(refusal)
    return redirect(url_for(".page", done="second" if typed else None), 303)


@blueprint.get("/restore")
@host_only
def warn() -> ResponseReturnValue:
    backups = backup_manager()
    chosen, lost = backups.find(request.args.get("backup", "")), backups.lost()
    return render_template(
        "backups/restore.html",
        backup=chosen,
        saved=campaigns_in(chosen.path),
        current=None if lost else campaigns_in(backups.locations.database),
        once=secrets.token_urlsafe(12),
    )


@blueprint.post("/restore")
@host_only
def restore() -> ResponseReturnValue:
    saved = backup_manager().find(request.form.get("backup", "")).path
    backup_manager().restore(saved, app_state().secrets.stored_token, request.form.get("once"))
    return _signed_in(".restored")


@blueprint.post("/upload")
@host_only
@uploads(MAX_UPLOAD_BYTES)
def restore_upload() -> ResponseReturnValue:
    try:
        if not (file := request.files.get("file")):
            raise Refused("Choose a backup’s file first.", "file")
        if "understood" not in request.form:
            raise Refused("Tick the box, to say that every campaign may be replaced.", "file")
        backup_manager().restore_upload(file.stream, app_state().secrets.stored_token, request.form.get("once"))
    except Refused as refusal:
        return _page(refusal)
    return _signed_in(".restored")


@blueprint.get("/restored")
@host_only
def restored() -> ResponseReturnValue:
    if backup_manager().restored is None:
        return redirect(url_for(".page"))
    return render_template(
        "backups/restored.html",
        restored=backup_manager().restored,
        way_back=backup_manager().before_restore,
        campaigns=app_state().repository.campaigns(),
    )


@blueprint.post("/start-empty")
@host_only
def start_empty() -> ResponseReturnValue:
    backup_manager().start_empty(app_state().secrets.stored_token)
    return _signed_in("home.page")


@blueprint.route("/warning", methods=["GET", "POST"])
@host_only
def warning() -> ResponseReturnValue:
    """Render the warning if it has changed. A POST dismisses it in this browser, until something else goes wrong."""
    _, mark = backup_warning() or ("", "")
    if request.method == "POST":
        session["dismissed"] = mark
    elif request.args.get("seen", "") == mark:
        return Response(status=204)
    return render_template("backups/warning.html")
