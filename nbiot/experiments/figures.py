"""Pictures of runs. Each takes a table with a row for each method and seed."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, NullFormatter, StrMethodFormatter

from gpsched.report.style import INK, MUTED, PALETTE, method_colours, new_figure
from nbiot.control.scorecard import SCORE_BLOCK
from nbiot.experiments.rows import DELAY_GRID_MS
from nbiot.experiments.summary import CAPACITY_DELAY_MS

DELAY_PART_TITLES = {
    "delay_queue_ms": "Wait for the DCI",
    "delay_least_start_ms": "Least start delay",
    "delay_late_start_ms": "Start beyond 8 ms",
    "delay_air_ms": "On the air",
    "delay_harq_ms": "HARQ",
}


def episode_chart(runs: pd.DataFrame) -> Figure:
    """Draw the delay as a run goes on, as a mean over seeds. A dotted line marks a new selector."""
    figure, axes = new_figure()
    lines = {}
    for (method, own), colour in zip(_by_method(runs), _colours(runs), strict=True):
        shortest = min(own["episode_packets"], key=lambda packets: packets[-1])
        delays_ms = [
            np.interp(shortest, *pair)
            for pair in zip(own["episode_packets"], own["episode_delay_ms"], strict=True)
        ]
        (lines[method],) = axes.plot(shortest, np.mean(delays_ms, axis=0), color=colour)
        if "selector_from_packet" in own and own["selector_from_packet"].notna().any():
            axes.axvline(own["selector_from_packet"].mean(), color=colour, linestyle=":")
    axes.set(xlabel="Packets delivered", ylabel="Mean delay (ms)")
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    _delay_scale(axes, "y")
    return _with_legend(figure, lines)


def distribution_chart(runs: pd.DataFrame) -> Figure:
    """Draw the cumulative distribution of each method's delays, pooled over seeds."""
    figure, axes = new_figure()
    lines, longest_ms = {}, 100.0
    for (method, own), colour in zip(_by_method(runs), _colours(runs), strict=True):
        shares = _pooled_shares(own["run_counts"])
        (lines[method],) = axes.plot(DELAY_GRID_MS, shares, color=colour)
        longest_ms = max(longest_ms, DELAY_GRID_MS[np.argmax(shares >= 0.999 * shares[-1])])
    axes.set(xlabel="Delay (ms)", ylabel="Share of packets", xlim=(8, longest_ms), ylim=(0, 1.01))
    _delay_scale(axes, "x")
    return _with_legend(figure, lines)


def phase_chart(runs: pd.DataFrame) -> Figure:
    """Draw box plots of the delay while learning and in steady state, with 5% and 95% whiskers."""
    size = (8.0, 1.2 + 0.45 * runs["method"].nunique())
    figure, panels = new_figure(1, 2, size=size, sharex=True, sharey=True)
    for axes, phase, title in zip(
        panels, ("learning", "steady"), ("Learning", "Steady state"), strict=True
    ):
        boxes = []
        for _, own in _by_method(runs):
            places = np.searchsorted(
                _pooled_shares(own[f"{phase}_counts"]), [0.05, 0.25, 0.5, 0.75, 0.95]
            )
            delays_ms = DELAY_GRID_MS.take(places, mode="clip")
            boxes.append(dict(zip(("whislo", "q1", "med", "q3", "whishi"), delays_ms, strict=True)))
        drawn = axes.bxp(
            boxes,
            orientation="horizontal",
            showfliers=False,
            patch_artist=True,
            medianprops={"color": INK},
            manage_ticks=False,
            widths=0.6,
        )
        for box, colour in zip(drawn["boxes"], _colours(runs), strict=True):
            box.set(facecolor=colour, alpha=0.7)
        axes.set_yticks(range(1, len(boxes) + 1), runs["method"].unique())
        axes.set(title=title, xlabel="Delay (ms)", ylim=(len(boxes) + 0.6, 0.4))
    _delay_scale(panels[0], "x")
    return figure


