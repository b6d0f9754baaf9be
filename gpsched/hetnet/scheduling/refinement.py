"""Improve on the members' proposals by local search, within a fixed budget."""

import numpy as np

from gpsched.arrays import Bools, Floats
from gpsched.hetnet.scheduling.cell import Cell, schedule_values
from gpsched.hetnet.scheduling.climbing import LEAST_GAIN, climbed
from gpsched.hetnet.scheduling.decoder import ABOVE_ZERO, decode
from gpsched.hetnet.scheduling.turns import ONE_ROUND, Turns, given_in_turn

CHANGES_PER_SLOT = 1_000
"""The most changes that may be weighed in all, for each slot of the cell."""
PROPOSALS_CLIMBED = 2
JITTER = 0.3
GOLDEN_RATIO = 1.618033988749895


def climb_count(ue_count: int) -> int:
    """Tiny cells have few peaks, and large ones must still fit a subframe."""
    return max(min((ue_count + 1) // 3, 105 // ue_count, 6), 1)


def refined(cell: Cell, bids: Floats, proposals: Bools, values: Floats) -> tuple[Bools, float]:
    """Climb from the best proposals and from fresh roundings. Give the best peak and its value."""
    best, best_value = proposals[0], -np.inf
    untried, changes = values, CHANGES_PER_SLOT * bids.size
    for climb in range(climb_count(len(bids))):
        member = untried.argmax()
        start, value = proposals[member], untried[member]
        if climb < PROPOSALS_CLIMBED and value > -np.inf:
            untried = np.where(untried < value - LEAST_GAIN, untried, -np.inf)
        else:
            start = fresh_rounding(cell, bids, climb, ONE_ROUND)
            value = schedule_values(cell, start[None])[0]
        peak, value, changes = climbed(cell, start, value, changes)
        if value > best_value + LEAST_GAIN:
            best, best_value = peak, value
    return best, best_value


def fresh_rounding(cell: Cell, bids: Floats, number: int, turns: Turns) -> Bools:
    """Return a schedule near the market's shares.

    Each ``number`` jitters the bids in another way, and odd ones start with the cheapest subframe.
    """
    # The fractions of these multiples serve as random numbers that are the same everywhere.
    multiples = (np.arange(bids.size) + 1.0) ** 2 % 1009.0 * (GOLDEN_RATIO * (number + 1))
    jittered = bids * (1.0 + JITTER * (2.0 * (multiples % 1.0) - 1.0)).reshape(bids.shape)
    marks = given_in_turn(cell, jittered, turns._replace(dearest_first=number % 2 == 0))
    return decode(marks[None], cell.usable, ABOVE_ZERO)[0]
