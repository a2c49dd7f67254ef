"""Every page of release 1 still answers at its address, to its methods. What it shows is free to change."""

import io
import json
import re

import pytest

from tests.golden.release1 import release

MANIFEST = release.stored("manifest")
IDS = MANIFEST["ids"] | {"c": f"/c/{MANIFEST['campaigns']['table']}", "token": MANIFEST["tokens"]["table"]["kat"]}
SHEET = "Name,Fight\nOda,2\n"

PAGES = """
    / /rules /about /import /odds /odds?force=5&toughness=2&a=blow_through&b=not_a_scratch /static/app.js
    /join/{campaign}/{invitation} {c} {c}/tv {c}/roster {c}/seats {c}/board/table {c}/board/tv {c}/board/roster
    {c}/audit {c}/audit?q=gate&only=rolls {c}/audit/roll/{attack} {c}/audit/why?fighter={kat}&points=1
    {c}/audit/luck {c}/audit/luck?encounter={encounter} {c}/audit/verify {c}/characters {c}/characters/roster.csv
    {c}/correct/{hit} {c}/correct/{hit}?insert=narrate {c}/files {c}/files/log {c}/files/log?players=1
    {c}/odds?by={kat}&target={mob}&skill=Shoot {c}/recap {c}/recap?scope=campaign&secrets=true {c}/recap?session=1
    {c}/recap?encounter={encounter} {c}/replay {c}/replay/{encounter} {c}/replay/{encounter}?at={attack}&view=happened
    {c}/replay/{encounter}/frame?step=3 {c}/menu/scene {c}/menu/fighter?fighter={kat} {c}/menu/aspect?aspect={aspect}
    {c}/menu/invoke?attack={to_resolve}&for={kat}
"""
# By the query that opens them.
FORMS = {
    "": "open join add_aspect narrate map_zone reorder fate_point",
    "by={kat}": "attack overcome create_advantage roll recharge repair_shield treat hand_over move full_defense"
    " concede recover_armor",
    "target={kat}": "hit",
    "fighter={kat}": "edit compel leave set_box set_slot set_points set_boosts set_invokes set_status set_zone",
    "fighter={mob}": "split_mob merge_mobs set_mob",
    "attack={to_defend}": "defend divide",
    "attack={to_resolve}": "invoke resolve",
    "attack={to_absorb}": "absorb",
}
POSTS = [
    ("/campaigns", {"name": "Another"}, 303),
    ("/import", {"name": "Moved", "file": "gm_pool"}, 200),
    ("{c}/send", {"request": json.dumps({"do": "narrate", "text": "Rain."})}, 204),
    ("{c}/do/narrate", {"text": "Rain."}, 204),
    ("{c}/roster", {"name": "table"}, 303),
    ("{c}/seats", {"job": "seat"}, 200),
    ("{c}/audit/roll/{roll}/dispute", {"text": "Really?"}, 303),
    ("{c}/audit/roll/{compel}/uphold/{dispute}", {"text": "It stands."}, 303),
    ("{c}/audit/reveal", {}, 303),
    ("{c}/audit/verify", {"file": "gm_pool"}, 200),
    ("{c}/characters", {"pasted": SHEET}, 200),
    ("{c}/characters/mended", {"reading": "unreadable"}, 400),
    ("{c}/correct/{note}", {"job": "strike"}, 200),
    ("{c}/correct/{note}/review", {"correction": json.dumps({"do": "strike", "action": IDS["note"]})}, 409),
    ("{c}/files", {"file": "table"}, 200),
    ("{c}/files/log", {}, 200),
]


def call(client, method, path, **sent):
    with client.open(path.format(**IDS), method=method, headers=release.seat("gm"), **sent) as response:
        return response.status_code


@pytest.mark.parametrize("path", PAGES.split())
def test_a_released_page_still_opens(released, path):
    assert call(released, "GET", path) == 200


@pytest.mark.parametrize(("do", "query"), [(do, query) for query, names in FORMS.items() for do in names.split()])
def test_a_released_form_still_opens_and_is_read(released, do, query):
    assert call(released, "GET", f"{{c}}/do/{do}?{query}") == 200
    assert call(released, "POST", f"{{c}}/do/{do}") in (400, 422)  # sent empty, so refused, but not unknown


@pytest.mark.parametrize(("path", "form", "status"), POSTS, ids=[each[0] for each in POSTS])
def test_a_released_page_still_takes_its_post(released, path, form, status):
    upload = {"file": (io.BytesIO(release.log(form["file"])), "log.jsonl")} if "file" in form else {}

    assert call(released, "POST", path, data=form | upload) == status


def test_the_stream_is_still_at_its_address(released):
    with released.head("{c}/stream?view=table".format(**IDS), headers=release.seat("kat")) as response:
        assert (response.status_code, response.mimetype) == (200, "text/event-stream")


@pytest.mark.parametrize("who", ["gm", "kat"])
def test_a_released_link_still_signs_in(released, who):
    link = f"/enter/{MANIFEST['tokens']['table'][who]}?campaign={IDS['campaign']}"

    landed = released.application.test_client().get(link, follow_redirects=True)

    assert (landed.status_code, landed.request.path) == (200, IDS["c"])


def test_a_released_invitation_still_gives_a_seat(released):
    phone, link = released.application.test_client(), "/join/{campaign}/{invitation}".format(**IDS)
    csrf = re.search(r'name="csrf.token" (?:content|value)="([^"]+)"', phone.get(link).text)[1]

    assert phone.post(link, data={"csrf_token": csrf}, follow_redirects=True).status_code == 200
    assert phone.get(IDS["c"]).status_code == 200
