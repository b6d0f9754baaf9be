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
    "grammar": "paper",
    "runs": 50,
    "population": 1000,
    "generations": 200,
    "seed": 0,
    "initialiser": "ramped",
    "initial_depth": 10,
    "initial_nodes": 60,
    "max_depth": 20,
    "max_nodes": 1000,
    "selection": "tournament",
    "tournament_size": 2,
    "elite_share": 0.01,
    "crossover_rate": 0.75,
    "subtree_mutation_rate": 0.3,
    "point_mutation_rate": 0.0,
    "mutation_depth": 5,
    "parsimony": 0.0,
    "start_from": [],
    "start_share": 0.5,
    "switch_generation": 20,
    "tuning_evaluations": 0,
    "member_selection": "best_of_each_run",
    "members": 50,
    "boosting": False,
    "independent_runs": 2,
    "runs_per_wave": 2,
    "objective": {
        "bandwidth_hz": 20000000.0,
        "usable_above_db": -5.5,
        "rate_table": [],
        "alpha": 1.0,
        "floor_bps": 10000.0,
    },
    "decoder": "top",
    "top": 2,
    "fitness": "rf",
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
    },
    "variations": [{}],
    "training_frames": 10,
    "validation_frames": 5,
    "max_cases": 3000,
    "data": "Trained on 300 simulated cases, validated on 150 others, and tested on another city.",
}


def member_1(t: Any) -> Any:
    """pdiv(pdiv(pdiv(q, subframe_mean), psqrt(sign(plog(0.9 - subframe)))) * (psqrt(psqrt(cell_p25
    + sin(ue_rank * subframe * 0.38941834230718086))) + pdiv(psqrt(usable) * (pdiv(subframe_max,
    psqrt(pdiv(cell_max, psqrt(pdiv(plog(usable), psqrt(ue_rank)) + sign(subframe))))) + ue_min),
    plog(ue_count + pdiv(plog(ue_mean + pdiv(ue_mean, plog(cell_min + q))),
    psqrt(pdiv(psqrt(psqrt(pdiv(1, psqrt(sin(usable - subframe_max - ue_rank))) + sin(ue_rank *
    subframe * 0.38941834230718086))), pdiv(usable + plog(cell_p25), plog(ue_mean + sin(pdiv(absf
    - subframe_p75, plog(sin(subframe)))))))))))), psqrt(pdiv(usable, psqrt(pdiv(plog(cell_p25),
    psqrt(sign(psqrt(sign(plog(psqrt(q) - subframe) + pdiv(ue_min, pdiv(subframe_max,
    plog(ue_mean + cell_p25 + subframe)))))))) + sign(subframe))))) * pdiv(pdiv(pdiv(pdiv(q,
    subframe_mean), psqrt(psqrt(plog(psqrt(usable))))), psqrt(sign(plog(usable - subframe)))) *
    (psqrt(psqrt(pdiv(usable, psqrt(sin(usable - subframe - ue_rank))) + sin(ue_rank * subframe *
    0.38941834230718086))) + pdiv(psqrt(usable) * pdiv(subframe_max, psqrt(plog(ue_max) - (usable
    - subframe_mean))), plog(ue_count + plog(subframe)))), psqrt(pdiv(usable,
    psqrt(pdiv(plog(cell_p25), psqrt(pdiv(ue_min, pdiv(plog(cell_p25), psqrt(pdiv(ue_min,
    pdiv(psqrt(sign(plog(usable - subframe))), plog(subframe_mean + ue_mean))))) +
    sign(subframe)))) + sign(subframe)))))
    """
    v1 = pdiv(t.q, t.subframe_mean)
    v2 = 0.9 - t.subframe
    v3 = plog(v2)
    v4 = np.sign(v3)
    v5 = psqrt(v4)
    v6 = pdiv(v1, v5)
    v7 = t.ue_rank * t.subframe
    v8 = v7 * 0.38941834230718086
    v9 = sin(v8)
    v10 = t.cell_p25 + v9
    v11 = psqrt(v10)
    v12 = psqrt(v11)
    v13 = psqrt(t.usable)
    v14 = plog(t.usable)
    v15 = psqrt(t.ue_rank)
    v16 = pdiv(v14, v15)
    v17 = np.sign(t.subframe)
    v18 = v16 + v17
    v19 = psqrt(v18)
    v20 = pdiv(t.cell_max, v19)
    v21 = psqrt(v20)
    v22 = pdiv(t.subframe_max, v21)
    v23 = v22 + t.ue_min
    v24 = v13 * v23
    v25 = t.cell_min + t.q
    v26 = plog(v25)
    v27 = pdiv(t.ue_mean, v26)
    v28 = t.ue_mean + v27
    v29 = plog(v28)
    v30 = t.usable - t.subframe_max
    v31 = v30 - t.ue_rank
    v32 = sin(v31)
    v33 = psqrt(v32)
    v34 = pdiv(1.0, v33)
    v35 = v34 + v9
    v36 = psqrt(v35)
    v37 = psqrt(v36)
    v38 = plog(t.cell_p25)
    v39 = t.usable + v38
    v40 = t.absf - t.subframe_p75
    v41 = sin(t.subframe)
    v42 = plog(v41)
    v43 = pdiv(v40, v42)
    v44 = sin(v43)
    v45 = t.ue_mean + v44
    v46 = plog(v45)
    v47 = pdiv(v39, v46)
    v48 = pdiv(v37, v47)
    v49 = psqrt(v48)
    v50 = pdiv(v29, v49)
    v51 = t.ue_count + v50
    v52 = plog(v51)
    v53 = pdiv(v24, v52)
    v54 = v12 + v53
    v55 = v6 * v54
    v56 = psqrt(t.q)
    v57 = v56 - t.subframe
    v58 = plog(v57)
    v59 = t.ue_mean + t.cell_p25
    v60 = v59 + t.subframe
    v61 = plog(v60)
    v62 = pdiv(t.subframe_max, v61)
    v63 = pdiv(t.ue_min, v62)
    v64 = v58 + v63
    v65 = np.sign(v64)
    v66 = psqrt(v65)
    v67 = np.sign(v66)
    v68 = psqrt(v67)
    v69 = pdiv(v38, v68)
    v70 = v69 + v17
    v71 = psqrt(v70)
    v72 = pdiv(t.usable, v71)
    v73 = psqrt(v72)
    v74 = pdiv(v55, v73)
    v75 = plog(v13)
    v76 = psqrt(v75)
    v77 = psqrt(v76)
    v78 = pdiv(v1, v77)
    v79 = t.usable - t.subframe
    v80 = plog(v79)
    v81 = np.sign(v80)
    v82 = psqrt(v81)
    v83 = pdiv(v78, v82)
    v84 = v79 - t.ue_rank
    v85 = sin(v84)
    v86 = psqrt(v85)
    v87 = pdiv(t.usable, v86)
    v88 = v87 + v9
    v89 = psqrt(v88)
    v90 = psqrt(v89)
    v91 = plog(t.ue_max)
    v92 = t.usable - t.subframe_mean
    v93 = v91 - v92
    v94 = psqrt(v93)
    v95 = pdiv(t.subframe_max, v94)
    v96 = v13 * v95
    v97 = plog(t.subframe)
    v98 = t.ue_count + v97
    v99 = plog(v98)
    v100 = pdiv(v96, v99)
    v101 = v90 + v100
    v102 = v83 * v101
    v103 = t.subframe_mean + t.ue_mean
    v104 = plog(v103)
    v105 = pdiv(v82, v104)
    v106 = pdiv(t.ue_min, v105)
    v107 = psqrt(v106)
    v108 = pdiv(v38, v107)
    v109 = v108 + v17
    v110 = pdiv(t.ue_min, v109)
    v111 = psqrt(v110)
    v112 = pdiv(v38, v111)
    v113 = v112 + v17
    v114 = psqrt(v113)
    v115 = pdiv(t.usable, v114)
    v116 = psqrt(v115)
    v117 = pdiv(v102, v116)
    return v74 * v117


def member_2(t: Any) -> Any:
    """psqrt(ue_rank - subframe_min) * pdiv(sign(psqrt(subframe * plog(plog(usable) + ue_mean))),
    (usable_count * (sign(ue_count) - sign(subframe) + (psqrt(pdiv(subframe_mean,
    psqrt(sign(ue_p75)) * psqrt(psqrt(sign(ue_p75))) - psqrt(usable_count) +
    plog(plog(usable_count)))) + cell_mean)) - plog(cell_min)) * psqrt(psqrt(usable -
    (pdiv(psqrt(sin(subframe - (usable_count + (ue_count - ue_rank)))), psqrt(usable_count)) +
    psqrt(usable_count))) + pdiv(sin(subframe_p25), q * (pdiv(psqrt(ue_mean), subframe) +
    sin(psqrt(usable_count)) + ue_mean))) - plog(psqrt(usable - (sign(cell_p75) * (usable_count -
    ue_p75) + psqrt(ue_p75) + psqrt(subframe_p75)))) * pdiv(subframe_mean, psqrt(sign(ue_p25)) *
    sin(absf) - psqrt(usable_count) + plog(plog(plog(cell_min)))) + sign(psqrt(usable))) -
    plog(sign(subframe_p25) * (usable + pdiv(subframe_mean + subframe_mean, q * (cell_p75 +
    (subframe_min + cell_p75)))))
    """
    v1 = t.ue_rank - t.subframe_min
    v2 = psqrt(v1)
    v3 = plog(t.usable)
    v4 = v3 + t.ue_mean
    v5 = plog(v4)
    v6 = t.subframe * v5
    v7 = psqrt(v6)
    v8 = np.sign(v7)
    v9 = np.sign(t.ue_count)
    v10 = np.sign(t.subframe)
    v11 = v9 - v10
    v12 = np.sign(t.ue_p75)
    v13 = psqrt(v12)
    v14 = psqrt(v13)
    v15 = v13 * v14
    v16 = psqrt(t.usable_count)
    v17 = v15 - v16
    v18 = plog(t.usable_count)
    v19 = plog(v18)
    v20 = v17 + v19
    v21 = pdiv(t.subframe_mean, v20)
    v22 = psqrt(v21)
    v23 = v22 + t.cell_mean
    v24 = v11 + v23
    v25 = t.usable_count * v24
    v26 = plog(t.cell_min)
    v27 = v25 - v26
    v28 = t.ue_count - t.ue_rank
    v29 = t.usable_count + v28
    v30 = t.subframe - v29
    v31 = sin(v30)
    v32 = psqrt(v31)
    v33 = pdiv(v32, v16)
    v34 = v33 + v16
    v35 = t.usable - v34
    v36 = psqrt(v35)
    v37 = sin(t.subframe_p25)
    v38 = psqrt(t.ue_mean)
    v39 = pdiv(v38, t.subframe)
    v40 = sin(v16)
    v41 = v39 + v40
    v42 = v41 + t.ue_mean
    v43 = t.q * v42
    v44 = pdiv(v37, v43)
    v45 = v36 + v44
    v46 = psqrt(v45)
    v47 = v27 * v46
    v48 = np.sign(t.cell_p75)
    v49 = t.usable_count - t.ue_p75
    v50 = v48 * v49
    v51 = psqrt(t.ue_p75)
    v52 = v50 + v51
    v53 = psqrt(t.subframe_p75)
    v54 = v52 + v53
    v55 = t.usable - v54
    v56 = psqrt(v55)
    v57 = plog(v56)
    v58 = np.sign(t.ue_p25)
    v59 = psqrt(v58)
    v60 = sin(t.absf)
    v61 = v59 * v60
    v62 = v61 - v16
    v63 = plog(v26)
    v64 = plog(v63)
    v65 = v62 + v64
    v66 = pdiv(t.subframe_mean, v65)
    v67 = v57 * v66
    v68 = v47 - v67
    v69 = psqrt(t.usable)
    v70 = np.sign(v69)
    v71 = v68 + v70
    v72 = pdiv(v8, v71)
    v73 = v2 * v72
    v74 = np.sign(t.subframe_p25)
    v75 = t.subframe_mean + t.subframe_mean
    v76 = t.subframe_min + t.cell_p75
    v77 = t.cell_p75 + v76
    v78 = t.q * v77
    v79 = pdiv(v75, v78)
    v80 = t.usable + v79
    v81 = v74 * v80
    v82 = plog(v81)
    return v73 - v82


def member_3(t: Any) -> Any:
    """pdiv(psqrt(plog(ue_p25)), subframe_max) + sign(plog(ue_p25)) - sign((sign(cell_mean) -
    (psqrt(plog(q)) + cell_max) - pdiv(cell_max - ue_min, cell_max - subframe)) * psqrt(ue_p25 *
    (subframe * pdiv(ue_min, ue_p75)))) * (plog(pdiv(q - sin(sin(sign(sin((ue_rank - plog(absf) +
    usable) * ue_p25 * pdiv(subframe_min, absf)) + (sign(absf * cell_p25) + subframe)))) +
    pdiv(ue_p75, ue_mean), 0.31622776601683794 - subframe_mean)) * psqrt(pdiv(pdiv(ue_p25,
    plog(pdiv(psqrt(cell_mean) * ue_p25, cell_max - ue_min)) * cell_p25), sin(ue_rank + subframe)
    + sign(psqrt(usable)) - psqrt(sign(ue_max + 1))) + (usable - sign(ue_p25)))) + pdiv(pdiv(q -
    ue_min, psqrt(psqrt(pdiv(pdiv(ue_p25, psqrt(cell_max - subframe_min + (ue_count - cell_p25))
    * cell_p25), sin(sin(ue_min + 0.6931471805582987)) + sign(plog(ue_min - pdiv(ue_p25,
    ue_count) + cell_max)) - psqrt(absf - ue_min + pdiv(subframe, ue_p25) * plog(ue_p75) - 1)) +
    (ue_p25 - psqrt(cell_p25))))), ue_min)
    """
    v1 = plog(t.ue_p25)
    v2 = psqrt(v1)
    v3 = pdiv(v2, t.subframe_max)
    v4 = np.sign(v1)
    v5 = v3 + v4
    v6 = np.sign(t.cell_mean)
    v7 = plog(t.q)
    v8 = psqrt(v7)
    v9 = v8 + t.cell_max
    v10 = v6 - v9
    v11 = t.cell_max - t.ue_min
    v12 = t.cell_max - t.subframe
    v13 = pdiv(v11, v12)
    v14 = v10 - v13
    v15 = pdiv(t.ue_min, t.ue_p75)
    v16 = t.subframe * v15
    v17 = t.ue_p25 * v16
    v18 = psqrt(v17)
    v19 = v14 * v18
    v20 = np.sign(v19)
    v21 = plog(t.absf)
    v22 = t.ue_rank - v21
    v23 = v22 + t.usable
    v24 = v23 * t.ue_p25
    v25 = pdiv(t.subframe_min, t.absf)
    v26 = v24 * v25
    v27 = sin(v26)
    v28 = t.absf * t.cell_p25
    v29 = np.sign(v28)
    v30 = v29 + t.subframe
    v31 = v27 + v30
    v32 = np.sign(v31)
    v33 = sin(v32)
    v34 = sin(v33)
    v35 = t.q - v34
    v36 = pdiv(t.ue_p75, t.ue_mean)
    v37 = v35 + v36
    v38 = 0.31622776601683794 - t.subframe_mean
    v39 = pdiv(v37, v38)
    v40 = plog(v39)
    v41 = psqrt(t.cell_mean)
    v42 = v41 * t.ue_p25
    v43 = pdiv(v42, v11)
    v44 = plog(v43)
    v45 = v44 * t.cell_p25
    v46 = pdiv(t.ue_p25, v45)
    v47 = t.ue_rank + t.subframe
    v48 = sin(v47)
    v49 = psqrt(t.usable)
    v50 = np.sign(v49)
    v51 = v48 + v50
    v52 = t.ue_max + 1.0
    v53 = np.sign(v52)
    v54 = psqrt(v53)
    v55 = v51 - v54
    v56 = pdiv(v46, v55)
    v57 = np.sign(t.ue_p25)
    v58 = t.usable - v57
    v59 = v56 + v58
    v60 = psqrt(v59)
    v61 = v40 * v60
    v62 = v20 * v61
    v63 = v5 - v62
    v64 = t.q - t.ue_min
    v65 = t.cell_max - t.subframe_min
    v66 = t.ue_count - t.cell_p25
    v67 = v65 + v66
    v68 = psqrt(v67)
    v69 = v68 * t.cell_p25
    v70 = pdiv(t.ue_p25, v69)
    v71 = t.ue_min + 0.6931471805582987
    v72 = sin(v71)
    v73 = sin(v72)
    v74 = pdiv(t.ue_p25, t.ue_count)
    v75 = t.ue_min - v74
    v76 = v75 + t.cell_max
    v77 = plog(v76)
    v78 = np.sign(v77)
    v79 = v73 + v78
    v80 = t.absf - t.ue_min
    v81 = pdiv(t.subframe, t.ue_p25)
    v82 = plog(t.ue_p75)
    v83 = v81 * v82
    v84 = v80 + v83
    v85 = v84 - 1.0
    v86 = psqrt(v85)
    v87 = v79 - v86
    v88 = pdiv(v70, v87)
    v89 = psqrt(t.cell_p25)
    v90 = t.ue_p25 - v89
    v91 = v88 + v90
    v92 = psqrt(v91)
    v93 = psqrt(v92)
    v94 = pdiv(v64, v93)
    v95 = pdiv(v94, t.ue_min)
    return v63 + v95


def member_4(t: Any) -> Any:
    """psqrt(sin(psqrt(ue_min))) * plog(subframe * pdiv(subframe, ue_p75) +
    pdiv(plog(pdiv(sin(absf), subframe_mean)) + 0.1 * (psqrt(ue_mean) + absf *
    psqrt(psqrt(plog(usable_count)))), ue_max)) * (psqrt(q) - psqrt(ue_mean)) + q * (cell_p75 +
    pdiv(pdiv(ue_p25 * sin(pdiv(ue_max, pdiv(ue_max, subframe)) - ue_rank), psqrt(sign(ue_max +
    ue_max))), subframe_p25)) * plog(pdiv(sin(sin(plog(subframe_mean))), subframe_mean)) + q *
    (ue_p75 + pdiv(pdiv(plog(subframe * pdiv(ue_max, pdiv(ue_max, ue_p75)) +
    pdiv(sign(sin(ue_p75)), cell_p75) + (ue_max + (cell_p75 + (ue_p75 - pdiv(sin(ue_mean),
    cell_min - cell_p75) - (q + (cell_p75 + subframe) * sign(plog(ue_min)) -
    sin(pdiv(sin(psqrt(ue_p75)), pdiv(ue_max, subframe))))) + psqrt(sin(psqrt(subframe_mean))))))
    + q * (pdiv(sign(plog(subframe)), psqrt(cell_min)) + (ue_min + (ue_min + pdiv(sin(cell_p75),
    subframe_mean)))), ue_max), subframe_p25)) * plog(pdiv(sin(plog(pdiv(ue_p75,
    psqrt(cell_min)))), subframe_mean))
    """
    v1 = psqrt(t.ue_min)
    v2 = sin(v1)
    v3 = psqrt(v2)
    v4 = pdiv(t.subframe, t.ue_p75)
    v5 = t.subframe * v4
    v6 = sin(t.absf)
    v7 = pdiv(v6, t.subframe_mean)
    v8 = plog(v7)
    v9 = psqrt(t.ue_mean)
    v10 = plog(t.usable_count)
    v11 = psqrt(v10)
    v12 = psqrt(v11)
    v13 = t.absf * v12
    v14 = v9 + v13
    v15 = 0.1 * v14
    v16 = v8 + v15
    v17 = pdiv(v16, t.ue_max)
    v18 = v5 + v17
    v19 = plog(v18)
    v20 = v3 * v19
    v21 = psqrt(t.q)
    v22 = v21 - v9
    v23 = v20 * v22
    v24 = pdiv(t.ue_max, t.subframe)
    v25 = pdiv(t.ue_max, v24)
    v26 = v25 - t.ue_rank
    v27 = sin(v26)
    v28 = t.ue_p25 * v27
    v29 = t.ue_max + t.ue_max
    v30 = np.sign(v29)
    v31 = psqrt(v30)
    v32 = pdiv(v28, v31)
    v33 = pdiv(v32, t.subframe_p25)
    v34 = t.cell_p75 + v33
    v35 = t.q * v34
    v36 = plog(t.subframe_mean)
    v37 = sin(v36)
    v38 = sin(v37)
    v39 = pdiv(v38, t.subframe_mean)
    v40 = plog(v39)
    v41 = v35 * v40
    v42 = v23 + v41
    v43 = pdiv(t.ue_max, t.ue_p75)
    v44 = pdiv(t.ue_max, v43)
    v45 = t.subframe * v44
    v46 = sin(t.ue_p75)
    v47 = np.sign(v46)
    v48 = pdiv(v47, t.cell_p75)
    v49 = v45 + v48
    v50 = sin(t.ue_mean)
    v51 = t.cell_min - t.cell_p75
    v52 = pdiv(v50, v51)
    v53 = t.ue_p75 - v52
    v54 = t.cell_p75 + t.subframe
    v55 = plog(t.ue_min)
    v56 = np.sign(v55)
    v57 = v54 * v56
    v58 = t.q + v57
    v59 = psqrt(t.ue_p75)
    v60 = sin(v59)
    v61 = pdiv(v60, v24)
    v62 = sin(v61)
    v63 = v58 - v62
    v64 = v53 - v63
    v65 = t.cell_p75 + v64
    v66 = psqrt(t.subframe_mean)
    v67 = sin(v66)
    v68 = psqrt(v67)
    v69 = v65 + v68
    v70 = t.ue_max + v69
    v71 = v49 + v70
    v72 = plog(v71)
    v73 = plog(t.subframe)
    v74 = np.sign(v73)
    v75 = psqrt(t.cell_min)
    v76 = pdiv(v74, v75)
    v77 = sin(t.cell_p75)
    v78 = pdiv(v77, t.subframe_mean)
    v79 = t.ue_min + v78
    v80 = t.ue_min + v79
    v81 = v76 + v80
    v82 = t.q * v81
    v83 = v72 + v82
    v84 = pdiv(v83, t.ue_max)
    v85 = pdiv(v84, t.subframe_p25)
    v86 = t.ue_p75 + v85
    v87 = t.q * v86
    v88 = pdiv(t.ue_p75, v75)
    v89 = plog(v88)
    v90 = sin(v89)
    v91 = pdiv(v90, t.subframe_mean)
    v92 = plog(v91)
    v93 = v87 * v92
    return v42 + v93


def member_5(t: Any) -> Any:
    """psqrt(q * pdiv(psqrt(psqrt(pdiv(ue_rank, subframe_mean)) + sign(subframe_max)) * psqrt(q *
    pdiv(plog(psqrt(absf) + sign(subframe_mean)), pdiv(subframe_mean, cell_p25 + sign(subframe *
    usable_count) + plog(psqrt(sin(sign(cell_max) + subframe * usable_count + subframe *
    psqrt(ue_rank)))) + pdiv(sign(cell_max + (sin(usable_count) - (plog(cell_min) - (ue_rank -
    cell_p75)))), ue_rank)) * plog(sign(plog(plog(sin(sign(plog(sin(cell_max + ue_rank)))))))))),
    (ue_mean - (ue_p25 - q)) * plog(sin(pdiv(sign(plog(sin(plog(sin(sign(usable_count *
    cell_min))) + ue_rank))), psqrt(sign(psqrt(psqrt(q) * (pdiv(ue_p25, psqrt(pdiv(subframe_max,
    ue_max) + cell_mean)) + sin(usable_count))))) * sign(ue_p25) * sign(ue_min))))))
    """
    v1 = pdiv(t.ue_rank, t.subframe_mean)
    v2 = psqrt(v1)
    v3 = np.sign(t.subframe_max)
    v4 = v2 + v3
    v5 = psqrt(v4)
    v6 = psqrt(t.absf)
    v7 = np.sign(t.subframe_mean)
    v8 = v6 + v7
    v9 = plog(v8)
    v10 = t.subframe * t.usable_count
    v11 = np.sign(v10)
    v12 = t.cell_p25 + v11
    v13 = np.sign(t.cell_max)
    v14 = v13 + v10
    v15 = psqrt(t.ue_rank)
    v16 = t.subframe * v15
    v17 = v14 + v16
    v18 = sin(v17)
    v19 = psqrt(v18)
    v20 = plog(v19)
    v21 = v12 + v20
    v22 = sin(t.usable_count)
    v23 = plog(t.cell_min)
    v24 = t.ue_rank - t.cell_p75
    v25 = v23 - v24
    v26 = v22 - v25
    v27 = t.cell_max + v26
    v28 = np.sign(v27)
    v29 = pdiv(v28, t.ue_rank)
    v30 = v21 + v29
    v31 = pdiv(t.subframe_mean, v30)
    v32 = t.cell_max + t.ue_rank
    v33 = sin(v32)
    v34 = plog(v33)
    v35 = np.sign(v34)
    v36 = sin(v35)
    v37 = plog(v36)
    v38 = plog(v37)
    v39 = np.sign(v38)
    v40 = plog(v39)
    v41 = v31 * v40
    v42 = pdiv(v9, v41)
    v43 = t.q * v42
    v44 = psqrt(v43)
    v45 = v5 * v44
    v46 = t.ue_p25 - t.q
    v47 = t.ue_mean - v46
    v48 = t.usable_count * t.cell_min
    v49 = np.sign(v48)
    v50 = sin(v49)
    v51 = plog(v50)
    v52 = v51 + t.ue_rank
    v53 = sin(v52)
    v54 = plog(v53)
    v55 = np.sign(v54)
    v56 = psqrt(t.q)
    v57 = pdiv(t.subframe_max, t.ue_max)
    v58 = v57 + t.cell_mean
    v59 = psqrt(v58)
    v60 = pdiv(t.ue_p25, v59)
    v61 = v60 + v22
    v62 = v56 * v61
    v63 = psqrt(v62)
    v64 = np.sign(v63)
    v65 = psqrt(v64)
    v66 = np.sign(t.ue_p25)
    v67 = v65 * v66
    v68 = np.sign(t.ue_min)
    v69 = v67 * v68
    v70 = pdiv(v55, v69)
    v71 = sin(v70)
    v72 = plog(v71)
    v73 = v47 * v72
    v74 = pdiv(v45, v73)
    v75 = t.q * v74
    return psqrt(v75)


