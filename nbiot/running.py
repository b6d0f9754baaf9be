"""Run one controller in one cell."""

from pathlib import Path

from gpsched.errors import InputError
from nbiot.cell.results import Result, measure
from nbiot.cell.setup import ScenarioLike, prepare
from nbiot.cell.simulation import Episode, Simulation
from nbiot.control.base import BaseController, CompiledController, Controller, Informed, Trainer
from nbiot.control.catalogue import make_controller

ControllerLike = str | Path | BaseController


def as_controller(controller: ControllerLike) -> BaseController:
    if isinstance(controller, str | Path):
        return make_controller(controller)
    if not isinstance(controller, BaseController):
        raise InputError(f"{controller!r} is not a controller's name, file or instance")
    return controller


def run(
    controller: ControllerLike = "default",
    scenario: ScenarioLike = "paper",
    *,
    devices: int | None = None,
    transmissions: int = 10_000,
    seed: int = 0,
    time_limit_s: float | None = None,
    max_decisions: int | None = None,
) -> Result:
    """Run from an empty cell until ``transmissions`` packets are delivered.

    The run ends early after ``max_decisions``, when a trace is done, or as ``collapsed`` at
    ``time_limit_s`` of simulated time. By default that is four times what the packets take to be
    offered and a minute more, or sooner if nothing gets through for long. A controller given as an
    instance keeps what it learns.

    >>> run("fixed", transmissions=500)["transmissions"]
    500
    """
    lengths = {"transmissions": transmissions, "max_decisions": max_decisions}
    episode = Episode.checked({"seed": seed, "time_limit_s": time_limit_s, **lengths}, "")
    setup, controller = prepare(scenario, devices), as_controller(controller)
    if isinstance(controller, Informed):
        controller.study(setup)
    simulation = Simulation(setup, episode, controller.service)
    station = simulation.station
    controller.start(station, simulation.controller_rng)
    if isinstance(controller, CompiledController):
        simulation.run_compiled(*controller.compiled())
    elif isinstance(controller, Trainer):
        controller.train(simulation)
    elif isinstance(controller, Controller):
        while simulation.is_running:
            simulation.step(controller.decide(station))
    return measure(
        simulation, controller.metrics(), controller.curves(), controller.made_from.files
    )
