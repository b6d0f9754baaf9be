"""An output never replaces something else."""

import shutil
from pathlib import Path

import pytest

import nbiot
from gpsched.errors import InputError
from gpsched.shipped import locate
from nbiot.cli import main

OWN = """
import nbiot, helper
class Own(nbiot.Fixed):
    pass
"""
TRACE = "time_s,path_loss_db\n0,120\n1,125\n"


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("out").mkdir()
    for name, text in {
        "own.py": OWN,
        "helper.py": "",
        "keep.csv": "a,b\n",
        "trace.html": TRACE,
        "cell.toml": '[traffic]\ntrace = "trace.html"',
        "out/runs.csv": TRACE,
        "inside.toml": '[traffic]\ntrace = "out/runs.csv"',
        "again.toml": '[evolution]\nstart_from = ["out/ensemble.json"]',
        "locked.html": "",
        "locked.py": "",
        "locked.json": "",
        "out/trees.png": "",
    }.items():
        Path(name).write_text(text)
    for name in ("locked.html", "locked.py", "locked.json", "out/trees.png"):
        Path(name).chmod(0o444)
    Path("helper.html").hardlink_to("helper.py")
    Path("cell.html").hardlink_to("cell.toml")
    Path("one.html").write_text("")
    Path("one.json").hardlink_to("one.html")
    shutil.copy(locate("ensembles", "nbiot"), "out/ensemble.json")
    Path("ensemble.py").hardlink_to("out/ensemble.json")
    nbiot.Planner().save("learnt.json")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("run --controller own.py --report own.py", "is an input"),
        ("run --controller own.py --report helper.html", "is an input"),
        ("run --scenario cell.toml --report trace.html", "is an input"),
        ("run --scenario cell.toml --report cell.html", "is an input"),
        ("run --controller learnt.json --save-state learnt.json", "is an input"),
        ("run --report keep.csv", ".html"),
        ("run --save-state keep.csv", ".json"),
        ("run --report locked.html", "write-protected"),
        ("run --save-state locked.json", "write-protected"),
        ("run --report one.html --save-state one.json", "two outputs"),
        ("export evolved --out keep.csv", ".py"),
        ("export evolved --out locked.py", "write-protected"),
        ("export out --out ensemble.py", "is an input"),
        ("compare --controller fixed --scenario inside.toml --out out", "is an input"),
        ("evolve --config again.toml --out out", "is an input"),
        ("reproduce --out out", "write-protected"),
    ],
)
def test_a_command_refuses_before_any_work(capsys, line, cause):
    before = contents()
    with pytest.raises(SystemExit) as stop:
        main(line.split())
    printed = capsys.readouterr()
    assert stop.value.code == 2 and cause in printed.err and not printed.out
    assert contents() == before


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda result: nbiot.write_run_report("own.py", result), "is an input"),
        (lambda result: nbiot.write_run_report("helper.html", result), "is an input"),
        (lambda result: nbiot.write_run_report("trace.html", result), "is an input"),
        (lambda result: nbiot.write_run_report("keep.csv", result), ".html"),
        (lambda _: nbiot.Planner().save("keep.csv"), ".json"),
        (lambda _: nbiot.Planner().save("locked.json"), "write-protected"),
        (lambda _: nbiot.export("out", "ensemble.py"), "is an input"),
    ],
)
def test_a_call_refuses_too(call, cause):
    result, before = nbiot.run("own.py", "cell.toml"), contents()
    with pytest.raises(InputError, match=cause):
        call(result)
    assert contents() == before