def member_6(t: Any) -> Any:
    """plog((psqrt(plog(sin(sin(sign(absf)) - subframe + ue_rank + sign(plog(q) *
    (plog(plog(subframe_p25 * psqrt(pdiv(subframe_p25, psqrt(usable_count)))) * usable_count) -
    (ue_p25 - 0.5)) + pdiv(cell_mean, pdiv(sign(ue_rank), psqrt(sin(sin(cell_min))) - (ue_p25 +
    (sin(ue_p25 * cell_p25 * usable) * plog(q) + sin(pdiv(ue_count, q)))))))))) +
    psqrt(pdiv((plog(cell_p75) - psqrt(ue_count)) * cell_p25, usable))) * pdiv(pdiv(q,
    subframe_mean) * psqrt(plog(sin(plog(usable_count + (pdiv(psqrt(ue_count), psqrt(cell_p25)) -
    sin(ue_p25)) + sin(cell_p25 + plog(sign(subframe_mean)))) + sign(pdiv(subframe * cell_p25,
    pdiv(usable, pdiv(plog(cell_p25 * cell_p25), cell_mean - (subframe_mean + ue_min)))))))),
    absf))
    """
    v1 = np.sign(t.absf)
    v2 = sin(v1)
    v3 = v2 - t.subframe
    v4 = v3 + t.ue_rank
    v5 = plog(t.q)
    v6 = psqrt(t.usable_count)
    v7 = pdiv(t.subframe_p25, v6)
    v8 = psqrt(v7)
    v9 = t.subframe_p25 * v8
    v10 = plog(v9)
    v11 = v10 * t.usable_count
    v12 = plog(v11)
    v13 = t.ue_p25 - 0.5
    v14 = v12 - v13
    v15 = v5 * v14
    v16 = np.sign(t.ue_rank)
    v17 = sin(t.cell_min)
    v18 = sin(v17)
    v19 = psqrt(v18)
    v20 = t.ue_p25 * t.cell_p25
    v21 = v20 * t.usable
    v22 = sin(v21)
    v23 = v22 * v5
    v24 = pdiv(t.ue_count, t.q)
    v25 = sin(v24)
    v26 = v23 + v25
    v27 = t.ue_p25 + v26
    v28 = v19 - v27
    v29 = pdiv(v16, v28)
    v30 = pdiv(t.cell_mean, v29)
    v31 = v15 + v30
    v32 = np.sign(v31)
    v33 = v4 + v32
    v34 = sin(v33)
    v35 = plog(v34)
    v36 = psqrt(v35)
    v37 = plog(t.cell_p75)
    v38 = psqrt(t.ue_count)
    v39 = v37 - v38
    v40 = v39 * t.cell_p25
    v41 = pdiv(v40, t.usable)
    v42 = psqrt(v41)
    v43 = v36 + v42
    v44 = pdiv(t.q, t.subframe_mean)
    v45 = psqrt(t.cell_p25)
    v46 = pdiv(v38, v45)
    v47 = sin(t.ue_p25)
    v48 = v46 - v47
    v49 = t.usable_count + v48
    v50 = np.sign(t.subframe_mean)
    v51 = plog(v50)
    v52 = t.cell_p25 + v51
    v53 = sin(v52)
    v54 = v49 + v53
    v55 = plog(v54)
    v56 = t.subframe * t.cell_p25
    v57 = t.cell_p25 * t.cell_p25
    v58 = plog(v57)
    v59 = t.subframe_mean + t.ue_min
    v60 = t.cell_mean - v59
    v61 = pdiv(v58, v60)
    v62 = pdiv(t.usable, v61)
    v63 = pdiv(v56, v62)
    v64 = np.sign(v63)
    v65 = v55 + v64
    v66 = sin(v65)
    v67 = plog(v66)
    v68 = psqrt(v67)
    v69 = v44 * v68
    v70 = pdiv(v69, t.absf)
    v71 = v43 * v70
    return plog(v71)


def member_7(t: Any) -> Any:
    """pdiv(q, subframe_mean) * psqrt(pdiv(pdiv(pdiv(sign(sin(sign(subframe))) +
    psqrt(sin(pdiv(ue_rank, sin(subframe))) + plog(sin(ue_rank + subframe))),
    psqrt(plog(sin(ue_rank + subframe)))), pdiv(plog(subframe_p25), ue_p25 * q)),
    plog(psqrt(sign((sign(ue_rank) + sign(sin(subframe) + q)) *
    plog(sign(pdiv(sign(sin(sign(pdiv(ue_rank, absf)))), sign(subframe)) + sin(plog(sign(cell_p25
    + ue_p25)) * pdiv(ue_rank, subframe_p75)))))))))
    """
    v1 = pdiv(t.q, t.subframe_mean)
    v2 = np.sign(t.subframe)
    v3 = sin(v2)
    v4 = np.sign(v3)
    v5 = sin(t.subframe)
    v6 = pdiv(t.ue_rank, v5)
    v7 = sin(v6)
    v8 = t.ue_rank + t.subframe
    v9 = sin(v8)
    v10 = plog(v9)
    v11 = v7 + v10
    v12 = psqrt(v11)
    v13 = v4 + v12
    v14 = psqrt(v10)
    v15 = pdiv(v13, v14)
    v16 = plog(t.subframe_p25)
    v17 = t.ue_p25 * t.q
    v18 = pdiv(v16, v17)
    v19 = pdiv(v15, v18)
    v20 = np.sign(t.ue_rank)
    v21 = v5 + t.q
    v22 = np.sign(v21)
    v23 = v20 + v22
    v24 = pdiv(t.ue_rank, t.absf)
    v25 = np.sign(v24)
    v26 = sin(v25)
    v27 = np.sign(v26)
    v28 = pdiv(v27, v2)
    v29 = t.cell_p25 + t.ue_p25
    v30 = np.sign(v29)
    v31 = plog(v30)
    v32 = pdiv(t.ue_rank, t.subframe_p75)
    v33 = v31 * v32
    v34 = sin(v33)
    v35 = v28 + v34
    v36 = np.sign(v35)
    v37 = plog(v36)
    v38 = v23 * v37
    v39 = np.sign(v38)
    v40 = psqrt(v39)
    v41 = plog(v40)
    v42 = pdiv(v19, v41)
    v43 = psqrt(v42)
    return v1 * v43


def member_8(t: Any) -> Any:
    """pdiv(sign(pdiv(pdiv(ue_max, pdiv(ue_rank * (pdiv(sign(pdiv(subframe_min,
    pdiv(plog(psqrt(ue_max * cell_p25) + cell_p25) + (subframe - absf) * psqrt(ue_p25),
    ue_rank))), subframe_mean + psqrt(pdiv(sign(cell_mean), cell_p25 + cell_p75) +
    sign(cell_mean)) * psqrt(subframe_p25 - ue_p25)) * ue_mean), cell_mean *
    psqrt(plog(plog(cell_mean)) * psqrt(subframe_p75)) + usable_count * ue_max)), pdiv(cell_p25,
    psqrt(pdiv(sign(cell_mean), cell_p25 + cell_p75) + sign(subframe_mean)) * psqrt(subframe -
    ue_p25)))), subframe_mean + (plog(ue_max) * psqrt(pdiv(cell_p25 + (subframe - absf) *
    psqrt(cell_mean), subframe_mean) + (subframe_mean + (cell_mean *
    psqrt(plog(plog(pdiv(subframe_p75, subframe_p25))) * psqrt(subframe_p75)) *
    psqrt(subframe_mean + (psqrt(cell_p25 + subframe_p25) * (subframe_mean + cell_mean) + (absf +
    absf) * ue_p25)) + (subframe_mean + cell_mean) * ue_max) + cell_mean * (sin(ue_rank *
    psqrt(subframe - absf)) * usable_count))) + (subframe_mean + cell_mean) * ue_rank)) *
    psqrt(q)
    """
    v1 = t.ue_max * t.cell_p25
    v2 = psqrt(v1)
    v3 = v2 + t.cell_p25
    v4 = plog(v3)
    v5 = t.subframe - t.absf
    v6 = psqrt(t.ue_p25)
    v7 = v5 * v6
    v8 = v4 + v7
    v9 = pdiv(v8, t.ue_rank)
    v10 = pdiv(t.subframe_min, v9)
    v11 = np.sign(v10)
    v12 = np.sign(t.cell_mean)
    v13 = t.cell_p25 + t.cell_p75
    v14 = pdiv(v12, v13)
    v15 = v14 + v12
    v16 = psqrt(v15)
    v17 = t.subframe_p25 - t.ue_p25
    v18 = psqrt(v17)
    v19 = v16 * v18
    v20 = t.subframe_mean + v19
    v21 = pdiv(v11, v20)
    v22 = v21 * t.ue_mean
    v23 = t.ue_rank * v22
    v24 = plog(t.cell_mean)
    v25 = plog(v24)
    v26 = psqrt(t.subframe_p75)
    v27 = v25 * v26
    v28 = psqrt(v27)
    v29 = t.cell_mean * v28
    v30 = t.usable_count * t.ue_max
    v31 = v29 + v30
    v32 = pdiv(v23, v31)
    v33 = pdiv(t.ue_max, v32)
    v34 = np.sign(t.subframe_mean)
    v35 = v14 + v34
    v36 = psqrt(v35)
    v37 = t.subframe - t.ue_p25
    v38 = psqrt(v37)
    v39 = v36 * v38
    v40 = pdiv(t.cell_p25, v39)
    v41 = pdiv(v33, v40)
    v42 = np.sign(v41)
    v43 = plog(t.ue_max)
    v44 = psqrt(t.cell_mean)
    v45 = v5 * v44
    v46 = t.cell_p25 + v45
    v47 = pdiv(v46, t.subframe_mean)
    v48 = pdiv(t.subframe_p75, t.subframe_p25)
    v49 = plog(v48)
    v50 = plog(v49)
    v51 = v50 * v26
    v52 = psqrt(v51)
    v53 = t.cell_mean * v52
    v54 = t.cell_p25 + t.subframe_p25
    v55 = psqrt(v54)
    v56 = t.subframe_mean + t.cell_mean
    v57 = v55 * v56
    v58 = t.absf + t.absf
    v59 = v58 * t.ue_p25
    v60 = v57 + v59
    v61 = t.subframe_mean + v60
    v62 = psqrt(v61)
    v63 = v53 * v62
    v64 = v56 * t.ue_max
    v65 = v63 + v64
    v66 = t.subframe_mean + v65
    v67 = psqrt(v5)
    v68 = t.ue_rank * v67
    v69 = sin(v68)
    v70 = v69 * t.usable_count
    v71 = t.cell_mean * v70
    v72 = v66 + v71
    v73 = v47 + v72
    v74 = psqrt(v73)
    v75 = v43 * v74
    v76 = v56 * t.ue_rank
    v77 = v75 + v76
    v78 = t.subframe_mean + v77
    v79 = pdiv(v42, v78)
    v80 = psqrt(t.q)
    return v79 * v80


def member_9(t: Any) -> Any:
    """psqrt(psqrt(cell_p25 + plog(plog(sign(q - usable) + pdiv(psqrt(ue_max - ue_min), pdiv(-0,
    ue_max))) * (psqrt(psqrt(ue_max - ue_p75) * ue_p75 - psqrt(sign(pdiv(subframe, ue_p75)) -
    sin(subframe_mean + ue_max))) * plog(pdiv(cell_p25, psqrt(sin(subframe_mean + q) -
    (pdiv(ue_rank, q) + ue_rank)) * sin(ue_rank * usable + subframe))))) + psqrt(psqrt(ue_max -
    psqrt(subframe_p25 - ue_p75)) - ue_p75)) + sign(subframe * (cell_max -
    (psqrt(psqrt(plog(plog(pdiv(-0, ue_p75))))) + (sin(plog(plog(pdiv(absf, cell_min)) *
    psqrt(sin(subframe_mean + q)))) * subframe_p75 + sign(q))))) + psqrt(subframe_p25 - ue_p75))
    + sign(ue_min * (cell_max - (sign(ue_min) + (sin(plog(psqrt(psqrt(ue_max - ue_min) * (ue_max
    + subframe_p75) - psqrt(sign(pdiv(ue_rank, q)) - 0.8)) * (psqrt(q) + psqrt(cell_p25) *
    (ue_count + cell_max)) * (plog(q - absf) - plog(sign(ue_min)) + sin(cell_max)))) *
    psqrt(plog(pdiv(cell_p25, subframe_mean)) * subframe_mean * subframe_p75) +
    psqrt(pdiv(psqrt(sin(cell_mean) - plog(q) - (pdiv(subframe_mean, plog(sign(ue_max - ue_min)))
    + cell_max)) * q, sign(ue_max) + sin(ue_p75))))))) - pdiv(subframe_mean, q)
    """
    v1 = t.q - t.usable
    v2 = np.sign(v1)
    v3 = t.ue_max - t.ue_min
    v4 = psqrt(v3)
    v5 = pdiv(-0.0, t.ue_max)
    v6 = pdiv(v4, v5)
    v7 = v2 + v6
    v8 = plog(v7)
    v9 = t.ue_max - t.ue_p75
    v10 = psqrt(v9)
    v11 = v10 * t.ue_p75
    v12 = pdiv(t.subframe, t.ue_p75)
    v13 = np.sign(v12)
    v14 = t.subframe_mean + t.ue_max
    v15 = sin(v14)
    v16 = v13 - v15
    v17 = psqrt(v16)
    v18 = v11 - v17
    v19 = psqrt(v18)
    v20 = t.subframe_mean + t.q
    v21 = sin(v20)
    v22 = pdiv(t.ue_rank, t.q)
    v23 = v22 + t.ue_rank
    v24 = v21 - v23
    v25 = psqrt(v24)
    v26 = t.ue_rank * t.usable
    v27 = v26 + t.subframe
    v28 = sin(v27)
    v29 = v25 * v28
    v30 = pdiv(t.cell_p25, v29)
    v31 = plog(v30)
    v32 = v19 * v31
    v33 = v8 * v32
    v34 = plog(v33)
    v35 = t.cell_p25 + v34
    v36 = t.subframe_p25 - t.ue_p75
    v37 = psqrt(v36)
    v38 = t.ue_max - v37
    v39 = psqrt(v38)
    v40 = v39 - t.ue_p75
    v41 = psqrt(v40)
    v42 = v35 + v41
    v43 = psqrt(v42)
    v44 = pdiv(-0.0, t.ue_p75)
    v45 = plog(v44)
    v46 = plog(v45)
    v47 = psqrt(v46)
    v48 = psqrt(v47)
    v49 = pdiv(t.absf, t.cell_min)
    v50 = plog(v49)
    v51 = psqrt(v21)
    v52 = v50 * v51
    v53 = plog(v52)
    v54 = sin(v53)
    v55 = v54 * t.subframe_p75
    v56 = np.sign(t.q)
    v57 = v55 + v56
    v58 = v48 + v57
    v59 = t.cell_max - v58
    v60 = t.subframe * v59
    v61 = np.sign(v60)
    v62 = v43 + v61
    v63 = v62 + v37
    v64 = psqrt(v63)
    v65 = np.sign(t.ue_min)
    v66 = t.ue_max + t.subframe_p75
    v67 = v4 * v66
    v68 = np.sign(v22)
    v69 = v68 - 0.8
    v70 = psqrt(v69)
    v71 = v67 - v70
    v72 = psqrt(v71)
    v73 = psqrt(t.q)
    v74 = psqrt(t.cell_p25)
    v75 = t.ue_count + t.cell_max
    v76 = v74 * v75
    v77 = v73 + v76
    v78 = v72 * v77
    v79 = t.q - t.absf
    v80 = plog(v79)
    v81 = plog(v65)
    v82 = v80 - v81
    v83 = sin(t.cell_max)
    v84 = v82 + v83
    v85 = v78 * v84
    v86 = plog(v85)
    v87 = sin(v86)
    v88 = pdiv(t.cell_p25, t.subframe_mean)
    v89 = plog(v88)
    v90 = v89 * t.subframe_mean
    v91 = v90 * t.subframe_p75
    v92 = psqrt(v91)
    v93 = v87 * v92
    v94 = sin(t.cell_mean)
    v95 = plog(t.q)
    v96 = v94 - v95
    v97 = np.sign(v3)
    v98 = plog(v97)
    v99 = pdiv(t.subframe_mean, v98)
    v100 = v99 + t.cell_max
    v101 = v96 - v100
    v102 = psqrt(v101)
    v103 = v102 * t.q
    v104 = np.sign(t.ue_max)
    v105 = sin(t.ue_p75)
    v106 = v104 + v105
    v107 = pdiv(v103, v106)
    v108 = psqrt(v107)
    v109 = v93 + v108
    v110 = v65 + v109
    v111 = t.cell_max - v110
    v112 = t.ue_min * v111
    v113 = np.sign(v112)
    v114 = v64 + v113
    v115 = pdiv(t.subframe_mean, t.q)
    return v114 - v115


def member_10(t: Any) -> Any:
    """ue_min * pdiv(sign(pdiv(pdiv(pdiv(subframe_min + sign(sin(ue_p75)), ue_count * q +
    pdiv(ue_max, cell_p25)) + ue_p75, pdiv(sign(pdiv(sign(plog(sin(pdiv(subframe, cell_p25)))),
    sin(psqrt(cell_min) * cell_max))), ue_count)) - pdiv(q, sign(subframe_p75 + ue_min)),
    subframe_min)), subframe_mean * cell_min + pdiv(ue_rank, pdiv(sign(pdiv(pdiv(subframe,
    cell_p25), pdiv(sign(plog(plog(cell_p25))), pdiv(ue_rank + sign(pdiv(absf + cell_p25,
    ue_p25)) - subframe, (ue_p25 - q) * (pdiv(cell_min, q) - psqrt(ue_p25)))))), subframe_min +
    sign(sin(psqrt(subframe_min)))))) - pdiv(sign(ue_count + ue_min),
    pdiv(pdiv(sign(subframe_p75), subframe_min + cell_p25), (ue_p25 - cell_mean) * (cell_min +
    pdiv(q, subframe_mean)))) + (psqrt(sin(ue_rank + sign(pdiv(ue_rank * sign(plog(cell_max)),
    subframe_min)) - subframe - pdiv(sign(pdiv(cell_min, ue_count)), ue_p25 * cell_min +
    pdiv(ue_max, sign(psqrt(ue_p25)))))) - ue_p25 * (pdiv(subframe_min + cell_p25, pdiv(q,
    subframe_mean)) - pdiv(q, subframe_mean)))
    """
    v1 = sin(t.ue_p75)
    v2 = np.sign(v1)
    v3 = t.subframe_min + v2
    v4 = t.ue_count * t.q
    v5 = pdiv(t.ue_max, t.cell_p25)
    v6 = v4 + v5
    v7 = pdiv(v3, v6)
    v8 = v7 + t.ue_p75
    v9 = pdiv(t.subframe, t.cell_p25)
    v10 = sin(v9)
    v11 = plog(v10)
    v12 = np.sign(v11)
    v13 = psqrt(t.cell_min)
    v14 = v13 * t.cell_max
    v15 = sin(v14)
    v16 = pdiv(v12, v15)
    v17 = np.sign(v16)
    v18 = pdiv(v17, t.ue_count)
    v19 = pdiv(v8, v18)
    v20 = t.subframe_p75 + t.ue_min
    v21 = np.sign(v20)
    v22 = pdiv(t.q, v21)
    v23 = v19 - v22
    v24 = pdiv(v23, t.subframe_min)
    v25 = np.sign(v24)
    v26 = t.subframe_mean * t.cell_min
    v27 = plog(t.cell_p25)
    v28 = plog(v27)
    v29 = np.sign(v28)
    v30 = t.absf + t.cell_p25
    v31 = pdiv(v30, t.ue_p25)
    v32 = np.sign(v31)
    v33 = t.ue_rank + v32
    v34 = v33 - t.subframe
    v35 = t.ue_p25 - t.q
    v36 = pdiv(t.cell_min, t.q)
    v37 = psqrt(t.ue_p25)
    v38 = v36 - v37
    v39 = v35 * v38
    v40 = pdiv(v34, v39)
    v41 = pdiv(v29, v40)
    v42 = pdiv(v9, v41)
    v43 = np.sign(v42)
    v44 = psqrt(t.subframe_min)
    v45 = sin(v44)
    v46 = np.sign(v45)
    v47 = t.subframe_min + v46
    v48 = pdiv(v43, v47)
    v49 = pdiv(t.ue_rank, v48)
    v50 = v26 + v49
    v51 = pdiv(v25, v50)
    v52 = t.ue_min * v51
    v53 = t.ue_count + t.ue_min
    v54 = np.sign(v53)
    v55 = np.sign(t.subframe_p75)
    v56 = t.subframe_min + t.cell_p25
    v57 = pdiv(v55, v56)
    v58 = t.ue_p25 - t.cell_mean
    v59 = pdiv(t.q, t.subframe_mean)
    v60 = t.cell_min + v59
    v61 = v58 * v60
    v62 = pdiv(v57, v61)
    v63 = pdiv(v54, v62)
    v64 = v52 - v63
    v65 = plog(t.cell_max)
    v66 = np.sign(v65)
    v67 = t.ue_rank * v66
    v68 = pdiv(v67, t.subframe_min)
    v69 = np.sign(v68)
    v70 = t.ue_rank + v69
    v71 = v70 - t.subframe
    v72 = pdiv(t.cell_min, t.ue_count)
    v73 = np.sign(v72)
    v74 = t.ue_p25 * t.cell_min
    v75 = np.sign(v37)
    v76 = pdiv(t.ue_max, v75)
    v77 = v74 + v76
    v78 = pdiv(v73, v77)
    v79 = v71 - v78
    v80 = sin(v79)
    v81 = psqrt(v80)
    v82 = pdiv(v56, v59)
    v83 = v82 - v59
    v84 = t.ue_p25 * v83
    v85 = v81 - v84
    return v64 + v85


def member_11(t: Any) -> Any:
    """pdiv(plog(pdiv(sign(psqrt(plog(psqrt(subframe_mean) * sign(ue_p25)) -
    psqrt(pdiv(sign(psqrt(pdiv((subframe - ue_p25) * (sign(subframe) + plog(subframe_mean) +
    psqrt(ue_max) * ue_p25), pdiv(cell_p75, pdiv(ue_min + ue_count, ue_min))))), subframe_mean) *
    q))), subframe_mean) * q), plog(pdiv(psqrt(plog(cell_p25) + (pdiv(ue_p75, sign(cell_min)) -
    ue_rank) - ue_rank) + sign(psqrt(plog(ue_max)) * sin(cell_p75) - (pdiv(ue_count * subframe,
    cell_min) * psqrt(usable_count) + plog((cell_mean - (plog(ue_count) - (subframe_p25 +
    subframe_p75) - psqrt(plog(ue_mean)))) * subframe_min)) * pdiv((cell_mean - ue_p25) * ue_max,
    cell_p25)), plog(ue_min) - (plog(pdiv(pdiv(plog(cell_p25), absf), psqrt(cell_min))) *
    psqrt(cell_min) + (sin(sign(plog(absf) + sin(pdiv(sin(usable), cell_p75 + subframe)))) -
    sin(sign(cell_mean) * sin(usable)))) * pdiv((cell_mean - ue_p25) * (sign(subframe) +
    plog(subframe_mean) + psqrt(ue_max) * ue_p25), pdiv(cell_p75, pdiv(ue_rank + ue_count,
    ue_min)))))) + (pdiv(plog(pdiv(sign(psqrt(pdiv((cell_mean - ue_p25) * (sign(ue_count) +
    plog(subframe_mean) + psqrt(ue_max) * ue_p25), pdiv(cell_mean, pdiv(ue_min + ue_mean,
    ue_min))))), subframe_mean) * q), plog(pdiv(psqrt(plog(cell_p75) * psqrt(cell_min) +
    (sin(ue_max) + 0.4 - sin(cell_p75 * sin(usable))) - ue_rank) + sign(ue_rank -
    (plog(pdiv(pdiv(plog(absf), absf), psqrt(cell_min))) * ue_rank + (ue_min + ue_count -
    sin(plog(sin(plog(subframe_p75))) * ue_count))) * sign(psqrt(pdiv((cell_mean - ue_p25) *
    (sign(subframe) + plog(subframe_mean) + psqrt(ue_max) * ue_p25), pdiv(cell_mean, pdiv(ue_min
    + ue_count, ue_min))))) + ue_p75), plog(ue_rank) - (plog(pdiv(pdiv(plog(cell_p25), absf),
    psqrt(psqrt(ue_max)))) * psqrt(cell_min) + (sin(sign(plog(absf) + sin(pdiv(plog(sign(usable -
    subframe)), plog(ue_p25))))) - sin(sign((cell_min * ue_count - sign(usable_count)) *
    (sign(cell_p75) - sin(ue_count)) + 0.4 + pdiv(psqrt(ue_min * (ue_mean - cell_p75)),
    subframe)) * sin(usable)))) * pdiv((cell_mean - ue_p25) * (sign(subframe) +
    plog(subframe_mean) + psqrt(ue_max) * ue_p25), pdiv(cell_p75, pdiv(ue_min + ue_count,
    ue_min)))))) + sin(psqrt(subframe) * (subframe_min + ue_rank)))
    """
    v1 = psqrt(t.subframe_mean)
    v2 = np.sign(t.ue_p25)
    v3 = v1 * v2
    v4 = plog(v3)
    v5 = t.subframe - t.ue_p25
    v6 = np.sign(t.subframe)
    v7 = plog(t.subframe_mean)
    v8 = v6 + v7
    v9 = psqrt(t.ue_max)
    v10 = v9 * t.ue_p25
    v11 = v8 + v10
    v12 = v5 * v11
    v13 = t.ue_min + t.ue_count
    v14 = pdiv(v13, t.ue_min)
    v15 = pdiv(t.cell_p75, v14)
    v16 = pdiv(v12, v15)
    v17 = psqrt(v16)
    v18 = np.sign(v17)
    v19 = pdiv(v18, t.subframe_mean)
    v20 = v19 * t.q
    v21 = psqrt(v20)
    v22 = v4 - v21
    v23 = psqrt(v22)
    v24 = np.sign(v23)
    v25 = pdiv(v24, t.subframe_mean)
    v26 = v25 * t.q
    v27 = plog(v26)
    v28 = plog(t.cell_p25)
    v29 = np.sign(t.cell_min)
    v30 = pdiv(t.ue_p75, v29)
    v31 = v30 - t.ue_rank
    v32 = v28 + v31
    v33 = v32 - t.ue_rank
    v34 = psqrt(v33)
    v35 = plog(t.ue_max)
    v36 = psqrt(v35)
    v37 = sin(t.cell_p75)
    v38 = v36 * v37
    v39 = t.ue_count * t.subframe
    v40 = pdiv(v39, t.cell_min)
    v41 = psqrt(t.usable_count)
    v42 = v40 * v41
    v43 = plog(t.ue_count)
    v44 = t.subframe_p25 + t.subframe_p75
    v45 = v43 - v44
    v46 = plog(t.ue_mean)
    v47 = psqrt(v46)
    v48 = v45 - v47
    v49 = t.cell_mean - v48
    v50 = v49 * t.subframe_min
    v51 = plog(v50)
    v52 = v42 + v51
    v53 = t.cell_mean - t.ue_p25
    v54 = v53 * t.ue_max
    v55 = pdiv(v54, t.cell_p25)
    v56 = v52 * v55
    v57 = v38 - v56
    v58 = np.sign(v57)
    v59 = v34 + v58
    v60 = plog(t.ue_min)
    v61 = pdiv(v28, t.absf)
    v62 = psqrt(t.cell_min)
    v63 = pdiv(v61, v62)
    v64 = plog(v63)
    v65 = v64 * v62
    v66 = plog(t.absf)
    v67 = sin(t.usable)
    v68 = t.cell_p75 + t.subframe
    v69 = pdiv(v67, v68)
    v70 = sin(v69)
    v71 = v66 + v70
    v72 = np.sign(v71)
    v73 = sin(v72)
    v74 = np.sign(t.cell_mean)
    v75 = v74 * v67
    v76 = sin(v75)
    v77 = v73 - v76
    v78 = v65 + v77
    v79 = v53 * v11
    v80 = t.ue_rank + t.ue_count
    v81 = pdiv(v80, t.ue_min)
    v82 = pdiv(t.cell_p75, v81)
    v83 = pdiv(v79, v82)
    v84 = v78 * v83
    v85 = v60 - v84
    v86 = pdiv(v59, v85)
    v87 = plog(v86)
    v88 = pdiv(v27, v87)
    v89 = np.sign(t.ue_count)
    v90 = v89 + v7
    v91 = v90 + v10
    v92 = v53 * v91
    v93 = t.ue_min + t.ue_mean
    v94 = pdiv(v93, t.ue_min)
    v95 = pdiv(t.cell_mean, v94)
    v96 = pdiv(v92, v95)
    v97 = psqrt(v96)
    v98 = np.sign(v97)
    v99 = pdiv(v98, t.subframe_mean)
    v100 = v99 * t.q
    v101 = plog(v100)
    v102 = plog(t.cell_p75)
    v103 = v102 * v62
    v104 = sin(t.ue_max)
    v105 = v104 + 0.4
    v106 = t.cell_p75 * v67
    v107 = sin(v106)
    v108 = v105 - v107
    v109 = v103 + v108
    v110 = v109 - t.ue_rank
    v111 = psqrt(v110)
    v112 = pdiv(v66, t.absf)
    v113 = pdiv(v112, v62)
    v114 = plog(v113)
    v115 = v114 * t.ue_rank
    v116 = plog(t.subframe_p75)
    v117 = sin(v116)
    v118 = plog(v117)
    v119 = v118 * t.ue_count
    v120 = sin(v119)
    v121 = v13 - v120
    v122 = v115 + v121
    v123 = pdiv(t.cell_mean, v14)
    v124 = pdiv(v79, v123)
    v125 = psqrt(v124)
    v126 = np.sign(v125)
    v127 = v122 * v126
    v128 = t.ue_rank - v127
    v129 = v128 + t.ue_p75
    v130 = np.sign(v129)
    v131 = v111 + v130
    v132 = plog(t.ue_rank)
    v133 = psqrt(v9)
    v134 = pdiv(v61, v133)
    v135 = plog(v134)
    v136 = v135 * v62
    v137 = t.usable - t.subframe
    v138 = np.sign(v137)
    v139 = plog(v138)
    v140 = plog(t.ue_p25)
    v141 = pdiv(v139, v140)
    v142 = sin(v141)
    v143 = v66 + v142
    v144 = np.sign(v143)
    v145 = sin(v144)
    v146 = t.cell_min * t.ue_count
    v147 = np.sign(t.usable_count)
    v148 = v146 - v147
    v149 = np.sign(t.cell_p75)
    v150 = sin(t.ue_count)
    v151 = v149 - v150
    v152 = v148 * v151
    v153 = v152 + 0.4
    v154 = t.ue_mean - t.cell_p75
    v155 = t.ue_min * v154
    v156 = psqrt(v155)
    v157 = pdiv(v156, t.subframe)
    v158 = v153 + v157
    v159 = np.sign(v158)
    v160 = v159 * v67
    v161 = sin(v160)
    v162 = v145 - v161
    v163 = v136 + v162
    v164 = pdiv(v79, v15)
    v165 = v163 * v164
    v166 = v132 - v165
    v167 = pdiv(v131, v166)
    v168 = plog(v167)
    v169 = pdiv(v101, v168)
    v170 = psqrt(t.subframe)
    v171 = t.subframe_min + t.ue_rank
    v172 = v170 * v171
    v173 = sin(v172)
    v174 = v169 + v173
    return v88 + v174


