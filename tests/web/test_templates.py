"""The templates as source files."""

from pathlib import Path

import web

TEMPLATES = Path(web.__file__).parent / "templates"


def test_no_line_is_longer_than_120_characters():
    lengths = {
        f"{path.relative_to(TEMPLATES)}:{number}": len(line)
        for path in TEMPLATES.rglob("*.html")
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
    }

    assert lengths
    assert [place for place, length in lengths.items() if length > 120] == []
