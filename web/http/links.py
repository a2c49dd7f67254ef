"""Addresses to hand to other people."""

from flask import request

from events.store.store import Campaign
from web.http.site import site


def invitation_url(base: str, campaign: Campaign) -> str:
    return f"{base}/join/{campaign.id}/{campaign.invitation}"


def shared_base() -> str:
    return site().public_url or site().lan_url or request.url_root.rstrip("/")
