import json
import os
import subprocess
import sys

import pytest

import nbiot
from nbiot.cli import main


@pytest.fixture
def command(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def call(line, status=0):
        with pytest.raises(SystemExit) as stop:
            main(line.split())
        assert stop.value.code == status
        return capsys.readouterr()

    return call


def python(code, **environment):
    options = {"env": os.environ | environment, "capture_output": True, "text": True, "check": True}
    return subprocess.run([sys.executable, "-c", code], **options).stdout


def test_run_prints_one_json_object(command):
    printed = command("run --controller mbmarl --devices 1000 --transmissions 200 --seed 3 --json")
    expected = nbiot.run("mbmarl", devices=1000, transmissions=200, seed=3)
    result = json.loads(printed.out)
    for name in (
        "mean_delay_ms",
        "median_delay_ms",
        "p95_delay_ms",
        "mean_access_ms",
        "transmissions",
        "backlog",
    ):
        assert result[name] == expected[name]
    assert "selected at random" in printed.err and "gpsched[rl]" in printed.err


def test_run_prints_a_table_and_writes_a_page(command, tmp_path):
    printed = command(
        "run --controller mbmarl --scenario realistic --transmissions 200 --report a.html"
    )
    assert all(
        word in printed.out for word in ("CE2", "Backlog age", "Drops", "Transmit", "Access")
    )
    assert (tmp_path / "a.html").read_text().count("data:image/png") == 5


def test_a_collapse_is_reported(command):
    printed = command(
        "run --controller fixed:repetitions=128 --time-limit 5 --json --report a.html"
    )
    result = json.loads(printed.out)
    assert result["collapsed"] is True and result["mean_delay_ms"] is None
    assert "collapsed" in printed.err


def test_compare_writes_to_a_folder_named_from_its_settings(command, tmp_path):
    printed = command(
        "compare --controller fixed --controller nbla --transmissions 200 --seeds 2 --jobs 1"
    )
    assert "Ratios to fixed" in printed.out and "CE1" in printed.out
    (folder,) = (tmp_path / "results").iterdir()
    assert {"runs.csv", "summary.csv", "summary.json", "report.html"} < {
        path.name for path in folder.iterdir()
    }


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("run --devices 0", "devices"),
        ("run --devices 1000000000", "250000"),
        ("run --transmissions 0", "transmissions"),
        ("run --transmissions 99999999999999999999", "transmissions"),
        ("run --time-limit nan", "time_limit"),
        ("run --scenario papre", "Did you mean 'paper'"),
        ("run --controller missing.py", "neither a controller nor a file"),
        ("compare --seeds 1000000", "seeds"),
        ("compare --controller fixed --reference nbla", "not being compared"),
        ("reproduce --length 0", "length"),
    ],
)
def test_bad_input_gets_one_plain_message(command, tmp_path, line, message):
    printed = command(line, status=2)
    assert message in printed.err and printed.err.count("\n") == 1 and not printed.out
    assert not list(tmp_path.iterdir())


def test_a_file_without_a_controller_is_refused(command, tmp_path):
    (tmp_path / "own.py").write_text("from nbiot import Fixed")
    assert "Controller" in command("run --controller own.py", status=2).err


def test_help_loads_nothing_heavy():
    code = """
import contextlib, sys, nbiot.cli
for command in ([], ["run"], ["compare"], ["reproduce"]):
    with contextlib.suppress(SystemExit):
        nbiot.cli.main([*command, "--help"])
print("loaded:", sorted({"numba", "matplotlib", "pandas", "river", "torch"} & set(sys.modules)))
"""
    assert python(code).endswith("loaded: []\n")


def test_a_second_process_compiles_nothing():
    for name in ("fixed", "mbmarl"):
        nbiot.run(name, transmissions=5)
    code = "import nbiot\nfor name in ('fixed', 'mbmarl'): nbiot.run(name, transmissions=5)"
    log = python(code, NUMBA_DEBUG_CACHE="1")
    assert "data loaded" in log and "data saved" not in log


def test_every_exported_name_exists():
    assert all(getattr(nbiot, name) is not None for name in nbiot.__all__)


def test_a_compiled_controller_also_runs_as_plain_python():
    code = "import nbiot; print(nbiot.run('default', transmissions=5)['all_delay_ms'])"
    printed = python(code, NUMBA_DISABLE_JIT="1")
    assert float(printed) == nbiot.run("default", transmissions=5)["all_delay_ms"]
