"""What the planner remembers between decisions, and how it learns it.

Beside the model of reception, it keeps two tables by time in the NPRACH cycle: how long a device
that becomes ready then waits before it sends, and how often each tone is granted then.
"""

from typing import Any

import numpy as np

from gpsched.compiled import portable
from nbiot.cell.carrier import resource_units
from nbiot.cell.standard import CARRIER_TONES, CE_LEVELS, MAX_PACKET_BITS, SETTINGS
from nbiot.cell.station import MAX_NPRACH_CYCLE_MS, Record
from nbiot.control.planner.reception import (
    COUNTED_ATTEMPTS,
    FIRST_VARIANCES,
    FIRST_WEIGHTS,
    REFERENCE_LOSS_DB,
    WEIGHT_COUNT,
    gain_db,
    inputs_of,
    learn_reception,
)

FIRST_TURNAROUND_MS = 25.0
LONGEST_TURNAROUND_MS = 160
TURNAROUND_RATE = 0.02
USUAL_LOSS_RATE = 0.05
# Usage starts as if the carrier had been idle this long, and old cycles fade past the second.
FIRST_CYCLES, REMEMBERED_CYCLES = 5.0, 200.0
PACKETS_TRACKED = 256
BITS_PER_BYTE = 8  # every block size is whole bytes, so packets of as many bytes share a ladder
LEAST_RUNG_GAIN_DB = 0.5

