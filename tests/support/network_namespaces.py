"""Simulated hosts: network namespaces that are joined to each other and to nothing else."""

import os
import shlex
import shutil
import subprocess
import sys
from contextlib import contextmanager

import pytest

from tests.support.databases import skip_or_fail


class Host:
    def __init__(self, pid):
        self.pid, self.enter = pid, ["nsenter", f"--target={pid}", "--net"]

    def ip(self, *lines):
        subprocess.run([*self.enter, "ip", "-batch", "-"], input="\n".join(lines), text=True, check=True)

    def wrap(self, program, path):
        """Write a script at `path` that runs the program on this host."""
        path.write_text(f'#!/bin/sh\nexec {shlex.join([*self.enter, program])} "$@"\n')
        path.chmod(0o755)
        return path


@contextmanager
def host():
    if sys.platform != "linux" or os.geteuid():
        pytest.skip("network namespaces need root on Linux")
    if not all(map(shutil.which, ("ip", "unshare", "nsenter"))):
        skip_or_fail("no iproute2, or no util-linux")
    holding = ["unshare", "--net", "sh", "-c", "echo made; exec cat"]  # it lasts until its input is closed
    with subprocess.Popen(holding, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        if not holder.stdout.readline():
            pytest.skip("this container may not make network namespaces")
        made = Host(holder.pid)
        made.ip("link set lo up")
        yield made