def member_12(t: Any) -> Any:
    """psqrt(psqrt((absf - (ue_min - cell_mean) - sign(usable_count)) *
    pdiv((plog(pdiv(psqrt(subframe) + pdiv(usable_count, ue_min) * pdiv(usable_count,
    subframe_p75), ue_min - absf)) + (plog(pdiv(plog(ue_p25), pdiv(plog(psqrt(ue_count *
    sign(ue_rank))) + sin(sign(subframe_min) * sin(pdiv(absf, subframe_p25))),
    pdiv(psqrt(psqrt(psqrt(subframe_p75)) - 0.2), absf) - pdiv(sin(absf), sign(subframe_p75) -
    subframe)))) + psqrt(subframe_max))) * q, psqrt(absf - (ue_min - cell_mean) - sign(ue_count))
    * (pdiv(subframe_p25, q) * ue_max * sign(sin(plog(subframe))))) * plog(pdiv(sign(ue_rank) *
    q, sin(ue_rank + (absf + subframe))))))
    """
    v1 = t.ue_min - t.cell_mean
    v2 = t.absf - v1
    v3 = np.sign(t.usable_count)
    v4 = v2 - v3
    v5 = psqrt(t.subframe)
    v6 = pdiv(t.usable_count, t.ue_min)
    v7 = pdiv(t.usable_count, t.subframe_p75)
    v8 = v6 * v7
    v9 = v5 + v8
    v10 = t.ue_min - t.absf
    v11 = pdiv(v9, v10)
    v12 = plog(v11)
    v13 = plog(t.ue_p25)
    v14 = np.sign(t.ue_rank)
    v15 = t.ue_count * v14
    v16 = psqrt(v15)
    v17 = plog(v16)
    v18 = np.sign(t.subframe_min)
    v19 = pdiv(t.absf, t.subframe_p25)
    v20 = sin(v19)
    v21 = v18 * v20
    v22 = sin(v21)
    v23 = v17 + v22
    v24 = psqrt(t.subframe_p75)
    v25 = psqrt(v24)
    v26 = v25 - 0.2
    v27 = psqrt(v26)
    v28 = pdiv(v27, t.absf)
    v29 = sin(t.absf)
    v30 = np.sign(t.subframe_p75)
    v31 = v30 - t.subframe
    v32 = pdiv(v29, v31)
    v33 = v28 - v32
    v34 = pdiv(v23, v33)
    v35 = pdiv(v13, v34)
    v36 = plog(v35)
    v37 = psqrt(t.subframe_max)
    v38 = v36 + v37
    v39 = v12 + v38
    v40 = v39 * t.q
    v41 = np.sign(t.ue_count)
    v42 = v2 - v41
    v43 = psqrt(v42)
    v44 = pdiv(t.subframe_p25, t.q)
    v45 = v44 * t.ue_max
    v46 = plog(t.subframe)
    v47 = sin(v46)
    v48 = np.sign(v47)
    v49 = v45 * v48
    v50 = v43 * v49
    v51 = pdiv(v40, v50)
    v52 = v4 * v51
    v53 = v14 * t.q
    v54 = t.absf + t.subframe
    v55 = t.ue_rank + v54
    v56 = sin(v55)
    v57 = pdiv(v53, v56)
    v58 = plog(v57)
    v59 = v52 * v58
    v60 = psqrt(v59)
    return psqrt(v60)


def member_13(t: Any) -> Any:
    """pdiv(psqrt(sin(sign(subframe * psqrt(subframe * subframe)))) - pdiv(pdiv(ue_max, sign(ue_p25
    + 0.5)), pdiv(q, subframe_mean)), sin(plog(subframe) * ue_rank + sin(sin(-0.9 *
    psqrt(subframe_p25 * subframe) * -0.6) + plog(pdiv(sin(sin(psqrt(plog(subframe_p25) *
    subframe))) + subframe_mean, pdiv(plog(subframe_p25), ue_rank * 0.3 - (sin(sign(subframe)) -
    ue_rank))))) * psqrt(plog(ue_rank))) + plog(pdiv(usable + usable_count,
    pdiv(plog(subframe_p25), 0.4 * ue_p25 - (sin(psqrt(cell_min * subframe)) - subframe_mean))))
    + plog(pdiv(usable_count, pdiv(ue_min, pdiv(ue_min, cell_p75 * ue_p75 - (pdiv(ue_p75,
    pdiv(subframe_max, usable_count + ue_p75)) - pdiv(usable_count, sign(sign((subframe_min +
    pdiv(sin(ue_rank), subframe + ue_rank)) * usable_count) + pdiv(pdiv(subframe_p75,
    sign(ue_rank * ue_min)), pdiv(q, 0.2623642644684878 - pdiv(sin(cell_max), pdiv(subframe,
    0.5)))))))) - (pdiv(q, cell_p75 * ue_p75 - (psqrt(pdiv(absf, cell_p75) * plog(ue_min)) -
    subframe_mean)) - pdiv(ue_p25, sin(sin(ue_p75)) - ue_p75))))))
    """
    v1 = t.subframe * t.subframe
    v2 = psqrt(v1)
    v3 = t.subframe * v2
    v4 = np.sign(v3)
    v5 = sin(v4)
    v6 = psqrt(v5)
    v7 = t.ue_p25 + 0.5
    v8 = np.sign(v7)
    v9 = pdiv(t.ue_max, v8)
    v10 = pdiv(t.q, t.subframe_mean)
    v11 = pdiv(v9, v10)
    v12 = v6 - v11
    v13 = plog(t.subframe)
    v14 = v13 * t.ue_rank
    v15 = t.subframe_p25 * t.subframe
    v16 = psqrt(v15)
    v17 = -0.9 * v16
    v18 = v17 * -0.6
    v19 = sin(v18)
    v20 = plog(t.subframe_p25)
    v21 = v20 * t.subframe
    v22 = psqrt(v21)
    v23 = sin(v22)
    v24 = sin(v23)
    v25 = v24 + t.subframe_mean
    v26 = t.ue_rank * 0.3
    v27 = np.sign(t.subframe)
    v28 = sin(v27)
    v29 = v28 - t.ue_rank
    v30 = v26 - v29
    v31 = pdiv(v20, v30)
    v32 = pdiv(v25, v31)
    v33 = plog(v32)
    v34 = v19 + v33
    v35 = sin(v34)
    v36 = plog(t.ue_rank)
    v37 = psqrt(v36)
    v38 = v35 * v37
    v39 = v14 + v38
    v40 = sin(v39)
    v41 = t.usable + t.usable_count
    v42 = 0.4 * t.ue_p25
    v43 = t.cell_min * t.subframe
    v44 = psqrt(v43)
    v45 = sin(v44)
    v46 = v45 - t.subframe_mean
    v47 = v42 - v46
    v48 = pdiv(v20, v47)
    v49 = pdiv(v41, v48)
    v50 = plog(v49)
    v51 = v40 + v50
    v52 = t.cell_p75 * t.ue_p75
    v53 = t.usable_count + t.ue_p75
    v54 = pdiv(t.subframe_max, v53)
    v55 = pdiv(t.ue_p75, v54)
    v56 = sin(t.ue_rank)
    v57 = t.subframe + t.ue_rank
    v58 = pdiv(v56, v57)
    v59 = t.subframe_min + v58
    v60 = v59 * t.usable_count
    v61 = np.sign(v60)
    v62 = t.ue_rank * t.ue_min
    v63 = np.sign(v62)
    v64 = pdiv(t.subframe_p75, v63)
    v65 = sin(t.cell_max)
    v66 = pdiv(t.subframe, 0.5)
    v67 = pdiv(v65, v66)
    v68 = 0.2623642644684878 - v67
    v69 = pdiv(t.q, v68)
    v70 = pdiv(v64, v69)
    v71 = v61 + v70
    v72 = np.sign(v71)
    v73 = pdiv(t.usable_count, v72)
    v74 = v55 - v73
    v75 = v52 - v74
    v76 = pdiv(t.ue_min, v75)
    v77 = pdiv(t.absf, t.cell_p75)
    v78 = plog(t.ue_min)
    v79 = v77 * v78
    v80 = psqrt(v79)
    v81 = v80 - t.subframe_mean
    v82 = v52 - v81
    v83 = pdiv(t.q, v82)
    v84 = sin(t.ue_p75)
    v85 = sin(v84)
    v86 = v85 - t.ue_p75
    v87 = pdiv(t.ue_p25, v86)
    v88 = v83 - v87
    v89 = v76 - v88
    v90 = pdiv(t.ue_min, v89)
    v91 = pdiv(t.usable_count, v90)
    v92 = plog(v91)
    v93 = v51 + v92
    return pdiv(v12, v93)


def member_14(t: Any) -> Any:
    """psqrt(pdiv(q, psqrt(psqrt(psqrt(pdiv(psqrt(sign(psqrt(psqrt(sin(cell_p25 - subframe_mean +
    subframe_mean))) * sin(cell_p25 - subframe_mean + subframe_mean)) + psqrt(psqrt(sin(subframe
    + ue_rank))) * ue_max), sign(subframe) * subframe_max) * subframe_p25 * sign(psqrt((cell_p25
    - (subframe_max - sin(subframe_mean))) * (ue_rank * psqrt(plog(cell_p25) *
    sign(ue_rank)))))))) * (sign(sin(plog(ue_rank)) - psqrt(sin(plog(sign(ue_rank + cell_p25) +
    (pdiv(subframe_p25, usable) + plog(ue_rank))))) + cell_p25) * (ue_rank * subframe_mean +
    cell_p25) + cell_p25)))
    """
    v1 = t.cell_p25 - t.subframe_mean
    v2 = v1 + t.subframe_mean
    v3 = sin(v2)
    v4 = psqrt(v3)
    v5 = psqrt(v4)
    v6 = v5 * v3
    v7 = np.sign(v6)
    v8 = t.subframe + t.ue_rank
    v9 = sin(v8)
    v10 = psqrt(v9)
    v11 = psqrt(v10)
    v12 = v11 * t.ue_max
    v13 = v7 + v12
    v14 = psqrt(v13)
    v15 = np.sign(t.subframe)
    v16 = v15 * t.subframe_max
    v17 = pdiv(v14, v16)
    v18 = v17 * t.subframe_p25
    v19 = sin(t.subframe_mean)
    v20 = t.subframe_max - v19
    v21 = t.cell_p25 - v20
    v22 = plog(t.cell_p25)
    v23 = np.sign(t.ue_rank)
    v24 = v22 * v23
    v25 = psqrt(v24)
    v26 = t.ue_rank * v25
    v27 = v21 * v26
    v28 = psqrt(v27)
    v29 = np.sign(v28)
    v30 = v18 * v29
    v31 = psqrt(v30)
    v32 = psqrt(v31)
    v33 = psqrt(v32)
    v34 = plog(t.ue_rank)
    v35 = sin(v34)
    v36 = t.ue_rank + t.cell_p25
    v37 = np.sign(v36)
    v38 = pdiv(t.subframe_p25, t.usable)
    v39 = v38 + v34
    v40 = v37 + v39
    v41 = plog(v40)
    v42 = sin(v41)
    v43 = psqrt(v42)
    v44 = v35 - v43
    v45 = v44 + t.cell_p25
    v46 = np.sign(v45)
    v47 = t.ue_rank * t.subframe_mean
    v48 = v47 + t.cell_p25
    v49 = v46 * v48
    v50 = v49 + t.cell_p25
    v51 = v33 * v50
    v52 = pdiv(t.q, v51)
    return psqrt(v52)


def member_15(t: Any) -> Any:
    """pdiv(pdiv(sign(subframe_mean), q * (plog(pdiv(psqrt((ue_rank - sin(subframe_mean) -
    pdiv(pdiv(0.9 + ue_p75, pdiv(psqrt(sign(cell_p25)), 0.4 + subframe_p75)) * usable,
    subframe_mean)) * ue_rank - (psqrt(usable_count) + cell_min)), subframe_p75 +
    sign(plog(psqrt(pdiv(subframe_p75, subframe_mean) + subframe_p25 * q))))) -
    sign(plog(sin(sin((subframe + subframe) * cell_min) - ((cell_min + ue_rank) * subframe -
    subframe_max) - q))) - ue_rank)), pdiv(sin(psqrt(sin(plog(sin(plog(plog(cell_min +
    sin(plog(sin(ue_rank - subframe - psqrt(usable_count))))))) * sin(plog(psqrt(plog(sin(ue_rank
    - subframe - psqrt(usable_count))))) - sign(plog(sin(ue_rank - usable_count - sin(ue_rank -
    usable_count - subframe)))) - sign(ue_rank)))) * sin(plog(pdiv(psqrt(cell_p75 * ue_rank -
    cell_p25), cell_max)) - sign(plog(sign(pdiv(ue_count + subframe_mean, q * (cell_min -
    usable_count)) * (ue_rank - psqrt(pdiv(cell_p75, subframe_max)))))) - sign(subframe)))),
    subframe_mean))
    """
    v1 = np.sign(t.subframe_mean)
    v2 = sin(t.subframe_mean)
    v3 = t.ue_rank - v2
    v4 = 0.9 + t.ue_p75
    v5 = np.sign(t.cell_p25)
    v6 = psqrt(v5)
    v7 = 0.4 + t.subframe_p75
    v8 = pdiv(v6, v7)
    v9 = pdiv(v4, v8)
    v10 = v9 * t.usable
    v11 = pdiv(v10, t.subframe_mean)
    v12 = v3 - v11
    v13 = v12 * t.ue_rank
    v14 = psqrt(t.usable_count)
    v15 = v14 + t.cell_min
    v16 = v13 - v15
    v17 = psqrt(v16)
    v18 = pdiv(t.subframe_p75, t.subframe_mean)
    v19 = t.subframe_p25 * t.q
    v20 = v18 + v19
    v21 = psqrt(v20)
    v22 = plog(v21)
    v23 = np.sign(v22)
    v24 = t.subframe_p75 + v23
    v25 = pdiv(v17, v24)
    v26 = plog(v25)
    v27 = t.subframe + t.subframe
    v28 = v27 * t.cell_min
    v29 = sin(v28)
    v30 = t.cell_min + t.ue_rank
    v31 = v30 * t.subframe
    v32 = v31 - t.subframe_max
    v33 = v29 - v32
    v34 = v33 - t.q
    v35 = sin(v34)
    v36 = plog(v35)
    v37 = np.sign(v36)
    v38 = v26 - v37
    v39 = v38 - t.ue_rank
    v40 = t.q * v39
    v41 = pdiv(v1, v40)
    v42 = t.ue_rank - t.subframe
    v43 = v42 - v14
    v44 = sin(v43)
    v45 = plog(v44)
    v46 = sin(v45)
    v47 = t.cell_min + v46
    v48 = plog(v47)
    v49 = plog(v48)
    v50 = sin(v49)
    v51 = psqrt(v45)
    v52 = plog(v51)
    v53 = t.ue_rank - t.usable_count
    v54 = v53 - t.subframe
    v55 = sin(v54)
    v56 = v53 - v55
    v57 = sin(v56)
    v58 = plog(v57)
    v59 = np.sign(v58)
    v60 = v52 - v59
    v61 = np.sign(t.ue_rank)
    v62 = v60 - v61
    v63 = sin(v62)
    v64 = v50 * v63
    v65 = plog(v64)
    v66 = sin(v65)
    v67 = t.cell_p75 * t.ue_rank
    v68 = v67 - t.cell_p25
    v69 = psqrt(v68)
    v70 = pdiv(v69, t.cell_max)
    v71 = plog(v70)
    v72 = t.ue_count + t.subframe_mean
    v73 = t.cell_min - t.usable_count
    v74 = t.q * v73
    v75 = pdiv(v72, v74)
    v76 = pdiv(t.cell_p75, t.subframe_max)
    v77 = psqrt(v76)
    v78 = t.ue_rank - v77
    v79 = v75 * v78
    v80 = np.sign(v79)
    v81 = plog(v80)
    v82 = np.sign(v81)
    v83 = v71 - v82
    v84 = np.sign(t.subframe)
    v85 = v83 - v84
    v86 = sin(v85)
    v87 = v66 * v86
    v88 = psqrt(v87)
    v89 = sin(v88)
    v90 = pdiv(v89, t.subframe_mean)
    return pdiv(v41, v90)


def member_16(t: Any) -> Any:
    """plog(pdiv(plog((psqrt(psqrt(pdiv(-0.8, pdiv(q, pdiv(pdiv(subframe_mean, subframe_min), q)) *
    cell_max))) - sign(0.3 - subframe) + pdiv(ue_p75, subframe_p25)) * ue_rank) - sign(ue_p25 -
    sin(plog(psqrt(psqrt(sin(cell_p75)))))) + subframe_mean * pdiv(usable_count, subframe_mean),
    sin(pdiv(subframe_p75, pdiv(q, pdiv(subframe_mean, subframe_p75)) * (ue_count *
    pdiv(sin(ue_rank), pdiv(pdiv(absf, ue_count), ue_p25)))))) - sin(q +
    pdiv(plog(sin(psqrt(q))), q - subframe_mean)) + q * pdiv(q, subframe))
    """
    v1 = pdiv(t.subframe_mean, t.subframe_min)
    v2 = pdiv(v1, t.q)
    v3 = pdiv(t.q, v2)
    v4 = v3 * t.cell_max
    v5 = pdiv(-0.8, v4)
    v6 = psqrt(v5)
    v7 = psqrt(v6)
    v8 = 0.3 - t.subframe
    v9 = np.sign(v8)
    v10 = v7 - v9
    v11 = pdiv(t.ue_p75, t.subframe_p25)
    v12 = v10 + v11
    v13 = v12 * t.ue_rank
    v14 = plog(v13)
    v15 = sin(t.cell_p75)
    v16 = psqrt(v15)
    v17 = psqrt(v16)
    v18 = plog(v17)
    v19 = sin(v18)
    v20 = t.ue_p25 - v19
    v21 = np.sign(v20)
    v22 = v14 - v21
    v23 = pdiv(t.usable_count, t.subframe_mean)
    v24 = t.subframe_mean * v23
    v25 = v22 + v24
    v26 = pdiv(t.subframe_mean, t.subframe_p75)
    v27 = pdiv(t.q, v26)
    v28 = sin(t.ue_rank)
    v29 = pdiv(t.absf, t.ue_count)
    v30 = pdiv(v29, t.ue_p25)
    v31 = pdiv(v28, v30)
    v32 = t.ue_count * v31
    v33 = v27 * v32
    v34 = pdiv(t.subframe_p75, v33)
    v35 = sin(v34)
    v36 = pdiv(v25, v35)
    v37 = psqrt(t.q)
    v38 = sin(v37)
    v39 = plog(v38)
    v40 = t.q - t.subframe_mean
    v41 = pdiv(v39, v40)
    v42 = t.q + v41
    v43 = sin(v42)
    v44 = v36 - v43
    v45 = pdiv(t.q, t.subframe)
    v46 = t.q * v45
    v47 = v44 + v46
    return plog(v47)


def member_17(t: Any) -> Any:
    """pdiv(usable * psqrt(pdiv(ue_count, cell_max - pdiv(subframe_mean - sin(ue_rank) *
    pdiv(sign(subframe_p75), pdiv(ue_count, subframe)) - sin(plog(ue_min * subframe_min +
    pdiv(pdiv(plog(subframe_mean), pdiv(cell_mean, subframe)), subframe_mean + subframe))),
    ue_count))), sin(psqrt(plog(pdiv(pdiv(psqrt(ue_min), sign(subframe)), plog(ue_max *
    (subframe_min + cell_p25) - cell_min)) - plog(pdiv(subframe_mean * (ue_count + ue_p25),
    plog(psqrt(cell_p75)) * q))))))
    """
    v1 = sin(t.ue_rank)
    v2 = np.sign(t.subframe_p75)
    v3 = pdiv(t.ue_count, t.subframe)
    v4 = pdiv(v2, v3)
    v5 = v1 * v4
    v6 = t.subframe_mean - v5
    v7 = t.ue_min * t.subframe_min
    v8 = plog(t.subframe_mean)
    v9 = pdiv(t.cell_mean, t.subframe)
    v10 = pdiv(v8, v9)
    v11 = t.subframe_mean + t.subframe
    v12 = pdiv(v10, v11)
    v13 = v7 + v12
    v14 = plog(v13)
    v15 = sin(v14)
    v16 = v6 - v15
    v17 = pdiv(v16, t.ue_count)
    v18 = t.cell_max - v17
    v19 = pdiv(t.ue_count, v18)
    v20 = psqrt(v19)
    v21 = t.usable * v20
    v22 = psqrt(t.ue_min)
    v23 = np.sign(t.subframe)
    v24 = pdiv(v22, v23)
    v25 = t.subframe_min + t.cell_p25
    v26 = t.ue_max * v25
    v27 = v26 - t.cell_min
    v28 = plog(v27)
    v29 = pdiv(v24, v28)
    v30 = t.ue_count + t.ue_p25
    v31 = t.subframe_mean * v30
    v32 = psqrt(t.cell_p75)
    v33 = plog(v32)
    v34 = v33 * t.q
    v35 = pdiv(v31, v34)
    v36 = plog(v35)
    v37 = v29 - v36
    v38 = plog(v37)
    v39 = psqrt(v38)
    v40 = sin(v39)
    return pdiv(v21, v40)


def member_18(t: Any) -> Any:
    """pdiv(pdiv(psqrt(pdiv(pdiv(psqrt(sin(psqrt(usable_count) - 0.6324555320336759)) * (q *
    ((psqrt(cell_max) + (ue_count + cell_mean) + sin(cell_max) + sin(pdiv((-0.5 - usable) *
    cell_max, subframe) * (ue_count + (ue_rank - subframe_min)) * 0.4 - plog(cell_mean))) *
    (cell_min + cell_max))), (cell_min + subframe_mean) * ue_mean), (usable + (subframe_p75 +
    cell_max + cell_max) * pdiv(ue_rank, (0.7071067811865476 + psqrt(plog(usable) * psqrt(ue_p75)
    - (ue_p25 - pdiv(cell_p75, subframe_mean))) + (plog(cell_p25) + cell_p75 * sign(usable_count)
    * sign(subframe)) + sin(cell_min * (psqrt(ue_p25) + cell_max) * ue_p75 - plog(ue_count))) *
    (cell_max + subframe_max))) * ue_mean)) * (q * cell_mean), (cell_min + subframe_mean) *
    ue_mean), (usable + (subframe_p75 + cell_p25) * pdiv((ue_p25 - cell_p25) * (ue_p25 + (q +
    cell_min)), (psqrt(cell_max) + (ue_count + subframe_p75) + (q - sin(ue_min - plog(ue_max))) +
    subframe_p75) * (cell_p25 + cell_max))) * ue_mean)
    """
    v1 = psqrt(t.usable_count)
    v2 = v1 - 0.6324555320336759
    v3 = sin(v2)
    v4 = psqrt(v3)
    v5 = psqrt(t.cell_max)
    v6 = t.ue_count + t.cell_mean
    v7 = v5 + v6
    v8 = sin(t.cell_max)
    v9 = v7 + v8
    v10 = -0.5 - t.usable
    v11 = v10 * t.cell_max
    v12 = pdiv(v11, t.subframe)
    v13 = t.ue_rank - t.subframe_min
    v14 = t.ue_count + v13
    v15 = v12 * v14
    v16 = v15 * 0.4
    v17 = plog(t.cell_mean)
    v18 = v16 - v17
    v19 = sin(v18)
    v20 = v9 + v19
    v21 = t.cell_min + t.cell_max
    v22 = v20 * v21
    v23 = t.q * v22
    v24 = v4 * v23
    v25 = t.cell_min + t.subframe_mean
    v26 = v25 * t.ue_mean
    v27 = pdiv(v24, v26)
    v28 = t.subframe_p75 + t.cell_max
    v29 = v28 + t.cell_max
    v30 = plog(t.usable)
    v31 = psqrt(t.ue_p75)
    v32 = v30 * v31
    v33 = pdiv(t.cell_p75, t.subframe_mean)
    v34 = t.ue_p25 - v33
    v35 = v32 - v34
    v36 = psqrt(v35)
    v37 = 0.7071067811865476 + v36
    v38 = plog(t.cell_p25)
    v39 = np.sign(t.usable_count)
    v40 = t.cell_p75 * v39
    v41 = np.sign(t.subframe)
    v42 = v40 * v41
    v43 = v38 + v42
    v44 = v37 + v43
    v45 = psqrt(t.ue_p25)
    v46 = v45 + t.cell_max
    v47 = t.cell_min * v46
    v48 = v47 * t.ue_p75
    v49 = plog(t.ue_count)
    v50 = v48 - v49
    v51 = sin(v50)
    v52 = v44 + v51
    v53 = t.cell_max + t.subframe_max
    v54 = v52 * v53
    v55 = pdiv(t.ue_rank, v54)
    v56 = v29 * v55
    v57 = t.usable + v56
    v58 = v57 * t.ue_mean
    v59 = pdiv(v27, v58)
    v60 = psqrt(v59)
    v61 = t.q * t.cell_mean
    v62 = v60 * v61
    v63 = pdiv(v62, v26)
    v64 = t.subframe_p75 + t.cell_p25
    v65 = t.ue_p25 - t.cell_p25
    v66 = t.q + t.cell_min
    v67 = t.ue_p25 + v66
    v68 = v65 * v67
    v69 = t.ue_count + t.subframe_p75
    v70 = v5 + v69
    v71 = plog(t.ue_max)
    v72 = t.ue_min - v71
    v73 = sin(v72)
    v74 = t.q - v73
    v75 = v70 + v74
    v76 = v75 + t.subframe_p75
    v77 = t.cell_p25 + t.cell_max
    v78 = v76 * v77
    v79 = pdiv(v68, v78)
    v80 = v64 * v79
    v81 = t.usable + v80
    v82 = v81 * t.ue_mean
    return pdiv(v63, v82)


