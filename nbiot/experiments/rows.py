"""One run as a row of a table: its metrics, and the curves that pictures need."""

from typing import Any

import numpy as np

from nbiot.cell.results import Result, kept_apart

EPISODE_POINTS = 100
LEARNING_PACKETS = 10_000
STEADY_SHARE = 0.25  # of a run's packets, at its end
# Delays at which distributions are kept, so that those of many runs can be pooled.
DELAY_GRID_MS = np.unique(np.geomspace(8, 1e6, 400).round())
KEY_COLUMNS = ("method", "case", "seed")


def row_of(result: Result, learning_packets: int = LEARNING_PACKETS) -> dict[str, Any]:
    """Return a run's metrics, and its delay by phase with what was not delivered counted.

    Each ``_counts`` has the packets delivered within each of ``DELAY_GRID_MS``, then all packets.
    """
    delays_ms, (lost, lost_ms) = result.packets["delay_ms"], _losses(result)
    charged_ms = delays_ms + lost_ms
    phases = {
        "run": slice(None),
        "first_1000": slice(1000),
        "learning": slice(learning_packets),
        "steady": slice(int((1 - STEADY_SHARE) * len(delays_ms)), None),
    }
    row: dict[str, Any] = {}
    for name in ("first_1000", "learning", "steady"):
        row[f"{name}_delay_ms"] = _mean(charged_ms[phases[name]])
    for name in ("run", "learning", "steady"):
        own_ms = np.sort(delays_ms[phases[name]])
        within = np.searchsorted(own_ms, DELAY_GRID_MS, "right")
        row[f"{name}_counts"] = np.append(within, len(own_ms) + lost[phases[name]].sum())
    blocks = np.array_split(charged_ms, EPISODE_POINTS)
    row["episode_packets"] = np.cumsum([len(block) for block in blocks])
    row["episode_delay_ms"] = np.array([_mean(block) for block in blocks])
    devices = {"devices": result.scenario.traffic.devices}
    row = devices | kept_apart(result.metrics, [*KEY_COLUMNS, *devices, *row]) | row
    return row | kept_apart(result.curves, [*KEY_COLUMNS, *row])


def _losses(result: Result) -> tuple[np.ndarray, np.ndarray]:
    """Return the drops and overdue packets that fall to each delivery, and their cost in ms."""
    packets, undelivered = result.packets, result.undelivered
    if not len(packets):
        return np.zeros(0, int), np.zeros(0)
    is_whole_run = len(packets) == result["transmissions"]
    last_drops = result["drops"] if is_whole_run else packets["drops"][-1]
    lost = np.diff(packets["drops"][:-1], prepend=0, append=last_drops)
    lost_ms = lost * undelivered.loss_ms
    places = np.searchsorted(packets["end_ms"], undelivered.overdue["arrived_ms"])
    is_logged = is_whole_run | (places < len(packets))
    places = np.minimum(places[is_logged], len(packets) - 1)
    np.add.at(lost, places, 1)
    np.add.at(lost_ms, places, undelivered.overdue_delays_ms[is_logged])
    return lost, lost_ms


def _mean(values: np.ndarray) -> float:
    return float(values.mean()) if len(values) else np.nan
