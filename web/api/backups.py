"""The server's backups."""

from typing import Annotated, Literal, TypedDict

from flask import Blueprint, Response
from msgspec import Meta, Struct

from commands.backups.folder import Reason
from commands.backups.manager import campaigns_in
from commands.backups.save_and_restore import Restored
from commands.request.json_input import convert
from events.errors import StoreError
from events.limits import length
from events.store.contents import CampaignSummary
from events.values import Value
from web.api.operations import operation, retry_key
from web.http.access import host_only
from web.http.app_state import app_state
from web.http.arguments import arguments, body
from web.http.backups import SQLITE, backup_file, backup_manager

blueprint = Blueprint("backups_api", __name__, url_prefix="/api/backups")

FileName = Annotated[str, length(1, 255)]


class BackupName(Struct, frozen=True):
    backup: Annotated[FileName, Meta(description="A `name` from the list.")]


class RestoreRequest(Value, frozen=True):
    backup: FileName


class SecondFolder(Value, frozen=True):
    folder: Annotated[str, length(1, 4000)] | None


class ListedBackup(TypedDict):
    """`campaigns` is null if the file cannot be read."""

    name: str
    at: str
    bytes: int
    damaged: bool
    reason: Reason | None
    campaigns: list[CampaignSummary] | None


class BackupsReport(TypedDict):
    folder: str
    second_folder: str | None
    automatic: bool
    problem: str | None
    lost: str | None
    backups: list[ListedBackup]


def _report() -> BackupsReport:
    backups = backup_manager()
    second, problem = backups.locations.second, backups.problem
    return {
        "folder": str(backups.locations.first.path),
        "second_folder": str(second.path) if second else None,
        "automatic": backups.automatic,
        "problem": problem.text if problem else None,
        "lost": backups.lost(),
        "backups": [
            {
                "name": each.name,
                "at": each.at.isoformat(),
                "bytes": each.size,
                "damaged": each.damaged,
                "reason": each.reason,
                "campaigns": campaigns_in(each.path),
            }
            for each in backups.locations.backups()
        ],
    }


@blueprint.get("")
@host_only
@operation("List the backups, newest first", fails=[422])
def listing() -> BackupsReport:
    return _report()


@blueprint.post("")
@host_only
@operation("Back up now, unless the newest backup holds everything", fails=[422])
def back_up() -> BackupsReport:
    backup_manager().back_up()
    if problem := backup_manager().problem:
        raise StoreError(problem.text)
    return _report()


@blueprint.get("/file")
@host_only
@operation("Download a backup", query=BackupName, media={SQLITE: str}, fails=[404])
def download() -> Response:
    return backup_file(arguments(BackupName).backup)


@blueprint.put("/second-folder")
@host_only
@operation("Choose a second folder for the backups, or none", body=SecondFolder)
def choose_second() -> BackupsReport:
    backup_manager().choose_second(convert(body(), SecondFolder).folder)
    return _report()


@blueprint.post("/restore")
@host_only
@operation("Put a backup in the database’s place", body=RestoreRequest, retried=True, fails=[404])
def restore() -> Restored:
    saved = backup_manager().find(convert(body(), RestoreRequest).backup)
    restored = backup_manager().restore(saved.path, app_state().secrets.stored_token, retry_key())
    app_state().secrets.refresh()
    return restored


@blueprint.post("/start-empty")
@host_only
@operation("Start with a new database in the place of one that is missing or damaged", fails=[422])
def start_empty() -> tuple[BackupsReport, Literal[201]]:
    backup_manager().start_empty(app_state().secrets.stored_token)
    app_state().secrets.refresh()
    return _report(), 201
