"""The default cell against figures measured on the paper's authors' simulator, over ten seeds."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import nbiot
from nbiot.cell.setup import nprach_tones
from nbiot.cell.traffic import ArrivalBatches

SEEDS = range(10)


def means(controller, **options):
    return pd.DataFrame(
        [nbiot.run(controller, seed=seed, **options).metrics for seed in SEEDS]
    ).mean()


@pytest.fixture(scope="module")
def fixed():
    return means("fixed")


def test_path_loss():
    losses_db = np.concatenate([nbiot.run("fixed", seed=s).packets["path_loss_db"] for s in SEEDS])
    assert np.percentile(losses_db, [5, 50, 95]) == pytest.approx([115.0, 133.9, 140.0], abs=0.5)


def test_shares_of_the_levels(fixed):
    shares = [fixed[f"ce{level}_arrivals"] / fixed["arrivals"] for level in range(3)]
    assert shares == pytest.approx([0.091, 0.717, 0.192], abs=0.02)


def test_arrivals_and_random_access(fixed):
    assert fixed["arrivals"] / fixed["simulated_s"] == pytest.approx(33.3, rel=0.01)
    assert fixed["collision_share"] == pytest.approx(0.0425, abs=0.01)
    assert fixed["msg3_decoded_share"] == pytest.approx(0.916, abs=0.02)


def test_carrier_taken_by_nprach():
    assert np.bitwise_count(nprach_tones(nbiot.Scenario())).mean() / 12 == pytest.approx(
        0.366, abs=0.001
    )


@pytest.mark.parametrize(("i_tbs", "share"), [(8, 0.663), (6, 0.757), (4, 0.796)])
def test_first_attempts_decoded(i_tbs, share):
    assert means(nbiot.Fixed(i_tbs))["first_decoded_share"] == pytest.approx(share, abs=0.02)


def test_delay_of_the_fixed_setting(fixed):
    assert fixed["mean_delay_ms"] == pytest.approx(90, rel=0.1)


def test_mbmarl_has_its_delay_and_does_no_better_than_always_yes():
    mbmarl = means("mbmarl", transmissions=5000)
    assert mbmarl["mean_delay_ms"] == pytest.approx(93, rel=0.1)
    for tree in ("fit", "reception"):
        assert mbmarl[f"{tree}_says_yes"] > 0.95
        assert mbmarl[f"{tree}_accuracy"] == pytest.approx(mbmarl[f"{tree}_always_yes"], abs=0.02)


def offered_ms(**traffic):
    scenario = nbiot.Scenario().changed({"traffic": traffic})
    batches = ArrivalBatches(scenario, None, np.random.default_rng(0))
    return np.concatenate([next(batches)["time_ms"] for _ in range(3)])


def test_even_arrivals_are_evenly_spaced():
    assert set(np.diff(offered_ms())) == {30}


def test_poisson_arrivals_have_exponential_gaps():
    gaps_ms = np.diff(offered_ms(arrivals="poisson", devices=20))
    assert stats.kstest(gaps_ms, stats.expon(scale=3000).cdf).pvalue > 0.01


@pytest.mark.parametrize("devices", [7, 300, 6144])
def test_bursts_wake_every_device_in_a_beta_shape(devices):
    times_ms = offered_ms(arrivals="bursty", devices=devices)
    assert (np.diff(times_ms) >= 0).all()
    assert set(np.bincount(times_ms // 60_000)[:-1]) == {devices}
    assert stats.kstest(times_ms % 60_000, stats.beta(3, 4, scale=10_000).cdf).pvalue > 0.01


def test_only_idle_devices_make_packets():
    class Starving(nbiot.Controller):
        def decide(self, station):
            return nbiot.HOLD

    result = nbiot.run(Starving(), devices=1000, time_limit_s=60)
    assert result["arrivals"] == pytest.approx(1000 * (1 - np.exp(-1)), rel=0.06)