# As (name, type, shape), which an export can hold.
MEMORY_FIELDS = (
    ("weights", "f8", (WEIGHT_COUNT,)),
    ("covariance", "f8", (WEIGHT_COUNT, WEIGHT_COUNT)),
    ("usual_loss_db", "f8", (CE_LEVELS,)),
    ("cycle_ms", "i8", ()),  # the NPRACH cycle that the next three belong to
    ("turnaround_ms", "f8", (MAX_NPRACH_CYCLE_MS,)),
    ("usage", "f8", (MAX_NPRACH_CYCLE_MS, CARRIER_TONES)),
    ("usage_cycles", "f8", ()),
    # Of this run alone.
    ("last_grant_ms", "i8", ()),
    ("idle_since_ms", "i8", ()),  # the first decision since that grant, or -1
    ("tracked_packet", "i8", (PACKETS_TRACKED,)),
    ("tracked_end_ms", "i8", (PACKETS_TRACKED,)),
    ("outcomes", "i8", ()),
    ("error", "f8", ()),
    ("squared_error", "f8", ()),
    # Not learnt: room for a sum, and the settings worth trying for each size of packet.
    ("spread", "f8", (WEIGHT_COUNT,)),
    ("rung_count", "i8", (MAX_PACKET_BITS // BITS_PER_BYTE + 1,)),
    ("ladders", "i8", (MAX_PACKET_BITS // BITS_PER_BYTE + 1, len(SETTINGS), 2)),
)


def begin(memory: Any) -> None:
    """Make a memory of zeros into that of an untrained planner."""
    memory.weights[:] = FIRST_WEIGHTS
    memory.covariance[:] = np.diag(FIRST_VARIANCES)
    memory.usual_loss_db[:] = REFERENCE_LOSS_DB
    for size in range(len(memory.ladders)):
        rungs = ladder(BITS_PER_BYTE * size)
        memory.rung_count[size] = len(rungs)
        memory.ladders[size, : len(rungs)] = rungs


def enter_cell(memory: Any, cycle_ms: int) -> None:
    """Get ready for a cell whose clock is at 0. Tables of another NPRACH cycle start afresh."""
    if memory.cycle_ms != cycle_ms:
        memory.cycle_ms, memory.usage_cycles = cycle_ms, FIRST_CYCLES
        memory.turnaround_ms[:cycle_ms] = FIRST_TURNAROUND_MS
        memory.usage[:cycle_ms] = 0.0
    memory.tracked_packet[:] = memory.idle_since_ms = -1
    memory.last_grant_ms = memory.outcomes = 0
    memory.error = memory.squared_error = 0.0


def ladder(bits: int) -> list[tuple[int, int]]:
    """Return a packet's (I_TBS, repetitions) from short to long, each hardier than the last."""
    ranked = sorted(
        (resource_units(setting[0], bits) * setting[1], -gain_db(*setting), setting)
        for setting in SETTINGS
    )
    rungs: list[tuple[int, int]] = []
    for units, _, setting in ranked:
        if units and (not rungs or gain_db(*setting) > gain_db(*rungs[-1]) + LEAST_RUNG_GAIN_DB):
            rungs.append(setting)
    return rungs


@portable
def first_chance_ms(station: Record, ready_ms: int, dci_subframes: int) -> int:
    """Return the start of the first NPDCCH that can serve a device that is ready then."""
    earliest_ms = ready_ms + dci_subframes - station.npdcch_subframes
    return -(-earliest_ms // station.npdcch_period_ms) * station.npdcch_period_ms


@portable
def restart_ms(station: Record, memory: Record, ready_ms: int, dci_subframes: int) -> float:
    """Return how long a device that is ready at this time usually waits before it sends."""
    chance_ms = first_chance_ms(station, ready_ms, dci_subframes)
    return chance_ms - ready_ms + memory.turnaround_ms[chance_ms % memory.cycle_ms]


@portable
def demand_ms(memory: Record, option: Record) -> float:
    """Return how much of an option's place is usually granted, in ms of the whole carrier."""
    total = 0.0
    phase = option.start_ms % memory.cycle_ms
    for _ in range(option.end_ms - option.start_ms):
        for tone in range(option.first_tone, option.first_tone + option.tones):
            total += memory.usage[phase, tone]
        phase = phase + 1 if phase + 1 < memory.cycle_ms else 0
    return total / (CARRIER_TONES * memory.usage_cycles)


@portable
def learn_from_feedback(station: Record, memory: Record) -> None:
    for index in range(station.feedback_count):
        sent = station.feedback[index]
        if sent.attempt > COUNTED_ATTEMPTS:
            continue
        inputs = inputs_of(
            station, memory, sent, sent.i_tbs, sent.repetitions, sent.tones, sent.attempt
        )
        learn_reception(memory, inputs, sent.decoded)
        if sent.attempt == 1 and not sent.is_msg3:
            surprise_db = sent.path_loss_db - memory.usual_loss_db[sent.ce_level]
            memory.usual_loss_db[sent.ce_level] += USUAL_LOSS_RATE * surprise_db


@portable
def learn_from_grant(station: Record, memory: Record, option: Record) -> None:
    _learn_usage(station, memory, option)
    if not station.waiting[option.position].is_msg3:
        _learn_turnaround(station, memory, option)
    memory.last_grant_ms, memory.idle_since_ms = station.now_ms, -1


@portable
def _learn_usage(station: Record, memory: Record, option: Record) -> None:
    memory.usage_cycles += (station.now_ms - memory.last_grant_ms) / memory.cycle_ms
    if memory.usage_cycles > 2 * REMEMBERED_CYCLES:
        kept = REMEMBERED_CYCLES / memory.usage_cycles
        memory.usage_cycles = REMEMBERED_CYCLES
        for phase in range(memory.cycle_ms):
            for tone in range(CARRIER_TONES):
                memory.usage[phase, tone] *= kept
    for time_ms in range(option.start_ms, option.end_ms):
        for tone in range(option.first_tone, option.first_tone + option.tones):
            memory.usage[time_ms % memory.cycle_ms, tone] += 1.0


@portable
def _learn_turnaround(station: Record, memory: Record, option: Record) -> None:
    device = station.waiting[option.position]
    entry = device.packet % PACKETS_TRACKED
    if device.attempts == 0 or memory.tracked_packet[entry] == device.packet:
        connected_ms = station.now_ms - device.waited_ms
        ready_ms = memory.tracked_end_ms[entry] if device.attempts else connected_ms
        chance_ms = first_chance_ms(station, ready_ms, device.dci_subframes)
        phase = chance_ms % memory.cycle_ms
        taken_ms = min(option.start_ms - chance_ms, LONGEST_TURNAROUND_MS)
        memory.turnaround_ms[phase] += TURNAROUND_RATE * (taken_ms - memory.turnaround_ms[phase])
    memory.tracked_packet[entry], memory.tracked_end_ms[entry] = device.packet, option.end_ms
