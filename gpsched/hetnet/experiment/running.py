"""The main job, from settings to a folder of results."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gpsched.ensemble.recipe import identity, load_recipe
from gpsched.ensemble.saved import Ensemble
from gpsched.evolution.run import Recipe
from gpsched.harness.json_text import digest
from gpsched.harness.storage import claim_folder
from gpsched.harness.workers import Workers
from gpsched.hetnet.api import ReportsLike, as_reports, export
from gpsched.hetnet.evaluation.comparing import compare_on, write_comparison
from gpsched.hetnet.evaluation.comparison import Comparison
from gpsched.hetnet.evaluation.measuring import Bench
from gpsched.hetnet.evaluation.validation import Validation, validated
from gpsched.hetnet.experiment.data import Split, gather
from gpsched.hetnet.experiment.settings import Experiment, load_experiment
from gpsched.hetnet.experiment.training import train
from gpsched.hetnet.training.problem import HetNetProblem

RESULTS_FOLDER = Path("results")


@dataclass(frozen=True)
class Result:
    """An evolved ensemble, its test, and the folder that holds their files."""

    ensemble: Ensemble
    comparison: Comparison
    folder: Path
    validation: Validation
    """Says whether a hand-written rule would serve better."""


def evolve(
    reports: ReportsLike | None = None,
    *,
    config: Experiment | str | Path | None = None,
    preset: str | None = None,
    out: str | Path | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
    progress: bool = False,
    **settings: Any,
) -> Result:
    """Evolve an ensemble, test it on unseen cases, and write its files.

    Without ``reports``, cities are simulated. ``settings`` are fields of ``Experiment``, such as
    ``runs=4`` or ``objective={"alpha": 2}``. A call that was stopped goes on where it was.
    """
    experiment = load_experiment(config, preset, **settings)
    bench = Bench(Workers(jobs, cluster), progress)
    recipe = load_recipe(experiment, HetNetProblem)
    cases = None if reports is None else as_reports(reports, experiment.decision())
    split = gather(experiment, cases)
    wanted = experiment_identity(recipe, split)
    with claim_folder(out or _folder_for(experiment, wanted), wanted) as folder:
        evolved = train(experiment, recipe, split, bench, folder)
        ensemble, validation = validated(
            evolved, split.training_trials, split.validation_trials, bench
        )
        ensemble.save(folder / "ensemble.json")
        export(ensemble, folder / "ensemble.py")
        comparison = compare_on(ensemble, split.test, experiment.cma_cases, bench)
        write_comparison(folder, comparison, ensemble, split.description, evolved.runs, validation)
    return Result(ensemble, comparison, folder, validation)


def experiment_identity(recipe: Recipe, split: Split) -> dict[str, Any]:
    """Return what makes two experiments the same. The data counts by content, not by name."""
    settings = identity(recipe)
    del settings["network"], settings["variations"], settings["cma_cases"]
    return settings | {"data": split.digest()}


def _folder_for(experiment: Experiment, wanted: Mapping[str, Any]) -> Path:
    size = f"{experiment.population}x{experiment.generations}"
    return RESULTS_FOLDER / f"{Path(experiment.grammar).stem:.40}-{size}-{digest(wanted):.8}"
