"""Without the compiler, and without room on the disk."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import gpsched

REPORTS = Path(__file__).parent / "released" / "reports.csv"
UNCOMPILED = """
import importlib, pkgutil, sys
import gpsched, nbiot
for package in (gpsched, nbiot):
    for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
        if not module.name.endswith(("__main__", "sb3")):
            importlib.import_module(module.name)
print(gpsched.schedule("default", sys.argv[1])["scheduled"].tolist())
"""
NO_ROOM = """
import resource
from gpsched.compiled import jit
resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))
print(jit(lambda: 7)())
"""
NO_ROOM_FOR_WORKERS = """
import resource, gpsched
resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))
try:
    dict(gpsched.Workers(jobs=2).map(max, bytes(2_000_000), [b""]))
except gpsched.InputError as error:
    print(error)
"""


def python(*arguments, stdout=subprocess.PIPE, **variables):
    command, env = [sys.executable, *arguments], os.environ | variables
    return subprocess.run(command, env=env, stdout=stdout, stderr=subprocess.PIPE, text=True)


def test_without_the_compiler_all_modules_import_and_schedules_are_the_same():
    ended = python("-c", UNCOMPILED, REPORTS, NUMBA_DISABLE_JIT="1")
    expected = gpsched.schedule("default", REPORTS)["scheduled"].tolist()
    assert (ended.stderr, ended.stdout) == ("", f"{expected}\n")


def test_compiled_code_runs_where_there_is_no_room_to_keep_it(tmp_path):
    (script := tmp_path / "script.py").write_text(NO_ROOM)
    ended = python(script)
    assert (ended.stderr, ended.stdout) == ("", "7\n")


def test_no_room_for_the_workers_data_gets_a_plain_message():
    ended = python("-c", NO_ROOM_FOR_WORKERS)
    assert "the disk may be full" in ended.stdout
    assert "Traceback" not in ended.stderr


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_printing_to_a_full_disk_gets_one_plain_message():
    with Path("/dev/full").open("w") as full:
        ended = python("-c", "from gpsched.cli import main; main(['show', 'cqi'])", stdout=full)
    assert ended.returncode == 2
    assert ended.stderr.splitlines()[-1] == "Error: No space left on device"
