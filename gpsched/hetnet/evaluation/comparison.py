"""The result of comparing schedulers: gains, rates and tests."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from gpsched.arrays import Floats
from gpsched.harness import significance, statistics
from gpsched.hetnet.evaluation import methods as known

BLOCK = "frame"
EVOLVED = (known.BEST_SINGLE, known.ENSEMBLE, known.REFINED)


@dataclass(frozen=True)
class Comparison:
    """Every method on every case. Intervals are 95%, and resample whole frames."""

    cases: pd.DataFrame
    """A row for each method and case, with the columns that ``measure`` lists."""
    rates_bps: dict[str, Floats]
    next_frame: bool
    floor_bps: float

    @cached_property
    def gains(self) -> pd.DataFrame:
        """Each method's share of the best known gain and of the bound's, and its mean RF."""
        rows = []
        for method, own in self.cases.groupby("method", sort=False):
            captured = statistics.ratio_interval(own["gain"], own["best_gain"], own[BLOCK])
            proved = own["bound_gain"].notna().all() and own["bound_gain"].sum() > 0
            of_bound = own["gain"].sum() / own["bound_gain"].sum() if proved else np.nan
            rf = statistics.mean_interval(own["rf"], own[BLOCK])
            rows.append((method, len(own), own["slr"].mean(), *captured, of_bound, *rf))
        captured_columns = ["gain_captured", "gain_captured_low", "gain_captured_high"]
        columns = ["method", "cases", "mean_slr", *captured_columns, "gain_of_bound"]
        return pd.DataFrame(rows, columns=[*columns, "rf", "rf_low", "rf_high"])

    @cached_property
    def rates(self) -> pd.DataFrame:
        """What the UEs get. Those in outage are counted, and left out of the other columns."""
        counts = self.cases.groupby("method", sort=False)[["outages", "repairs"]].sum()
        rows = [self._describe(self.rates_bps[method]) for method in counts.index]
        return pd.DataFrame(rows, index=counts.index).join(counts).reset_index()

    def against(self, reference: str) -> pd.DataFrame:
        """Return how much more a case gains under each method than under ``reference``."""
        table = statistics.paired(self.cases, "gain", reference, block=BLOCK)
        return table[["method", "difference", "difference_low", "difference_high"]]

    @cached_property
    def tested_metric(self) -> str:
        """RF, as in the paper, wherever CMA-ES ran."""
        return "rf" if self.cases["rf"].notna().any() else "gain"

    @cached_property
    def anova(self) -> significance.Anova:
        return significance.anova(self.cases, self.tested_metric, block=BLOCK)

    @cached_property
    def tukey(self) -> pd.DataFrame:
        return significance.tukey(self.cases, self.tested_metric, block=BLOCK)

    @cached_property
    def counts(self) -> dict[str, int]:
        own = self.cases[self.cases["method"] == known.BASELINE]
        return {
            "frames": own[BLOCK].nunique(),
            "cases": len(own),
            "ues": int(own["ues"].sum()),
            "cma_cases": int(own["cma_gain"].notna().sum()),
            "cases_left_out_of_rf": int((own["cma_gain"].notna() & own["rf"].isna()).sum()),
        }

    def summary(self) -> dict[str, Any]:
        """Return all the tables as plain data."""
        present = [method for method in EVOLVED if method in self.rates_bps]
        return {
            "scoring": "next frame" if self.next_frame else "same frame",
            **self.counts,
            "methods": self.gains.merge(self.rates, on="method"),
            "gain_over": {method: self.against(method) for method in present},
            "anova": {"metric": self.tested_metric, **self.anova._asdict()},
            "tukey": self.tukey,
        }

    def _describe(self, rate_bps: Floats) -> dict[str, float]:
        if not rate_bps.any():
            rate_bps = np.full(1, np.nan)
        floored_bps = np.where(rate_bps > 0, rate_bps, self.floor_bps)
        return {
            "p5_mbps": float(np.percentile(rate_bps, 5)) / 1e6,
            "median_mbps": float(np.median(rate_bps)) / 1e6,
            "geometric_mean_mbps": float(np.exp(np.log(floored_bps).mean())) / 1e6,
            "jain_index": float(rate_bps.mean() ** 2 / (rate_bps**2).mean()),
        }
