"""What a cost may use: the figures that describe each option. Evolved rules use them by name."""

from gpsched.compiled import portable
from nbiot.cell.carrier import taken_tones, tone_bits
from nbiot.cell.standard import CARRIER_TONES, CE_LEVELS, START_DELAYS_MS
from nbiot.cell.station import Record
from nbiot.control.planner.memory import demand_ms
from nbiot.control.planner.options import AFTER_HOLD, AFTER_SKIP

TERMS = {
    "expected_ms": "finish_ms + retries * retry_ms; for a msg3, also the usual wait of its data",
    "finish_ms": "from now until the transmission ends",
    "retries": "further attempts that the model of reception expects",
    "retry_ms": "what a further attempt takes, by the learnt waits",
    "air_ms": "subframes sent",
    "tones": "12, 6, 3 or 1",
    "carrier_ms": "air_ms * tones / 12",
    "demand_ms": "the part of carrier_ms that is usually granted, at this time of the cycle",
    "gap_ms": "free carrier that it leaves just before itself, in the units of carrier_ms",
    "alone_ms": "subframes in which it would have the carrier to itself",
    "lead_ms": "the start delay: 8, 16, 32 or 64",
    "dci_wait_ms": "from now until its DCI",
    "skips": "1 if its DCI comes later in this NPDCCH",
    "holds": "1 if its DCI comes in a later NPDCCH",
    "best_ms": "the device's least rough cost if it is granted now",
    "urgency_ms": "what that cost rises by if the device is held, at most 40",
    "waited_ms": "since the device connected, or its RAR window opened",
    "attempts": "that have failed so far",
    "dci_subframes": "that the device's DCI takes",
    "is_msg3": "1 for a msg3",
    "subframes_left": "in this NPDCCH",
    "queued": "connected devices without a grant, counted up to 4",
    "backlog": "the same, counted up to 16",
    "msg3_queued": "detected preambles without a grant, counted up to 16",
    "msg3_on_air": "msg3s that are granted and have not ended",
}
TERM_NAMES = tuple(TERMS)
LONGEST_GAP_MS = 8
# Counts are capped, so that a cost made for a usual load stays sensible in an overload.
MOST_QUEUED, MOST_BACKLOG = 4, 16


@portable
def describe(station: Record, memory: Record, option: Record, terms: Record, row: int) -> None:
    """Fill in an option's terms, but for ``best_ms`` and ``urgency_ms``."""
    device = station.waiting[option.position]
    terms.expected_ms[row] = option.expected_ms
    terms.finish_ms[row] = option.end_ms - station.now_ms
    terms.retries[row] = option.retries
    terms.retry_ms[row] = option.retry_ms
    terms.air_ms[row] = option.air_ms
    terms.tones[row] = option.tones
    terms.carrier_ms[row] = option.air_ms * option.tones / CARRIER_TONES
    terms.demand_ms[row] = demand_ms(memory, option)
    terms.gap_ms[row] = _gap_ms(station, option)
    terms.alone_ms[row] = _alone_ms(station, option)
    terms.lead_ms[row] = option.delay_ms
    terms.dci_wait_ms[row] = option.dci_ms - station.now_ms
    terms.skips[row] = option.timing == AFTER_SKIP
    terms.holds[row] = option.timing == AFTER_HOLD
    terms.waited_ms[row] = device.waited_ms
    terms.attempts[row] = device.attempts
    terms.dci_subframes[row] = device.dci_subframes
    terms.is_msg3[row] = device.is_msg3
    terms.subframes_left[row] = station.npdcch_end_ms - station.now_ms
    terms.msg3_on_air[row] = station.msg3_on_air
    queued = msg3_queued = 0
    for ce_level in range(CE_LEVELS):
        queued += station.queued[ce_level]
        msg3_queued += station.msg3_queued[ce_level]
    terms.queued[row], terms.backlog[row] = min(queued, MOST_QUEUED), min(queued, MOST_BACKLOG)
    terms.msg3_queued[row] = min(msg3_queued, MOST_BACKLOG)


@portable
def _gap_ms(station: Record, option: Record) -> float:
    """Count only the subframes that a later NPDCCH could still have granted."""
    next_npdcch_ms = station.npdcch_end_ms - station.npdcch_subframes + station.npdcch_period_ms
    first_ms = max(next_npdcch_ms + START_DELAYS_MS[0] + 1, option.start_ms - LONGEST_GAP_MS)
    wanted = tone_bits(option.first_tone, option.tones)
    time_ms = option.start_ms
    while time_ms > first_ms and not taken_tones(station, time_ms - 1) & wanted:
        time_ms -= 1
    return (option.start_ms - time_ms) * option.tones / CARRIER_TONES


@portable
def _alone_ms(station: Record, option: Record) -> int:
    count = 0
    for time_ms in range(option.start_ms, option.end_ms):
        if not taken_tones(station, time_ms):
            count += 1
    return count
