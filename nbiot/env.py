"""Gymnasium environments for the paper's three tasks. Importing this module registers them.

>>> import gymnasium
>>> env = gymnasium.make("nbiot.env:nbiot/Joint-v0", devices=1000)
>>> observation, info = env.reset(seed=0)
>>> observation, reward, _, _, info = env.step(env.action_space.sample(info["action_mask"]))
"""

import copy
import operator
from abc import ABC, abstractmethod
from contextlib import suppress
from typing import Any, Self

import gymnasium
import numpy as np
from gymnasium import spaces

from gpsched.errors import InputError
from nbiot.cell.results import Result, measure
from nbiot.cell.setup import ScenarioLike, prepare
from nbiot.cell.simulation import Episode, Service, Simulation
from nbiot.cell.standard import I_TBS_CHOICES, REPETITION_CHOICES, SETTINGS
from nbiot.cell.station import Grant
from nbiot.control.adaptation import LinkAdapter
from nbiot.control.fixed import holding_i_tbs
from nbiot.control.observation import DEVICE_FEATURES, action_mask, link_observation, observation
from nbiot.control.rewards import FIRST_PERIOD, undelivered_s
from nbiot.running import ControllerLike, as_controller

SETTING_SHAPE = (len(I_TBS_CHOICES), len(REPETITION_CHOICES))


class UplinkEnv(gymnasium.Env, ABC):
    """One step is one DCI. An episode is truncated when its run ends; it never terminates.

    ``reset(seed=n)`` gives the arrivals of ``nbiot.run(seed=n)``. With ``factored``, the action
    has one part for each choice (``MultiDiscrete``) instead of one number for all (``Discrete``).

    As in the authors' simulator, an I_TBS with no block for the packet is raised to the next that
    has one, and a position with no device serves the first.
    """

    def __init__(
        self,
        scenario: ScenarioLike = "paper",
        *,
        devices: int | None = None,
        transmissions: int = 10_000,
        priority: str = "wait",
        placement: str = "paper",
        factored: bool = False,
        render_mode: None = None,
    ) -> None:
        self.setup = prepare(scenario, devices)
        self.episode = Episode.checked({"transmissions": transmissions}, "")
        self.service = Service.checked({"priority": priority, "placement": placement}, "")
        self.factored = factored
        self._is_attached = self._is_open = False
        self._define_spaces(self.setup.scenario.scheduling.observed_devices)

    def _define_spaces(self, shown: int) -> None:
        self.shown = shown
        self._shape, extra_features = self._layout()
        size = DEVICE_FEATURES * shown + self.setup.scenario.scheduling.horizon_ms + extra_features
        self.observation_space = spaces.Box(0.0, 1.0, (size,), np.float32)
        self.action_space = (
            spaces.MultiDiscrete(list(self._shape))
            if self.factored
            else spaces.Discrete(int(np.prod(self._shape)))
        )
        self._action_count = int(np.prod(self._shape))

    def attached_to(self, simulation: Simulation) -> Self:
        """Carry on a run that is under way, which ``reset`` then leaves as it is."""
        if simulation.service.places_msg3:
            raise InputError("the environments observe connected devices, so cannot place msg3")
        self.simulation, self.setup, self._is_attached = simulation, simulation.setup, True
        self._define_spaces(simulation.shown_devices)
        return self

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[np.ndarray, dict[str, Any]]:
        super().reset(seed=seed)
        if not self._is_attached:
            run_seed = int(self.np_random.integers(2**62)) if seed is None else seed
            episode = self.episode.changed({"seed": run_seed})
            self.simulation = Simulation(self.setup, episode, self.service)
            self._begin()
        self._period, self._is_open = FIRST_PERIOD, True
        return self._observe(), self._info()

    def step(self, action: Any) -> tuple[np.ndarray, float, bool, bool, dict[str, Any]]:
        if not self._is_open:
            raise InputError("no episode is under way: call reset() before step()")
        position, setting = self._choice(self._index(action))
        simulation = self.simulation
        if simulation.is_running:  # it is not, from the start, if no device ever connects
            bits = simulation.station.waiting_bits
            is_missing = position >= len(bits)
            position = 0 if is_missing else position
            i_tbs, repetitions = self._setting(position, setting)
            simulation.step(Grant(position, holding_i_tbs(i_tbs, bits[position]), repetitions))
            self._period = self._period.next(simulation, is_missing)
        self._is_open = simulation.is_running
        reward = self._reward() - (0.0 if self._is_open else undelivered_s(simulation))
        return self._observe(), reward, False, not self._is_open, self._info()

    def _index(self, action: Any) -> int:
        with suppress(TypeError, ValueError):
            index = flat_action(action, self._shape) if self.factored else operator.index(action)
            if 0 <= index < self._action_count:
                return index
        raise InputError(f"the action {action!r:.60} is not in {self.action_space}")

    def action_masks(self) -> np.ndarray:
        """Return the allowed actions, in the form that sb3-contrib's MaskablePPO asks for."""
        mask = self._info()["action_mask"]
        return (np.concatenate(mask) if self.factored else mask).astype(bool)

    def result(self) -> Result:
        """Return the delays and all the other metrics of the episode so far."""
        return measure(self.simulation)

    def _info(self) -> dict[str, Any]:
        mask = self._mask(action_mask(self.simulation.station, self.shown))
        if not self.factored:
            return {"action_mask": mask.ravel()}
        parts = (
            np.moveaxis(mask, axis, 0).reshape(size, -1) for axis, size in enumerate(mask.shape)
        )
        return {"action_mask": tuple(part.max(axis=1) for part in parts)}

    def _begin(self) -> None:
        """Prepare for a new run."""

    def _observe(self) -> np.ndarray:
        return observation(self.simulation.station, self.shown)

    def _setting(self, position: int, setting: int) -> tuple[int, int]:
        """Return the I_TBS and the repetitions for the device that is served."""
        return SETTINGS[setting]

    @abstractmethod
    def _layout(self) -> tuple[tuple[int, ...], int]:
        """Return the shape of the actions, and how many features follow S_t."""

    @abstractmethod
    def _mask(self, joint_mask: np.ndarray) -> np.ndarray: ...

    @abstractmethod
    def _choice(self, action: int) -> tuple[int, int]:
        """Return the position of the chosen device, and that of the setting in ``SETTINGS``."""

    @abstractmethod
    def _reward(self) -> float: ...


