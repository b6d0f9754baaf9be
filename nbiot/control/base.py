"""What a controller is. It is handed the station, and never the rest of the cell."""

from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np

from gpsched.compiled import jit
from nbiot.cell.setup import Setup
from nbiot.cell.simulation import Service, Simulation
from nbiot.cell.station import AUTOMATIC, LOWEST_FREE, Grant, Slot
from nbiot.cell.view import Station


class Origin(NamedTuple):
    """The files that a controller was made from, and a digest of all that decides it, if known."""

    files: tuple[Path, ...] = ()
    digest: str | None = None


class BaseController:
    """What Python and compiled controllers share."""

    service = Service()
    made_from = Origin()

    def start(self, station: Station, rng: np.random.Generator) -> None:
        """Get ready for a run. ``rng`` is the controller's own, and fixed by the run's seed."""

    def metrics(self) -> dict[str, float]:
        """Return figures of the controller's own, to go beside the run's.

        A name that the run or a table already has gets ``controller_`` before it.
        """
        return {}

    def curves(self) -> dict[str, np.ndarray]:
        """Return series of the controller's own, for pictures."""
        return {}

    def notes(self) -> list[str]:
        """Return what a reader of the results should know about this controller."""
        return []

    def served(self, **changes: Any) -> Self:
        """Change fields of ``service``, as in ``served(placement="earliest")``; return self."""
        self.service = self.service.changed(changes, "")
        return self


class Controller(BaseController, ABC):
    """A controller in Python, asked once for each DCI.

    >>> class Oldest(Controller):
    ...     def decide(self, station):
    ...         return Grant(device=0, i_tbs=6, repetitions=1)
    """

    @abstractmethod
    def decide(self, station: Station) -> Grant:
        """Return a grant to one of ``station.waiting``, or ``HOLD`` or ``SKIP``."""


class CompiledController(BaseController, ABC):
    """A controller that runs inside the compiled loop."""

    @abstractmethod
    def compiled(self) -> tuple[Any, Any]:
        """Return a compiled ``rule(station, state) -> Grant`` and its state, after ``start``.

        ``station`` is a ``STATION`` record. The state is anything that Numba accepts, such as a
        structured array or a named tuple of arrays, and the rule may change its arrays in place.
        """


class Informed(BaseController, ABC):
    """A baseline that is deliberately told the whole scenario, which no base station knows."""

    @abstractmethod
    def study(self, setup: Setup) -> None:
        """Prepare for this scenario, before ``start``."""


class Trainer(BaseController, ABC):
    """Agents whose library keeps the loop, and steps through the run as an environment."""

    @abstractmethod
    def train(self, simulation: Simulation) -> None:
        """Wrap the simulation in environments, and learn until it ends."""


@jit
def automatic_grant(device: int, i_tbs: int, repetitions: int) -> Grant:
    """Return ``Grant(device, i_tbs, repetitions)``. Compiled code cannot use its defaults."""
    return Grant(device, i_tbs, repetitions, AUTOMATIC, 0, LOWEST_FREE)


@jit
def grant_in(slot: Slot, device: int, i_tbs: int, repetitions: int) -> Grant:
    """Return the grant that takes exactly this slot."""
    return Grant(device, i_tbs, repetitions, slot.tones, slot.delay_ms, slot.first_tone)