def member_19(t: Any) -> Any:
    """plog(pdiv(plog(plog(q)), plog((usable + sign(ue_rank - (plog(ue_max) - cell_p25))) *
    (cell_p25 + (sign(cell_min - ue_min) + sign(plog((cell_p25 + sin(subframe_max)) *
    (plog(subframe_max + ue_rank) * ue_rank)))) + psqrt(psqrt(pdiv(cell_p25,
    sin(usable_count))))) - sign(subframe)) * plog(psqrt(subframe_mean + psqrt(absf +
    psqrt(sin(plog(pdiv(sin(plog(cell_max - subframe) * ue_rank), (plog(sin(plog(plog(q)))) +
    sign(ue_min - ue_rank)) * cell_p75)))))))))
    """
    v1 = plog(t.q)
    v2 = plog(v1)
    v3 = plog(t.ue_max)
    v4 = v3 - t.cell_p25
    v5 = t.ue_rank - v4
    v6 = np.sign(v5)
    v7 = t.usable + v6
    v8 = t.cell_min - t.ue_min
    v9 = np.sign(v8)
    v10 = sin(t.subframe_max)
    v11 = t.cell_p25 + v10
    v12 = t.subframe_max + t.ue_rank
    v13 = plog(v12)
    v14 = v13 * t.ue_rank
    v15 = v11 * v14
    v16 = plog(v15)
    v17 = np.sign(v16)
    v18 = v9 + v17
    v19 = t.cell_p25 + v18
    v20 = sin(t.usable_count)
    v21 = pdiv(t.cell_p25, v20)
    v22 = psqrt(v21)
    v23 = psqrt(v22)
    v24 = v19 + v23
    v25 = v7 * v24
    v26 = np.sign(t.subframe)
    v27 = v25 - v26
    v28 = plog(v27)
    v29 = t.cell_max - t.subframe
    v30 = plog(v29)
    v31 = v30 * t.ue_rank
    v32 = sin(v31)
    v33 = sin(v2)
    v34 = plog(v33)
    v35 = t.ue_min - t.ue_rank
    v36 = np.sign(v35)
    v37 = v34 + v36
    v38 = v37 * t.cell_p75
    v39 = pdiv(v32, v38)
    v40 = plog(v39)
    v41 = sin(v40)
    v42 = psqrt(v41)
    v43 = t.absf + v42
    v44 = psqrt(v43)
    v45 = t.subframe_mean + v44
    v46 = psqrt(v45)
    v47 = plog(v46)
    v48 = v28 * v47
    v49 = pdiv(v2, v48)
    return plog(v49)


def member_20(t: Any) -> Any:
    """plog(plog(ue_min) * plog(pdiv(q, subframe_p75 + cell_max)) * plog(ue_min)) *
    psqrt(plog(psqrt(sign(cell_p75 + cell_p75) + sign(psqrt(psqrt(pdiv(sin(ue_p25),
    sign(sin(ue_rank))) + sign(psqrt(ue_p75) * (ue_mean - ue_p25)))) * (ue_min +
    pdiv(subframe_mean * sin(sign(pdiv(sin(ue_p25), sign(sin(ue_rank))))), cell_max + ue_count) -
    (sin(ue_min) - subframe_p75 + ue_min))))) - plog(sin(psqrt(psqrt(pdiv(subframe_min +
    psqrt(q), q)))))) * psqrt(plog(pdiv(pdiv((ue_min - usable) * sign(pdiv((ue_min -
    sign(usable)) * (psqrt(subframe_p75 - ue_max) + cell_mean), subframe_min - cell_p75 *
    subframe_min) + sign(ue_min)), plog(pdiv(plog(ue_min), cell_max + (subframe *
    plog(subframe_max) + sign(ue_p25)))) - subframe_mean * subframe_min) + plog(cell_p25),
    pdiv(plog(subframe_p75), sin(subframe - absf)) - sign(sin(ue_rank)))))
    """
    v1 = plog(t.ue_min)
    v2 = t.subframe_p75 + t.cell_max
    v3 = pdiv(t.q, v2)
    v4 = plog(v3)
    v5 = v1 * v4
    v6 = v5 * v1
    v7 = plog(v6)
    v8 = t.cell_p75 + t.cell_p75
    v9 = np.sign(v8)
    v10 = sin(t.ue_p25)
    v11 = sin(t.ue_rank)
    v12 = np.sign(v11)
    v13 = pdiv(v10, v12)
    v14 = psqrt(t.ue_p75)
    v15 = t.ue_mean - t.ue_p25
    v16 = v14 * v15
    v17 = np.sign(v16)
    v18 = v13 + v17
    v19 = psqrt(v18)
    v20 = psqrt(v19)
    v21 = np.sign(v13)
    v22 = sin(v21)
    v23 = t.subframe_mean * v22
    v24 = t.cell_max + t.ue_count
    v25 = pdiv(v23, v24)
    v26 = t.ue_min + v25
    v27 = sin(t.ue_min)
    v28 = v27 - t.subframe_p75
    v29 = v28 + t.ue_min
    v30 = v26 - v29
    v31 = v20 * v30
    v32 = np.sign(v31)
    v33 = v9 + v32
    v34 = psqrt(v33)
    v35 = plog(v34)
    v36 = psqrt(t.q)
    v37 = t.subframe_min + v36
    v38 = pdiv(v37, t.q)
    v39 = psqrt(v38)
    v40 = psqrt(v39)
    v41 = sin(v40)
    v42 = plog(v41)
    v43 = v35 - v42
    v44 = psqrt(v43)
    v45 = v7 * v44
    v46 = t.ue_min - t.usable
    v47 = np.sign(t.usable)
    v48 = t.ue_min - v47
    v49 = t.subframe_p75 - t.ue_max
    v50 = psqrt(v49)
    v51 = v50 + t.cell_mean
    v52 = v48 * v51
    v53 = t.cell_p75 * t.subframe_min
    v54 = t.subframe_min - v53
    v55 = pdiv(v52, v54)
    v56 = np.sign(t.ue_min)
    v57 = v55 + v56
    v58 = np.sign(v57)
    v59 = v46 * v58
    v60 = plog(t.subframe_max)
    v61 = t.subframe * v60
    v62 = np.sign(t.ue_p25)
    v63 = v61 + v62
    v64 = t.cell_max + v63
    v65 = pdiv(v1, v64)
    v66 = plog(v65)
    v67 = t.subframe_mean * t.subframe_min
    v68 = v66 - v67
    v69 = pdiv(v59, v68)
    v70 = plog(t.cell_p25)
    v71 = v69 + v70
    v72 = plog(t.subframe_p75)
    v73 = t.subframe - t.absf
    v74 = sin(v73)
    v75 = pdiv(v72, v74)
    v76 = v75 - v12
    v77 = pdiv(v71, v76)
    v78 = plog(v77)
    v79 = psqrt(v78)
    return v45 * v79


def member_21(t: Any) -> Any:
    """cell_p25 * (((pdiv(pdiv(sin(subframe), 0.9 + pdiv(ue_count, sign(sin(ue_rank)))), subframe) -
    plog(plog(pdiv(q, subframe_mean) + ue_rank * (cell_mean - plog(pdiv(ue_rank, cell_p25) -
    cell_mean * absf)))) + usable * sign(subframe_max)) * psqrt(sign(cell_p25) * pdiv(-0.27,
    sin(cell_max))) * psqrt(psqrt(sin(sin(sign(subframe_p25))))) + ue_max * cell_max) *
    psqrt(psqrt(pdiv(q, subframe_mean)))) - (cell_mean - q + (psqrt(ue_count) + (cell_mean +
    (usable * cell_p25 + (sin(subframe_min) + cell_p25))))) - plog(pdiv(ue_count,
    psqrt(subframe_mean) + ue_min) - pdiv(cell_mean - (subframe_p25 - ue_max), cell_mean +
    cell_p25 + sign(cell_p25))) + pdiv((ue_rank * ue_min + sign(sin(pdiv(cell_p75, ue_mean)) +
    (ue_rank * q + subframe_mean))) * ((pdiv(ue_count, psqrt(psqrt(pdiv(q, subframe_mean))) +
    ue_min) + cell_min + sign((pdiv(pdiv(sin(subframe), cell_mean), usable + cell_p25) -
    plog(plog(sin(plog(psqrt(subframe))) + ue_rank * cell_max)) + ue_rank * sign(cell_mean - q +
    (psqrt(ue_count) + (cell_mean + (usable * ue_p25 + (cell_mean + cell_p25)))))) * ue_count)) *
    psqrt(psqrt(pdiv(q, subframe_mean))) - psqrt(psqrt(cell_p75) + psqrt(subframe_p75)) +
    pdiv(sign(subframe), sign(psqrt(pdiv(subframe_p25, ue_p75))))),
    sign(psqrt(plog(subframe_max))))
    """
    v1 = sin(t.subframe)
    v2 = sin(t.ue_rank)
    v3 = np.sign(v2)
    v4 = pdiv(t.ue_count, v3)
    v5 = 0.9 + v4
    v6 = pdiv(v1, v5)
    v7 = pdiv(v6, t.subframe)
    v8 = pdiv(t.q, t.subframe_mean)
    v9 = pdiv(t.ue_rank, t.cell_p25)
    v10 = t.cell_mean * t.absf
    v11 = v9 - v10
    v12 = plog(v11)
    v13 = t.cell_mean - v12
    v14 = t.ue_rank * v13
    v15 = v8 + v14
    v16 = plog(v15)
    v17 = plog(v16)
    v18 = v7 - v17
    v19 = np.sign(t.subframe_max)
    v20 = t.usable * v19
    v21 = v18 + v20
    v22 = np.sign(t.cell_p25)
    v23 = sin(t.cell_max)
    v24 = pdiv(-0.27, v23)
    v25 = v22 * v24
    v26 = psqrt(v25)
    v27 = v21 * v26
    v28 = np.sign(t.subframe_p25)
    v29 = sin(v28)
    v30 = sin(v29)
    v31 = psqrt(v30)
    v32 = psqrt(v31)
    v33 = v27 * v32
    v34 = t.ue_max * t.cell_max
    v35 = v33 + v34
    v36 = psqrt(v8)
    v37 = psqrt(v36)
    v38 = v35 * v37
    v39 = t.cell_p25 * v38
    v40 = t.cell_mean - t.q
    v41 = psqrt(t.ue_count)
    v42 = t.usable * t.cell_p25
    v43 = sin(t.subframe_min)
    v44 = v43 + t.cell_p25
    v45 = v42 + v44
    v46 = t.cell_mean + v45
    v47 = v41 + v46
    v48 = v40 + v47
    v49 = v39 - v48
    v50 = psqrt(t.subframe_mean)
    v51 = v50 + t.ue_min
    v52 = pdiv(t.ue_count, v51)
    v53 = t.subframe_p25 - t.ue_max
    v54 = t.cell_mean - v53
    v55 = t.cell_mean + t.cell_p25
    v56 = v55 + v22
    v57 = pdiv(v54, v56)
    v58 = v52 - v57
    v59 = plog(v58)
    v60 = v49 - v59
    v61 = t.ue_rank * t.ue_min
    v62 = pdiv(t.cell_p75, t.ue_mean)
    v63 = sin(v62)
    v64 = t.ue_rank * t.q
    v65 = v64 + t.subframe_mean
    v66 = v63 + v65
    v67 = np.sign(v66)
    v68 = v61 + v67
    v69 = v37 + t.ue_min
    v70 = pdiv(t.ue_count, v69)
    v71 = v70 + t.cell_min
    v72 = pdiv(v1, t.cell_mean)
    v73 = t.usable + t.cell_p25
    v74 = pdiv(v72, v73)
    v75 = psqrt(t.subframe)
    v76 = plog(v75)
    v77 = sin(v76)
    v78 = t.ue_rank * t.cell_max
    v79 = v77 + v78
    v80 = plog(v79)
    v81 = plog(v80)
    v82 = v74 - v81
    v83 = t.usable * t.ue_p25
    v84 = v83 + v55
    v85 = t.cell_mean + v84
    v86 = v41 + v85
    v87 = v40 + v86
    v88 = np.sign(v87)
    v89 = t.ue_rank * v88
    v90 = v82 + v89
    v91 = v90 * t.ue_count
    v92 = np.sign(v91)
    v93 = v71 + v92
    v94 = v93 * v37
    v95 = psqrt(t.cell_p75)
    v96 = psqrt(t.subframe_p75)
    v97 = v95 + v96
    v98 = psqrt(v97)
    v99 = v94 - v98
    v100 = np.sign(t.subframe)
    v101 = pdiv(t.subframe_p25, t.ue_p75)
    v102 = psqrt(v101)
    v103 = np.sign(v102)
    v104 = pdiv(v100, v103)
    v105 = v99 + v104
    v106 = v68 * v105
    v107 = plog(t.subframe_max)
    v108 = psqrt(v107)
    v109 = np.sign(v108)
    v110 = pdiv(v106, v109)
    return v60 + v110


def member_22(t: Any) -> Any:
    """sin(psqrt(sin(plog(psqrt(usable_count)) + pdiv(psqrt(cell_min * subframe) * (ue_rank +
    ue_mean + ue_p75), plog(ue_p75)) + psqrt(cell_mean) * plog(ue_rank - subframe_mean) +
    ((cell_mean + cell_mean) * psqrt(subframe_p25) - (pdiv(subframe_min, ue_p25) + pdiv(usable,
    ue_count)))))) * pdiv(psqrt(sign(plog(ue_p25))), subframe_mean * 0.8944271909999159 *
    psqrt(subframe_p75 * cell_min)) - (pdiv(subframe_mean, pdiv(cell_p75, absf * subframe_max *
    plog(ue_rank)) - (ue_mean - usable_count) - (0.9 - ue_mean)) + psqrt(ue_mean + subframe_p75 +
    psqrt((cell_min + cell_min) * psqrt(subframe_p25))) - sin(psqrt(sign(ue_mean)))) - (ue_mean -
    usable_count + pdiv((sin(psqrt(usable_count)) + cell_max) * pdiv(pdiv(sign(pdiv(cell_p75,
    absf * ue_min * plog(subframe_mean)) - (ue_mean - usable_count) - (psqrt(subframe_p25) -
    ue_p75)), absf), usable) - (pdiv(subframe_min, ue_p25) + plog(subframe_mean - (plog(ue_rank)
    + (cell_min - (pdiv(subframe_min, ue_p25) + pdiv(usable, ue_count))))) * (q - subframe_mean -
    usable)), pdiv(cell_p25 * ue_mean + psqrt(cell_mean), pdiv(plog(sign(plog(usable_count))),
    psqrt(ue_mean)))) + (psqrt(ue_p75) + ((pdiv(cell_max, q) + plog(cell_max)) *
    pdiv(sign(subframe_mean), sign(ue_p25)) - sin(psqrt(psqrt((usable_count + cell_max) *
    psqrt(subframe_p25) - subframe_min)) - cell_min))))
    """
    v1 = psqrt(t.usable_count)
    v2 = plog(v1)
    v3 = t.cell_min * t.subframe
    v4 = psqrt(v3)
    v5 = t.ue_rank + t.ue_mean
    v6 = v5 + t.ue_p75
    v7 = v4 * v6
    v8 = plog(t.ue_p75)
    v9 = pdiv(v7, v8)
    v10 = v2 + v9
    v11 = psqrt(t.cell_mean)
    v12 = t.ue_rank - t.subframe_mean
    v13 = plog(v12)
    v14 = v11 * v13
    v15 = v10 + v14
    v16 = t.cell_mean + t.cell_mean
    v17 = psqrt(t.subframe_p25)
    v18 = v16 * v17
    v19 = pdiv(t.subframe_min, t.ue_p25)
    v20 = pdiv(t.usable, t.ue_count)
    v21 = v19 + v20
    v22 = v18 - v21
    v23 = v15 + v22
    v24 = sin(v23)
    v25 = psqrt(v24)
    v26 = sin(v25)
    v27 = plog(t.ue_p25)
    v28 = np.sign(v27)
    v29 = psqrt(v28)
    v30 = t.subframe_mean * 0.8944271909999159
    v31 = t.subframe_p75 * t.cell_min
    v32 = psqrt(v31)
    v33 = v30 * v32
    v34 = pdiv(v29, v33)
    v35 = v26 * v34
    v36 = t.absf * t.subframe_max
    v37 = plog(t.ue_rank)
    v38 = v36 * v37
    v39 = pdiv(t.cell_p75, v38)
    v40 = t.ue_mean - t.usable_count
    v41 = v39 - v40
    v42 = 0.9 - t.ue_mean
    v43 = v41 - v42
    v44 = pdiv(t.subframe_mean, v43)
    v45 = t.ue_mean + t.subframe_p75
    v46 = t.cell_min + t.cell_min
    v47 = v46 * v17
    v48 = psqrt(v47)
    v49 = v45 + v48
    v50 = psqrt(v49)
    v51 = v44 + v50
    v52 = np.sign(t.ue_mean)
    v53 = psqrt(v52)
    v54 = sin(v53)
    v55 = v51 - v54
    v56 = v35 - v55
    v57 = sin(v1)
    v58 = v57 + t.cell_max
    v59 = t.absf * t.ue_min
    v60 = plog(t.subframe_mean)
    v61 = v59 * v60
    v62 = pdiv(t.cell_p75, v61)
    v63 = v62 - v40
    v64 = v17 - t.ue_p75
    v65 = v63 - v64
    v66 = np.sign(v65)
    v67 = pdiv(v66, t.absf)
    v68 = pdiv(v67, t.usable)
    v69 = v58 * v68
    v70 = t.cell_min - v21
    v71 = v37 + v70
    v72 = t.subframe_mean - v71
    v73 = plog(v72)
    v74 = t.q - t.subframe_mean
    v75 = v74 - t.usable
    v76 = v73 * v75
    v77 = v19 + v76
    v78 = v69 - v77
    v79 = t.cell_p25 * t.ue_mean
    v80 = v79 + v11
    v81 = plog(t.usable_count)
    v82 = np.sign(v81)
    v83 = plog(v82)
    v84 = psqrt(t.ue_mean)
    v85 = pdiv(v83, v84)
    v86 = pdiv(v80, v85)
    v87 = pdiv(v78, v86)
    v88 = v40 + v87
    v89 = psqrt(t.ue_p75)
    v90 = pdiv(t.cell_max, t.q)
    v91 = plog(t.cell_max)
    v92 = v90 + v91
    v93 = np.sign(t.subframe_mean)
    v94 = np.sign(t.ue_p25)
    v95 = pdiv(v93, v94)
    v96 = v92 * v95
    v97 = t.usable_count + t.cell_max
    v98 = v97 * v17
    v99 = v98 - t.subframe_min
    v100 = psqrt(v99)
    v101 = psqrt(v100)
    v102 = v101 - t.cell_min
    v103 = sin(v102)
    v104 = v96 - v103
    v105 = v89 + v104
    v106 = v88 + v105
    return v56 - v106


def member_23(t: Any) -> Any:
    """pdiv(q, cell_p75 * (ue_max * subframe_mean)) * plog(pdiv(pdiv(sign(sign(plog(ue_p75)) +
    pdiv(psqrt(pdiv(subframe_mean, cell_p75 * (ue_max * subframe_mean)) - ue_max) * pdiv(absf,
    psqrt(sign(pdiv(cell_p75, subframe_mean)))), plog(subframe + (plog(ue_p75) + usable)) -
    plog(subframe_mean) - plog(ue_max)) - plog(cell_min * sin(ue_p75 + ue_max))), sign(ue_rank))
    + (cell_max + pdiv(pdiv(sign(cell_max - cell_p75), sign(ue_rank * psqrt(cell_max - subframe -
    subframe))) + (cell_max + usable_count) - sin(cell_max * (0 - (ue_rank - plog(pdiv(ue_p75,
    ue_rank))) - plog(pdiv(ue_p75, cell_p75)))) - (sign(pdiv(q, cell_mean)) - (usable + subframe
    - sign(subframe))) * psqrt(plog(sin(cell_p75))), psqrt(ue_min * pdiv(ue_rank + ue_mean,
    absf)))) - sin(cell_max * (psqrt(cell_min - pdiv(subframe, cell_p75)) - (plog(pdiv(ue_rank,
    cell_p75)) - 0.6931471805582987) - (plog(pdiv(ue_rank, cell_p75)) - plog(subframe_mean)))) -
    pdiv(sign(ue_p75), cell_min - subframe - subframe) * psqrt(plog(cell_p75)),
    psqrt(psqrt(sin(subframe_mean)) - (ue_rank - (subframe_min - ue_max))))) - usable_count
    """
    v1 = t.ue_max * t.subframe_mean
    v2 = t.cell_p75 * v1
    v3 = pdiv(t.q, v2)
    v4 = plog(t.ue_p75)
    v5 = np.sign(v4)
    v6 = pdiv(t.subframe_mean, v2)
    v7 = v6 - t.ue_max
    v8 = psqrt(v7)
    v9 = pdiv(t.cell_p75, t.subframe_mean)
    v10 = np.sign(v9)
    v11 = psqrt(v10)
    v12 = pdiv(t.absf, v11)
    v13 = v8 * v12
    v14 = v4 + t.usable
    v15 = t.subframe + v14
    v16 = plog(v15)
    v17 = plog(t.subframe_mean)
    v18 = v16 - v17
    v19 = plog(t.ue_max)
    v20 = v18 - v19
    v21 = pdiv(v13, v20)
    v22 = v5 + v21
    v23 = t.ue_p75 + t.ue_max
    v24 = sin(v23)
    v25 = t.cell_min * v24
    v26 = plog(v25)
    v27 = v22 - v26
    v28 = np.sign(v27)
    v29 = np.sign(t.ue_rank)
    v30 = pdiv(v28, v29)
    v31 = t.cell_max - t.cell_p75
    v32 = np.sign(v31)
    v33 = t.cell_max - t.subframe
    v34 = v33 - t.subframe
    v35 = psqrt(v34)
    v36 = t.ue_rank * v35
    v37 = np.sign(v36)
    v38 = pdiv(v32, v37)
    v39 = t.cell_max + t.usable_count
    v40 = v38 + v39
    v41 = pdiv(t.ue_p75, t.ue_rank)
    v42 = plog(v41)
    v43 = t.ue_rank - v42
    v44 = 0.0 - v43
    v45 = pdiv(t.ue_p75, t.cell_p75)
    v46 = plog(v45)
    v47 = v44 - v46
    v48 = t.cell_max * v47
    v49 = sin(v48)
    v50 = v40 - v49
    v51 = pdiv(t.q, t.cell_mean)
    v52 = np.sign(v51)
    v53 = t.usable + t.subframe
    v54 = np.sign(t.subframe)
    v55 = v53 - v54
    v56 = v52 - v55
    v57 = sin(t.cell_p75)
    v58 = plog(v57)
    v59 = psqrt(v58)
    v60 = v56 * v59
    v61 = v50 - v60
    v62 = t.ue_rank + t.ue_mean
    v63 = pdiv(v62, t.absf)
    v64 = t.ue_min * v63
    v65 = psqrt(v64)
    v66 = pdiv(v61, v65)
    v67 = t.cell_max + v66
    v68 = v30 + v67
    v69 = pdiv(t.subframe, t.cell_p75)
    v70 = t.cell_min - v69
    v71 = psqrt(v70)
    v72 = pdiv(t.ue_rank, t.cell_p75)
    v73 = plog(v72)
    v74 = v73 - 0.6931471805582987
    v75 = v71 - v74
    v76 = v73 - v17
    v77 = v75 - v76
    v78 = t.cell_max * v77
    v79 = sin(v78)
    v80 = v68 - v79
    v81 = np.sign(t.ue_p75)
    v82 = t.cell_min - t.subframe
    v83 = v82 - t.subframe
    v84 = pdiv(v81, v83)
    v85 = plog(t.cell_p75)
    v86 = psqrt(v85)
    v87 = v84 * v86
    v88 = v80 - v87
    v89 = sin(t.subframe_mean)
    v90 = psqrt(v89)
    v91 = t.subframe_min - t.ue_max
    v92 = t.ue_rank - v91
    v93 = v90 - v92
    v94 = psqrt(v93)
    v95 = pdiv(v88, v94)
    v96 = plog(v95)
    v97 = v3 * v96
    return v97 - t.usable_count


def member_24(t: Any) -> Any:
    """pdiv(sign((ue_p75 + (pdiv(((usable * pdiv(cell_max, ue_min) + psqrt(absf * ue_p75)) *
    (psqrt(pdiv(cell_p25, 0.2)) + cell_min) + absf + pdiv(psqrt(subframe_mean * ue_p75 + ue_min -
    psqrt(q)), subframe_mean - sign(pdiv(plog(sin(subframe_min)), ue_count)))) * sin(cell_p25 +
    (pdiv(pdiv(ue_rank, 0.2), subframe_min - subframe) - psqrt(plog(cell_p25)))) + ue_max,
    subframe_mean) - psqrt(pdiv(pdiv(q, 0.2 + ue_rank) - sin((sin(ue_p25) - sign(ue_max)) *
    (ue_p75 - ue_rank * ue_count)), ue_count) - subframe_mean))) * (q + ue_mean) + ue_max),
    subframe_mean * ue_p75) - (pdiv((q + (pdiv((cell_p25 + q) * (psqrt(ue_max) + subframe_mean) +
    ue_max, q) - psqrt(pdiv(ue_rank, cell_p25) - (pdiv((subframe_p75 + cell_p75) * (cell_p25 +
    subframe_mean) + (sin(ue_p25) - sign(cell_p25)) * (sin(subframe_p75) - plog(subframe_mean)),
    q) - psqrt(sign(pdiv(pdiv(ue_rank, 0.2), subframe_min - subframe) -
    psqrt(plog(cell_p25)))))))) * (cell_p25 + subframe_mean) + subframe_mean, q) -
    psqrt(sin(subframe_min + (ue_rank - (cell_p25 - subframe)))))
    """
    v1 = pdiv(t.cell_max, t.ue_min)
    v2 = t.usable * v1
    v3 = t.absf * t.ue_p75
    v4 = psqrt(v3)
    v5 = v2 + v4
    v6 = pdiv(t.cell_p25, 0.2)
    v7 = psqrt(v6)
    v8 = v7 + t.cell_min
    v9 = v5 * v8
    v10 = v9 + t.absf
    v11 = t.subframe_mean * t.ue_p75
    v12 = v11 + t.ue_min
    v13 = psqrt(t.q)
    v14 = v12 - v13
    v15 = psqrt(v14)
    v16 = sin(t.subframe_min)
    v17 = plog(v16)
    v18 = pdiv(v17, t.ue_count)
    v19 = np.sign(v18)
    v20 = t.subframe_mean - v19
    v21 = pdiv(v15, v20)
    v22 = v10 + v21
    v23 = pdiv(t.ue_rank, 0.2)
    v24 = t.subframe_min - t.subframe
    v25 = pdiv(v23, v24)
    v26 = plog(t.cell_p25)
    v27 = psqrt(v26)
    v28 = v25 - v27
    v29 = t.cell_p25 + v28
    v30 = sin(v29)
    v31 = v22 * v30
    v32 = v31 + t.ue_max
    v33 = pdiv(v32, t.subframe_mean)
    v34 = 0.2 + t.ue_rank
    v35 = pdiv(t.q, v34)
    v36 = sin(t.ue_p25)
    v37 = np.sign(t.ue_max)
    v38 = v36 - v37
    v39 = t.ue_rank * t.ue_count
    v40 = t.ue_p75 - v39
    v41 = v38 * v40
    v42 = sin(v41)
    v43 = v35 - v42
    v44 = pdiv(v43, t.ue_count)
    v45 = v44 - t.subframe_mean
    v46 = psqrt(v45)
    v47 = v33 - v46
    v48 = t.ue_p75 + v47
    v49 = t.q + t.ue_mean
    v50 = v48 * v49
    v51 = v50 + t.ue_max
    v52 = np.sign(v51)
    v53 = pdiv(v52, v11)
    v54 = t.cell_p25 + t.q
    v55 = psqrt(t.ue_max)
    v56 = v55 + t.subframe_mean
    v57 = v54 * v56
    v58 = v57 + t.ue_max
    v59 = pdiv(v58, t.q)
    v60 = pdiv(t.ue_rank, t.cell_p25)
    v61 = t.subframe_p75 + t.cell_p75
    v62 = t.cell_p25 + t.subframe_mean
    v63 = v61 * v62
    v64 = np.sign(t.cell_p25)
    v65 = v36 - v64
    v66 = sin(t.subframe_p75)
    v67 = plog(t.subframe_mean)
    v68 = v66 - v67
    v69 = v65 * v68
    v70 = v63 + v69
    v71 = pdiv(v70, t.q)
    v72 = np.sign(v28)
    v73 = psqrt(v72)
    v74 = v71 - v73
    v75 = v60 - v74
    v76 = psqrt(v75)
    v77 = v59 - v76
    v78 = t.q + v77
    v79 = v78 * v62
    v80 = v79 + t.subframe_mean
    v81 = pdiv(v80, t.q)
    v82 = t.cell_p25 - t.subframe
    v83 = t.ue_rank - v82
    v84 = t.subframe_min + v83
    v85 = sin(v84)
    v86 = psqrt(v85)
    v87 = v81 - v86
    return v53 - v87


