"""Runs fatelog from a clone, in a virtual environment that it makes beside itself.

python3 run.py              the dashboard; its options, such as --lan, may follow
python3 run.py demo         any fatelog command, with its options
python3 run.py test         the tests; its arguments go to pytest, where --all adds the slow ones
"""

import hashlib
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(SCRIPTS / "python")
OLDEST = (3, 11)


def succeeds(*command):
    """Output goes to standard error, so that `run.py export > file` holds only the log."""
    return subprocess.call(command, stdin=subprocess.DEVNULL, stdout=sys.stderr) == 0


def install(extras):
    """Does nothing, and needs no network, once these extras are in and pyproject.toml is unchanged."""
    stamp = VENV / "fatelog-installed"
    version = hashlib.sha256(os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    installed = set(stamp.read_text().split()) if stamp.exists() else set()
    usable = any(script.exists() for script in SCRIPTS.glob("python*"))
    if usable and {version, *extras} <= installed:
        return
    print(f"Installing fatelog into {VENV}. This takes a minute, once.", file=sys.stderr)
    if not usable or not any(SCRIPTS.glob("pip*")):
        try:
            venv.create(VENV, with_pip=True, clear=True, symlinks=os.name != "nt")
        except (OSError, subprocess.CalledProcessError, SystemExit):
            sys.exit(f"Cannot make {VENV}. On Debian and Ubuntu, install the package python3-venv first.")
        installed = set()
    target = f"{ROOT}[{','.join(extras)}]" if extras else str(ROOT)
    if not succeeds(PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable", target):
        sys.exit("The installation failed; pip's reason is above.")
    stamp.write_text(" ".join({version, *extras, *(installed if version in installed else ())}))


def with_command(arguments):
    """Options alone, in any order, are those of `serve`."""
    rest = arguments
    while rest and rest[0].partition("=")[0] == "--db":
        rest = rest[1 if "=" in rest[0] else 2 :]
    only_options = not rest or rest[0].startswith(("--lan", "--port", "--host", "--public-url", "--backups"))
    return ["serve", *arguments] if only_options else arguments


def main(arguments):
    if sys.version_info < OLDEST:
        sys.exit(f"fatelog needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    urls = [*arguments, os.environ.get("FATELOG_DB", ""), os.environ.get("FATELOG_TEST_POSTGRES", "")]
    extras = ["postgres"] if any(url.removeprefix("--db=").startswith("postgres") for url in urls) else []
    if arguments[:1] == ["test"]:
        install([*extras, "test"])
        os.chdir(ROOT)
        command = [PYTHON, "-m", "pytest", "--numprocesses=2", "--dist=worksteal", *arguments[1:]]
    else:
        install(extras)
        command = [str(SCRIPTS / "fatelog"), *with_command(arguments)]
    if os.name != "nt":
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is the child's to handle
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    main(sys.argv[1:])