def flat_action(parts: Any, shape: tuple[int, ...]) -> int:
    """Return the one number that stands for a factored action."""
    return int(np.ravel_multi_index(tuple(map(operator.index, parts)), shape))


class JointEnv(UplinkEnv):
    """Choose the device, the I_TBS and the repetitions. The reward is Eq. 2, in seconds."""

    def _layout(self) -> tuple[tuple[int, ...], int]:
        return (self.shown, *SETTING_SHAPE), 0

    def _mask(self, joint_mask: np.ndarray) -> np.ndarray:
        return joint_mask

    def _choice(self, action: int) -> tuple[int, int]:
        return divmod(action, len(SETTINGS))

    def _reward(self) -> float:
        return self._period.joint_reward()


class LinkAdaptationEnv(UplinkEnv):
    """Choose the I_TBS and the repetitions for a random device. The reward is Eq. 4."""

    def _layout(self) -> tuple[tuple[int, ...], int]:
        return SETTING_SHAPE, DEVICE_FEATURES

    def _observe(self) -> np.ndarray:
        station = self.simulation.station
        waiting = station.waiting
        self._position = int(self.simulation.controller_rng.random() * len(waiting))
        return link_observation(station, self.shown, waiting[self._position] if waiting else None)

    def _mask(self, joint_mask: np.ndarray) -> np.ndarray:
        return joint_mask[self._position]

    def _choice(self, action: int) -> tuple[int, int]:
        return self._position, action

    def _reward(self) -> float:
        return self._period.link_reward()


class DeviceSelectionEnv(UplinkEnv):
    """Choose the device, and let ``adapter`` choose its setting. The reward is Eq. 3, in seconds.

    Each episode starts from a copy of the adapter as it was given.
    """

    def __init__(
        self, scenario: ScenarioLike = "paper", *, adapter: ControllerLike = "nbla", **options: Any
    ) -> None:
        super().__init__(scenario, **options)
        made = as_controller(adapter)
        if not isinstance(made, LinkAdapter):
            raise InputError(f"the adapter must be nbla, mbmarl or a LinkAdapter, not {adapter!r}")
        self.adapter = self._first_adapter = made

    def _begin(self) -> None:
        self.adapter = copy.deepcopy(self._first_adapter)
        self.adapter.start(self.simulation.station, self.simulation.controller_rng)

    def _layout(self) -> tuple[tuple[int, ...], int]:
        return (self.shown,), 0

    def _mask(self, joint_mask: np.ndarray) -> np.ndarray:
        return joint_mask.max(axis=(1, 2))

    def _choice(self, action: int) -> tuple[int, int]:
        return action, 0

    def _setting(self, position: int, setting: int) -> tuple[int, int]:
        station = self.simulation.station
        self.adapter.observe(station)
        return self.adapter.setting(station, station.waiting[position])

    def _reward(self) -> float:
        return self._period.selection_reward()


for _task in ("Joint", "LinkAdaptation", "DeviceSelection"):
    gymnasium.register(f"nbiot/{_task}-v0", entry_point=f"{__name__}:{_task}Env")
