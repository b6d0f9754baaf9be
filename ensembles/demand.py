"""A small-cell scheduler: an ensemble of evolved formulas. It needs only NumPy.

    scheduled = schedule(sinr_db, absf)

Each member scores every (UE, subframe) slot, and its scores are decoded into a schedule. The
schedule that is worth most on the reports is used, after a short local search if `refine` is set.

Exported by gpsched.
"""

from __future__ import annotations

from collections.abc import Callable, Collection
from types import SimpleNamespace
from typing import Any, NamedTuple

import numpy as np

Floats = Ints = Bools = np.ndarray

MADE_WITH = {
    "grammar": "operator",
    "runs": 12,
    "population": 500,
    "generations": 80,
    "seed": 0,
    "initialiser": "ramped",
    "initial_depth": 6,
    "initial_nodes": 60,
    "max_depth": 20,
    "max_nodes": 400,
    "selection": "lexicase",
    "tournament_size": 4,
    "elite_share": 0.01,
    "crossover_rate": 0.75,
    "subtree_mutation_rate": 0.3,
    "point_mutation_rate": 0.2,
    "mutation_depth": 5,
    "parsimony": 0.0002,
    "start_from": [],
    "start_share": 0.5,
    "switch_generation": 20,
    "tuning_evaluations": 1000,
    "member_selection": "greedy",
    "members": 10,
    "boosting": True,
    "independent_runs": 4,
    "runs_per_wave": 2,
    "objective": {
        "bandwidth_hz": 20000000.0,
        "usable_above_db": -5.5,
        "rate_table": [],
        "alpha": 1.0,
        "floor_bps": 10000.0,
    },
    "decoder": "threshold",
    "top": 2,
    "fitness": "gain",
    "network": {
        "ues": 1260,
        "subframes": 8,
        "muting": "rule",
        "slot_noise_db": 0.0,
        "side_m": 1900.0,
        "terrain": "city",
        "wall_loss_db": 10.0,
        "macro_power_dbm": 43.3,
        "small_cell_power_dbm": 35.0,
        "bias_db": 7.0,
        "noise_dbm": -92.0,
        "traffic": {
            "classes": [
                {
                    "share": 0.25,
                    "weight": 1.0,
                },
                {
                    "share": 0.25,
                    "demand_bps": 1500000.0,
                    "weight": 2.0,
                },
                {
                    "share": 0.25,
                    "demand_bps": 3000000.0,
                    "weight": 2.0,
                },
                {
                    "share": 0.25,
                    "demand_bps": 5000000.0,
                    "weight": 2.0,
                },
            ],
        },
    },
    "variations": [
        {},
        {
            "ues": 700,
        },
        {
            "ues": 2000,
            "terrain": "open",
        },
        {
            "muting": "mixed",
        },
    ],
    "training_frames": 4,
    "validation_frames": 8,
    "max_cases": 3000,
    "data": "Trained on 480 simulated cases, validated on 958 others, and tested on another city.",
}


def member_1(t: Any) -> Any:
    """in_wary_rounds"""
    return t.in_wary_rounds


def member_2(t: Any) -> Any:
    """in_rounds"""
    return t.in_rounds


def member_3(t: Any) -> Any:
    """in_bold_rounds"""
    return t.in_bold_rounds


def member_4(t: Any) -> Any:
    """in_turn"""
    return t.in_turn


def member_5(t: Any) -> Any:
    """maximum(in_wary_rounds + 0.2, one_ue)"""
    v1 = t.in_wary_rounds + 0.2
    return np.maximum(v1, t.one_ue)


def member_6(t: Any) -> Any:
    """spread + one_ue * q - value_vs_ue"""
    v1 = t.one_ue * t.q
    v2 = t.spread + v1
    return v2 - t.value_vs_ue


def member_7(t: Any) -> Any:
    """minimum(q, in_bold_rounds) - 0.6"""
    v1 = np.minimum(t.q, t.in_bold_rounds)
    return v1 - 0.6


def member_8(t: Any) -> Any:
    """minimum(minimum(value_vs_ue, ue_max) - 0.39, in_rounds)"""
    v1 = np.minimum(t.value_vs_ue, t.ue_max)
    v2 = v1 - 0.39
    return np.minimum(v2, t.in_rounds)


def member_9(t: Any) -> Any:
    """maximum(in_wary_rounds, 3 - usable_count)"""
    v1 = 3.0 - t.usable_count
    return np.maximum(t.in_wary_rounds, v1)


def member_10(t: Any) -> Any:
    """four_ues"""
    return t.four_ues


MEMBERS = (
    member_1,
    member_2,
    member_3,
    member_4,
    member_5,
    member_6,
    member_7,
    member_8,
    member_9,
    member_10,
)


# The terminals that the members name.
TERMINALS = (
    "usable_count",
    "q",
    "ue_max",
    "value_vs_ue",
    "spread",
    "one_ue",
    "four_ues",
    "in_turn",
    "in_rounds",
    "in_wary_rounds",
    "in_bold_rounds",
)