def member_25(t: Any) -> Any:
    """plog(pdiv(q, subframe_mean)) * (sign(cell_min) - pdiv(sign(pdiv(sin(usable +
    plog(subframe_p25)), plog(ue_p25 * ue_mean - sin(cell_p25)))), ue_count) - ((0 -
    sign(psqrt(subframe)) + sign(subframe - ue_count)) * plog(plog(cell_mean)) -
    psqrt(pdiv(ue_max + pdiv(sign(cell_min), subframe) + subframe_p25 * cell_min + pdiv(psqrt(q),
    pdiv(psqrt(cell_mean), plog(subframe)) * sign(pdiv(psqrt(psqrt(usable_count)),
    pdiv(psqrt(cell_mean), plog(subframe)) * sign(sin(ue_rank))) * sign(usable_count))) *
    sign(usable_count), ue_p25) + psqrt(pdiv(psqrt(psqrt(psqrt(plog(sin(plog(sin(cell_mean) *
    q))) * absf))), subframe_p25 * cell_min)))) + plog(sign(pdiv((pdiv(sign(cell_p75 +
    sin(pdiv(ue_rank, ue_count))), psqrt(plog(cell_mean - pdiv(psqrt(psqrt(psqrt(sign(absf)))),
    subframe_p25 * cell_min)))) - pdiv(cell_max, pdiv(psqrt(psqrt(psqrt(sin(cell_max +
    pdiv(cell_p75, ue_count))))), subframe_p25 * q))) * sign(ue_count), pdiv(ue_max,
    sign(psqrt(sin(plog(ue_max) + sign(psqrt(ue_p25))))))))))
    """
    v1 = pdiv(t.q, t.subframe_mean)
    v2 = plog(v1)
    v3 = np.sign(t.cell_min)
    v4 = plog(t.subframe_p25)
    v5 = t.usable + v4
    v6 = sin(v5)
    v7 = t.ue_p25 * t.ue_mean
    v8 = sin(t.cell_p25)
    v9 = v7 - v8
    v10 = plog(v9)
    v11 = pdiv(v6, v10)
    v12 = np.sign(v11)
    v13 = pdiv(v12, t.ue_count)
    v14 = v3 - v13
    v15 = psqrt(t.subframe)
    v16 = np.sign(v15)
    v17 = 0.0 - v16
    v18 = t.subframe - t.ue_count
    v19 = np.sign(v18)
    v20 = v17 + v19
    v21 = plog(t.cell_mean)
    v22 = plog(v21)
    v23 = v20 * v22
    v24 = pdiv(v3, t.subframe)
    v25 = t.ue_max + v24
    v26 = t.subframe_p25 * t.cell_min
    v27 = v25 + v26
    v28 = psqrt(t.q)
    v29 = psqrt(t.cell_mean)
    v30 = plog(t.subframe)
    v31 = pdiv(v29, v30)
    v32 = psqrt(t.usable_count)
    v33 = psqrt(v32)
    v34 = sin(t.ue_rank)
    v35 = np.sign(v34)
    v36 = v31 * v35
    v37 = pdiv(v33, v36)
    v38 = np.sign(t.usable_count)
    v39 = v37 * v38
    v40 = np.sign(v39)
    v41 = v31 * v40
    v42 = pdiv(v28, v41)
    v43 = v42 * v38
    v44 = v27 + v43
    v45 = pdiv(v44, t.ue_p25)
    v46 = sin(t.cell_mean)
    v47 = v46 * t.q
    v48 = plog(v47)
    v49 = sin(v48)
    v50 = plog(v49)
    v51 = v50 * t.absf
    v52 = psqrt(v51)
    v53 = psqrt(v52)
    v54 = psqrt(v53)
    v55 = pdiv(v54, v26)
    v56 = psqrt(v55)
    v57 = v45 + v56
    v58 = psqrt(v57)
    v59 = v23 - v58
    v60 = v14 - v59
    v61 = pdiv(t.ue_rank, t.ue_count)
    v62 = sin(v61)
    v63 = t.cell_p75 + v62
    v64 = np.sign(v63)
    v65 = np.sign(t.absf)
    v66 = psqrt(v65)
    v67 = psqrt(v66)
    v68 = psqrt(v67)
    v69 = pdiv(v68, v26)
    v70 = t.cell_mean - v69
    v71 = plog(v70)
    v72 = psqrt(v71)
    v73 = pdiv(v64, v72)
    v74 = pdiv(t.cell_p75, t.ue_count)
    v75 = t.cell_max + v74
    v76 = sin(v75)
    v77 = psqrt(v76)
    v78 = psqrt(v77)
    v79 = psqrt(v78)
    v80 = t.subframe_p25 * t.q
    v81 = pdiv(v79, v80)
    v82 = pdiv(t.cell_max, v81)
    v83 = v73 - v82
    v84 = np.sign(t.ue_count)
    v85 = v83 * v84
    v86 = plog(t.ue_max)
    v87 = psqrt(t.ue_p25)
    v88 = np.sign(v87)
    v89 = v86 + v88
    v90 = sin(v89)
    v91 = psqrt(v90)
    v92 = np.sign(v91)
    v93 = pdiv(t.ue_max, v92)
    v94 = pdiv(v85, v93)
    v95 = np.sign(v94)
    v96 = plog(v95)
    v97 = v60 + v96
    return v2 * v97


def member_26(t: Any) -> Any:
    """pdiv(psqrt(pdiv(plog(ue_p25), cell_min) * (sign(subframe) + cell_p25) +
    plog(psqrt((plog(ue_p25) + (ue_p25 - q)) * (plog(cell_max * (psqrt(cell_max) - ue_rank *
    subframe_p75) * (pdiv(pdiv(sin(ue_rank), sign(subframe_mean - subframe_p25 * subframe_p75 +
    psqrt(subframe_p75)) * pdiv(subframe, cell_max)), q) + plog(ue_count))) + q)))) *
    pdiv(usable, pdiv(subframe_mean, q)), psqrt(sign(sin(subframe_mean))))
    """
    v1 = plog(t.ue_p25)
    v2 = pdiv(v1, t.cell_min)
    v3 = np.sign(t.subframe)
    v4 = v3 + t.cell_p25
    v5 = v2 * v4
    v6 = t.ue_p25 - t.q
    v7 = v1 + v6
    v8 = psqrt(t.cell_max)
    v9 = t.ue_rank * t.subframe_p75
    v10 = v8 - v9
    v11 = t.cell_max * v10
    v12 = sin(t.ue_rank)
    v13 = t.subframe_p25 * t.subframe_p75
    v14 = t.subframe_mean - v13
    v15 = psqrt(t.subframe_p75)
    v16 = v14 + v15
    v17 = np.sign(v16)
    v18 = pdiv(t.subframe, t.cell_max)
    v19 = v17 * v18
    v20 = pdiv(v12, v19)
    v21 = pdiv(v20, t.q)
    v22 = plog(t.ue_count)
    v23 = v21 + v22
    v24 = v11 * v23
    v25 = plog(v24)
    v26 = v25 + t.q
    v27 = v7 * v26
    v28 = psqrt(v27)
    v29 = plog(v28)
    v30 = v5 + v29
    v31 = psqrt(v30)
    v32 = pdiv(t.subframe_mean, t.q)
    v33 = pdiv(t.usable, v32)
    v34 = v31 * v33
    v35 = sin(t.subframe_mean)
    v36 = np.sign(v35)
    v37 = psqrt(v36)
    return pdiv(v34, v37)


def member_27(t: Any) -> Any:
    """sign(plog(plog(ue_max - plog(sign(pdiv(usable - plog(0.31622776601683794 + pdiv(plog(absf),
    usable) - ue_min * subframe + (subframe + 0.2)), absf + pdiv(-0.1 - sin(sin(ue_max)),
    ue_min))) * (subframe + pdiv(psqrt(sin(ue_min)) - psqrt(ue_max) - cell_p75, pdiv(absf,
    sign(cell_p25 + sign(sin(ue_count))) * (ue_rank + (ue_mean - cell_mean)))))) - (absf -
    0.1133286853073514))) - (plog(sign(absf + pdiv(usable, pdiv(sign(usable_count) * (subframe +
    absf), ue_rank + (subframe_p25 + subframe_min) + 0.2 + (ue_max + (usable - cell_p75)))))) +
    pdiv(ue_min - cell_mean, ue_min)) - sin(absf + pdiv(usable, pdiv(sign(absf) * (ue_rank +
    absf), sin(subframe) - (psqrt(absf) + (psqrt(pdiv(usable, psqrt(ue_p25))) + subframe *
    ue_count)) * sign(sign(usable) - pdiv(ue_max, plog(subframe * ue_count)))))))
    """
    v1 = plog(t.absf)
    v2 = pdiv(v1, t.usable)
    v3 = 0.31622776601683794 + v2
    v4 = t.ue_min * t.subframe
    v5 = v3 - v4
    v6 = t.subframe + 0.2
    v7 = v5 + v6
    v8 = plog(v7)
    v9 = t.usable - v8
    v10 = sin(t.ue_max)
    v11 = sin(v10)
    v12 = -0.1 - v11
    v13 = pdiv(v12, t.ue_min)
    v14 = t.absf + v13
    v15 = pdiv(v9, v14)
    v16 = np.sign(v15)
    v17 = sin(t.ue_min)
    v18 = psqrt(v17)
    v19 = psqrt(t.ue_max)
    v20 = v18 - v19
    v21 = v20 - t.cell_p75
    v22 = sin(t.ue_count)
    v23 = np.sign(v22)
    v24 = t.cell_p25 + v23
    v25 = np.sign(v24)
    v26 = t.ue_mean - t.cell_mean
    v27 = t.ue_rank + v26
    v28 = v25 * v27
    v29 = pdiv(t.absf, v28)
    v30 = pdiv(v21, v29)
    v31 = t.subframe + v30
    v32 = v16 * v31
    v33 = plog(v32)
    v34 = t.ue_max - v33
    v35 = t.absf - 0.1133286853073514
    v36 = v34 - v35
    v37 = plog(v36)
    v38 = plog(v37)
    v39 = np.sign(t.usable_count)
    v40 = t.subframe + t.absf
    v41 = v39 * v40
    v42 = t.subframe_p25 + t.subframe_min
    v43 = t.ue_rank + v42
    v44 = v43 + 0.2
    v45 = t.usable - t.cell_p75
    v46 = t.ue_max + v45
    v47 = v44 + v46
    v48 = pdiv(v41, v47)
    v49 = pdiv(t.usable, v48)
    v50 = t.absf + v49
    v51 = np.sign(v50)
    v52 = plog(v51)
    v53 = t.ue_min - t.cell_mean
    v54 = pdiv(v53, t.ue_min)
    v55 = v52 + v54
    v56 = v38 - v55
    v57 = np.sign(t.absf)
    v58 = t.ue_rank + t.absf
    v59 = v57 * v58
    v60 = sin(t.subframe)
    v61 = psqrt(t.absf)
    v62 = psqrt(t.ue_p25)
    v63 = pdiv(t.usable, v62)
    v64 = psqrt(v63)
    v65 = t.subframe * t.ue_count
    v66 = v64 + v65
    v67 = v61 + v66
    v68 = np.sign(t.usable)
    v69 = plog(v65)
    v70 = pdiv(t.ue_max, v69)
    v71 = v68 - v70
    v72 = np.sign(v71)
    v73 = v67 * v72
    v74 = v60 - v73
    v75 = pdiv(v59, v74)
    v76 = pdiv(t.usable, v75)
    v77 = t.absf + v76
    v78 = sin(v77)
    v79 = v56 - v78
    return np.sign(v79)


def member_28(t: Any) -> Any:
    """pdiv(sign(plog(cell_p25 - (0 - (-0.1 - plog(usable))) * (cell_p25 * plog(subframe_min *
    (subframe_p75 * ue_p25) + ue_min))) * sin(sign(plog(plog(usable_count))))), plog(plog(ue_min
    - pdiv(ue_max, plog(ue_max)) * (plog(cell_p25 - pdiv(sign(subframe_p25) - sign(ue_max),
    plog(ue_max)) * (ue_min * plog(subframe - pdiv(sign(cell_mean) - sign(subframe),
    plog(subframe_min)) * (subframe_max * ue_min)))) * (subframe_min * subframe +
    (pdiv(sign(sin(pdiv(ue_rank, sign(usable_count))) - pdiv(sign(ue_p25) - sign(subframe),
    plog(sign(subframe_p25))) * psqrt(plog(ue_min + cell_p25))), plog(usable)) * (cell_mean *
    cell_mean) + ue_min)))) * ue_min) * pdiv(pdiv(pdiv(pdiv(ue_mean + psqrt(subframe_max -
    psqrt(cell_min - subframe_min)), plog(ue_max)), pdiv(pdiv(q, subframe_mean), plog(cell_p25 -
    ue_min) * pdiv(psqrt(cell_min), plog(pdiv(sign(psqrt(cell_max)) + usable, subframe_mean) +
    sin(pdiv(0.6, subframe_max)))))) + ue_max, plog(ue_max)), pdiv(pdiv(q, subframe_mean),
    plog(cell_p25 - pdiv(sign(subframe_p25) - sign(subframe), plog(ue_max)) * (ue_min *
    plog(subframe - pdiv(sign(cell_mean) - sign(subframe), plog(subframe_min)) * (subframe_max *
    ue_min)))) * pdiv(psqrt(usable * ue_count), plog(pdiv(q, subframe_p75) + sin(pdiv(q,
    subframe_max)))))))
    """
    v1 = plog(t.usable)
    v2 = -0.1 - v1
    v3 = 0.0 - v2
    v4 = t.subframe_p75 * t.ue_p25
    v5 = t.subframe_min * v4
    v6 = v5 + t.ue_min
    v7 = plog(v6)
    v8 = t.cell_p25 * v7
    v9 = v3 * v8
    v10 = t.cell_p25 - v9
    v11 = plog(v10)
    v12 = plog(t.usable_count)
    v13 = plog(v12)
    v14 = np.sign(v13)
    v15 = sin(v14)
    v16 = v11 * v15
    v17 = np.sign(v16)
    v18 = plog(t.ue_max)
    v19 = pdiv(t.ue_max, v18)
    v20 = np.sign(t.subframe_p25)
    v21 = np.sign(t.ue_max)
    v22 = v20 - v21
    v23 = pdiv(v22, v18)
    v24 = np.sign(t.cell_mean)
    v25 = np.sign(t.subframe)
    v26 = v24 - v25
    v27 = plog(t.subframe_min)
    v28 = pdiv(v26, v27)
    v29 = t.subframe_max * t.ue_min
    v30 = v28 * v29
    v31 = t.subframe - v30
    v32 = plog(v31)
    v33 = t.ue_min * v32
    v34 = v23 * v33
    v35 = t.cell_p25 - v34
    v36 = plog(v35)
    v37 = t.subframe_min * t.subframe
    v38 = np.sign(t.usable_count)
    v39 = pdiv(t.ue_rank, v38)
    v40 = sin(v39)
    v41 = np.sign(t.ue_p25)
    v42 = v41 - v25
    v43 = plog(v20)
    v44 = pdiv(v42, v43)
    v45 = t.ue_min + t.cell_p25
    v46 = plog(v45)
    v47 = psqrt(v46)
    v48 = v44 * v47
    v49 = v40 - v48
    v50 = np.sign(v49)
    v51 = pdiv(v50, v1)
    v52 = t.cell_mean * t.cell_mean
    v53 = v51 * v52
    v54 = v53 + t.ue_min
    v55 = v37 + v54
    v56 = v36 * v55
    v57 = v19 * v56
    v58 = t.ue_min - v57
    v59 = plog(v58)
    v60 = v59 * t.ue_min
    v61 = plog(v60)
    v62 = t.cell_min - t.subframe_min
    v63 = psqrt(v62)
    v64 = t.subframe_max - v63
    v65 = psqrt(v64)
    v66 = t.ue_mean + v65
    v67 = pdiv(v66, v18)
    v68 = pdiv(t.q, t.subframe_mean)
    v69 = t.cell_p25 - t.ue_min
    v70 = plog(v69)
    v71 = psqrt(t.cell_min)
    v72 = psqrt(t.cell_max)
    v73 = np.sign(v72)
    v74 = v73 + t.usable
    v75 = pdiv(v74, t.subframe_mean)
    v76 = pdiv(0.6, t.subframe_max)
    v77 = sin(v76)
    v78 = v75 + v77
    v79 = plog(v78)
    v80 = pdiv(v71, v79)
    v81 = v70 * v80
    v82 = pdiv(v68, v81)
    v83 = pdiv(v67, v82)
    v84 = v83 + t.ue_max
    v85 = pdiv(v84, v18)
    v86 = v20 - v25
    v87 = pdiv(v86, v18)
    v88 = v87 * v33
    v89 = t.cell_p25 - v88
    v90 = plog(v89)
    v91 = t.usable * t.ue_count
    v92 = psqrt(v91)
    v93 = pdiv(t.q, t.subframe_p75)
    v94 = pdiv(t.q, t.subframe_max)
    v95 = sin(v94)
    v96 = v93 + v95
    v97 = plog(v96)
    v98 = pdiv(v92, v97)
    v99 = v90 * v98
    v100 = pdiv(v68, v99)
    v101 = pdiv(v85, v100)
    v102 = v61 * v101
    return pdiv(v17, v102)


def member_29(t: Any) -> Any:
    """pdiv(plog(plog(sign(subframe)) + (pdiv(sin(ue_rank), ue_min) + sin(psqrt(pdiv(usable_count,
    ue_min)))) + pdiv(pdiv(sin(ue_rank), psqrt(plog(plog(sign(subframe)) + (pdiv(sin(ue_p25),
    ue_min) + cell_p25)) * ue_mean + (psqrt(plog(sin(ue_rank)) + (ue_rank + ue_p25)) -
    psqrt(cell_p25)) + subframe * ue_p25 + (subframe + ue_p25))), plog(pdiv(ue_p25, ue_max)) *
    ue_mean) * (cell_mean - ue_min - sign(ue_max) * psqrt(ue_min))) + (absf + ue_min + cell_p75),
    cell_mean - ue_min - sign(pdiv(pdiv(pdiv(sin(ue_rank), psqrt(plog(subframe) + ue_min)),
    psqrt(pdiv(pdiv(pdiv(sin(ue_rank), psqrt(plog(absf + ue_max) + ue_min)), plog(pdiv(ue_p25,
    ue_max)) * (ue_min + ue_rank)) * (cell_mean - ue_p25 - sign(usable_count) * psqrt(ue_min)),
    ue_min))), plog(sign(subframe)) + ue_max) + pdiv(pdiv(ue_min + subframe, ue_min), cell_mean)
    * ue_max) * psqrt(ue_min))
    """
    v1 = np.sign(t.subframe)
    v2 = plog(v1)
    v3 = sin(t.ue_rank)
    v4 = pdiv(v3, t.ue_min)
    v5 = pdiv(t.usable_count, t.ue_min)
    v6 = psqrt(v5)
    v7 = sin(v6)
    v8 = v4 + v7
    v9 = v2 + v8
    v10 = sin(t.ue_p25)
    v11 = pdiv(v10, t.ue_min)
    v12 = v11 + t.cell_p25
    v13 = v2 + v12
    v14 = plog(v13)
    v15 = v14 * t.ue_mean
    v16 = plog(v3)
    v17 = t.ue_rank + t.ue_p25
    v18 = v16 + v17
    v19 = psqrt(v18)
    v20 = psqrt(t.cell_p25)
    v21 = v19 - v20
    v22 = v15 + v21
    v23 = t.subframe * t.ue_p25
    v24 = v22 + v23
    v25 = t.subframe + t.ue_p25
    v26 = v24 + v25
    v27 = psqrt(v26)
    v28 = pdiv(v3, v27)
    v29 = pdiv(t.ue_p25, t.ue_max)
    v30 = plog(v29)
    v31 = v30 * t.ue_mean
    v32 = pdiv(v28, v31)
    v33 = t.cell_mean - t.ue_min
    v34 = np.sign(t.ue_max)
    v35 = psqrt(t.ue_min)
    v36 = v34 * v35
    v37 = v33 - v36
    v38 = v32 * v37
    v39 = v9 + v38
    v40 = plog(v39)
    v41 = t.absf + t.ue_min
    v42 = v41 + t.cell_p75
    v43 = v40 + v42
    v44 = plog(t.subframe)
    v45 = v44 + t.ue_min
    v46 = psqrt(v45)
    v47 = pdiv(v3, v46)
    v48 = t.absf + t.ue_max
    v49 = plog(v48)
    v50 = v49 + t.ue_min
    v51 = psqrt(v50)
    v52 = pdiv(v3, v51)
    v53 = t.ue_min + t.ue_rank
    v54 = v30 * v53
    v55 = pdiv(v52, v54)
    v56 = t.cell_mean - t.ue_p25
    v57 = np.sign(t.usable_count)
    v58 = v57 * v35
    v59 = v56 - v58
    v60 = v55 * v59
    v61 = pdiv(v60, t.ue_min)
    v62 = psqrt(v61)
    v63 = pdiv(v47, v62)
    v64 = v2 + t.ue_max
    v65 = pdiv(v63, v64)
    v66 = t.ue_min + t.subframe
    v67 = pdiv(v66, t.ue_min)
    v68 = pdiv(v67, t.cell_mean)
    v69 = v68 * t.ue_max
    v70 = v65 + v69
    v71 = np.sign(v70)
    v72 = v71 * v35
    v73 = v33 - v72
    return pdiv(v43, v73)


def member_30(t: Any) -> Any:
    """pdiv(ue_rank, subframe) * pdiv(q * q, subframe_p75) * pdiv(ue_rank * q, subframe_p75) *
    pdiv((usable + (psqrt(plog(pdiv(absf - subframe, sin(pdiv(pdiv(subframe_p75 + q * sin(q),
    subframe_p75), subframe_p25))))) + subframe)) * (pdiv(ue_count, subframe_p25) * pdiv((q +
    plog(pdiv(pdiv(pdiv(pdiv(ue_rank - subframe_max, pdiv(subframe_mean * subframe_p75, q +
    sign(ue_p75)) + ue_p75) - usable, subframe_p25), usable), absf))) * q, subframe_p75)),
    ue_rank)
    """
    v1 = pdiv(t.ue_rank, t.subframe)
    v2 = t.q * t.q
    v3 = pdiv(v2, t.subframe_p75)
    v4 = v1 * v3
    v5 = t.ue_rank * t.q
    v6 = pdiv(v5, t.subframe_p75)
    v7 = v4 * v6
    v8 = t.absf - t.subframe
    v9 = sin(t.q)
    v10 = t.q * v9
    v11 = t.subframe_p75 + v10
    v12 = pdiv(v11, t.subframe_p75)
    v13 = pdiv(v12, t.subframe_p25)
    v14 = sin(v13)
    v15 = pdiv(v8, v14)
    v16 = plog(v15)
    v17 = psqrt(v16)
    v18 = v17 + t.subframe
    v19 = t.usable + v18
    v20 = pdiv(t.ue_count, t.subframe_p25)
    v21 = t.ue_rank - t.subframe_max
    v22 = t.subframe_mean * t.subframe_p75
    v23 = np.sign(t.ue_p75)
    v24 = t.q + v23
    v25 = pdiv(v22, v24)
    v26 = v25 + t.ue_p75
    v27 = pdiv(v21, v26)
    v28 = v27 - t.usable
    v29 = pdiv(v28, t.subframe_p25)
    v30 = pdiv(v29, t.usable)
    v31 = pdiv(v30, t.absf)
    v32 = plog(v31)
    v33 = t.q + v32
    v34 = v33 * t.q
    v35 = pdiv(v34, t.subframe_p75)
    v36 = v20 * v35
    v37 = v19 * v36
    v38 = pdiv(v37, t.ue_rank)
    return v7 * v38


def member_31(t: Any) -> Any:
    """sin(plog(subframe)) * pdiv(q * (pdiv(q, subframe_mean) * ue_rank) - subframe * cell_mean +
    (subframe_mean + psqrt(sin(subframe)) - sin(plog(usable) + (subframe_mean - subframe))) -
    cell_mean - psqrt(plog(q + psqrt(subframe_p75 * (pdiv(q, subframe_mean) * q) - subframe *
    (ue_min * ue_rank) + ue_min - psqrt(sin(q))) - cell_p25) - sign(pdiv(sin(sin(ue_min + q -
    sin(subframe_mean + psqrt(subframe)))), sin(psqrt(0 - cell_min * (ue_min * ue_rank) + q -
    psqrt(sin(q)))) + sin(ue_rank) - psqrt(subframe_p75 * (pdiv(q, subframe) * q) - cell_p75 +
    sin(subframe) - q)))), subframe_max)
    """
    v1 = plog(t.subframe)
    v2 = sin(v1)
    v3 = pdiv(t.q, t.subframe_mean)
    v4 = v3 * t.ue_rank
    v5 = t.q * v4
    v6 = t.subframe * t.cell_mean
    v7 = v5 - v6
    v8 = sin(t.subframe)
    v9 = psqrt(v8)
    v10 = t.subframe_mean + v9
    v11 = plog(t.usable)
    v12 = t.subframe_mean - t.subframe
    v13 = v11 + v12
    v14 = sin(v13)
    v15 = v10 - v14
    v16 = v7 + v15
    v17 = v16 - t.cell_mean
    v18 = v3 * t.q
    v19 = t.subframe_p75 * v18
    v20 = t.ue_min * t.ue_rank
    v21 = t.subframe * v20
    v22 = v19 - v21
    v23 = v22 + t.ue_min
    v24 = sin(t.q)
    v25 = psqrt(v24)
    v26 = v23 - v25
    v27 = psqrt(v26)
    v28 = t.q + v27
    v29 = v28 - t.cell_p25
    v30 = plog(v29)
    v31 = t.ue_min + t.q
    v32 = psqrt(t.subframe)
    v33 = t.subframe_mean + v32
    v34 = sin(v33)
    v35 = v31 - v34
    v36 = sin(v35)
    v37 = sin(v36)
    v38 = t.cell_min * v20
    v39 = 0.0 - v38
    v40 = v39 + t.q
    v41 = v40 - v25
    v42 = psqrt(v41)
    v43 = sin(v42)
    v44 = sin(t.ue_rank)
    v45 = v43 + v44
    v46 = pdiv(t.q, t.subframe)
    v47 = v46 * t.q
    v48 = t.subframe_p75 * v47
    v49 = v48 - t.cell_p75
    v50 = v49 + v8
    v51 = v50 - t.q
    v52 = psqrt(v51)
    v53 = v45 - v52
    v54 = pdiv(v37, v53)
    v55 = np.sign(v54)
    v56 = v30 - v55
    v57 = psqrt(v56)
    v58 = v17 - v57
    v59 = pdiv(v58, t.subframe_max)
    return v2 * v59