def accuracy_chart(runs: pd.DataFrame) -> Figure:
    """Draw one MBMARL's classifiers' accuracy, beside that of always answering yes."""
    figure, panels = new_figure(1, 2, size=(8.0, 3.4), sharey=True)
    titles = {"fit": "Will the grant fit?", "reception": "Will it be decoded?"}
    styles = {
        "accuracy": (PALETTE[0], "-", "Classifier"),
        "always_yes": (MUTED, "--", "Always yes"),
    }
    lines = {}
    for axes, (name, title) in zip(panels, titles.items(), strict=True):
        for kind, (colour, style, label) in styles.items():
            rates = pd.DataFrame(runs[f"{name}_{kind}_curve"].tolist()).mean()
            (lines[label],) = axes.plot(SCORE_BLOCK * (rates.index + 1), rates, style, color=colour)
        axes.set(title=title, xlabel="Labels seen", ylim=(0, 1.02))
    panels[0].set_ylabel("Share answered rightly")
    return _with_legend(figure, lines)


def delay_parts_chart(runs: pd.DataFrame) -> Figure:
    """Draw where each method's mean delay goes. All but HARQ belong to the first attempt."""
    means = runs.groupby("method", sort=False)[list(DELAY_PART_TITLES)].mean().fillna(0)
    totals_ms = runs.groupby("method", sort=False)["all_delay_ms"].mean()
    means["undelivered"] = (totals_ms - means.sum(axis=1)).clip(lower=0)
    figure, axes = new_figure(size=(7.5, 1.9 + 0.35 * len(means)))
    starts_ms = means.cumsum(axis=1) - means
    bars = {
        title: axes.barh(range(len(means)), means[part], left=starts_ms[part], height=0.65)
        for part, title in (DELAY_PART_TITLES | {"undelivered": "Not delivered"}).items()
    }
    axes.set_yticks(range(len(means)), means.index)
    axes.set(xlabel="Mean delay (ms)", ylim=(len(means) - 0.4, -0.6))
    axes.grid(False, axis="y")
    return _with_legend(figure, bars, most_columns=3)


def load_chart(runs: pd.DataFrame, metric: str = "all_delay_ms") -> Figure:
    """Draw the delay against the number of devices."""
    figure, axes = new_figure()
    lines = {}
    for (method, own), colour in zip(_by_method(runs), _colours(runs), strict=True):
        (lines[method],) = axes.plot(
            own.groupby("devices")[metric].mean(skipna=False), "o-", color=colour, ms=4
        )
    axes.axhline(CAPACITY_DELAY_MS, color=MUTED, linestyle="--", linewidth=1)
    axes.set(xlabel="Devices", ylabel="Mean delay (ms)")
    _delay_scale(axes, "y")
    return _with_legend(figure, lines)


def _by_method(runs: pd.DataFrame) -> list[tuple[str, pd.DataFrame]]:
    return list(runs.groupby("method", sort=False))


def _colours(runs: pd.DataFrame) -> list[str]:
    return list(method_colours(runs["method"]).values())


def _pooled_shares(counts: pd.Series) -> np.ndarray:
    pooled = np.sum(counts.tolist(), axis=0)
    return pooled[:-1] / max(pooled[-1], 1)


def _delay_scale(axes: Axes, direction: str) -> None:
    """Use a log scale with plain numbers where the delays span much, and else start from 0."""
    low, high = getattr(axes.dataLim, f"interval{direction}")
    if not 0 < 8 * low < high:
        axes.set(**{f"{direction}lim": (0, 1.1 * max(high, 1))})
        return
    axes.set(**{f"{direction}scale": "log"})
    axis = getattr(axes, f"{direction}axis")
    low, high = axis.get_view_interval()
    axis.set_major_locator(LogLocator(subs=(1.0,) if high > 300 * low else (1.0, 2.0, 5.0)))
    axis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    axis.set_minor_formatter(NullFormatter())


def _with_legend(figure: Figure, artists: Mapping[str, Any], most_columns: int = 5) -> Figure:
    columns = most_columns if max(map(len, artists)) < 18 else 2
    figure.legend(
        list(artists.values()), list(artists), loc="outside upper center", ncols=columns, fontsize=9
    )
    return figure
