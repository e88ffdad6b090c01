"""Starts the Python processes of a study: its engine, and the engine's workers."""

import json
import os
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence
from multiprocessing.connection import Connection

# Unlike multiprocessing, this does not import the user's script again, which therefore needs no __main__ guard.
_BOOTSTRAP = """\
import importlib, json, os, sys
module, path, descriptors = json.loads(sys.argv.pop())
sys.path[:] = path
from multiprocessing.connection import Connection
for descriptor in descriptors:
    os.set_inheritable(descriptor, False)
importlib.import_module(module).main(*map(Connection, descriptors))
"""


def start(
    module: str, links: Sequence[Connection], *, own_group: bool = False, environment: Mapping[str, str] | None = None,
) -> "subprocess.Popen[bytes]":
    """Runs `module.main(*links)` in a new interpreter, and closes the links here."""
    descriptors = [link.fileno() for link in links]
    path = [*map(str, sys.path), os.path.dirname(os.path.dirname(os.path.abspath(__file__)))]
    try:
        return subprocess.Popen(
            [sys.executable, "-u", "-c", _BOOTSTRAP, json.dumps([f"{__package__}.{module}", path, descriptors])],
            stdin=subprocess.DEVNULL, pass_fds=descriptors, start_new_session=own_group,
            env={**os.environ, **(environment or {})})
    finally:
        for link in links:
            link.close()


def describe_end(status: int) -> str:
    return str(signal.strsignal(-status)) if status < 0 else f"status {status}"
