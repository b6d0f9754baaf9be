"""Tune the CQI margin by CMA-ES, for the rule that rounds the market in turn."""

from collections.abc import Sequence

import numpy as np

from gpsched.arrays import Floats
from gpsched.evolution.cma_search import maximise
from gpsched.harness.progress import progress_bar
from gpsched.hetnet.baselines import TURN_ROUNDING
from gpsched.hetnet.evaluation.measuring import Bench
from gpsched.hetnet.evaluation.methods import from_formulas, try_method
from gpsched.hetnet.evaluation.successors import Trial
from gpsched.hetnet.objective import CqiMargin, Decision

EVALUATIONS = 181
"""The start, and 20 generations."""
STEPS = {
    "low_cqi_db": 3.0,
    "low_cqi_span_db": 1.5,
    "unmuted_db": 0.7,
    "last_subframe_db": 0.5,
    "later_absf_db": 1.0,
    "later_absf_share": 0.1,
}
"""The search's first step in each term."""


def tuned_margin(
    training: Sequence[Trial], decision: Decision, seed: int, bench: Bench
) -> CqiMargin:
    """Return the margin that is worth most on the training cases. The search starts from none."""
    first = [training[0].take(np.arange(1))]
    _total((first, decision), CqiMargin())  # compile once here, rather than once in each worker
    with (
        bench.workers.session((training, decision)) as run,
        progress_bar("Tuning the CQI margin" if bench.progress else None, EVALUATIONS) as advance,
    ):

        def totals(points: Floats) -> Floats:
            found = dict(run(_total, [_margin_at(point) for point in points]))
            advance(len(points))
            return np.array([found[index] for index in range(len(points))])

        return _margin_at(maximise(totals, np.zeros(len(STEPS)), 1.0, EVALUATIONS, seed).point)


def _margin_at(point: Floats) -> CqiMargin:
    terms = {}
    for (name, step), offset in zip(STEPS.items(), point, strict=True):
        field = CqiMargin.model_fields[name]
        least, most = field.metadata[0].ge, field.metadata[1].le
        terms[name] = round(float(np.clip(field.default + step * offset, least, most)), 2)
    return CqiMargin(**terms)


def _total(shared: tuple[Sequence[Trial], Decision], margin: CqiMargin) -> float:
    trials, decision = shared
    rule = Decision(objective=decision.objective, cqi_margin=margin)
    method = from_formulas([TURN_ROUNDING], rule)
    return sum(float(try_method(method, trial, 0)["slr"].sum()) for trial in trials)
