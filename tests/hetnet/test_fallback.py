"""No ensemble's schedule is worth less on the reports than the baseline's."""

import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import gpsched
from tests.hetnet import oracle

FLAT = [[15.0, 16.0], [16.0, 15.0], [15.0, 15.0]]
HARSH_MARGIN = gpsched.Decision(cqi_margin={"unmuted_db": 12, "later_absf_db": 20})
SCHEDULERS = {
    **{
        name: lambda name=name: gpsched.Scheduler.load(name)
        for name in ("default", "cqi", "demand")
    },
    "worst slots": lambda: gpsched.Scheduler(["-q"], gpsched.Decision(decoder="top", top=1)),
    "harsh margin": lambda: gpsched.Scheduler(["in_turn"], HARSH_MARGIN),
}


def baseline_slr(sinr_db):
    return oracle.slr(sinr_db, np.asarray(sinr_db) > -5.5)


def nearly_flat_channels():
    shapes = st.tuples(st.integers(2, 7), st.sampled_from([2, 3, 8]))
    return arrays(float, shapes, elements=st.integers(0, 10).map(lambda step: 12 + step / 10))


@pytest.mark.parametrize("name", SCHEDULERS)
def test_no_schedule_is_below_the_baseline(name):
    scheduler = SCHEDULERS[name]()

    @settings(max_examples=40)
    @given(nearly_flat_channels() | oracle.channels(), st.booleans())
    def check(sinr_db, refine):
        absf = np.arange(sinr_db.shape[1]) < 2
        scheduled = scheduler.schedule(sinr_db, absf, refine=refine)
        assert oracle.is_valid(sinr_db, scheduled)
        assert oracle.slr(sinr_db, scheduled) >= baseline_slr(sinr_db) - 1e-8

    check()


def test_the_fallback_changes_only_schedules_that_were_below_the_baseline():
    reports = gpsched.simulate(gpsched.NetworkSettings(ues=400, small_cells=8), frames=1)
    guarded, bare = (
        gpsched.Scheduler(["bid_vs_subframe - 0.4"], gpsched.Decision(baseline_fallback=is_on))
        for is_on in (True, False)
    )
    for case in range(len(reports)):
        sinr_db = reports.sinr_db[reports.rows(case)]
        before = bare.schedule(sinr_db)
        is_below = oracle.slr(sinr_db, before) < baseline_slr(sinr_db) - 1e-9
        expected = sinr_db > -5.5 if is_below else before
        np.testing.assert_array_equal(guarded.schedule(sinr_db), expected)


def test_three_ues_on_two_like_subframes_all_share_them():
    """Any split gives one UE a whole subframe, and leaves two with a half."""
    for refine in (False, True):
        assert gpsched.Scheduler.load("default").schedule(FLAT, refine=refine).all()


def test_only_the_papers_ensemble_has_no_fallback():
    names = ["default", "cqi", "demand", "paper"]
    decisions = [gpsched.Scheduler.load(name).decision for name in names]
    assert [decision.baseline_fallback for decision in decisions] == [True, True, True, False]


@pytest.mark.parametrize(("preset", "falls_back"), [("paper", False), ("default", True)])
def test_a_file_of_the_first_release_falls_back_unless_it_is_the_papers(
    preset, falls_back, tmp_path
):
    made_with = gpsched.load_experiment(preset=preset, decoder="top").model_dump(mode="json")
    oracle.ensemble_of(["-q"]).save(tmp_path / "old.json")
    saved = json.loads((tmp_path / "old.json").read_text())
    saved |= {"decision": {"decoder": "top", "top": 1, "refine": False}, "made_with": made_with}
    (tmp_path / "old.json").write_text(json.dumps(saved))
    assert gpsched.Scheduler.load(tmp_path / "old.json").schedule(FLAT).all() == falls_back


def test_a_scheduler_needs_a_formula():
    with pytest.raises(gpsched.InputError, match="one formula at least"):
        gpsched.Scheduler([])