def member_32(t: Any) -> Any:
    """(pdiv(q, subframe_mean) + plog(pdiv(pdiv(sin(subframe_p75), psqrt(ue_count) *
    sign(pdiv(pdiv(sin(subframe_p75), sin(0.6 * ue_p75) + (absf + plog(sin(sign(subframe_p25)) *
    ue_p75))), sin(subframe_p75) * pdiv(sin(ue_rank), psqrt(subframe_min)))) * (ue_count +
    cell_max) + (cell_max + plog(subframe_p25 - (ue_p75 + ue_max)))), sin(subframe_p75) *
    pdiv(cell_min, psqrt(subframe - usable))) + (pdiv(pdiv(sin(subframe_p75), psqrt(subframe_min)
    * sign(pdiv(pdiv(sin(plog(q * (subframe_min - cell_p75))), sin(usable + ue_count) *
    (subframe_min + subframe_min) + (pdiv(ue_rank, absf) - ue_p75) * (pdiv(cell_p25, subframe) -
    psqrt(ue_p75))), psqrt(plog(ue_p25 - cell_mean)) + cell_max) + cell_p75) * (subframe_p75 +
    cell_max) + plog(sin(psqrt(ue_count)))), sin(subframe_p75) * pdiv(ue_count,
    psqrt(pdiv(pdiv(sin(plog(q * (pdiv(q, subframe_mean) - cell_p75))), sin(usable + ue_count) *
    (subframe_min + subframe_min) + (q - ue_p75) * (pdiv(cell_p25, cell_mean) - psqrt(ue_p75))),
    plog(ue_count) - sign(plog(pdiv(sin(cell_min), subframe_mean))) * (ue_p75 + ue_min)) -
    ue_count))) + plog(pdiv(q, cell_p25))))) * plog(sign((pdiv(pdiv(psqrt(subframe_max) *
    pdiv(sin(subframe), cell_p25), subframe_p25), cell_min) + (pdiv(pdiv(pdiv(plog(pdiv(absf,
    subframe)) * -0.3, (ue_count + cell_max) * q), subframe_min + ue_min), sign(ue_rank) -
    sin(plog(ue_count))) + 0.6931471805582987)) * cell_p25) + (plog(cell_p25) + sign(subframe)))
    """
    v1 = pdiv(t.q, t.subframe_mean)
    v2 = sin(t.subframe_p75)
    v3 = psqrt(t.ue_count)
    v4 = 0.6 * t.ue_p75
    v5 = sin(v4)
    v6 = np.sign(t.subframe_p25)
    v7 = sin(v6)
    v8 = v7 * t.ue_p75
    v9 = plog(v8)
    v10 = t.absf + v9
    v11 = v5 + v10
    v12 = pdiv(v2, v11)
    v13 = sin(t.ue_rank)
    v14 = psqrt(t.subframe_min)
    v15 = pdiv(v13, v14)
    v16 = v2 * v15
    v17 = pdiv(v12, v16)
    v18 = np.sign(v17)
    v19 = v3 * v18
    v20 = t.ue_count + t.cell_max
    v21 = v19 * v20
    v22 = t.ue_p75 + t.ue_max
    v23 = t.subframe_p25 - v22
    v24 = plog(v23)
    v25 = t.cell_max + v24
    v26 = v21 + v25
    v27 = pdiv(v2, v26)
    v28 = t.subframe - t.usable
    v29 = psqrt(v28)
    v30 = pdiv(t.cell_min, v29)
    v31 = v2 * v30
    v32 = pdiv(v27, v31)
    v33 = t.subframe_min - t.cell_p75
    v34 = t.q * v33
    v35 = plog(v34)
    v36 = sin(v35)
    v37 = t.usable + t.ue_count
    v38 = sin(v37)
    v39 = t.subframe_min + t.subframe_min
    v40 = v38 * v39
    v41 = pdiv(t.ue_rank, t.absf)
    v42 = v41 - t.ue_p75
    v43 = pdiv(t.cell_p25, t.subframe)
    v44 = psqrt(t.ue_p75)
    v45 = v43 - v44
    v46 = v42 * v45
    v47 = v40 + v46
    v48 = pdiv(v36, v47)
    v49 = t.ue_p25 - t.cell_mean
    v50 = plog(v49)
    v51 = psqrt(v50)
    v52 = v51 + t.cell_max
    v53 = pdiv(v48, v52)
    v54 = v53 + t.cell_p75
    v55 = np.sign(v54)
    v56 = v14 * v55
    v57 = t.subframe_p75 + t.cell_max
    v58 = v56 * v57
    v59 = sin(v3)
    v60 = plog(v59)
    v61 = v58 + v60
    v62 = pdiv(v2, v61)
    v63 = v1 - t.cell_p75
    v64 = t.q * v63
    v65 = plog(v64)
    v66 = sin(v65)
    v67 = t.q - t.ue_p75
    v68 = pdiv(t.cell_p25, t.cell_mean)
    v69 = v68 - v44
    v70 = v67 * v69
    v71 = v40 + v70
    v72 = pdiv(v66, v71)
    v73 = plog(t.ue_count)
    v74 = sin(t.cell_min)
    v75 = pdiv(v74, t.subframe_mean)
    v76 = plog(v75)
    v77 = np.sign(v76)
    v78 = t.ue_p75 + t.ue_min
    v79 = v77 * v78
    v80 = v73 - v79
    v81 = pdiv(v72, v80)
    v82 = v81 - t.ue_count
    v83 = psqrt(v82)
    v84 = pdiv(t.ue_count, v83)
    v85 = v2 * v84
    v86 = pdiv(v62, v85)
    v87 = pdiv(t.q, t.cell_p25)
    v88 = plog(v87)
    v89 = v86 + v88
    v90 = v32 + v89
    v91 = plog(v90)
    v92 = v1 + v91
    v93 = psqrt(t.subframe_max)
    v94 = sin(t.subframe)
    v95 = pdiv(v94, t.cell_p25)
    v96 = v93 * v95
    v97 = pdiv(v96, t.subframe_p25)
    v98 = pdiv(v97, t.cell_min)
    v99 = pdiv(t.absf, t.subframe)
    v100 = plog(v99)
    v101 = v100 * -0.3
    v102 = v20 * t.q
    v103 = pdiv(v101, v102)
    v104 = t.subframe_min + t.ue_min
    v105 = pdiv(v103, v104)
    v106 = np.sign(t.ue_rank)
    v107 = sin(v73)
    v108 = v106 - v107
    v109 = pdiv(v105, v108)
    v110 = v109 + 0.6931471805582987
    v111 = v98 + v110
    v112 = v111 * t.cell_p25
    v113 = np.sign(v112)
    v114 = plog(t.cell_p25)
    v115 = np.sign(t.subframe)
    v116 = v114 + v115
    v117 = v113 + v116
    v118 = plog(v117)
    return v92 * v118


def member_33(t: Any) -> Any:
    """pdiv(ue_min, pdiv(psqrt((cell_mean - plog(sign((subframe_p75 - cell_min - ue_p25) * cell_min)
    - (psqrt(ue_p75) * (plog(cell_mean - plog(ue_p25)) - subframe_p75) - pdiv(sign(cell_mean),
    psqrt(subframe_min)) - (cell_min - ue_p25 * subframe))) + plog(plog(plog(cell_min * q)))) *
    psqrt((cell_mean - plog(sign(cell_max) - (sign(subframe) * (psqrt(subframe) - subframe_p75) -
    ue_min - plog(cell_max - subframe_p75) * sin(sin(sin(subframe_max - usable))))) +
    plog(plog(sign(ue_max)))) * subframe)), plog(pdiv(cell_max, ue_max))))
    """
    v1 = t.subframe_p75 - t.cell_min
    v2 = v1 - t.ue_p25
    v3 = v2 * t.cell_min
    v4 = np.sign(v3)
    v5 = psqrt(t.ue_p75)
    v6 = plog(t.ue_p25)
    v7 = t.cell_mean - v6
    v8 = plog(v7)
    v9 = v8 - t.subframe_p75
    v10 = v5 * v9
    v11 = np.sign(t.cell_mean)
    v12 = psqrt(t.subframe_min)
    v13 = pdiv(v11, v12)
    v14 = v10 - v13
    v15 = t.ue_p25 * t.subframe
    v16 = t.cell_min - v15
    v17 = v14 - v16
    v18 = v4 - v17
    v19 = plog(v18)
    v20 = t.cell_mean - v19
    v21 = t.cell_min * t.q
    v22 = plog(v21)
    v23 = plog(v22)
    v24 = plog(v23)
    v25 = v20 + v24
    v26 = np.sign(t.cell_max)
    v27 = np.sign(t.subframe)
    v28 = psqrt(t.subframe)
    v29 = v28 - t.subframe_p75
    v30 = v27 * v29
    v31 = v30 - t.ue_min
    v32 = t.cell_max - t.subframe_p75
    v33 = plog(v32)
    v34 = t.subframe_max - t.usable
    v35 = sin(v34)
    v36 = sin(v35)
    v37 = sin(v36)
    v38 = v33 * v37
    v39 = v31 - v38
    v40 = v26 - v39
    v41 = plog(v40)
    v42 = t.cell_mean - v41
    v43 = np.sign(t.ue_max)
    v44 = plog(v43)
    v45 = plog(v44)
    v46 = v42 + v45
    v47 = v46 * t.subframe
    v48 = psqrt(v47)
    v49 = v25 * v48
    v50 = psqrt(v49)
    v51 = pdiv(t.cell_max, t.ue_max)
    v52 = plog(v51)
    v53 = pdiv(v50, v52)
    return pdiv(t.ue_min, v53)


def member_34(t: Any) -> Any:
    """pdiv(sign((sign(plog(sign(cell_mean)) - (psqrt(plog(pdiv(ue_p75, subframe_p25))) - sign(q) *
    plog(pdiv(ue_max - q + pdiv(ue_p75, subframe_mean), subframe)))) - ((plog(sin(ue_p25) +
    subframe) - (subframe_mean + subframe_max)) * (cell_min + cell_p25) + sign(subframe_mean *
    (cell_mean + cell_mean) * (sin(ue_rank + cell_mean) + cell_mean)) + sin(plog(cell_mean) -
    sign(subframe_p25))) + q) * cell_mean), pdiv(cell_max + subframe_mean, sign(ue_p25 -
    subframe_mean)) * psqrt(cell_min + q - pdiv(sin(ue_rank), plog((0.7 + cell_min) * (cell_max -
    subframe_p75) * plog(psqrt(ue_max - q) * (sign(sin(subframe)) - ((subframe_p25 - (cell_max +
    ue_max)) * (psqrt(cell_p25) + (cell_max - subframe_p75) + (cell_mean + subframe_mean +
    usable) + ue_max) + subframe_p75 + (cell_max - sin(usable) * (subframe_mean +
    cell_p25)))))))))
    """
    v1 = np.sign(t.cell_mean)
    v2 = plog(v1)
    v3 = pdiv(t.ue_p75, t.subframe_p25)
    v4 = plog(v3)
    v5 = psqrt(v4)
    v6 = np.sign(t.q)
    v7 = t.ue_max - t.q
    v8 = pdiv(t.ue_p75, t.subframe_mean)
    v9 = v7 + v8
    v10 = pdiv(v9, t.subframe)
    v11 = plog(v10)
    v12 = v6 * v11
    v13 = v5 - v12
    v14 = v2 - v13
    v15 = np.sign(v14)
    v16 = sin(t.ue_p25)
    v17 = v16 + t.subframe
    v18 = plog(v17)
    v19 = t.subframe_mean + t.subframe_max
    v20 = v18 - v19
    v21 = t.cell_min + t.cell_p25
    v22 = v20 * v21
    v23 = t.cell_mean + t.cell_mean
    v24 = t.subframe_mean * v23
    v25 = t.ue_rank + t.cell_mean
    v26 = sin(v25)
    v27 = v26 + t.cell_mean
    v28 = v24 * v27
    v29 = np.sign(v28)
    v30 = v22 + v29
    v31 = plog(t.cell_mean)
    v32 = np.sign(t.subframe_p25)
    v33 = v31 - v32
    v34 = sin(v33)
    v35 = v30 + v34
    v36 = v15 - v35
    v37 = v36 + t.q
    v38 = v37 * t.cell_mean
    v39 = np.sign(v38)
    v40 = t.cell_max + t.subframe_mean
    v41 = t.ue_p25 - t.subframe_mean
    v42 = np.sign(v41)
    v43 = pdiv(v40, v42)
    v44 = t.cell_min + t.q
    v45 = sin(t.ue_rank)
    v46 = 0.7 + t.cell_min
    v47 = t.cell_max - t.subframe_p75
    v48 = v46 * v47
    v49 = psqrt(v7)
    v50 = sin(t.subframe)
    v51 = np.sign(v50)
    v52 = t.cell_max + t.ue_max
    v53 = t.subframe_p25 - v52
    v54 = psqrt(t.cell_p25)
    v55 = v54 + v47
    v56 = t.cell_mean + t.subframe_mean
    v57 = v56 + t.usable
    v58 = v55 + v57
    v59 = v58 + t.ue_max
    v60 = v53 * v59
    v61 = v60 + t.subframe_p75
    v62 = sin(t.usable)
    v63 = t.subframe_mean + t.cell_p25
    v64 = v62 * v63
    v65 = t.cell_max - v64
    v66 = v61 + v65
    v67 = v51 - v66
    v68 = v49 * v67
    v69 = plog(v68)
    v70 = v48 * v69
    v71 = plog(v70)
    v72 = pdiv(v45, v71)
    v73 = v44 - v72
    v74 = psqrt(v73)
    v75 = v43 * v74
    return pdiv(v39, v75)


def member_35(t: Any) -> Any:
    """pdiv(q, subframe_mean) * pdiv(q, subframe_mean) * ((cell_p25 + (sin(subframe) +
    (plog(psqrt(psqrt(sign(usable) + sin(ue_rank)) * plog(plog(pdiv(cell_min + absf +
    psqrt(subframe_max) + (plog(absf) - psqrt(subframe_min)), cell_p25)) + ue_p75) +
    psqrt(subframe))) * psqrt(pdiv(ue_p75, subframe_mean)) - pdiv(psqrt(psqrt(psqrt(sign(usable)
    + sin(ue_rank)) + sin(ue_max))), usable)) + sign(sign(psqrt(sign(psqrt(usable)))) *
    subframe_mean))) * plog(subframe_max))
    """
    v1 = pdiv(t.q, t.subframe_mean)
    v2 = v1 * v1
    v3 = sin(t.subframe)
    v4 = np.sign(t.usable)
    v5 = sin(t.ue_rank)
    v6 = v4 + v5
    v7 = psqrt(v6)
    v8 = t.cell_min + t.absf
    v9 = psqrt(t.subframe_max)
    v10 = v8 + v9
    v11 = plog(t.absf)
    v12 = psqrt(t.subframe_min)
    v13 = v11 - v12
    v14 = v10 + v13
    v15 = pdiv(v14, t.cell_p25)
    v16 = plog(v15)
    v17 = v16 + t.ue_p75
    v18 = plog(v17)
    v19 = v7 * v18
    v20 = psqrt(t.subframe)
    v21 = v19 + v20
    v22 = psqrt(v21)
    v23 = plog(v22)
    v24 = pdiv(t.ue_p75, t.subframe_mean)
    v25 = psqrt(v24)
    v26 = v23 * v25
    v27 = sin(t.ue_max)
    v28 = v7 + v27
    v29 = psqrt(v28)
    v30 = psqrt(v29)
    v31 = pdiv(v30, t.usable)
    v32 = v26 - v31
    v33 = v3 + v32
    v34 = psqrt(t.usable)
    v35 = np.sign(v34)
    v36 = psqrt(v35)
    v37 = np.sign(v36)
    v38 = v37 * t.subframe_mean
    v39 = np.sign(v38)
    v40 = v33 + v39
    v41 = t.cell_p25 + v40
    v42 = plog(t.subframe_max)
    v43 = v41 * v42
    return v2 * v43


def member_36(t: Any) -> Any:
    """sin(subframe + sign(sin(ue_min))) - (psqrt(psqrt(subframe_mean)) + plog(pdiv(q +
    sin(plog(subframe_p25)), q))) + plog(ue_min) + (psqrt(plog(ue_min)) + psqrt(psqrt(q))) +
    pdiv(psqrt((ue_mean * subframe_p25 + psqrt(absf + (subframe_max - psqrt(psqrt(sin(cell_mean -
    ue_mean))) * (pdiv(sin(q), psqrt(plog(subframe_mean))) + plog(pdiv(q +
    sin(plog(subframe_p25)), psqrt(usable) - (subframe + cell_p25 + (usable - ue_p75))))))) *
    sign(subframe - psqrt(psqrt(ue_mean) - sign(cell_p25)) * (pdiv(sin(q),
    psqrt(plog(subframe_mean))) + plog(pdiv(q + sin(plog(subframe_p25)), psqrt(cell_p25) -
    (subframe + cell_p25 + (usable - subframe_mean))))))) * cell_p25 * (psqrt(cell_max +
    (psqrt(subframe_max) + psqrt((plog(pdiv(usable, cell_p75)) - (subframe + ue_rank) * sign(q))
    * (pdiv(sin(ue_max), psqrt(psqrt(sin(absf - q)))) + plog(subframe))))) + ue_rank)) +
    pdiv(subframe_mean, subframe_p75) * (sign(ue_max) * ((psqrt(usable) + sign(ue_count)) *
    ((pdiv(q + sin(plog(subframe_mean)), cell_p25 + psqrt(sign(ue_rank))) + cell_min) *
    pdiv(ue_p25, cell_p25)))) * (psqrt(absf) + (absf + cell_p25)), sign(pdiv(q, subframe) - q) *
    ((subframe_max + sign(pdiv(q + sin(plog(subframe_p25)), q))) * ((ue_count + (subframe_p25 *
    subframe_max + (psqrt((subframe_mean - cell_p25 + (sign(ue_rank) - sin(subframe_p75)) *
    plog(cell_min)) * psqrt(ue_count) * (pdiv(sin(sin(sign(pdiv(subframe_p25, cell_min)))),
    psqrt(sin(ue_min))) + plog(sin(subframe + sign(subframe_p25 * subframe_max))))) +
    subframe_mean))) * sin(subframe + sign(cell_min * subframe_max)))))
    """
    v1 = sin(t.ue_min)
    v2 = np.sign(v1)
    v3 = t.subframe + v2
    v4 = sin(v3)
    v5 = psqrt(t.subframe_mean)
    v6 = psqrt(v5)
    v7 = plog(t.subframe_p25)
    v8 = sin(v7)
    v9 = t.q + v8
    v10 = pdiv(v9, t.q)
    v11 = plog(v10)
    v12 = v6 + v11
    v13 = v4 - v12
    v14 = plog(t.ue_min)
    v15 = v13 + v14
    v16 = psqrt(v14)
    v17 = psqrt(t.q)
    v18 = psqrt(v17)
    v19 = v16 + v18
    v20 = v15 + v19
    v21 = t.ue_mean * t.subframe_p25
    v22 = t.cell_mean - t.ue_mean
    v23 = sin(v22)
    v24 = psqrt(v23)
    v25 = psqrt(v24)
    v26 = sin(t.q)
    v27 = plog(t.subframe_mean)
    v28 = psqrt(v27)
    v29 = pdiv(v26, v28)
    v30 = psqrt(t.usable)
    v31 = t.subframe + t.cell_p25
    v32 = t.usable - t.ue_p75
    v33 = v31 + v32
    v34 = v30 - v33
    v35 = pdiv(v9, v34)
    v36 = plog(v35)
    v37 = v29 + v36
    v38 = v25 * v37
    v39 = t.subframe_max - v38
    v40 = t.absf + v39
    v41 = psqrt(v40)
    v42 = psqrt(t.ue_mean)
    v43 = np.sign(t.cell_p25)
    v44 = v42 - v43
    v45 = psqrt(v44)
    v46 = psqrt(t.cell_p25)
    v47 = t.usable - t.subframe_mean
    v48 = v31 + v47
    v49 = v46 - v48
    v50 = pdiv(v9, v49)
    v51 = plog(v50)
    v52 = v29 + v51
    v53 = v45 * v52
    v54 = t.subframe - v53
    v55 = np.sign(v54)
    v56 = v41 * v55
    v57 = v21 + v56
    v58 = v57 * t.cell_p25
    v59 = psqrt(t.subframe_max)
    v60 = pdiv(t.usable, t.cell_p75)
    v61 = plog(v60)
    v62 = t.subframe + t.ue_rank
    v63 = np.sign(t.q)
    v64 = v62 * v63
    v65 = v61 - v64
    v66 = sin(t.ue_max)
    v67 = t.absf - t.q
    v68 = sin(v67)
    v69 = psqrt(v68)
    v70 = psqrt(v69)
    v71 = pdiv(v66, v70)
    v72 = plog(t.subframe)
    v73 = v71 + v72
    v74 = v65 * v73
    v75 = psqrt(v74)
    v76 = v59 + v75
    v77 = t.cell_max + v76
    v78 = psqrt(v77)
    v79 = v78 + t.ue_rank
    v80 = v58 * v79
    v81 = psqrt(v80)
    v82 = pdiv(t.subframe_mean, t.subframe_p75)
    v83 = np.sign(t.ue_max)
    v84 = np.sign(t.ue_count)
    v85 = v30 + v84
    v86 = sin(v27)
    v87 = t.q + v86
    v88 = np.sign(t.ue_rank)
    v89 = psqrt(v88)
    v90 = t.cell_p25 + v89
    v91 = pdiv(v87, v90)
    v92 = v91 + t.cell_min
    v93 = pdiv(t.ue_p25, t.cell_p25)
    v94 = v92 * v93
    v95 = v85 * v94
    v96 = v83 * v95
    v97 = v82 * v96
    v98 = psqrt(t.absf)
    v99 = t.absf + t.cell_p25
    v100 = v98 + v99
    v101 = v97 * v100
    v102 = v81 + v101
    v103 = pdiv(t.q, t.subframe)
    v104 = v103 - t.q
    v105 = np.sign(v104)
    v106 = np.sign(v10)
    v107 = t.subframe_max + v106
    v108 = t.subframe_p25 * t.subframe_max
    v109 = t.subframe_mean - t.cell_p25
    v110 = sin(t.subframe_p75)
    v111 = v88 - v110
    v112 = plog(t.cell_min)
    v113 = v111 * v112
    v114 = v109 + v113
    v115 = psqrt(t.ue_count)
    v116 = v114 * v115
    v117 = pdiv(t.subframe_p25, t.cell_min)
    v118 = np.sign(v117)
    v119 = sin(v118)
    v120 = sin(v119)
    v121 = psqrt(v1)
    v122 = pdiv(v120, v121)
    v123 = np.sign(v108)
    v124 = t.subframe + v123
    v125 = sin(v124)
    v126 = plog(v125)
    v127 = v122 + v126
    v128 = v116 * v127
    v129 = psqrt(v128)
    v130 = v129 + t.subframe_mean
    v131 = v108 + v130
    v132 = t.ue_count + v131
    v133 = t.cell_min * t.subframe_max
    v134 = np.sign(v133)
    v135 = t.subframe + v134
    v136 = sin(v135)
    v137 = v132 * v136
    v138 = v107 * v137
    v139 = v105 * v138
    v140 = pdiv(v102, v139)
    return v20 + v140


def member_37(t: Any) -> Any:
    """sign(pdiv(sin(plog(ue_mean + subframe_p75)), sign(subframe_p25))) - psqrt(psqrt((cell_p75 +
    (pdiv(pdiv(ue_p75 + q, ue_p75 + plog(pdiv(plog(absf), absf))), pdiv(cell_p75 + 0.4, cell_p25)
    * (psqrt(subframe_max) * sign(psqrt(usable_count))) * psqrt(psqrt(pdiv(sin(ue_rank *
    psqrt(subframe)), subframe_p75 + cell_p75)))) * (ue_min * cell_mean * psqrt(ue_rank -
    pdiv(sin(ue_rank * psqrt(subframe)), sign(subframe) + cell_p75) - pdiv(psqrt(usable_count), q
    + cell_p75))) - pdiv(pdiv(ue_p75, ue_min) - plog(ue_mean + subframe_p75), absf))) *
    (pdiv(ue_rank - psqrt(sign(subframe_mean)) - sign(cell_max), pdiv(usable,
    sin(sign(subframe)))) * (ue_mean * subframe_p75) * pdiv(ue_p75, q) * subframe_mean) *
    pdiv(absf, q)) * pdiv(subframe_mean, q))
    """
    v1 = t.ue_mean + t.subframe_p75
    v2 = plog(v1)
    v3 = sin(v2)
    v4 = np.sign(t.subframe_p25)
    v5 = pdiv(v3, v4)
    v6 = np.sign(v5)
    v7 = t.ue_p75 + t.q
    v8 = plog(t.absf)
    v9 = pdiv(v8, t.absf)
    v10 = plog(v9)
    v11 = t.ue_p75 + v10
    v12 = pdiv(v7, v11)
    v13 = t.cell_p75 + 0.4
    v14 = pdiv(v13, t.cell_p25)
    v15 = psqrt(t.subframe_max)
    v16 = psqrt(t.usable_count)
    v17 = np.sign(v16)
    v18 = v15 * v17
    v19 = v14 * v18
    v20 = psqrt(t.subframe)
    v21 = t.ue_rank * v20
    v22 = sin(v21)
    v23 = t.subframe_p75 + t.cell_p75
    v24 = pdiv(v22, v23)
    v25 = psqrt(v24)
    v26 = psqrt(v25)
    v27 = v19 * v26
    v28 = pdiv(v12, v27)
    v29 = t.ue_min * t.cell_mean
    v30 = np.sign(t.subframe)
    v31 = v30 + t.cell_p75
    v32 = pdiv(v22, v31)
    v33 = t.ue_rank - v32
    v34 = t.q + t.cell_p75
    v35 = pdiv(v16, v34)
    v36 = v33 - v35
    v37 = psqrt(v36)
    v38 = v29 * v37
    v39 = v28 * v38
    v40 = pdiv(t.ue_p75, t.ue_min)
    v41 = v40 - v2
    v42 = pdiv(v41, t.absf)
    v43 = v39 - v42
    v44 = t.cell_p75 + v43
    v45 = np.sign(t.subframe_mean)
    v46 = psqrt(v45)
    v47 = t.ue_rank - v46
    v48 = np.sign(t.cell_max)
    v49 = v47 - v48
    v50 = sin(v30)
    v51 = pdiv(t.usable, v50)
    v52 = pdiv(v49, v51)
    v53 = t.ue_mean * t.subframe_p75
    v54 = v52 * v53
    v55 = pdiv(t.ue_p75, t.q)
    v56 = v54 * v55
    v57 = v56 * t.subframe_mean
    v58 = v44 * v57
    v59 = pdiv(t.absf, t.q)
    v60 = v58 * v59
    v61 = psqrt(v60)
    v62 = pdiv(t.subframe_mean, t.q)
    v63 = v61 * v62
    v64 = psqrt(v63)
    return v6 - v64


