"""The best-of-ensemble selector: every member proposes, and the reports choose."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from gpsched.arrays import Bools, Floats
from gpsched.hetnet.scheduling.cell import Cell, Radio, make_cell, schedule_values
from gpsched.hetnet.scheduling.decoder import Decoder, decode
from gpsched.hetnet.scheduling.margin import Margin, backed_off
from gpsched.hetnet.scheduling.market import MARKET_STEPS, market_bids
from gpsched.hetnet.scheduling.refinement import refined


class Selector(NamedTuple):
    """How members' scores become a schedule."""

    radio: Radio
    decoder: Decoder
    margin: Margin | None
    baseline_fallback: bool
    """Whether the baseline is used where it is worth more on the reports."""


def schedule_cell(
    sinr_db: Floats,
    absf: Bools,
    weight: Floats,
    demand_bps: Floats,
    member_scores: Callable[[Cell, Bools, Floats], Floats],
    selector: Selector,
    refine: bool,
) -> tuple[Bools, int]:
    """Return the schedule, in the caller's order, and the number of the best proposal.

    Of proposals that are worth the same, the first is the best. The baseline's comes last.
    """
    scheduled = np.zeros(sinr_db.shape, bool)
    reported = cell = make_cell(sinr_db, weight, demand_bps, selector.radio)
    if not len(cell.rows):
        return scheduled, 0
    if selector.margin:
        cell = backed_off(reported, sinr_db, absf, selector.radio, selector.margin)
    bids = market_bids(cell, MARKET_STEPS)
    proposals = decode(member_scores(cell, absf, bids), cell.usable, selector.decoder)
    if selector.baseline_fallback:
        proposals = np.concatenate((proposals, cell.usable[None]))
    values = schedule_values(cell, proposals)
    member = int(values.argmax())
    chosen = refined(cell, bids, proposals, values) if refine else proposals[member]
    if selector.margin and selector.baseline_fallback:  # the reports have not had their say yet
        pair = np.array([chosen, cell.usable])
        chosen = pair[schedule_values(reported, pair).argmax()]
    scheduled[cell.rows] = chosen
    return scheduled, member
