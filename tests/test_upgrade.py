"""The commands accept the folders that version 0.1.0 wrote, and lose no run in them."""

import shutil
from pathlib import Path

import pytest

import gpsched.cli
import nbiot.cli
from tests.engine.toy import contents

RELEASED = Path(__file__).parent / "released"
EVOLVE = "gpsched evolve --config small.toml --population 12 --generations 2"
COMMANDS = {
    "evolve": f"{EVOLVE} --runs 6",
    "paper": f"{EVOLVE} --runs 2 --preset paper",
    "own-reports": f"{EVOLVE} --runs 2 --reports reports.csv",
    "cqi": "gpsched evolve --preset cqi --config coarse.toml --population 4 --runs 1 --cma-cases 0",
    "compare": "gpsched compare default reports.csv --cma-cases 0",
    "nbiot-evolve": "nbiot evolve --config rules.toml --runs 2 --population 4 --generations 1",
    "nbiot-compare": "nbiot compare --controller fixed --transmissions 200 --seeds 2",
}


@pytest.fixture(autouse=True)
def copies(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(RELEASED, tmp_path / "released"))


def status_of(command, folder):
    program, *arguments = f"{command} --jobs 1 --out {folder}".split()
    with pytest.raises(SystemExit) as stop:
        (nbiot.cli if program == "nbiot" else gpsched.cli).main(arguments)
    return stop.value.code


def assert_nothing_is_lost(folder):
    before, after = contents(RELEASED / folder), contents(Path(folder))
    kept = [name for name in before if name.endswith(".gz")]
    if "ensemble.json" in before and Path(folder, "superseded-1").exists():
        kept.append("ensemble.json")
    assert all(before[name] in after.values() for name in kept)
    assert Path(folder, "report.html").exists()


@pytest.mark.parametrize("folder", COMMANDS)
def test_the_same_command_accepts_its_folder(folder, capsys):
    assert status_of(COMMANDS[folder], folder) == 0
    assert_nothing_is_lost(folder)
    if folder == "paper":
        assert "Reused 2 of 2 runs" in capsys.readouterr().err


def test_a_reproduction_reuses_its_runs_and_measures_again(capsys):
    frames = {"training_frames": 1, "validation_frames": 1, "test_frames": 2}
    sizes = {"runs": 2, "members": 2, "population": 8, "generations": 2}
    network = {"ues": 60, "small_cells": 3}
    gpsched.reproduce(out="reproduce", network=network, jobs=1, **frames, **sizes)
    assert_nothing_is_lost("reproduce")
    said = capsys.readouterr().err
    assert "Reused 2 of 2 runs" in said
    assert "Reused" not in said.replace("Reused 2 of 2 runs", "")


@pytest.mark.parametrize(
    ("folder", "command"),
    [
        ("evolve", COMMANDS["evolve"] + " --seed 1"),
        ("evolve", COMMANDS["evolve"] + " --runs 2"),
        ("evolve", COMMANDS["compare"]),
        ("paper", COMMANDS["evolve"]),
        ("cqi", COMMANDS["cqi"] + " --generations 40"),
        ("own-reports", COMMANDS["evolve"]),
        ("compare", COMMANDS["compare"] + " --next-frame"),
        ("nbiot-evolve", COMMANDS["nbiot-evolve"] + " --devices 500"),
        ("nbiot-compare", COMMANDS["nbiot-compare"] + " --transmissions 300"),
    ],
)
def test_the_users_other_settings_or_data_are_still_refused(folder, command):
    assert status_of(command, folder) == 2
    assert contents(Path(folder)) == contents(RELEASED / folder)
