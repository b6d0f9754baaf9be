"""The paper's rewards (Eqs. 2 to 4), with charges for what is not delivered."""

from typing import NamedTuple

from nbiot.cell.simulation import Simulation
from nbiot.cell.station import UNFIT
from nbiot.cell.undelivered import Undelivered

UNFIT_PENALTY = 10.0
DROP_PENALTY = 100.0


class Period(NamedTuple):
    """What happened between two decisions."""

    decoded: int
    failed: int
    dropped: int  # of the failed
    mean_delay_s: float  # d_t, or 0 if nothing was decoded
    worst_delay_s: float  # the largest d_t so far
    drops_s: float  # what the drops are charged
    is_missing: bool  # the action named a position with no device
    is_unfit: bool

    def next(self, simulation: Simulation, is_missing: bool) -> "Period":
        station, last_attempt = (
            simulation.station,
            simulation.setup.scenario.scheduling.max_attempts,
        )
        delays_ms, failed, dropped, drops_s = [], 0, 0, 0.0
        for outcome in station.feedback:
            if outcome.decoded:
                delays_ms.append(outcome.delay_ms)
                continue
            failed += 1
            if outcome.attempt == last_attempt:
                dropped += 1
                # With the worst delay, so that a drop always costs more than an unfit grant.
                drops_s += (outcome.delay_ms + simulation.drop_cost_ms) / 1000 + self.worst_delay_s
        delay_s = sum(delays_ms) / len(delays_ms) / 1000 if delays_ms else 0.0
        worst_s, is_unfit = max(self.worst_delay_s, delay_s), station.last_result == UNFIT
        return Period(
            len(delays_ms), failed, dropped, delay_s, worst_s, drops_s, is_missing, is_unfit
        )

    def joint_reward(self) -> float:
        """Eq. 2, less the drops."""
        is_wrong = self.is_missing or self.is_unfit
        return -self.mean_delay_s - is_wrong * self.worst_delay_s - self.drops_s

    def selection_reward(self) -> float:
        """Eq. 3, less the drops."""
        return -self.mean_delay_s - self.is_missing * self.worst_delay_s - self.drops_s

    def link_reward(self) -> float:
        """Eq. 4, less the drops."""
        penalty = UNFIT_PENALTY * self.is_unfit + DROP_PENALTY * self.dropped
        return self.decoded - self.failed - penalty


FIRST_PERIOD = Period(0, 0, 0, 0.0, 0.0, 0.0, False, False)


def undelivered_s(simulation: Simulation) -> float:
    """Return the charge at an episode's end. Without it, to deliver nothing would cost nothing."""
    overdue_ms = Undelivered.of(simulation).overdue_delays_ms.sum()
    return float(overdue_ms + simulation.shortfall * simulation.drop_cost_ms) / 1000