def member_38(t: Any) -> Any:
    """pdiv(plog(q), subframe_mean + cell_mean) + sign(pdiv(cell_p25 - ue_min,
    psqrt(pdiv(sign(cell_p75) - sign(psqrt(psqrt(sign(pdiv(cell_p25 - ue_min, ue_min +
    pdiv(subframe_mean - ue_min, plog(cell_mean))))) * (ue_count - cell_p25))), sin(cell_max +
    ue_rank)) * sign(plog(cell_p25))))) - (psqrt(psqrt(psqrt(pdiv(psqrt(sign(pdiv(0,
    psqrt(sign(pdiv(cell_p25 - ue_min, subframe + ue_count))) * (ue_rank - ue_count)))) +
    sign(pdiv(cell_p25 - ue_min, plog(cell_mean))) - sign(psqrt(sin(plog(sign(cell_max))) *
    (ue_rank + cell_max))), psqrt(pdiv(0, subframe) + sign(pdiv(0, subframe))) - (sin(subframe +
    ue_rank) + cell_max)) * sign(sign(ue_rank) * sin(pdiv(sign(cell_p75) - psqrt(ue_mean),
    cell_mean)))) * ue_rank)) + sin(sign(sin(sign(pdiv(cell_p25 - q, sign(pdiv(cell_p25 - ue_min,
    subframe + ue_rank)))) - psqrt(psqrt(psqrt(sign(pdiv(cell_p25 - cell_p75, ue_rank +
    ue_rank))))))) - psqrt(psqrt(psqrt(sign(pdiv(cell_p25 - q, ue_rank + ue_rank)))))))
    """
    v1 = plog(t.q)
    v2 = t.subframe_mean + t.cell_mean
    v3 = pdiv(v1, v2)
    v4 = t.cell_p25 - t.ue_min
    v5 = np.sign(t.cell_p75)
    v6 = t.subframe_mean - t.ue_min
    v7 = plog(t.cell_mean)
    v8 = pdiv(v6, v7)
    v9 = t.ue_min + v8
    v10 = pdiv(v4, v9)
    v11 = np.sign(v10)
    v12 = psqrt(v11)
    v13 = t.ue_count - t.cell_p25
    v14 = v12 * v13
    v15 = psqrt(v14)
    v16 = np.sign(v15)
    v17 = v5 - v16
    v18 = t.cell_max + t.ue_rank
    v19 = sin(v18)
    v20 = pdiv(v17, v19)
    v21 = plog(t.cell_p25)
    v22 = np.sign(v21)
    v23 = v20 * v22
    v24 = psqrt(v23)
    v25 = pdiv(v4, v24)
    v26 = np.sign(v25)
    v27 = v3 + v26
    v28 = t.subframe + t.ue_count
    v29 = pdiv(v4, v28)
    v30 = np.sign(v29)
    v31 = psqrt(v30)
    v32 = t.ue_rank - t.ue_count
    v33 = v31 * v32
    v34 = pdiv(0.0, v33)
    v35 = np.sign(v34)
    v36 = psqrt(v35)
    v37 = pdiv(v4, v7)
    v38 = np.sign(v37)
    v39 = v36 + v38
    v40 = np.sign(t.cell_max)
    v41 = plog(v40)
    v42 = sin(v41)
    v43 = t.ue_rank + t.cell_max
    v44 = v42 * v43
    v45 = psqrt(v44)
    v46 = np.sign(v45)
    v47 = v39 - v46
    v48 = pdiv(0.0, t.subframe)
    v49 = np.sign(v48)
    v50 = v48 + v49
    v51 = psqrt(v50)
    v52 = t.subframe + t.ue_rank
    v53 = sin(v52)
    v54 = v53 + t.cell_max
    v55 = v51 - v54
    v56 = pdiv(v47, v55)
    v57 = np.sign(t.ue_rank)
    v58 = psqrt(t.ue_mean)
    v59 = v5 - v58
    v60 = pdiv(v59, t.cell_mean)
    v61 = sin(v60)
    v62 = v57 * v61
    v63 = np.sign(v62)
    v64 = v56 * v63
    v65 = psqrt(v64)
    v66 = v65 * t.ue_rank
    v67 = psqrt(v66)
    v68 = psqrt(v67)
    v69 = t.cell_p25 - t.q
    v70 = pdiv(v4, v52)
    v71 = np.sign(v70)
    v72 = pdiv(v69, v71)
    v73 = np.sign(v72)
    v74 = t.cell_p25 - t.cell_p75
    v75 = t.ue_rank + t.ue_rank
    v76 = pdiv(v74, v75)
    v77 = np.sign(v76)
    v78 = psqrt(v77)
    v79 = psqrt(v78)
    v80 = psqrt(v79)
    v81 = v73 - v80
    v82 = sin(v81)
    v83 = np.sign(v82)
    v84 = pdiv(v69, v75)
    v85 = np.sign(v84)
    v86 = psqrt(v85)
    v87 = psqrt(v86)
    v88 = psqrt(v87)
    v89 = v83 - v88
    v90 = sin(v89)
    v91 = v68 + v90
    return v27 - v91


def member_39(t: Any) -> Any:
    """pdiv(cell_mean - ue_min + sin(subframe) - sign(subframe_p25) + sign(cell_p75 - ue_p25),
    (pdiv(ue_max - subframe, psqrt(q + psqrt(psqrt(absf)))) + (pdiv(pdiv(cell_mean - ue_p75 +
    cell_max - sin(psqrt(pdiv(sin(plog(usable_count)), ue_mean))) + sign(absf),
    (sin(pdiv(psqrt(subframe_p75), (cell_mean + 0.9) * psqrt(cell_mean - ue_p75)) - sin(cell_p25
    * ue_rank) * (usable_count + ue_p25 + sign(subframe) + 0.8850575741893729) -
    psqrt(sign(ue_count))) + (1 - plog(ue_p75) + usable_count + psqrt(plog(usable_count)))) *
    sign(1 - plog(subframe_max))), psqrt(absf)) + subframe_mean + psqrt(pdiv(subframe_min -
    subframe, psqrt(ue_p25)) + (psqrt(pdiv(subframe_min - subframe, subframe_mean) +
    sign(cell_p75 - ue_p25)) + sign(subframe_p25))))) * sign(sign(pdiv(ue_mean,
    pdiv(pdiv(subframe_min - subframe, psqrt(ue_p25)) + (psqrt(pdiv(subframe_min - subframe,
    cell_mean) + sign(ue_p75)) + 1), psqrt(usable_count)))) - plog(subframe)))
    """
    v1 = t.cell_mean - t.ue_min
    v2 = sin(t.subframe)
    v3 = v1 + v2
    v4 = np.sign(t.subframe_p25)
    v5 = v3 - v4
    v6 = t.cell_p75 - t.ue_p25
    v7 = np.sign(v6)
    v8 = v5 + v7
    v9 = t.ue_max - t.subframe
    v10 = psqrt(t.absf)
    v11 = psqrt(v10)
    v12 = t.q + v11
    v13 = psqrt(v12)
    v14 = pdiv(v9, v13)
    v15 = t.cell_mean - t.ue_p75
    v16 = v15 + t.cell_max
    v17 = plog(t.usable_count)
    v18 = sin(v17)
    v19 = pdiv(v18, t.ue_mean)
    v20 = psqrt(v19)
    v21 = sin(v20)
    v22 = v16 - v21
    v23 = np.sign(t.absf)
    v24 = v22 + v23
    v25 = psqrt(t.subframe_p75)
    v26 = t.cell_mean + 0.9
    v27 = psqrt(v15)
    v28 = v26 * v27
    v29 = pdiv(v25, v28)
    v30 = t.cell_p25 * t.ue_rank
    v31 = sin(v30)
    v32 = t.usable_count + t.ue_p25
    v33 = np.sign(t.subframe)
    v34 = v32 + v33
    v35 = v34 + 0.8850575741893729
    v36 = v31 * v35
    v37 = v29 - v36
    v38 = np.sign(t.ue_count)
    v39 = psqrt(v38)
    v40 = v37 - v39
    v41 = sin(v40)
    v42 = plog(t.ue_p75)
    v43 = 1.0 - v42
    v44 = v43 + t.usable_count
    v45 = psqrt(v17)
    v46 = v44 + v45
    v47 = v41 + v46
    v48 = plog(t.subframe_max)
    v49 = 1.0 - v48
    v50 = np.sign(v49)
    v51 = v47 * v50
    v52 = pdiv(v24, v51)
    v53 = pdiv(v52, v10)
    v54 = v53 + t.subframe_mean
    v55 = t.subframe_min - t.subframe
    v56 = psqrt(t.ue_p25)
    v57 = pdiv(v55, v56)
    v58 = pdiv(v55, t.subframe_mean)
    v59 = v58 + v7
    v60 = psqrt(v59)
    v61 = v60 + v4
    v62 = v57 + v61
    v63 = psqrt(v62)
    v64 = v54 + v63
    v65 = v14 + v64
    v66 = pdiv(v55, t.cell_mean)
    v67 = np.sign(t.ue_p75)
    v68 = v66 + v67
    v69 = psqrt(v68)
    v70 = v69 + 1.0
    v71 = v57 + v70
    v72 = psqrt(t.usable_count)
    v73 = pdiv(v71, v72)
    v74 = pdiv(t.ue_mean, v73)
    v75 = np.sign(v74)
    v76 = plog(t.subframe)
    v77 = v75 - v76
    v78 = np.sign(v77)
    v79 = v65 * v78
    return pdiv(v8, v79)


def member_40(t: Any) -> Any:
    """pdiv(q, pdiv(subframe_mean * pdiv(psqrt(sin(sign(subframe) - usable_count)),
    plog(sign(ue_rank) + sin(plog(psqrt(subframe_p25) - plog(ue_rank))))), cell_mean)) - ue_count
    - psqrt(plog(psqrt(subframe_min + (pdiv(subframe_p25 + ue_count, q) -
    (pdiv(plog(pdiv(pdiv(psqrt(cell_min) + sign(q), plog(usable - ue_p75)), 0.530628251064627) +
    ue_max * (plog(psqrt(ue_count)) + (sign(q) - cell_mean + ue_p75))) *
    pdiv(psqrt(sin(sign(cell_p25) - (sin(subframe_min) + usable_count * q - sign(usable * absf) +
    sign(ue_count + ue_count)))), plog(q)), psqrt(psqrt(cell_p25) * (pdiv(subframe_mean,
    sign(usable_count)) * (plog(psqrt(subframe_min + sin(pdiv(ue_count, subframe)))) +
    (sign(subframe) - cell_max + q))))) - usable_count))) - (sign(subframe) + sin(psqrt(subframe
    - ue_rank) * (subframe_p25 + ue_count)))))
    """
    v1 = np.sign(t.subframe)
    v2 = v1 - t.usable_count
    v3 = sin(v2)
    v4 = psqrt(v3)
    v5 = np.sign(t.ue_rank)
    v6 = psqrt(t.subframe_p25)
    v7 = plog(t.ue_rank)
    v8 = v6 - v7
    v9 = plog(v8)
    v10 = sin(v9)
    v11 = v5 + v10
    v12 = plog(v11)
    v13 = pdiv(v4, v12)
    v14 = t.subframe_mean * v13
    v15 = pdiv(v14, t.cell_mean)
    v16 = pdiv(t.q, v15)
    v17 = v16 - t.ue_count
    v18 = t.subframe_p25 + t.ue_count
    v19 = pdiv(v18, t.q)
    v20 = psqrt(t.cell_min)
    v21 = np.sign(t.q)
    v22 = v20 + v21
    v23 = t.usable - t.ue_p75
    v24 = plog(v23)
    v25 = pdiv(v22, v24)
    v26 = pdiv(v25, 0.530628251064627)
    v27 = psqrt(t.ue_count)
    v28 = plog(v27)
    v29 = v21 - t.cell_mean
    v30 = v29 + t.ue_p75
    v31 = v28 + v30
    v32 = t.ue_max * v31
    v33 = v26 + v32
    v34 = plog(v33)
    v35 = np.sign(t.cell_p25)
    v36 = sin(t.subframe_min)
    v37 = t.usable_count * t.q
    v38 = v36 + v37
    v39 = t.usable * t.absf
    v40 = np.sign(v39)
    v41 = v38 - v40
    v42 = t.ue_count + t.ue_count
    v43 = np.sign(v42)
    v44 = v41 + v43
    v45 = v35 - v44
    v46 = sin(v45)
    v47 = psqrt(v46)
    v48 = plog(t.q)
    v49 = pdiv(v47, v48)
    v50 = v34 * v49
    v51 = psqrt(t.cell_p25)
    v52 = np.sign(t.usable_count)
    v53 = pdiv(t.subframe_mean, v52)
    v54 = pdiv(t.ue_count, t.subframe)
    v55 = sin(v54)
    v56 = t.subframe_min + v55
    v57 = psqrt(v56)
    v58 = plog(v57)
    v59 = v1 - t.cell_max
    v60 = v59 + t.q
    v61 = v58 + v60
    v62 = v53 * v61
    v63 = v51 * v62
    v64 = psqrt(v63)
    v65 = pdiv(v50, v64)
    v66 = v65 - t.usable_count
    v67 = v19 - v66
    v68 = t.subframe_min + v67
    v69 = psqrt(v68)
    v70 = t.subframe - t.ue_rank
    v71 = psqrt(v70)
    v72 = v71 * v18
    v73 = sin(v72)
    v74 = v1 + v73
    v75 = v69 - v74
    v76 = plog(v75)
    v77 = psqrt(v76)
    return v17 - v77


def member_41(t: Any) -> Any:
    """pdiv(subframe_mean, (pdiv(pdiv(psqrt(pdiv(1, pdiv(pdiv(cell_p25 + plog(psqrt(ue_mean)) *
    pdiv(cell_min, pdiv(ue_max, ue_rank)), ue_mean), cell_mean)) * plog(psqrt(ue_mean))),
    pdiv(pdiv(q, cell_min) + (pdiv(ue_count, ue_max) + sign(ue_count) * pdiv(cell_min,
    pdiv(cell_mean, sign(absf + sin(q))))), psqrt(subframe))),
    sin(plog(pdiv(psqrt(pdiv(pdiv(ue_mean, ue_max) + plog(ue_mean) * pdiv(cell_min,
    pdiv(ue_count, q)), 0.7894125524649142)), ue_rank)))) *
    pdiv(sign(pdiv(psqrt(pdiv(pdiv(pdiv(sign(subframe_min + cell_max + cell_max + cell_mean) *
    pdiv(ue_max + ue_mean, 0.8), pdiv(cell_min, pdiv(ue_rank, usable))) + plog(cell_p75 -
    subframe_p25), psqrt(subframe_mean)), pdiv(pdiv(cell_p25 + plog(psqrt(sin(subframe_min))),
    pdiv(sin(ue_mean), ue_rank) - 0.3), cell_mean)) * plog(ue_rank)), pdiv(pdiv(q,
    sign(sin(ue_rank))) + sign(cell_min), psqrt(subframe)))), ue_count) - ue_max) * q)
    """
    v1 = psqrt(t.ue_mean)
    v2 = plog(v1)
    v3 = pdiv(t.ue_max, t.ue_rank)
    v4 = pdiv(t.cell_min, v3)
    v5 = v2 * v4
    v6 = t.cell_p25 + v5
    v7 = pdiv(v6, t.ue_mean)
    v8 = pdiv(v7, t.cell_mean)
    v9 = pdiv(1.0, v8)
    v10 = v9 * v2
    v11 = psqrt(v10)
    v12 = pdiv(t.q, t.cell_min)
    v13 = pdiv(t.ue_count, t.ue_max)
    v14 = np.sign(t.ue_count)
    v15 = sin(t.q)
    v16 = t.absf + v15
    v17 = np.sign(v16)
    v18 = pdiv(t.cell_mean, v17)
    v19 = pdiv(t.cell_min, v18)
    v20 = v14 * v19
    v21 = v13 + v20
    v22 = v12 + v21
    v23 = psqrt(t.subframe)
    v24 = pdiv(v22, v23)
    v25 = pdiv(v11, v24)
    v26 = pdiv(t.ue_mean, t.ue_max)
    v27 = plog(t.ue_mean)
    v28 = pdiv(t.ue_count, t.q)
    v29 = pdiv(t.cell_min, v28)
    v30 = v27 * v29
    v31 = v26 + v30
    v32 = pdiv(v31, 0.7894125524649142)
    v33 = psqrt(v32)
    v34 = pdiv(v33, t.ue_rank)
    v35 = plog(v34)
    v36 = sin(v35)
    v37 = pdiv(v25, v36)
    v38 = t.subframe_min + t.cell_max
    v39 = v38 + t.cell_max
    v40 = v39 + t.cell_mean
    v41 = np.sign(v40)
    v42 = t.ue_max + t.ue_mean
    v43 = pdiv(v42, 0.8)
    v44 = v41 * v43
    v45 = pdiv(t.ue_rank, t.usable)
    v46 = pdiv(t.cell_min, v45)
    v47 = pdiv(v44, v46)
    v48 = t.cell_p75 - t.subframe_p25
    v49 = plog(v48)
    v50 = v47 + v49
    v51 = psqrt(t.subframe_mean)
    v52 = pdiv(v50, v51)
    v53 = sin(t.subframe_min)
    v54 = psqrt(v53)
    v55 = plog(v54)
    v56 = t.cell_p25 + v55
    v57 = sin(t.ue_mean)
    v58 = pdiv(v57, t.ue_rank)
    v59 = v58 - 0.3
    v60 = pdiv(v56, v59)
    v61 = pdiv(v60, t.cell_mean)
    v62 = pdiv(v52, v61)
    v63 = plog(t.ue_rank)
    v64 = v62 * v63
    v65 = psqrt(v64)
    v66 = sin(t.ue_rank)
    v67 = np.sign(v66)
    v68 = pdiv(t.q, v67)
    v69 = np.sign(t.cell_min)
    v70 = v68 + v69
    v71 = pdiv(v70, v23)
    v72 = pdiv(v65, v71)
    v73 = np.sign(v72)
    v74 = pdiv(v73, t.ue_count)
    v75 = v37 * v74
    v76 = v75 - t.ue_max
    v77 = v76 * t.q
    return pdiv(t.subframe_mean, v77)


def member_42(t: Any) -> Any:
    """pdiv(pdiv(ue_p75, psqrt(sign(pdiv(q, psqrt(sign(plog(subframe) * sin(pdiv(0.6 + sign(absf),
    plog(pdiv(plog(cell_mean) * psqrt(usable) - pdiv(cell_max, plog(q)), subframe_max)))) *
    subframe_mean))) * sign(plog(subframe) * sin(pdiv(ue_rank + sign(absf),
    plog(pdiv(plog(cell_mean) * psqrt(usable) - pdiv(cell_max, plog(cell_max)), subframe)))) *
    psqrt(usable))))), plog(sign(sin(subframe_max))) + (pdiv(pdiv(sin(ue_p75), q), ue_p75) +
    (0.841470984807529 + (pdiv(plog(q + (sin(ue_rank + subframe) - q)) + psqrt(pdiv(cell_p25,
    sign(plog(pdiv(cell_p75, pdiv(sin(psqrt(subframe_p25) - cell_mean * ue_min), sign((ue_count +
    ue_min) * sin(cell_p75)))) * subframe)))), 0.3) + (subframe_p25 + sign(pdiv(sin(absf), q) +
    (subframe - plog(pdiv(sign(pdiv(sign(absf), q) + (subframe - subframe_min) * subframe) -
    cell_mean, cell_mean))) * subframe)))))) + pdiv(q, subframe_mean)
    """
    v1 = plog(t.subframe)
    v2 = np.sign(t.absf)
    v3 = 0.6 + v2
    v4 = plog(t.cell_mean)
    v5 = psqrt(t.usable)
    v6 = v4 * v5
    v7 = plog(t.q)
    v8 = pdiv(t.cell_max, v7)
    v9 = v6 - v8
    v10 = pdiv(v9, t.subframe_max)
    v11 = plog(v10)
    v12 = pdiv(v3, v11)
    v13 = sin(v12)
    v14 = v1 * v13
    v15 = v14 * t.subframe_mean
    v16 = np.sign(v15)
    v17 = psqrt(v16)
    v18 = pdiv(t.q, v17)
    v19 = t.ue_rank + v2
    v20 = plog(t.cell_max)
    v21 = pdiv(t.cell_max, v20)
    v22 = v6 - v21
    v23 = pdiv(v22, t.subframe)
    v24 = plog(v23)
    v25 = pdiv(v19, v24)
    v26 = sin(v25)
    v27 = v1 * v26
    v28 = v27 * v5
    v29 = np.sign(v28)
    v30 = v18 * v29
    v31 = np.sign(v30)
    v32 = psqrt(v31)
    v33 = pdiv(t.ue_p75, v32)
    v34 = sin(t.subframe_max)
    v35 = np.sign(v34)
    v36 = plog(v35)
    v37 = sin(t.ue_p75)
    v38 = pdiv(v37, t.q)
    v39 = pdiv(v38, t.ue_p75)
    v40 = t.ue_rank + t.subframe
    v41 = sin(v40)
    v42 = v41 - t.q
    v43 = t.q + v42
    v44 = plog(v43)
    v45 = psqrt(t.subframe_p25)
    v46 = t.cell_mean * t.ue_min
    v47 = v45 - v46
    v48 = sin(v47)
    v49 = t.ue_count + t.ue_min
    v50 = sin(t.cell_p75)
    v51 = v49 * v50
    v52 = np.sign(v51)
    v53 = pdiv(v48, v52)
    v54 = pdiv(t.cell_p75, v53)
    v55 = v54 * t.subframe
    v56 = plog(v55)
    v57 = np.sign(v56)
    v58 = pdiv(t.cell_p25, v57)
    v59 = psqrt(v58)
    v60 = v44 + v59
    v61 = pdiv(v60, 0.3)
    v62 = sin(t.absf)
    v63 = pdiv(v62, t.q)
    v64 = pdiv(v2, t.q)
    v65 = t.subframe - t.subframe_min
    v66 = v65 * t.subframe
    v67 = v64 + v66
    v68 = np.sign(v67)
    v69 = v68 - t.cell_mean
    v70 = pdiv(v69, t.cell_mean)
    v71 = plog(v70)
    v72 = t.subframe - v71
    v73 = v72 * t.subframe
    v74 = v63 + v73
    v75 = np.sign(v74)
    v76 = t.subframe_p25 + v75
    v77 = v61 + v76
    v78 = 0.841470984807529 + v77
    v79 = v39 + v78
    v80 = v36 + v79
    v81 = pdiv(v33, v80)
    v82 = pdiv(t.q, t.subframe_mean)
    return v81 + v82


def member_43(t: Any) -> Any:
    """cell_max * pdiv(q, subframe_mean) + plog(sign(sin(usable_count - (pdiv(pdiv(subframe_max *
    plog(cell_min), q), -0.47942553860411863 + (subframe_max * (sin(sin(ue_mean)) * (psqrt(absf)
    * subframe_max)) + (psqrt(sign((1 - (subframe - ue_rank) + 1) * subframe_min)) - ue_p75))) -
    (ue_p75 + ue_min)))) - (pdiv(pdiv(ue_p25 * pdiv(subframe, usable) + (usable -
    (pdiv(pdiv(pdiv(cell_p75 * cell_max, ue_p75 + cell_p25), pdiv(psqrt(ue_rank),
    sign(subframe_p75) - sign(ue_max - ue_p75 * subframe_mean))), pdiv(pdiv(usable - pdiv(sign(q
    - subframe_p75), usable), psqrt(ue_mean)), plog(ue_p75) + ue_p75)) - sin(sin(ue_mean)))),
    pdiv(usable - pdiv(sin(subframe_min), q + cell_max) * (ue_max - cell_p75 * ue_max),
    pdiv(pdiv(psqrt(subframe) * ue_rank, plog(subframe)), pdiv(pdiv(cell_mean * plog(cell_min),
    ue_p25 + cell_p25), psqrt(sign((1 + subframe_min + ue_min) * subframe_min)) - ue_p75)))),
    cell_p75 + (usable - pdiv(sign(usable - pdiv(sign(plog(sign(subframe_min) * pdiv(q,
    subframe_mean) + psqrt(subframe))), subframe_mean)), subframe_p25) + cell_p75)) -
    sign(ue_p75)))
    """
    v1 = pdiv(t.q, t.subframe_mean)
    v2 = t.cell_max * v1
    v3 = plog(t.cell_min)
    v4 = t.subframe_max * v3
    v5 = pdiv(v4, t.q)
    v6 = sin(t.ue_mean)
    v7 = sin(v6)
    v8 = psqrt(t.absf)
    v9 = v8 * t.subframe_max
    v10 = v7 * v9
    v11 = t.subframe_max * v10
    v12 = t.subframe - t.ue_rank
    v13 = 1.0 - v12
    v14 = v13 + 1.0
    v15 = v14 * t.subframe_min
    v16 = np.sign(v15)
    v17 = psqrt(v16)
    v18 = v17 - t.ue_p75
    v19 = v11 + v18
    v20 = -0.47942553860411863 + v19
    v21 = pdiv(v5, v20)
    v22 = t.ue_p75 + t.ue_min
    v23 = v21 - v22
    v24 = t.usable_count - v23
    v25 = sin(v24)
    v26 = np.sign(v25)
    v27 = pdiv(t.subframe, t.usable)
    v28 = t.ue_p25 * v27
    v29 = t.cell_p75 * t.cell_max
    v30 = t.ue_p75 + t.cell_p25
    v31 = pdiv(v29, v30)
    v32 = psqrt(t.ue_rank)
    v33 = np.sign(t.subframe_p75)
    v34 = t.ue_p75 * t.subframe_mean
    v35 = t.ue_max - v34
    v36 = np.sign(v35)
    v37 = v33 - v36
    v38 = pdiv(v32, v37)
    v39 = pdiv(v31, v38)
    v40 = t.q - t.subframe_p75
    v41 = np.sign(v40)
    v42 = pdiv(v41, t.usable)
    v43 = t.usable - v42
    v44 = psqrt(t.ue_mean)
    v45 = pdiv(v43, v44)
    v46 = plog(t.ue_p75)
    v47 = v46 + t.ue_p75
    v48 = pdiv(v45, v47)
    v49 = pdiv(v39, v48)
    v50 = v49 - v7
    v51 = t.usable - v50
    v52 = v28 + v51
    v53 = sin(t.subframe_min)
    v54 = t.q + t.cell_max
    v55 = pdiv(v53, v54)
    v56 = t.cell_p75 * t.ue_max
    v57 = t.ue_max - v56
    v58 = v55 * v57
    v59 = t.usable - v58
    v60 = psqrt(t.subframe)
    v61 = v60 * t.ue_rank
    v62 = plog(t.subframe)
    v63 = pdiv(v61, v62)
    v64 = t.cell_mean * v3
    v65 = t.ue_p25 + t.cell_p25
    v66 = pdiv(v64, v65)
    v67 = 1.0 + t.subframe_min
    v68 = v67 + t.ue_min
    v69 = v68 * t.subframe_min
    v70 = np.sign(v69)
    v71 = psqrt(v70)
    v72 = v71 - t.ue_p75
    v73 = pdiv(v66, v72)
    v74 = pdiv(v63, v73)
    v75 = pdiv(v59, v74)
    v76 = pdiv(v52, v75)
    v77 = np.sign(t.subframe_min)
    v78 = v77 * v1
    v79 = v78 + v60
    v80 = plog(v79)
    v81 = np.sign(v80)
    v82 = pdiv(v81, t.subframe_mean)
    v83 = t.usable - v82
    v84 = np.sign(v83)
    v85 = pdiv(v84, t.subframe_p25)
    v86 = t.usable - v85
    v87 = v86 + t.cell_p75
    v88 = t.cell_p75 + v87
    v89 = pdiv(v76, v88)
    v90 = np.sign(t.ue_p75)
    v91 = v89 - v90
    v92 = v26 - v91
    v93 = plog(v92)
    return v2 + v93


def member_44(t: Any) -> Any:
    """pdiv(sign(subframe) - usable_count, q) * (pdiv(subframe_p75, sign(subframe) - (usable_count +
    pdiv(pdiv(pdiv(subframe_p25, sign(subframe)) * sign(ue_max) + psqrt(psqrt(subframe) -
    usable), ue_p75), ue_p75) - pdiv(sin(ue_p75 + usable_count - pdiv(sign(subframe), ue_p75)),
    ue_rank + (plog(pdiv(ue_p25, ue_max)) - sin(plog(ue_p75))) - pdiv(usable, ue_p75)) +
    sin(sin(pdiv(plog(cell_max), sign(ue_p75)) * ((ue_rank + usable - pdiv(usable, ue_p75)) *
    pdiv(plog(sin(usable)), sign(sin(subframe_max)))) + subframe)))) + subframe_mean)
    """
    v1 = np.sign(t.subframe)
    v2 = v1 - t.usable_count
    v3 = pdiv(v2, t.q)
    v4 = pdiv(t.subframe_p25, v1)
    v5 = np.sign(t.ue_max)
    v6 = v4 * v5
    v7 = psqrt(t.subframe)
    v8 = v7 - t.usable
    v9 = psqrt(v8)
    v10 = v6 + v9
    v11 = pdiv(v10, t.ue_p75)
    v12 = pdiv(v11, t.ue_p75)
    v13 = t.usable_count + v12
    v14 = t.ue_p75 + t.usable_count
    v15 = pdiv(v1, t.ue_p75)
    v16 = v14 - v15
    v17 = sin(v16)
    v18 = pdiv(t.ue_p25, t.ue_max)
    v19 = plog(v18)
    v20 = plog(t.ue_p75)
    v21 = sin(v20)
    v22 = v19 - v21
    v23 = t.ue_rank + v22
    v24 = pdiv(t.usable, t.ue_p75)
    v25 = v23 - v24
    v26 = pdiv(v17, v25)
    v27 = v13 - v26
    v28 = plog(t.cell_max)
    v29 = np.sign(t.ue_p75)
    v30 = pdiv(v28, v29)
    v31 = t.ue_rank + t.usable
    v32 = v31 - v24
    v33 = sin(t.usable)
    v34 = plog(v33)
    v35 = sin(t.subframe_max)
    v36 = np.sign(v35)
    v37 = pdiv(v34, v36)
    v38 = v32 * v37
    v39 = v30 * v38
    v40 = v39 + t.subframe
    v41 = sin(v40)
    v42 = sin(v41)
    v43 = v27 + v42
    v44 = v1 - v43
    v45 = pdiv(t.subframe_p75, v44)
    v46 = v45 + t.subframe_mean
    return v3 * v46


