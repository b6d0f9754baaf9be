"""What the short commands do: schedule, find the optimum and export."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from gpsched.ensemble.export import export_module
from gpsched.ensemble.saved import Ensemble, load_ensemble
from gpsched.errors import InputError, suggestion
from gpsched.harness.batches import in_batches
from gpsched.harness.outputs import PYTHON_SUFFIXES, check_output
from gpsched.harness.storage import write_atomically
from gpsched.harness.workers import Workers
from gpsched.hetnet.cases import each_case
from gpsched.hetnet.evaluation.scoring import truthful
from gpsched.hetnet.experiment.settings import Experiment, load_experiment
from gpsched.hetnet.exporting import rule_source, runtime
from gpsched.hetnet.members import TERMINALS
from gpsched.hetnet.objective import PROBLEM, Decision, Objective
from gpsched.hetnet.optimum.cma_estimate import check_size
from gpsched.hetnet.optimum.solving import Method, solve
from gpsched.hetnet.report_files import ids_as_given, read_reports, schedules_table
from gpsched.hetnet.reports import Reports
from gpsched.hetnet.scheduler import Scheduler

EnsembleLike = Ensemble | str | Path
"""An ensemble, its file, or the name of a shipped one."""
ReportsLike: TypeAlias = Reports | pd.DataFrame | str | Path

SCHEDULES_PER_TASK = 1_000
SCHEDULES_WORTH_WORKERS = 10_000
"""Fewer cases take less time than starting the processes does."""
SEARCHES_PER_TASK = 16


def as_reports(reports: ReportsLike, decision: Decision) -> Reports:
    if isinstance(reports, Reports):
        return reports
    return read_reports(reports, cqi_thresholds_db=decision.cqi_thresholds_db)


def schedule(
    ensemble: EnsembleLike,
    reports: ReportsLike,
    *,
    refine: bool | None = None,
    jobs: int | None = None,
    progress: bool = False,
) -> pd.DataFrame:
    """Return ``frame, cell, ue, subframe, scheduled``, with one row for each row of the reports.

    Without ``refine``, the ensemble's own setting holds.
    """
    scheduler = Scheduler.load(ensemble)
    reports = as_reports(reports, scheduler.decision)
    parts = in_batches(
        lambda scheduler, batch: scheduler.schedule_all(batch, refine=refine),
        scheduler,
        reports.batches(SCHEDULES_PER_TASK),
        Workers(jobs if len(reports) >= SCHEDULES_WORTH_WORKERS else 1),
        "Scheduling" if progress else None,
    )
    return schedules_table(reports, np.concatenate(parts))


def optimum(
    reports: ReportsLike,
    *,
    method: Method = "search",
    config: Experiment | str | Path | None = None,
    preset: str | None = None,
    objective: Objective | Mapping[str, Any] | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
    progress: bool = False,
) -> pd.DataFrame:
    """Return ``frame, cell, baseline_slr, slr, upper_bound, exact`` for each case.

    ``slr`` is that of the best schedule found, on the true channel if the reports have one.
    ``exact`` is 1 where none is better. ``upper_bound`` is NaN for objectives without a proof.
    ``config``, ``preset`` and ``objective`` set the objective, as they do for ``evolve``.
    """
    if method not in ("search", "cma"):
        raise InputError(f"unknown method {method!r}. {suggestion(method, ['search', 'cma'])}")
    decision = load_experiment(config, preset, objective=objective).decision()
    reports = truthful(as_reports(reports, decision))
    if method == "cma":
        check_size(int(reports.ue_counts.max()) * len(reports.subframe))
    parts = in_batches(
        lambda objective, batch: [
            solve(cell, absf, method)[1:] for cell, absf in each_case(batch, objective)
        ],
        decision.objective,
        reports.batches(SEARCHES_PER_TASK),
        Workers(jobs, cluster),
        "Searching" if progress else None,
    )
    rows = [row for part in parts for row in part]
    found = pd.DataFrame(rows, columns=["baseline_slr", "slr", "upper_bound", "exact"])
    ids = pd.DataFrame({name: ids_as_given(reports, name) for name in ("frame", "cell")})
    return ids.join(found.astype({"exact": np.int8}))


def export(
    ensemble: EnsembleLike, out: str | Path | None = None, *, rule: str | None = None
) -> str:
    """Return the ensemble as a module that needs only NumPy, and write it to ``out`` if given.

    With ``rule``, the module is that hand-written rule instead, under the ensemble's objective.
    """
    if out is not None:
        check_output(out, PYTHON_SUFFIXES, named_files(ensemble))
    ensemble = load_ensemble(ensemble, PROBLEM)
    decision = Decision.of(ensemble)
    if rule is None:
        source = export_module(ensemble, runtime(decision), TERMINALS)
    else:
        source = rule_source(rule, decision)
    if out is not None:
        write_atomically(out, source)
    return source


def named_files(*arguments: Any) -> list[str | Path]:
    """Return those of a call's arguments that may name files, for the guard on its outputs."""
    return [argument for argument in arguments if isinstance(argument, str | Path)]
