"""Private PostgreSQL and PgBouncer servers on loopback, which a test may crash."""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

import sqlalchemy as sa

from tests.support.databases import skip_or_fail
from tests.support.servers import free_port


def postgres_bin():
    """Return the folder of PostgreSQL's server programs, which Debian keeps off the PATH."""
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    return Path(found).resolve().parent if found else None


class Cluster:
    def __enter__(self):
        if not postgres_bin() or not find_spec("psycopg"):
            skip_or_fail("no PostgreSQL to restart: it takes initdb and the postgres extra")
        self.folder, self.port = Path(tempfile.mkdtemp()), free_port()
        self.url = f"postgresql://postgres@127.0.0.1:{self.port}/postgres"
        self._user = "postgres" if os.geteuid() == 0 else None  # it will not run as root
        if self._user:
            shutil.chown(self.folder, self._user)
        self._run("initdb", "--username=postgres", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync")
        self.start()
        return self

    def __exit__(self, *failure):
        if (self.folder / "postmaster.pid").exists():
            self.crash()
        shutil.rmtree(self.folder)

    def _run(self, program, *arguments):
        command = [postgres_bin() / program, "-D", self.folder, *arguments]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL, user=self._user, cwd=self.folder, timeout=90)

    def start(self):
        options = f"-p {self.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories=''"
        self._run("pg_ctl", "start", "--wait", "--log", self.folder / "log", "-o", options)

    def crash(self):
        self._run("pg_ctl", "stop", "--mode=immediate")


@contextmanager
def pgbouncer(url):
    """Yield the URL of that database through a PgBouncer in session mode, with default settings otherwise."""
    program = shutil.which("pgbouncer", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    if not program:
        skip_or_fail("no PgBouncer: install pgbouncer")
    server, port = sa.make_url(url), free_port()
    login = f"user={server.username}" + (f" password={server.password}" if server.password else "")
    with tempfile.TemporaryDirectory() as folder:
        settings, user = Path(folder, "pgbouncer.ini"), "postgres" if os.geteuid() == 0 else None
        if user:
            shutil.chown(folder, user)
        settings.write_text(
            f"[databases]\n* = host={server.host} port={server.port or 5432} {login}\n[pgbouncer]\n"
            f"listen_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\nauth_type = any\npool_mode = session\n"
        )
        with subprocess.Popen([program, settings], user=user, stderr=subprocess.PIPE, text=True) as process:
            try:
                assert any("process up" in line for line in process.stderr), "PgBouncer did not start"
                yield server.set(host="127.0.0.1", port=port).render_as_string(hide_password=False)
            finally:
                process.kill()
