"""Prints pip requirements that pin each dependency to the oldest version that pyproject.toml allows."""

import re
import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text(encoding="utf-8"))["project"]
for requirement in (*project["dependencies"], *project["optional-dependencies"]["postgres"]):
    floor = re.match(r"(.+?)>=([0-9.]+)", requirement)
    if floor is None:
        raise SystemExit(f"{requirement} states no lowest version.")
    print(f"{floor[1]}=={floor[2]}")