BITS_PER_NAT = 1.4426950408889634
DROPPED_BITS = 16
NEPERS_PER_DB = 0.23025850929940458
NO_FLOOR_BPS = 0.001
LEAST_BID = 1e-15
REFERENCE_BPS = 1000000.0
MOMENTUM = 0.84
MARKET_STEPS = 32
LOWEST_RANK = -1e+308
LOG_REFERENCE_BPS = 13.815510557964274
MAX_ABSF_ADVANTAGE_DB = 30.0
LEAST_QUALITY_SHARE = 0.001
CHANGES_PER_SLOT = 1000
MOST_MOVES = 1000000
MOST_LETDOWNS = 3
LEAST_GAIN = 1e-07
PROPOSALS_CLIMBED = 2
SIZE_OFFSETS = np.array([0.0, 0.0, 0.0, -1.0, 0.0, 1.0, 1.0, 2.0, 2.0, 0.0, 1.0, 1.0, 2.0, 3.0], dtype=np.float64)
SIZE_SCALES = np.array([0.5, 0.7, 0.85, 1.0, 1.0, 1.0, 1.2, 1.4, 1.8, 0.6, 0.3, 0.0, 0.0, 0.0], dtype=np.float64)
UNUSABLE_COST = 1e+300
GOLDEN_RATIO = 1.618033988749895
JITTER = 0.3
MAX_UES_PER_CELL = 2000
MAX_SUBFRAMES = 160
WEIGHT_RANGE = (0.0001, 10000.0)
PER_SLOT = ("sinr_db", "true_sinr_db")
SINR_RANGE_DB = (-300.0, 150.0)
SEAT_STEPS = 12
LEAST_SEAT = 1e-09
MOST_SEAT_GROWTH = 0.3
RELUCTANCE = 2.0
MAX_DEMAND_MBPS = 1000.0


def schedule(
    sinr_db: Any,
    absf: Any = None,
    *,
    refine: bool = True,
    weight: Any = None,
    demand_bps: Any = None,
) -> Bools:
    """Return which UE is served in which subframe: (UEs, subframes), in the caller's order.

    sinr_db is (UEs, subframes). absf is (subframes,), true where the dominant macro is muted.
    weight and demand_bps are (UEs,); without them, all UEs count alike and take any rate.
    """
    inputs = checked_inputs(sinr_db, absf, weight, demand_bps)
    with np.errstate(all="ignore"):
        return schedule_cell(*inputs, member_scores, SELECTOR, refine)[0]


def member_scores(cell: Cell, absf: Bools, bids: Floats) -> Floats:
    terminals = terminals_of(cell, absf, bids, wanted_for(TERMINALS))
    t = SimpleNamespace(**{name: as_trained(getattr(terminals, name)) for name in TERMINALS})
    scores = np.empty((len(MEMBERS), *cell.usable.shape))
    for number, member in enumerate(MEMBERS):
        scores[number] = member(t)
    return scores


class Radio(NamedTuple):
    """How SINR becomes rate, and how fairly rate is valued."""

    bandwidth_hz: float
    usable_above_db: float
    max_efficiency: float
    table_sinr_db: Floats
    """Rising thresholds. Without any, the efficiency is Shannon's."""
    table_efficiency: Floats
    """Zero, and then the efficiency from each threshold up, in bit/s/Hz."""
    alpha: float


class Decoder(NamedTuple):
    """A UE gets its ``top`` highest-scoring usable slots, and any other above ``threshold``."""

    top: int
    threshold: float


class Margin(NamedTuple):
    """The terms of the back-off, which add up."""

    low_cqi_db: float
    """At the usable threshold. It falls in a line to 0 over ``low_cqi_span_db`` above that."""
    low_cqi_span_db: float
    unmuted_db: float
    """In subframes that are not ABSFs."""
    later_absf_db: float
    """In all ABSFs but the first, if they lead the frame. One CQI covers them all, but macros that
    mute from the frame's start stop one after another."""
    later_absf_share: float
    """In those too: this share of the slot's advantage over the UE's worst, in dB."""


class Selector(NamedTuple):
    """How members' scores become a schedule."""

    radio: Radio
    decoder: Decoder
    margin: Margin | None
    baseline_fallback: bool
    """Whether the baseline is used where it is worth more on the reports."""


class Cell(NamedTuple):
    """The UEs that can be served, from the worst mean channel to the best."""

    rows: Ints
    """(UEs,) each UE's row in the caller's arrays."""
    quality: Floats
    """(UEs, subframes) Q, in bit/s/Hz."""
    usable: Bools
    slot_bps: Floats
    """(UEs, subframes) what a slot adds to a UE's rate if the UE has the subframe to itself."""
    weight: Floats
    """(UEs, 1)"""
    demand_bps: Floats
    """(UEs, 1)"""
    alpha: float
    floor_bps: float


