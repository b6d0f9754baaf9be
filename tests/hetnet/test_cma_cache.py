"""CMA-ES results are kept by the whole cell, and by the code that searches."""

import numpy as np

from gpsched.hetnet.optimum import cma_estimate
from gpsched.hetnet.scheduling.cell import Cell


def test_any_change_to_the_cell_or_the_code_searches_again(tmp_path, monkeypatch):
    monkeypatch.setenv("GPSCHED_CACHE_DIR", str(tmp_path))
    searched = []
    monkeypatch.setattr(cma_estimate, "run_cma", lambda cell: searched.append(cell) or cell.usable)
    slots, ues = np.ones((2, 3)), np.ones((2, 1))
    cell = Cell(np.arange(2), slots, slots > 0, slots, ues, ues, alpha=1.0, floor_bps=1e4)
    others = [cell._replace(**{name: value * 0}) for name, value in cell._asdict().items()]
    for each in [cell, *others] * 2:
        cma_estimate.cma_schedule(each, np.zeros(3, bool))
    assert len(searched) == 1 + len(others)
    monkeypatch.setattr(cma_estimate, "_code", lambda: "edited")
    cma_estimate.cma_schedule(cell, np.zeros(3, bool))
    assert len(searched) == 2 + len(others)