def member_45(t: Any) -> Any:
    """pdiv(cell_max + sin(psqrt(psqrt(plog(ue_rank)))) - (plog(subframe_p25) * pdiv(ue_p75,
    ue_count) + ue_p25), psqrt(psqrt(usable_count + plog(pdiv(pdiv(cell_mean,
    pdiv(pdiv(psqrt(pdiv(psqrt(usable), psqrt(q)) - ue_p25 - (psqrt(subframe - usable_count) +
    sign(ue_count))), pdiv(cell_mean, subframe_max) - plog(ue_rank)), psqrt(subframe_p75))),
    subframe_max))) + plog(psqrt(sign(cell_max) + pdiv(pdiv(plog(pdiv(psqrt(usable),
    psqrt(sin(cell_mean) + plog(ue_max)))), subframe_max), psqrt(cell_mean))) *
    pdiv(pdiv(psqrt(plog(plog(plog(q)) + psqrt(subframe * ue_mean)) - (psqrt(ue_count -
    subframe_mean) + sign(psqrt(sign(sin(cell_mean) - (usable - ue_p75)))))), pdiv(cell_mean,
    subframe_max) - plog(ue_rank)), psqrt(subframe_mean))) - sign(subframe))) *
    (pdiv(usable_count + plog(pdiv(ue_rank, psqrt(psqrt(sin(subframe) * cell_p25)))) -
    sin(subframe) * sin(ue_rank),
    psqrt(psqrt(sin(psqrt(psqrt(psqrt(pdiv(pdiv(plog(pdiv(psqrt(cell_p25), sin(subframe_p75))),
    subframe_mean), psqrt(-0.9 + pdiv(subframe_p25, plog(subframe_max)))) * plog(usable -
    psqrt(pdiv(ue_mean + ue_p25, psqrt(cell_p25))))))))))) * (pdiv(pdiv(q, subframe_mean),
    psqrt(psqrt(cell_max))) * plog(sin(usable_count))) * psqrt(cell_p25))
    """
    v1 = plog(t.ue_rank)
    v2 = psqrt(v1)
    v3 = psqrt(v2)
    v4 = sin(v3)
    v5 = t.cell_max + v4
    v6 = plog(t.subframe_p25)
    v7 = pdiv(t.ue_p75, t.ue_count)
    v8 = v6 * v7
    v9 = v8 + t.ue_p25
    v10 = v5 - v9
    v11 = psqrt(t.usable)
    v12 = psqrt(t.q)
    v13 = pdiv(v11, v12)
    v14 = v13 - t.ue_p25
    v15 = t.subframe - t.usable_count
    v16 = psqrt(v15)
    v17 = np.sign(t.ue_count)
    v18 = v16 + v17
    v19 = v14 - v18
    v20 = psqrt(v19)
    v21 = pdiv(t.cell_mean, t.subframe_max)
    v22 = v21 - v1
    v23 = pdiv(v20, v22)
    v24 = psqrt(t.subframe_p75)
    v25 = pdiv(v23, v24)
    v26 = pdiv(t.cell_mean, v25)
    v27 = pdiv(v26, t.subframe_max)
    v28 = plog(v27)
    v29 = t.usable_count + v28
    v30 = psqrt(v29)
    v31 = np.sign(t.cell_max)
    v32 = sin(t.cell_mean)
    v33 = plog(t.ue_max)
    v34 = v32 + v33
    v35 = psqrt(v34)
    v36 = pdiv(v11, v35)
    v37 = plog(v36)
    v38 = pdiv(v37, t.subframe_max)
    v39 = psqrt(t.cell_mean)
    v40 = pdiv(v38, v39)
    v41 = v31 + v40
    v42 = psqrt(v41)
    v43 = plog(t.q)
    v44 = plog(v43)
    v45 = t.subframe * t.ue_mean
    v46 = psqrt(v45)
    v47 = v44 + v46
    v48 = plog(v47)
    v49 = t.ue_count - t.subframe_mean
    v50 = psqrt(v49)
    v51 = t.usable - t.ue_p75
    v52 = v32 - v51
    v53 = np.sign(v52)
    v54 = psqrt(v53)
    v55 = np.sign(v54)
    v56 = v50 + v55
    v57 = v48 - v56
    v58 = psqrt(v57)
    v59 = pdiv(v58, v22)
    v60 = psqrt(t.subframe_mean)
    v61 = pdiv(v59, v60)
    v62 = v42 * v61
    v63 = plog(v62)
    v64 = v30 + v63
    v65 = np.sign(t.subframe)
    v66 = v64 - v65
    v67 = psqrt(v66)
    v68 = pdiv(v10, v67)
    v69 = sin(t.subframe)
    v70 = v69 * t.cell_p25
    v71 = psqrt(v70)
    v72 = psqrt(v71)
    v73 = pdiv(t.ue_rank, v72)
    v74 = plog(v73)
    v75 = t.usable_count + v74
    v76 = sin(t.ue_rank)
    v77 = v69 * v76
    v78 = v75 - v77
    v79 = psqrt(t.cell_p25)
    v80 = sin(t.subframe_p75)
    v81 = pdiv(v79, v80)
    v82 = plog(v81)
    v83 = pdiv(v82, t.subframe_mean)
    v84 = plog(t.subframe_max)
    v85 = pdiv(t.subframe_p25, v84)
    v86 = -0.9 + v85
    v87 = psqrt(v86)
    v88 = pdiv(v83, v87)
    v89 = t.ue_mean + t.ue_p25
    v90 = pdiv(v89, v79)
    v91 = psqrt(v90)
    v92 = t.usable - v91
    v93 = plog(v92)
    v94 = v88 * v93
    v95 = psqrt(v94)
    v96 = psqrt(v95)
    v97 = psqrt(v96)
    v98 = sin(v97)
    v99 = psqrt(v98)
    v100 = psqrt(v99)
    v101 = pdiv(v78, v100)
    v102 = pdiv(t.q, t.subframe_mean)
    v103 = psqrt(t.cell_max)
    v104 = psqrt(v103)
    v105 = pdiv(v102, v104)
    v106 = sin(t.usable_count)
    v107 = plog(v106)
    v108 = v105 * v107
    v109 = v101 * v108
    v110 = v109 * v79
    return v68 * v110


def member_46(t: Any) -> Any:
    """ue_min - pdiv(sin(pdiv(psqrt(usable - psqrt(ue_rank + (ue_rank - 0.09983341664701584))),
    (sign(sin(pdiv(cell_p75 * cell_p25 - sin(psqrt(subframe)), ue_rank * pdiv(pdiv(psqrt(ue_p75),
    (ue_rank + sin(ue_count)) * pdiv(ue_p25, usable_count) + (ue_mean - subframe_max)),
    cell_mean)))) - usable_count) * sin((pdiv(sign(subframe), subframe) * ue_rank -
    psqrt(sign(sin(cell_max)))) * subframe))), cell_max - q + pdiv(psqrt(plog(psqrt(subframe) -
    (cell_min - ue_count))), (ue_rank + sin(q)) * pdiv(ue_p25, usable_count))) + pdiv(q,
    subframe_mean)
    """
    v1 = t.ue_rank - 0.09983341664701584
    v2 = t.ue_rank + v1
    v3 = psqrt(v2)
    v4 = t.usable - v3
    v5 = psqrt(v4)
    v6 = t.cell_p75 * t.cell_p25
    v7 = psqrt(t.subframe)
    v8 = sin(v7)
    v9 = v6 - v8
    v10 = psqrt(t.ue_p75)
    v11 = sin(t.ue_count)
    v12 = t.ue_rank + v11
    v13 = pdiv(t.ue_p25, t.usable_count)
    v14 = v12 * v13
    v15 = t.ue_mean - t.subframe_max
    v16 = v14 + v15
    v17 = pdiv(v10, v16)
    v18 = pdiv(v17, t.cell_mean)
    v19 = t.ue_rank * v18
    v20 = pdiv(v9, v19)
    v21 = sin(v20)
    v22 = np.sign(v21)
    v23 = v22 - t.usable_count
    v24 = np.sign(t.subframe)
    v25 = pdiv(v24, t.subframe)
    v26 = v25 * t.ue_rank
    v27 = sin(t.cell_max)
    v28 = np.sign(v27)
    v29 = psqrt(v28)
    v30 = v26 - v29
    v31 = v30 * t.subframe
    v32 = sin(v31)
    v33 = v23 * v32
    v34 = pdiv(v5, v33)
    v35 = sin(v34)
    v36 = t.cell_max - t.q
    v37 = t.cell_min - t.ue_count
    v38 = v7 - v37
    v39 = plog(v38)
    v40 = psqrt(v39)
    v41 = sin(t.q)
    v42 = t.ue_rank + v41
    v43 = v42 * v13
    v44 = pdiv(v40, v43)
    v45 = v36 + v44
    v46 = pdiv(v35, v45)
    v47 = t.ue_min - v46
    v48 = pdiv(t.q, t.subframe_mean)
    return v47 + v48


def member_47(t: Any) -> Any:
    """(sign(subframe_max * ((sign(cell_min) + sign(sin(pdiv(sign(subframe),
    psqrt(sin(sin(psqrt(pdiv(ue_rank, 0.6 + subframe))))))))) * sin(sin(psqrt(pdiv(plog(ue_rank),
    cell_min + subframe))))) - ue_p25) - psqrt(pdiv(0.1, pdiv(subframe_max * pdiv(sin(ue_rank *
    pdiv(plog(ue_rank), -0.2 + subframe)), cell_p25), sign(pdiv(sign(subframe),
    psqrt(ue_rank))))))) * cell_min - psqrt(pdiv(subframe_mean, q))
    """
    v1 = np.sign(t.cell_min)
    v2 = np.sign(t.subframe)
    v3 = 0.6 + t.subframe
    v4 = pdiv(t.ue_rank, v3)
    v5 = psqrt(v4)
    v6 = sin(v5)
    v7 = sin(v6)
    v8 = psqrt(v7)
    v9 = pdiv(v2, v8)
    v10 = sin(v9)
    v11 = np.sign(v10)
    v12 = v1 + v11
    v13 = plog(t.ue_rank)
    v14 = t.cell_min + t.subframe
    v15 = pdiv(v13, v14)
    v16 = psqrt(v15)
    v17 = sin(v16)
    v18 = sin(v17)
    v19 = v12 * v18
    v20 = t.subframe_max * v19
    v21 = v20 - t.ue_p25
    v22 = np.sign(v21)
    v23 = -0.2 + t.subframe
    v24 = pdiv(v13, v23)
    v25 = t.ue_rank * v24
    v26 = sin(v25)
    v27 = pdiv(v26, t.cell_p25)
    v28 = t.subframe_max * v27
    v29 = psqrt(t.ue_rank)
    v30 = pdiv(v2, v29)
    v31 = np.sign(v30)
    v32 = pdiv(v28, v31)
    v33 = pdiv(0.1, v32)
    v34 = psqrt(v33)
    v35 = v22 - v34
    v36 = v35 * t.cell_min
    v37 = pdiv(t.subframe_mean, t.q)
    v38 = psqrt(v37)
    return v36 - v38


def member_48(t: Any) -> Any:
    """pdiv(pdiv(sin(plog(plog(pdiv(plog(plog(subframe) * (psqrt(plog(cell_min)) * pdiv(cell_max,
    cell_min * absf))), ue_rank)) * cell_p75)) + pdiv(ue_p75, subframe_p25), psqrt(pdiv(cell_p75,
    subframe_mean) - (pdiv(plog(pdiv(q, subframe_mean)), plog(psqrt(plog(pdiv(absf * (plog(q) *
    (subframe - cell_max)), absf) - absf * ue_mean))) * sin(subframe - ue_rank) *
    psqrt(subframe_mean)) + pdiv(sin(subframe_p25 - ue_max) + pdiv(usable_count, subframe_p25),
    psqrt(pdiv(plog(plog(subframe) * (ue_rank * pdiv(ue_mean, cell_min * subframe_mean))),
    ue_rank) - (q + ue_p75 + plog(plog(q))))) + cell_mean))), usable_count) + (pdiv(q,
    subframe_mean) - sign(q + subframe_p25))
    """
    v1 = plog(t.subframe)
    v2 = plog(t.cell_min)
    v3 = psqrt(v2)
    v4 = t.cell_min * t.absf
    v5 = pdiv(t.cell_max, v4)
    v6 = v3 * v5
    v7 = v1 * v6
    v8 = plog(v7)
    v9 = pdiv(v8, t.ue_rank)
    v10 = plog(v9)
    v11 = v10 * t.cell_p75
    v12 = plog(v11)
    v13 = sin(v12)
    v14 = pdiv(t.ue_p75, t.subframe_p25)
    v15 = v13 + v14
    v16 = pdiv(t.cell_p75, t.subframe_mean)
    v17 = pdiv(t.q, t.subframe_mean)
    v18 = plog(v17)
    v19 = plog(t.q)
    v20 = t.subframe - t.cell_max
    v21 = v19 * v20
    v22 = t.absf * v21
    v23 = pdiv(v22, t.absf)
    v24 = t.absf * t.ue_mean
    v25 = v23 - v24
    v26 = plog(v25)
    v27 = psqrt(v26)
    v28 = plog(v27)
    v29 = t.subframe - t.ue_rank
    v30 = sin(v29)
    v31 = v28 * v30
    v32 = psqrt(t.subframe_mean)
    v33 = v31 * v32
    v34 = pdiv(v18, v33)
    v35 = t.subframe_p25 - t.ue_max
    v36 = sin(v35)
    v37 = pdiv(t.usable_count, t.subframe_p25)
    v38 = v36 + v37
    v39 = t.cell_min * t.subframe_mean
    v40 = pdiv(t.ue_mean, v39)
    v41 = t.ue_rank * v40
    v42 = v1 * v41
    v43 = plog(v42)
    v44 = pdiv(v43, t.ue_rank)
    v45 = t.q + t.ue_p75
    v46 = plog(v19)
    v47 = v45 + v46
    v48 = v44 - v47
    v49 = psqrt(v48)
    v50 = pdiv(v38, v49)
    v51 = v34 + v50
    v52 = v51 + t.cell_mean
    v53 = v16 - v52
    v54 = psqrt(v53)
    v55 = pdiv(v15, v54)
    v56 = pdiv(v55, t.usable_count)
    v57 = t.q + t.subframe_p25
    v58 = np.sign(v57)
    v59 = v17 - v58
    return v56 + v59


def member_49(t: Any) -> Any:
    """sin(pdiv(sign(sign(subframe_max - cell_p75) + plog(sin(pdiv(sign(ue_mean), ue_rank * absf)))
    * sign(cell_min - subframe_mean) * sin(plog(ue_max) - (0.1 * usable + q) + (subframe -
    subframe_max - pdiv(usable_count, subframe_min)))) -
    plog(plog(sin(pdiv(sign(psqrt(sin(ue_count + ue_rank) * (subframe_max * pdiv(ue_rank,
    cell_min)) * (ue_p25 - subframe_mean + sign(plog(subframe_mean)))) * pdiv(ue_count,
    plog(cell_min) - (cell_p75 + ue_p25) + sign(sin(cell_max * q)))), sign(ue_count))) - ue_max *
    ue_rank) + sign(sin(cell_min))), plog(psqrt(0 - psqrt(psqrt(cell_p75 -
    plog(sign(plog(absf)))) - subframe_mean - cell_p75)) - subframe_mean - pdiv(cell_max,
    sin(pdiv(sign(sign(subframe_min) - subframe_mean + ue_rank), ue_rank * ue_p25)) *
    sign(subframe * (ue_p25 + ue_p25)) * plog(plog(sin(subframe) - 0.1 * usable) +
    sign(sin(ue_rank)))) - sign(psqrt(psqrt(ue_rank)))))) + pdiv(q, subframe_mean)
    """
    v1 = t.subframe_max - t.cell_p75
    v2 = np.sign(v1)
    v3 = np.sign(t.ue_mean)
    v4 = t.ue_rank * t.absf
    v5 = pdiv(v3, v4)
    v6 = sin(v5)
    v7 = plog(v6)
    v8 = t.cell_min - t.subframe_mean
    v9 = np.sign(v8)
    v10 = v7 * v9
    v11 = plog(t.ue_max)
    v12 = 0.1 * t.usable
    v13 = v12 + t.q
    v14 = v11 - v13
    v15 = t.subframe - t.subframe_max
    v16 = pdiv(t.usable_count, t.subframe_min)
    v17 = v15 - v16
    v18 = v14 + v17
    v19 = sin(v18)
    v20 = v10 * v19
    v21 = v2 + v20
    v22 = np.sign(v21)
    v23 = t.ue_count + t.ue_rank
    v24 = sin(v23)
    v25 = pdiv(t.ue_rank, t.cell_min)
    v26 = t.subframe_max * v25
    v27 = v24 * v26
    v28 = t.ue_p25 - t.subframe_mean
    v29 = plog(t.subframe_mean)
    v30 = np.sign(v29)
    v31 = v28 + v30
    v32 = v27 * v31
    v33 = psqrt(v32)
    v34 = plog(t.cell_min)
    v35 = t.cell_p75 + t.ue_p25
    v36 = v34 - v35
    v37 = t.cell_max * t.q
    v38 = sin(v37)
    v39 = np.sign(v38)
    v40 = v36 + v39
    v41 = pdiv(t.ue_count, v40)
    v42 = v33 * v41
    v43 = np.sign(v42)
    v44 = np.sign(t.ue_count)
    v45 = pdiv(v43, v44)
    v46 = sin(v45)
    v47 = t.ue_max * t.ue_rank
    v48 = v46 - v47
    v49 = plog(v48)
    v50 = sin(t.cell_min)
    v51 = np.sign(v50)
    v52 = v49 + v51
    v53 = plog(v52)
    v54 = v22 - v53
    v55 = plog(t.absf)
    v56 = np.sign(v55)
    v57 = plog(v56)
    v58 = t.cell_p75 - v57
    v59 = psqrt(v58)
    v60 = v59 - t.subframe_mean
    v61 = v60 - t.cell_p75
    v62 = psqrt(v61)
    v63 = 0.0 - v62
    v64 = psqrt(v63)
    v65 = v64 - t.subframe_mean
    v66 = np.sign(t.subframe_min)
    v67 = v66 - t.subframe_mean
    v68 = v67 + t.ue_rank
    v69 = np.sign(v68)
    v70 = t.ue_rank * t.ue_p25
    v71 = pdiv(v69, v70)
    v72 = sin(v71)
    v73 = t.ue_p25 + t.ue_p25
    v74 = t.subframe * v73
    v75 = np.sign(v74)
    v76 = v72 * v75
    v77 = sin(t.subframe)
    v78 = v77 - v12
    v79 = plog(v78)
    v80 = sin(t.ue_rank)
    v81 = np.sign(v80)
    v82 = v79 + v81
    v83 = plog(v82)
    v84 = v76 * v83
    v85 = pdiv(t.cell_max, v84)
    v86 = v65 - v85
    v87 = psqrt(t.ue_rank)
    v88 = psqrt(v87)
    v89 = np.sign(v88)
    v90 = v86 - v89
    v91 = plog(v90)
    v92 = pdiv(v54, v91)
    v93 = sin(v92)
    v94 = pdiv(t.q, t.subframe_mean)
    return v93 + v94


def member_50(t: Any) -> Any:
    """pdiv(psqrt(plog(pdiv(pdiv(psqrt(ue_rank) * pdiv(subframe, pdiv(subframe, ue_count)) *
    pdiv((ue_min - sin(plog(cell_p25))) * ue_rank + (q + pdiv(pdiv(subframe_mean, ue_rank),
    sign(absf))), cell_p75 * ue_count), psqrt(q + pdiv(psqrt(sign(ue_max) - sign(cell_p25)),
    pdiv(ue_p75 * ue_rank + pdiv(sin(ue_rank), pdiv(ue_count, ue_rank)), subframe_max *
    ue_count)) * subframe_max)) * (ue_min - sin(plog(plog(cell_min)))) + (pdiv(q, ue_rank) +
    pdiv(ue_count, subframe + pdiv(psqrt(sign(ue_max) - sign(q)), cell_mean + cell_p75) *
    sin(psqrt(sign(usable)) - pdiv(sin(subframe_p75), pdiv(ue_count, ue_rank))) * subframe_p75)),
    sign(sign(q) - sin(plog(plog(sign(ue_max)))) + sign(sign(ue_p75) - sign(psqrt(subframe_max))
    + pdiv(plog(subframe + subframe_max) + sin(sign(subframe_p75)) - subframe, sin(ue_rank)))) -
    sin(plog(plog(plog(sin(ue_rank)))))) * cell_max)), subframe_mean) * psqrt(sign(cell_p75) -
    pdiv(psqrt(pdiv(psqrt(subframe_min) * pdiv(subframe, ue_max - (ue_p25 -
    sin(plog(plog(cell_min))))) * pdiv(plog(subframe + subframe_p75) + sin(sign(subframe_p75)) -
    subframe, absf * subframe_mean), psqrt(subframe + pdiv(psqrt(sign(ue_max) - sign(cell_p25)),
    pdiv(cell_p75 * ue_rank + pdiv(subframe, ue_max), cell_p75 * q)) * ue_max * subframe_p75))),
    ue_count)) * q
    """
    v1 = psqrt(t.ue_rank)
    v2 = pdiv(t.subframe, t.ue_count)
    v3 = pdiv(t.subframe, v2)
    v4 = v1 * v3
    v5 = plog(t.cell_p25)
    v6 = sin(v5)
    v7 = t.ue_min - v6
    v8 = v7 * t.ue_rank
    v9 = pdiv(t.subframe_mean, t.ue_rank)
    v10 = np.sign(t.absf)
    v11 = pdiv(v9, v10)
    v12 = t.q + v11
    v13 = v8 + v12
    v14 = t.cell_p75 * t.ue_count
    v15 = pdiv(v13, v14)
    v16 = v4 * v15
    v17 = np.sign(t.ue_max)
    v18 = np.sign(t.cell_p25)
    v19 = v17 - v18
    v20 = psqrt(v19)
    v21 = t.ue_p75 * t.ue_rank
    v22 = sin(t.ue_rank)
    v23 = pdiv(t.ue_count, t.ue_rank)
    v24 = pdiv(v22, v23)
    v25 = v21 + v24
    v26 = t.subframe_max * t.ue_count
    v27 = pdiv(v25, v26)
    v28 = pdiv(v20, v27)
    v29 = v28 * t.subframe_max
    v30 = t.q + v29
    v31 = psqrt(v30)
    v32 = pdiv(v16, v31)
    v33 = plog(t.cell_min)
    v34 = plog(v33)
    v35 = sin(v34)
    v36 = t.ue_min - v35
    v37 = v32 * v36
    v38 = pdiv(t.q, t.ue_rank)
    v39 = np.sign(t.q)
    v40 = v17 - v39
    v41 = psqrt(v40)
    v42 = t.cell_mean + t.cell_p75
    v43 = pdiv(v41, v42)
    v44 = np.sign(t.usable)
    v45 = psqrt(v44)
    v46 = sin(t.subframe_p75)
    v47 = pdiv(v46, v23)
    v48 = v45 - v47
    v49 = sin(v48)
    v50 = v43 * v49
    v51 = v50 * t.subframe_p75
    v52 = t.subframe + v51
    v53 = pdiv(t.ue_count, v52)
    v54 = v38 + v53
    v55 = v37 + v54
    v56 = plog(v17)
    v57 = plog(v56)
    v58 = sin(v57)
    v59 = v39 - v58
    v60 = np.sign(t.ue_p75)
    v61 = psqrt(t.subframe_max)
    v62 = np.sign(v61)
    v63 = v60 - v62
    v64 = t.subframe + t.subframe_max
    v65 = plog(v64)
    v66 = np.sign(t.subframe_p75)
    v67 = sin(v66)
    v68 = v65 + v67
    v69 = v68 - t.subframe
    v70 = pdiv(v69, v22)
    v71 = v63 + v70
    v72 = np.sign(v71)
    v73 = v59 + v72
    v74 = np.sign(v73)
    v75 = plog(v22)
    v76 = plog(v75)
    v77 = plog(v76)
    v78 = sin(v77)
    v79 = v74 - v78
    v80 = pdiv(v55, v79)
    v81 = v80 * t.cell_max
    v82 = plog(v81)
    v83 = psqrt(v82)
    v84 = pdiv(v83, t.subframe_mean)
    v85 = np.sign(t.cell_p75)
    v86 = psqrt(t.subframe_min)
    v87 = t.ue_p25 - v35
    v88 = t.ue_max - v87
    v89 = pdiv(t.subframe, v88)
    v90 = v86 * v89
    v91 = t.subframe + t.subframe_p75
    v92 = plog(v91)
    v93 = v92 + v67
    v94 = v93 - t.subframe
    v95 = t.absf * t.subframe_mean
    v96 = pdiv(v94, v95)
    v97 = v90 * v96
    v98 = t.cell_p75 * t.ue_rank
    v99 = pdiv(t.subframe, t.ue_max)
    v100 = v98 + v99
    v101 = t.cell_p75 * t.q
    v102 = pdiv(v100, v101)
    v103 = pdiv(v20, v102)
    v104 = v103 * t.ue_max
    v105 = v104 * t.subframe_p75
    v106 = t.subframe + v105
    v107 = psqrt(v106)
    v108 = pdiv(v97, v107)
    v109 = psqrt(v108)
    v110 = pdiv(v109, t.ue_count)
    v111 = v85 - v110
    v112 = psqrt(v111)
    v113 = v84 * v112
    return v113 * t.q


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
    member_11,
    member_12,
    member_13,
    member_14,
    member_15,
    member_16,
    member_17,
    member_18,
    member_19,
    member_20,
    member_21,
    member_22,
    member_23,
    member_24,
    member_25,
    member_26,
    member_27,
    member_28,
    member_29,
    member_30,
    member_31,
    member_32,
    member_33,
    member_34,
    member_35,
    member_36,
    member_37,
    member_38,
    member_39,
    member_40,
    member_41,
    member_42,
    member_43,
    member_44,
    member_45,
    member_46,
    member_47,
    member_48,
    member_49,
    member_50,
)


# The terminals that the members name.
TERMINALS = (
    "ue_count",
    "usable_count",
    "q",
    "ue_mean",
    "ue_min",
    "ue_max",
    "ue_p25",
    "ue_p75",
    "subframe_mean",
    "subframe_min",
    "subframe_max",
    "subframe_p25",
    "subframe_p75",
    "cell_mean",
    "cell_min",
    "cell_max",
    "cell_p25",
    "cell_p75",
    "ue_rank",
    "subframe",
    "usable",
    "absf",
)


DROPPED_BITS = 16
BITS_PER_NAT = 1.4426950408889634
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


def pdiv(x: Any, y: Any) -> Any:
    """x / y, and 1 where y is 0."""
    return np.where(y == 0, 1.0, np.divide(x, y))


def psqrt(x: Any) -> Any:
    """sqrt|x|."""
    return np.sqrt(np.abs(x))


def settled(x: Any) -> Any:
    """Round away a double's last bits, in which NumPy and the C library disagree."""
    if x.itemsize < 8:
        return x
    step = 1 << DROPPED_BITS
    return ((x.view(np.int64) + step // 2) & -step).view(np.float64)


def plog(x: Any) -> Any:
    """ln(1 + |x|)."""
    return settled(np.log1p(np.abs(x)))


def sin(x: Any) -> Any:
    return settled(np.sin(x))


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
        top=2,
        threshold=np.inf,
    ),
    margin=None,
    baseline_fallback=False,
)