def settled(x: Any) -> Any:
    """Round away a double's last bits, in which NumPy and the C library disagree."""
    if x.itemsize < 8:
        return x
    step = 1 << DROPPED_BITS
    return ((x.view(np.int64) + step // 2) & -step).view(np.float64)


def log(x: Any) -> Any:
    return settled(np.log(x))


def exp(x: Any) -> Any:
    return settled(np.exp(x))


def channel(sinr_db: Floats, radio: Radio) -> tuple[Floats, Floats]:
    """Return each slot's Q = log2(1 + SINR), or the table's, and ``slot_bps``, 0 if unusable."""
    if len(radio.table_sinr_db):
        steps = np.searchsorted(radio.table_sinr_db, sinr_db.ravel(), side="right")
        efficiency = radio.table_efficiency[steps].reshape(sinr_db.shape)
    else:
        efficiency = log(1.0 + exp(sinr_db * NEPERS_PER_DB)) * BITS_PER_NAT
    quality = np.minimum(efficiency, radio.max_efficiency)
    subframe_hz = radio.bandwidth_hz / sinr_db.shape[1]
    return quality, quality * subframe_hz * (sinr_db > radio.usable_above_db)


def sum_over_subframes(values: Floats | Bools) -> Floats:
    return np.add.accumulate(values, -1, np.float64)[..., -1:]


def max_over_subframes(values: Floats) -> Floats:
    return np.maximum.reduce(values, -1, keepdims=True)


def make_cell(sinr_db: Floats, weight: Floats, demand_bps: Floats, radio: Radio) -> Cell:
    quality, slot_bps = channel(sinr_db, radio)
    order = np.argsort(sum_over_subframes(quality).ravel(), kind="mergesort")
    rows = order[max_over_subframes(slot_bps).ravel()[order] > 0.0]
    slot_bps = slot_bps[rows]
    return Cell(
        rows,
        quality[rows],
        slot_bps > 0.0,
        slot_bps,
        weight[rows].reshape(-1, 1),
        demand_bps[rows].reshape(-1, 1),
        radio.alpha,
        NO_FLOOR_BPS,
    )


def sum_over_ues(values: Floats | Bools) -> Floats:
    return np.add.accumulate(values, -2, np.float64)[..., -1:, :]


def next_budget(cell: Cell, wanted: Floats, budget: Floats, rate_bps: Floats) -> Floats:
    """Move toward rate x marginal utility, but spend no more than meets the UE's demand."""
    if cell.alpha != 1.0:
        gap = log(wanted / budget) + (1.0 - cell.alpha) * log(rate_bps / REFERENCE_BPS)
        wanted = budget * exp(gap / (1.0 + cell.alpha))
    return np.maximum(np.minimum(wanted, budget * cell.demand_bps / rate_bps), LEAST_BID)


def market_bids(cell: Cell, steps: int) -> Floats:
    """Return the bids, (UEs, subframes), after some steps of proportional response.

    A subframe's price is the sum of its bids, and each bidder gets its bid's share of it. Each UE
    then splits its budget again, in proportion to the rate that each subframe gave it. Momentum
    carries part of each bid's last growth on, so that losing bids fade several times sooner.
    """
    budget = fair_budget = cell.weight * (len(cell.weight) / sum_over_ues(cell.weight)[0, 0])
    fixed_budgets = cell.alpha == 1.0 and cell.demand_bps.min() == np.inf
    bids = cell.usable * (budget / sum_over_subframes(cell.usable)) + LEAST_BID
    growth = np.ones(bids.shape)
    for _ in range(steps):
        # Compiled, a quotient within a larger expression would be computed anew for each slot.
        per_price = 1.0 / sum_over_ues(bids)
        value = cell.slot_bps * per_price
        if not fixed_budgets:
            budget = next_budget(cell, fair_budget, budget, sum_over_subframes(value * bids))
        growth = value * (np.minimum(growth, 2.0) + (1.0 - MOMENTUM) / MOMENTUM)
        rescale = budget / sum_over_subframes(bids * growth)
        growth = growth * rescale
        bids = bids * growth + LEAST_BID
    return bids


def ranked(scores: Any, usable: Any, lowest: Any) -> Any:
    """Order scores so that NaN is last of the usable slots, and unusable ones are below it."""
    return np.where(usable, np.fmax(np.maximum(scores, lowest), 1.5 * lowest), -np.inf)


def best_subframe(values: Floats) -> Bools:
    """Mark each UE's first highest value."""
    return np.arange(values.shape[-1]) == values.argmax(-1, keepdims=True)


def decode(scores: Floats, usable: Bools, decoder: Decoder) -> Bools:
    """Turn each of (formulas, UEs, subframes) into a schedule.

    Ties go to the lowest subframe. A subframe that nobody got goes to all who can use it.
    """
    usable = usable | np.zeros(scores.shape, np.bool_)  # arrays of one shape are much the fastest
    ranks = ranked(scores, usable, LOWEST_RANK)
    best = best_subframe(ranks)
    scheduled = (ranks > decoder.threshold) | (best & usable)
    for _ in range(1, min(decoder.top, usable.shape[-1])):
        ranks = np.where(best, -np.inf, ranks)
        best = best_subframe(ranks)
        scheduled = scheduled | (best & usable)
    return scheduled | (usable & (sum_over_ues(scheduled) == 0.0))


def rates_bps(slot_bps: Floats, scheduled: Bools, sharers: Floats) -> Floats:
    """Return each UE's rate, (UEs, 1), when a subframe is split equally among its ``sharers``."""
    return sum_over_subframes(slot_bps * scheduled / np.maximum(sharers, 1.0))


def log_utility(rate_bps: Any, demand_bps: Any, floor_bps: Any) -> Any:
    return log(np.maximum(np.minimum(rate_bps, demand_bps), floor_bps))


def alpha_fair(log_rate: Any, alpha: Any) -> Any:
    """Turn ln(rate) into (r^(1 - alpha) - 1) / (1 - alpha) + ln(1e6), with r in Mbit/s.

    It tends to ln(rate in bit/s) as alpha tends to 1.
    """
    bend = 1.0 - alpha
    return (exp((log_rate - LOG_REFERENCE_BPS) * bend) - 1.0) / bend + LOG_REFERENCE_BPS


def utility(
    rate_bps: Floats, weight: Floats, demand_bps: Floats, alpha: float, floor_bps: float
) -> Floats:
    log_rate = log_utility(rate_bps, demand_bps, floor_bps)
    if alpha == 1.0:
        return weight * log_rate
    # A small demand that is met would add a vast constant, and hide the other UEs in the sum.
    log_met = log_utility(REFERENCE_BPS, demand_bps, floor_bps)
    return weight * (alpha_fair(log_rate, alpha) - alpha_fair(log_met, alpha) + log_met)


def schedule_values(cell: Cell, schedules: Bools) -> Floats:
    """Return the sum of the UEs' utilities, by default SLR, for each of several schedules."""
    rate_bps = rates_bps(cell.slot_bps, schedules, sum_over_ues(schedules))
    by_ue = rate_bps.reshape(len(schedules), len(cell.rows)).T.copy()
    each = utility(by_ue, cell.weight, cell.demand_bps, cell.alpha, cell.floor_bps)
    return sum_over_ues(each).ravel()


def backed_off(cell: Cell, sinr_db: Floats, absf: Bools, radio: Radio, margin: Margin) -> Cell:
    """Return the cell at its SINR less the margin. The same slots stay usable."""
    sinr_db = sinr_db[cell.rows]
    lowness = np.clip(1.0 - (sinr_db - radio.usable_above_db) / margin.low_cqi_span_db, 0.0, 1.0)
    advantage_db = np.minimum(sinr_db - sinr_db.min(axis=1, keepdims=True), MAX_ABSF_ADVANTAGE_DB)
    is_later_absf = absf & (absf.cumsum() > 1) & absf[: absf.sum()].all()
    margin_db = (
        margin.low_cqi_db * lowness
        + margin.unmuted_db * ~absf
        + is_later_absf * (margin.later_absf_db + margin.later_absf_share * advantage_db)
    )
    quality = np.maximum(channel(sinr_db - margin_db, radio)[0], LEAST_QUALITY_SHARE * cell.quality)
    slot_bps = quality * (radio.bandwidth_hz / len(absf)) * cell.usable
    return cell._replace(quality=quality, slot_bps=slot_bps)


def climb_count(ue_count: int) -> int:
    """Tiny cells have few peaks, and large ones must still fit a subframe."""
    return max(min((ue_count + 1) // 3, 105 // ue_count, 6), 1)


def utility_change(cell: Cell, ues: Ints, rate_bps: Floats, change_bps: Floats) -> Floats:
    """Estimate what each of row i's changes in rate is worth to UE ``ues[i]``."""
    demand_bps, before_bps = cell.demand_bps[ues], rate_bps[ues]
    useful_bps = np.minimum(before_bps, demand_bps)
    # ln(after / before) is 2 artanh(z). Its Pade approximant is several times cheaper than a log.
    z = 1.0 - 2.0 * useful_bps / (np.minimum(before_bps + change_bps, demand_bps) + useful_bps)
    change = z * (30.0 - 8.0 * z * z) / (15.0 - 9.0 * z * z)
    if cell.alpha != 1.0:
        log_rate = log(useful_bps)
        change = alpha_fair(log_rate + change, cell.alpha) - alpha_fair(log_rate, cell.alpha)
    return cell.weight[ues] * change


def promising_changes(cell: Cell, scheduled: Bools) -> tuple[Ints, Ints, Floats]:
    """Estimate the gain of each way for one UE to leave a subframe, join one, or both.

    Row i of the gains is UE ``ues[i]`` leaving subframe ``leaving[i]``, and a column is the
    subframe that it joins. One past the last subframe stands for none. The estimate is close,
    except where other UEs hold both subframes of a move.
    """
    ue_count, nowhere = scheduled.shape
    sharers = sum_over_ues(scheduled)
    rate_bps = rates_bps(cell.slot_bps, scheduled, sharers)
    holders, held = np.nonzero(scheduled)
    alone_bps = cell.slot_bps.ravel()[holders * nowhere + held]
    count = sharers.ravel()[held]
    own_bps = alone_bps / count

    # What each held slot's UE loses if someone joins its subframe, and gains if someone leaves.
    change_bps = np.empty((len(held), 2))
    change_bps[:, 0] = alone_bps / (count + 1.0) - own_bps
    change_bps[:, 1] = alone_bps / np.maximum(count - 1.0, 1.0) - own_bps
    effects = utility_change(cell, holders, rate_bps, change_bps)
    crowding = np.bincount(held, effects[:, 0], nowhere + 1)
    relief = np.bincount(held, effects[:, 1])[held] - effects[:, 1]

    if len(held) * nowhere > MOST_MOVES:
        some = np.arange(0, len(held), 1 + len(held) * nowhere // MOST_MOVES)
        holders, held, own_bps, relief = holders[some], held[some], own_bps[some], relief[some]
    nothing = np.zeros(ue_count)
    ues = np.concatenate((holders, np.arange(ue_count)))
    leaving = np.concatenate((held, np.full(ue_count, nowhere)))
    joined_bps = np.zeros((ue_count, nowhere + 1))
    joined_bps[:, :nowhere] = cell.slot_bps * ~scheduled / (sharers + 1.0)
    allowed = joined_bps > 0.0
    allowed[:, nowhere] = sum_over_subframes(scheduled).ravel() > 1.0
    left_bps = np.concatenate((own_bps, nothing)).reshape(-1, 1)
    own = utility_change(cell, ues, rate_bps, joined_bps[ues] - left_bps)
    gains = own + np.concatenate((relief, nothing)).reshape(-1, 1) + crowding.reshape(1, -1)
    gains[len(held) :, nowhere] = -np.inf  # leaving none and joining none is no change
    return ues, leaving, np.where(allowed[ues], gains, -np.inf)


def climbed(cell: Cell, scheduled: Bools, value: float, changes: int) -> tuple[Bools, float, int]:
    """Return the schedule reached, its value, and how many more ``changes`` may be weighed."""
    nowhere = scheduled.shape[1]
    while changes > 0:
        ues, leaving, gains = promising_changes(cell, scheduled)
        changes -= gains.size
        for _ in range(MOST_LETDOWNS):
            row, joining = divmod(gains.argmax(), nowhere + 1)
            if gains[row, joining] <= LEAST_GAIN:
                return scheduled, value, changes
            gains[row, joining], changed = -np.inf, scheduled.copy()
            for subframe in (leaving[row], joining):
                if subframe != nowhere:
                    changed[ues[row], subframe] = subframe == joining
            changed_value = schedule_values(cell, changed.reshape(1, -1, nowhere))[0]
            if changed_value > value + LEAST_GAIN:
                scheduled, value = changed, changed_value
                break
        else:
            break
    return scheduled, value, changes


class Turns(NamedTuple):
    """One way to give the subframes out."""

    rounds: int
    trade: float
    """The part of its shortfall or surplus that a UE expects to trade away in other subframes.

    It falls to 0 in the last of several rounds.
    """
    hope: float
    """At first, a UE expects this multiple of its market share in each subframe."""
    dearest_first: bool
    size_count: int
    """How many group sizes are tried for each subframe."""


def group_sizes(bidders: Floats, ue_count: int, count: int) -> Floats:
    """Return the sizes to try in each subframe, (subframes, sizes): every one, in a small cell."""
    if ue_count <= count:
        return np.zeros((bidders.size, 1)) + np.arange(1.0, ue_count + 1.0)
    sizes = np.rint(bidders.reshape(-1, 1) * SIZE_SCALES[:count] + SIZE_OFFSETS[:count])
    return np.minimum(np.maximum(sizes, 1.0), ue_count)


def power(x: Any, y: Any) -> Any:
    return settled(np.power(x, y))


def best_group(worth: Floats, slot_bps: Floats, sizes: Floats) -> Ints:
    """Return the UEs that gain most. A UE's worth is with no share, and then with each size's."""
    costs = (worth[:, :1] - worth[:, 1:] + UNUSABLE_COST * (slot_bps == 0.0)).T.copy()
    is_in = np.arange(len(worth)) < sizes.reshape(-1, 1)
    best = sum_over_subframes(np.sort(costs) * is_in).argmin()
    return np.argsort(costs[best], kind="mergesort")[: int(sizes[best])]


def given_in_turn(cell: Cell, bids: Floats, turns: Turns) -> Floats:
    """Mark each subframe's group +1, and the other UEs -1.

    Only the last round's groups are final. Until then a subframe is open: it counts at what is
    planned for it, and can be traded in at the market's price. So each group makes up for the last.
    """
    price = sum_over_ues(bids)
    sizes = group_sizes(price * price / sum_over_ues(bids * bids), len(bids), turns.size_count)
    shares = np.concatenate((np.zeros((len(sizes), 1)), 1.0 / sizes), axis=1)
    market_bps = cell.slot_bps * bids / price
    budget = cell.weight * power(sum_over_subframes(market_bps) / REFERENCE_BPS, 1.0 - cell.alpha)
    offer_bps = cell.slot_bps * (len(bids) / sum_over_ues(cell.weight) / price) + NO_FLOOR_BPS
    open_bps, planned_bps = offer_bps.copy(), market_bps * turns.hope
    marks, final_bps = np.full(bids.shape, -1.0), np.zeros(budget.shape)
    order = np.argsort((-price if turns.dearest_first else price).ravel(), kind="mergesort")
    for done in range(turns.rounds):
        trade = turns.trade * (1.0 - done / max(turns.rounds - 1, 1))
        for subframe in order:
            planned_bps[:, subframe], open_bps[:, subframe] = 0.0, NO_FLOOR_BPS
            slot_bps = cell.slot_bps[:, subframe : subframe + 1]
            own_bps = final_bps + slot_bps * shares[subframe]
            best_bps = max_over_subframes(open_bps)
            short_bps = np.maximum(np.minimum(budget * best_bps, cell.demand_bps) - own_bps, 0.0)
            bought_bps = trade * short_bps + (1.0 - trade) * sum_over_subframes(planned_bps)
            rate_bps = own_bps + bought_bps
            worth = utility(rate_bps, cell.weight, cell.demand_bps, cell.alpha, cell.floor_bps)
            group = best_group(worth - bought_bps / best_bps, slot_bps, sizes[subframe])
            if done + 1 < turns.rounds:
                open_bps = offer_bps.copy()
                for ue in group:
                    planned_bps[ue, subframe] = slot_bps[ue, 0] / len(group)
            else:
                for ue in group:
                    final_bps[ue, 0] += slot_bps[ue, 0] / len(group)
                    marks[ue, subframe] = 1.0
    return marks


ABOVE_ZERO = Decoder(
    top=1,
    threshold=0.0,
)


def fresh_rounding(cell: Cell, bids: Floats, number: int, turns: Turns) -> Bools:
    """Return a schedule near the market's shares.

    Each ``number`` jitters the bids in another way, and odd ones start with the cheapest subframe.
    """
    # The fractions of these multiples serve as random numbers that are the same everywhere.
    multiples = (np.arange(bids.size) + 1.0) ** 2 % 1009.0 * (GOLDEN_RATIO * (number + 1))
    jittered = bids * (1.0 + JITTER * (2.0 * (multiples % 1.0) - 1.0)).reshape(bids.shape)
    marks = given_in_turn(cell, jittered, turns._replace(dearest_first=number % 2 == 0))
    return decode(marks[None], cell.usable, ABOVE_ZERO)[0]


ONE_ROUND = Turns(
    rounds=1,
    trade=0.6,
    hope=1.0,
    dearest_first=True,
    size_count=6,
)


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


def is_below_baseline(cell: Cell, scheduled: Bools) -> bool:
    value, baseline_value = schedule_values(cell, np.array([scheduled, cell.usable]))
    return bool(value < baseline_value)


def schedule_cell(
    sinr_db: Floats,
    absf: Bools,
    weight: Floats,
    demand_bps: Floats,
    member_scores: Callable[[Cell, Bools, Floats], Floats],
    selector: Selector,
    refine: bool,
) -> tuple[Bools, int]:
    """Return the schedule, in the caller's order, and the member whose proposal was best.

    Of proposals that are worth the same, the first is the best.
    """
    scheduled = np.zeros(sinr_db.shape, bool)
    reported = cell = make_cell(sinr_db, weight, demand_bps, selector.radio)
    if not len(cell.rows):
        return scheduled, 0
    if selector.margin:
        cell = backed_off(reported, sinr_db, absf, selector.radio, selector.margin)
    bids = market_bids(cell, MARKET_STEPS)
    proposals = decode(member_scores(cell, absf, bids), cell.usable, selector.decoder)
    values = schedule_values(cell, np.concatenate((proposals, cell.usable[None])))
    values, baseline_value = values[:-1], values[-1]
    member = int(values.argmax())
    chosen, value = proposals[member], values[member]
    if refine:
        chosen, value = refined(cell, bids, proposals, values)
    if selector.baseline_fallback and (
        value < baseline_value or (selector.margin and is_below_baseline(reported, chosen))
    ):
        chosen = cell.usable
    scheduled[cell.rows] = chosen
    return scheduled, member


class InputError(ValueError):
    """A file, setting or argument is wrong. The message says where, and what to do."""


def as_numbers(name: str, values: Any) -> Floats:
    for part in values if isinstance(values, list | tuple) else [values]:
        if isinstance(part, np.ndarray) and hasattr(part, "mask") and part.mask.any():
            raise InputError(
                f"{name} has masked values. Say what they stand for with .filled(value): "
                "an SINR of -100 dB is never scheduled, and an infinite demand is no limit."
            )
    try:
        return np.array(values, dtype=float, order="C")
    except (TypeError, ValueError):
        raise InputError(f"{name} must be an array of numbers for each cell") from None


def check_cell_shape(shape: tuple[int, ...]) -> None:
    if len(shape) != 2 or 0 in shape:
        raise InputError(f"sinr_db must be a (UEs, subframes) array (got shape {shape})")
    if shape[0] > MAX_UES_PER_CELL or shape[1] > MAX_SUBFRAMES:
        raise InputError(
            f"sinr_db has {shape[0]:,} UEs and {shape[1]:,} subframes. The limits are "
            f"{MAX_UES_PER_CELL:,} UEs in a cell and {MAX_SUBFRAMES} subframes."
        )


def impossible(name: str, values: Floats) -> tuple[Bools, str]:
    """Return which values of a column cannot be right, and the cause."""
    if name in PER_SLOT:
        low, high = SINR_RANGE_DB
        cause = f"which cannot be an SINR in dB (from {low:g} to {high:g})"
        return ~((values >= low) & (values <= high)), cause
    if name == "absf":
        return (values != 0) & (values != 1), "which is neither 0 nor 1"
    if name == "demand_bps":
        return ~(values >= 1), "which is not a rate of 1 bit/s or more"
    low, high = WEIGHT_RANGE
    return ~((values >= low) & (values <= high)), f"which is not from {low:g} to {high:g}"


def check_values(name: str, label: str, values: Floats, shape: tuple[int, ...]) -> None:
    if values.shape != shape:
        raise InputError(f"{label} must have the shape {shape} (got {values.shape})")
    wrong, cause = impossible(name, values)
    if wrong.any():
        index = np.argwhere(wrong)[0].tolist()
        raise InputError(f"{label}{index} is {values[tuple(index)]:g}, {cause}")


def checked_vector(name: str, values: Any, length: int, default: float) -> Floats:
    if values is None:
        return np.full(length, default)
    vector = as_numbers(name, values)
    check_values(name, name, vector, (length,))
    return vector


def checked_inputs(
    sinr_db: Any, absf: Any, weight: Any, demand_bps: Any
) -> tuple[Floats, Bools, Floats, Floats]:
    """Return the four as fresh arrays, with the defaults filled in, or say what is wrong."""
    sinr_db = as_numbers("sinr_db", sinr_db)
    check_cell_shape(sinr_db.shape)
    check_values("sinr_db", "sinr_db", sinr_db, sinr_db.shape)
    ues, subframes = sinr_db.shape
    return (
        sinr_db,
        checked_vector("absf", absf, subframes, 0.0) > 0,
        checked_vector("weight", weight, ues, 1.0),
        checked_vector("demand_bps", demand_bps, ues, np.inf),
    )


class SlotTerminals(NamedTuple):
    """Arrays that broadcast to (UEs, subframes). The first 22 are the paper's, in its order."""

    ue_count: Floats
    usable_count: Floats
    q: Floats
    ue_mean: Floats
    ue_min: Floats
    ue_max: Floats
    ue_p25: Floats
    ue_p75: Floats
    subframe_mean: Floats
    subframe_min: Floats
    subframe_max: Floats
    subframe_p25: Floats
    subframe_p75: Floats
    cell_mean: Floats
    cell_min: Floats
    cell_max: Floats
    cell_p25: Floats
    cell_p75: Floats
    ue_rank: Floats
    subframe: Floats
    usable: Floats
    absf: Floats
    load: Floats
    """UEs for each subframe."""
    price: Floats
    """The sum of the subframe's bids."""
    bid: Floats
    share: Floats
    """bid / price"""
    q_per_price: Floats
    bid_vs_subframe: Floats
    """bid / the subframe's largest bid"""
    bid_vs_ue: Floats
    """bid / the UE's largest bid"""
    value_vs_ue: Floats
    """q_per_price / the UE's best q_per_price"""
    bidders: Floats
    """The subframe's effective number of bidders: 1 / the sum of its squared shares."""
    spread: Floats
    """The UE's effective number of subframes, in the same way."""
    one_slot: Floats
    """+1 or -1: whether the UE is dealt this subframe, if each gets one in 8 of them at most."""
    two_slots: Floats
    three_slots: Floats
    one_ue: Floats
    """+1 or -1: whether the subframe is dealt this UE, if each gets one UE."""
    two_ues: Floats
    four_ues: Floats
    seat: Floats
    """From 0 to 1: the UE's claim to an equal share of the subframe."""
    in_turn: Floats
    """+1 or -1: whether the UE is in the subframe's group, when subframes are given out in turn."""
    in_rounds: Floats
    """The same after four rounds, which meet demands more closely."""
    in_wary_rounds: Floats
    in_bold_rounds: Floats
    budget: Floats
    """The sum of the UE's bids."""
    weight: Floats
    demand_mbps: Floats
    """1,000 for a UE that takes any rate."""


class Wanted(NamedTuple):
    """Which of the costly terminals to compute. The others are left at zero."""

    statistics: bool
    one_slot: bool
    two_slots: bool
    three_slots: bool
    one_ue: bool
    two_ues: bool
    four_ues: bool
    seat: bool
    in_turn: bool
    in_rounds: bool
    in_wary_rounds: bool
    in_bold_rounds: bool


class Summary(NamedTuple):
    mean: Floats
    min: Floats
    max: Floats
    p25: Floats
    p75: Floats


def percentile(ranked: Floats, fraction: float) -> Floats:
    position = fraction * (ranked.shape[1] - 1)
    below, above = int(np.floor(position)), int(np.ceil(position))
    low, high = ranked[:, below : below + 1], ranked[:, above : above + 1]
    return low + (high - low) * (position - below)


def summary(values: Floats, shape: tuple[int, int]) -> Summary:
    """Describe each row. The results have the given shape."""
    ranked = np.sort(values)
    return Summary(
        (sum_over_subframes(values) / values.shape[1]).reshape(shape),
        percentile(ranked, 0.0).reshape(shape),
        percentile(ranked, 1.0).reshape(shape),
        percentile(ranked, 0.25).reshape(shape),
        percentile(ranked, 0.75).reshape(shape),
    )


def dealt(bids: Floats, reluctance: Floats, rows: Ints, most: int) -> Floats:
    """Deal each of ``rows`` in turn up to ``most`` columns, and mark them +1, not -1.

    A row's bids are split equally among its columns. It takes those that leave the least squared
    error in the bids met so far. So rows that are alike take turns, and each makes up for the last,
    which no score of a single slot can arrange.
    """
    marks, totals = np.full(bids.shape, -1.0), sum_over_subframes(bids)
    unmet, taken = np.zeros(bids.shape[1]), np.zeros(most, np.int64)
    for row in rows:
        unmet += bids[row]
        wish = unmet - reluctance[row]
        count, met, level = 0, -0.5 * totals[row, 0], -np.inf
        while count < most:
            column = wish.argmax()
            if wish[column] <= level:
                break
            taken[count], met, wish[column] = column, met + wish[column], -np.inf
            count += 1
            level = met / count
        for column in taken[:count]:
            marks[row, column] = 1.0
            unmet[column] -= totals[row, 0] / count
    return marks


def max_over_ues(values: Floats) -> Floats:
    return np.maximum.reduce(values, -2, keepdims=True)


def market_seats(cell: Cell, bids: Floats) -> Floats:
    """Return each bid as a part of an equal share, driven toward none or all of one.

    A seat grows where the slot is good value for the UE, and ever more where it is over a half.
    """
    budget = sum_over_subframes(bids)
    seats = bids / max_over_ues(bids)
    for step in range(1, SEAT_STEPS + 1):
        per_seat = 1.0 / sum_over_ues(seats)
        won_bps = cell.slot_bps * (seats * per_seat)
        per_bps = budget / sum_over_subframes(won_bps)
        per_price = 2.0 / (sum_over_ues(won_bps * per_bps) + LEAST_SEAT)
        pull = 1.2 * step / SEAT_STEPS
        bargain = np.minimum(cell.slot_bps * per_bps * per_price, 2.0 + MOST_SEAT_GROWTH)
        seats = (1.0 + pull) * seats + bargain - (2.0 + 0.5 * pull)
        seats = np.minimum(np.maximum(seats, LEAST_SEAT), 1.0)
        # A whole seat is the typical one, not the largest, or a few UEs could unseat a crowd.
        per_typical = sum_over_ues(seats) / sum_over_ues(seats * seats)
        seats = np.minimum(seats * per_typical, 1.0)
    return seats


ROUNDS = Turns(
    rounds=4,
    trade=0.8,
    hope=1.0,
    dearest_first=True,
    size_count=14,
)


WARY_ROUNDS = Turns(
    rounds=4,
    trade=0.8,
    hope=0.5,
    dearest_first=False,
    size_count=14,
)


BOLD_ROUNDS = Turns(
    rounds=4,
    trade=0.8,
    hope=1.5,
    dearest_first=False,
    size_count=14,
)


def terminals_of(cell: Cell, absf: Bools, bid: Floats, wanted: Wanted) -> SlotTerminals:
    ue_count, subframe_count = cell.quality.shape
    zero = np.zeros((1, 1))
    ue = subframe = whole = Summary(zero, zero, zero, zero, zero)
    if wanted.statistics:
        ue = summary(cell.quality, (ue_count, 1))
        subframe = summary(cell.quality.T.copy(), (1, subframe_count))
        whole = summary(cell.quality.reshape(1, -1), (1, 1))
    price, budget = sum_over_ues(bid), sum_over_subframes(bid)
    q_per_price = cell.quality * cell.usable / price
    value_vs_ue = q_per_price / max_over_subframes(q_per_price)
    reluctance = np.where(cell.usable, RELUCTANCE * budget * (1.0 - value_vs_ue), np.inf)
    by_ue = bid, reluctance, np.arange(ue_count)
    by_subframe = bid.T.copy(), reluctance.T.copy(), np.argsort(-price.ravel(), kind="mergesort")
    eighth = max(round(subframe_count / 8), 1)
    one_slot = dealt(*by_ue, eighth) if wanted.one_slot else zero
    two_slots = dealt(*by_ue, 2 * eighth) if wanted.two_slots else zero
    three_slots = dealt(*by_ue, 3 * eighth) if wanted.three_slots else zero
    one_ue = dealt(*by_subframe, 1).T.copy() if wanted.one_ue else zero
    two_ues = dealt(*by_subframe, 2).T.copy() if wanted.two_ues else zero
    four_ues = dealt(*by_subframe, 4).T.copy() if wanted.four_ues else zero
    seat = market_seats(cell, bid) if wanted.seat else zero
    in_turn = given_in_turn(cell, bid, ONE_ROUND) if wanted.in_turn else zero
    in_rounds = given_in_turn(cell, bid, ROUNDS) if wanted.in_rounds else zero
    in_wary_rounds = given_in_turn(cell, bid, WARY_ROUNDS) if wanted.in_wary_rounds else zero
    in_bold_rounds = given_in_turn(cell, bid, BOLD_ROUNDS) if wanted.in_bold_rounds else zero
    return SlotTerminals(
        ue_count=np.full((1, 1), float(ue_count)),
        usable_count=sum_over_subframes(cell.usable),
        q=cell.quality,
        ue_mean=ue.mean,
        ue_min=ue.min,
        ue_max=ue.max,
        ue_p25=ue.p25,
        ue_p75=ue.p75,
        subframe_mean=subframe.mean,
        subframe_min=subframe.min,
        subframe_max=subframe.max,
        subframe_p25=subframe.p25,
        subframe_p75=subframe.p75,
        cell_mean=whole.mean,
        cell_min=whole.min,
        cell_max=whole.max,
        cell_p25=whole.p25,
        cell_p75=whole.p75,
        ue_rank=np.arange(float(ue_count)).reshape(-1, 1),
        subframe=np.arange(float(subframe_count)).reshape(1, -1),
        usable=2.0 * cell.usable - 1.0,
        absf=2.0 * absf.reshape(1, -1) - 1.0,
        load=np.full((1, 1), ue_count / subframe_count),
        price=price,
        bid=bid,
        share=bid / price,
        q_per_price=q_per_price,
        bid_vs_subframe=bid / max_over_ues(bid),
        bid_vs_ue=bid / max_over_subframes(bid),
        value_vs_ue=value_vs_ue,
        bidders=price * price / sum_over_ues(bid * bid),
        spread=budget * budget / sum_over_subframes(bid * bid),
        one_slot=one_slot,
        two_slots=two_slots,
        three_slots=three_slots,
        one_ue=one_ue,
        two_ues=two_ues,
        four_ues=four_ues,
        seat=seat,
        in_turn=in_turn,
        in_rounds=in_rounds,
        in_wary_rounds=in_wary_rounds,
        in_bold_rounds=in_bold_rounds,
        budget=budget,
        weight=cell.weight,
        demand_mbps=np.minimum(cell.demand_bps / REFERENCE_BPS, MAX_DEMAND_MBPS),
    )


def wanted_for(names: Collection[str]) -> Wanted:
    statistics = any(name.rpartition("_")[2] in Summary._fields for name in names)
    return Wanted(statistics, *(name in names for name in Wanted._fields[1:]))


def as_trained(values: Any) -> Any:
    """Round a terminal as training does. What was equal there, or 1, is then the same here."""
    return np.float64(np.float32(values))


SELECTOR = Selector(
    radio=Radio(
        bandwidth_hz=20000000.0,
        usable_above_db=-5.5,
        max_efficiency=np.inf,
        table_sinr_db=np.array([], dtype=np.float64),
        table_efficiency=np.array([0.0], dtype=np.float64),
        alpha=1.0,
    ),
    decoder=Decoder(
        top=1,
        threshold=0.0,
    ),
    margin=None,
    baseline_fallback=True,
)
