"""Sending a pinned request, and putting its answer in the form in which it is compared."""

import csv
import html
import io
import json
import re

from tests.golden.release1 import release

OPAQUE = "(opaque)"
_WORDING = {"error", "patch", "stopped"}
_NEWLY_MADE = {"seq", "actions", "id", "seat", "token"}


def label(request):
    """Such as `GET /api/campaigns/{table}/state as kat`."""
    case = f" ({request['case']})" if "case" in request else ""
    return f"{request['method']} {request['path']} as {request['who']}{case}"


def _body(request):
    if "json" in request:
        return {"json": request["json"]}
    text = request.get("data", "")
    if "log" in request:
        lines = release.log(request["log"]).splitlines(keepends=True)[: request.get("lines")]
        text = b"".join(lines).decode().replace(*request.get("alter", ("", "")))
    return {"data": {"file": (io.BytesIO(text.encode()), "upload")} if request.get("form") else text}


def answer_to(client, request):
    named = re.match(r"/api/campaigns/\{(\w+)\}", request["path"])
    name = named[1] if named else "table"
    path = request["path"].replace(named[0], release.api(name)) if named else request["path"]
    response = client.open(path, method=request["method"], headers=release.seat(request["who"], name), **_body(request))
    body = _read(response, name)
    if response.is_json and isinstance(body, dict):
        opaque = _WORDING | (_NEWLY_MADE if request["method"] == "POST" else set())
        body |= {field: _masked(body[field]) for field in opaque & body.keys()}
    return {"status": response.status_code, "type": response.mimetype, "body": body}


def _masked(value):
    """Its type stays."""
    if isinstance(value, list):
        return [_masked(each) for each in value]
    return {str: OPAQUE, int: 0}.get(type(value), value)


def _read(response, name):
    if response.is_json:
        return response.json
    text = response.data.decode("utf-8-sig")
    match response.mimetype:
        case "application/x-ndjson":
            return _export(response.data.splitlines(), release.log(name).splitlines())
        case "text/csv":
            return list(csv.DictReader(io.StringIO(text)))
        case "text/html":  # its words, and not its markup or styles
            words = re.split(r"(?s)<style.*?</style>|<[^>]*>", text)
            return [" ".join(html.unescape(each).split()) for each in words if each.strip()]
    return text.splitlines()


def _export(lines, whole):
    """Only how it differs from the GM's copy."""
    others = (json.loads(line) for line, original in zip(lines, whole, strict=False) if line != original)
    return {"records": len(lines), "withheld": {str(each["seq"]): each for each in others}}
