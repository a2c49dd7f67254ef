"""Links and QR codes to hand to other people."""

from typing import NamedTuple

import segno
from flask import Flask, request

from events.store.store import Campaign
from web.http.addresses import Address
from web.http.app_state import app_state


class Invitation(NamedTuple):
    address: Address
    url: str
    qr: str  # a data URI


def invitation_url(base: str, campaign: Campaign) -> str:
    return f"{base}/join/{campaign.id}/{campaign.invitation}"


def qr_code(url: str) -> str:
    return segno.make(url).svg_data_uri(scale=8, light="#fff")


def shared_base() -> str:
    """Return the base URL for links that other people will open.

    Without a public URL, prefer the address that this browser came by, since it is known to work.
    """
    here, used = app_state(), request.url_root.rstrip("/")
    if here.public_url:
        return here.public_url
    return used if any(used == each.url for each in here.addresses) else here.lan_url or used


def other_invitations(campaign: Campaign) -> list[Invitation]:
    """Return the invitation at the machine's other addresses, in case `shared_base` is on the wrong network."""
    if app_state().public_url:
        return []
    links = {each: invitation_url(each.url, campaign) for each in app_state().addresses if each.url != shared_base()}
    return [Invitation(each, url, qr_code(url)) for each, url in links.items()]


def install(app: Flask) -> None:
    app.jinja_env.globals.update(shared_base=shared_base, other_invitations=other_invitations)
