"""Cases to train, validate and test on, which share no drop of UEs."""

from typing import NamedTuple

import numpy as np

from gpsched.arrays import Ints
from gpsched.errors import InputError
from gpsched.evolution.randomness import derived_seed
from gpsched.harness.json_text import digest
from gpsched.hetnet.cases import each_case
from gpsched.hetnet.evaluation.successors import Trial, sequence_index, with_successors
from gpsched.hetnet.experiment.settings import Experiment
from gpsched.hetnet.network.city import build_city
from gpsched.hetnet.network.settings import NetworkSettings
from gpsched.hetnet.network.simulation import check_request, simulate, simulate_city
from gpsched.hetnet.reports import Reports
from gpsched.hetnet.training.cases import NOTHING_TO_LEARN
from gpsched.sampling import evenly_spread

HELD_OUT_SHARE = 0.2
"""For validation, and as much again for the test."""
MAX_TRAINING_SLOTS = 5_000_000
_PARTS = 3


class Split(NamedTuple):
    training: list[Reports]
    validation: list[Reports]
    test: Trial
    training_trials: list[Trial]
    """The training cases, to be scored as the test's are."""
    validation_trials: list[Trial]
    description: str
    is_simulated: bool = False

    def digest(self) -> str:
        return digest([each.digest() for each in (*self.training, *self.validation, *self.test)])


def gather(experiment: Experiment, reports: Reports | None) -> Split:
    split = _simulated(experiment) if reports is None else _held_out(experiment, reports)
    for part in (split.training_trials, split.validation_trials):
        if not any(_has_a_choice(trial.made_on, experiment) for trial in part):
            raise InputError(NOTHING_TO_LEARN)
    slots = sum(each.sinr_db.size for each in split.training)
    if slots > MAX_TRAINING_SLOTS:
        raise InputError(
            f"the training cases have {slots:,} slots, and the limit is {MAX_TRAINING_SLOTS:,}. "
            f"Lower {'training_frames' if reports is None else 'max_cases'}."
        )
    return split


def _has_a_choice(reports: Reports, experiment: Experiment) -> bool:
    return any(len(case.reported.rows) > 1 for case in each_case(reports, experiment.objective))


def unseen_city_seed(experiment: Experiment) -> int:
    return derived_seed(experiment.seed, _PARTS - 1, 0)


def _simulated(experiment: Experiment) -> Split:
    """Each part has cities of its own. On a gain map, which is one city, it has its own drops."""
    next_frame = experiment.next_frame is not False
    (training, training_trials), (validation, validation_trials) = (
        _drops(experiment.networks(), frames, next_frame, experiment.seed, part)
        for part, frames in enumerate([experiment.training_frames, experiment.validation_frames])
    )
    seed = unseen_city_seed(experiment)
    test = simulate(
        experiment.network, frames=experiment.test_frames, seed=seed, successors=next_frame
    )
    place = "other drops on the gain map" if experiment.network.gains else "another city"
    return Split(
        training,
        validation,
        _trial(test, next_frame),
        training_trials,
        validation_trials,
        f"Trained on {sum(map(len, training)):,} simulated cases, validated on "
        f"{sum(map(len, validation)):,} others, and tested on {place}.",
        is_simulated=True,
    )


def _drops(
    networks: list[NetworkSettings], frames: int, next_frame: bool, seed: int, part: int
) -> tuple[list[Reports], list[Trial]]:
    drops, trials = [], []
    for number, network in enumerate(networks):
        check_request(network, frames, next_frame)
        city = build_city(network, derived_seed(seed, part, number))
        drops.append(simulate_city(city, frames=frames))
        paired = simulate_city(city, frames=frames, successors=True) if next_frame else drops[-1]
        trials.append(_trial(paired, next_frame))
    return drops, trials


def _trial(reports: Reports, next_frame: bool | None) -> Trial:
    return with_successors(reports) if next_frame else Trial(reports, reports)


def _held_out(experiment: Experiment, reports: Reports) -> Split:
    block, unit = _blocks(reports)
    count = block.max() + 1
    if count < _PARTS:
        raise InputError(
            "evolution needs reports of three frames or three cells at least: some to train on, "
            "some to validate on and some to test on"
        )
    least = 2 if experiment.next_frame and unit == "frames" and count > 4 else 1
    held = max(round(HELD_OUT_SHARE * count), least)
    part = (block >= count - 2 * held).astype(int) + (block >= count - held)
    parts = [reports.take(np.flatnonzero(part == p)) for p in range(_PARTS)]
    training, validation = (each.take(_sample(each, experiment)) for each in parts[:2])
    if experiment.next_frame and unit == "frames" and count - 2 * held == 1:
        parts[0] = reports.take(np.flatnonzero(block <= 1))  # a lone frame borrows its successor
    trials = [_trial(each, experiment.next_frame) for each in parts]
    trials = [trial.take(_sample(trial.made_on, experiment)) for trial in trials]
    counts = [len(trial.made_on) for trial in trials]
    return Split(
        [training],
        [validation],
        trials[2],
        [trials[0]],
        [trials[1]],
        f"Trained on {counts[0]:,} cases from the first {count - 2 * held:,} {unit}, validated "
        f"on {counts[1]:,} from the next {held:,}, and tested on the last {held:,}.",
    )


def _sample(reports: Reports, experiment: Experiment) -> Ints:
    return evenly_spread(len(reports), experiment.max_cases)


def _blocks(reports: Reports) -> tuple[Ints, str]:
    """Return each case's number among the things that a split keeps whole, and their name."""
    frame, sequence = reports.frame_index, sequence_index(reports)
    if frame[-1] + 1 < _PARTS:
        return np.unique(reports.cell, return_inverse=True)[1], "cells"
    # A drop and its successor have the same UEs. A long trace has to be cut somewhere.
    longest = np.bincount(sequence[np.unique(frame, return_index=True)[1]]).max()
    if sequence[-1] + 1 >= _PARTS and longest <= max(2, HELD_OUT_SHARE * frame[-1]):
        return sequence, "sequences of frames"
    return frame, "frames"
