"""Run many evolutions in parallel, keep them as they go, and make an ensemble of their finds."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path

from gpsched.ensemble.members import choose_greedily, rate
from gpsched.ensemble.recipe import load_recipe
from gpsched.ensemble.saved import Ensemble
from gpsched.ensemble.stored_runs import StoredRuns, stored_runs
from gpsched.evolution.front import front_of
from gpsched.evolution.problem import Judge, Problem
from gpsched.evolution.run import Recipe, Run
from gpsched.evolution.settings import EvolutionSettings
from gpsched.evolution.state import RunState
from gpsched.expression.parser import parse
from gpsched.harness import workers as harness
from gpsched.harness.progress import progress_bar
from gpsched.harness.workers import Workers

CHECKPOINT_S = 15.0
RUNS_IN_FLIGHT = 256
"""Bounds the populations that are held in memory at once."""

_ALL_CORES = Workers()


@dataclass(frozen=True)
class Evolved:
    """An ensemble, and the runs behind it without their populations."""

    ensemble: Ensemble
    runs: list[RunState]


def evolve_ensemble(
    problem: Problem,
    settings: EvolutionSettings | Recipe,
    *,
    workers: Workers = _ALL_CORES,
    folder: str | Path | None = None,
    progress: bool = False,
    checkpoint_s: float = CHECKPOINT_S,
) -> Evolved:
    """Evolve an ensemble. The result depends on the problem and the settings alone.

    With ``folder``, runs are saved there as they go. Runs that are found there are reused if their
    formulas still score as they did. Otherwise they move to a subfolder, ``superseded-N``, with a
    copy of the ensemble, and are redone. Standard error says which. A folder of other settings or
    training data is refused.

    Inside ``claim_folder(folder, ...)``, that claim answers for the user's settings and data. A
    problem's terminals, ``decision`` and fitness may then change with the package's code.
    """
    recipe = settings if isinstance(settings, Recipe) else load_recipe(settings, problem)
    settings = recipe.settings
    # Fill Numba's cache once here, rather than once in each worker.
    problem.fitness(())(parse([problem.terminals[0].name], problem.terminals), 0)
    judge = problem.judge()
    runs: list[RunState] = []
    waves, total = list(waves_of(settings)), settings.runs * (settings.generations + 1)
    with (
        nullcontext()
        if folder is None
        else stored_runs(Path(folder), problem, recipe, independent=waves[0][1]) as stored,
        workers.session((problem, recipe, checkpoint_s)) as run_tasks,
        progress_bar("Evolving" if progress else None, total) as advance,
    ):
        for partner_count, wave in waves:
            partners = []
            if partner_count:
                partners = _assemble(problem, settings, runs, judge).formulas[:partner_count]
            if stored and wave.start:
                stored.check_boosted(wave, partners)
            for start in range(0, len(wave), RUNS_IN_FLIGHT):
                batch = wave[start : start + RUNS_IN_FLIGHT]
                runs += _finish(batch, partners, run_tasks, stored, advance)
    return Evolved(_assemble(problem, settings, runs, judge), runs)


def waves_of(settings: EvolutionSettings) -> Iterator[tuple[int, range]]:
    """Yield the runs that can go at once, and their number of partners: one more each wave."""
    independent = min(settings.independent_runs, settings.runs) if settings.boosting else None
    yield 0, range(independent or settings.runs)
    starts = range(independent or settings.runs, settings.runs, settings.runs_per_wave)
    for wave, start in enumerate(starts, 1):
        stop = min(start + settings.runs_per_wave, settings.runs)
        yield min(wave, settings.members - 1), range(start, stop)


def _finish(
    runs: range,
    partners: Sequence[str],
    run_tasks: harness.Run,
    stored: StoredRuns | None,
    advance: Callable[[int], None],
) -> list[RunState]:
    states: dict[int, RunState] = {}

    def keep(state: RunState) -> None:
        before = states.get(state.run)
        advance(len(state.history) - (len(before.history) if before else 0))
        states[state.run] = state.model_copy(update={"formulas": ()})

    for run in runs:
        keep(stored.state(run) if stored else RunState(run=run))
    while waiting := [(state, partners) for state in states.values() if not state.finished]:
        for _, state in run_tasks(_advance, waiting):
            if stored:
                stored.save(state)
            keep(state)
    return list(states.values())


def _advance(
    shared: tuple[Problem, Recipe, float], item: tuple[RunState, Sequence[str]]
) -> RunState:
    (problem, recipe, checkpoint_s), (state, partners) = shared, item
    return Run(recipe, problem.fitness(partners), state).advance(checkpoint_s)


def _assemble(
    problem: Problem, settings: EvolutionSettings, runs: list[RunState], judge: Judge
) -> Ensemble:
    offers = [formula for run in runs for formula in run.finalists]
    candidates = rate(offers, problem.terminals, judge)
    if settings.member_selection == "greedy":
        members = choose_greedily(candidates, settings.members, judge)
    else:
        champions = [run.finalists[0] for run in runs]
        members = rate(champions, problem.terminals, judge)[: settings.members]
    return Ensemble(
        problem=problem.name,
        terminals=tuple(terminal.name for terminal in problem.terminals),
        members=tuple(members),
        decision=dict(problem.decision),
        front=tuple(front_of(candidates)),
        made_with={"evolution": settings.model_dump(mode="json")},
    )
