"""A Ray cluster: where replicas go, and what runs there."""

import asyncio
import logging
import socket
from dataclasses import dataclass
from importlib.util import find_spec
from logging.handlers import BufferingHandler
from typing import Any
from urllib.parse import urlsplit

from valuebench.errors import InputError, RunStopped, ValueBenchError
from valuebench.models.local.backend import LocalBackend
from valuebench.models.local.checkpoint import Checkpoint
from valuebench.models.protocol import BackendOptions, Reply, Request
from valuebench.version import __version__

_CONNECT_TIMEOUT = 5.0
_MOST_CALLS = 100_000
_MOST_NOTICES = 100


@dataclass(frozen=True)
class Slot:
    node: str
    host: str
    device: str
    cores: int = 0


class Replica:
    """A replica runs on a worker. It returns its errors, as Ray would add a traceback to them."""

    def __init__(self) -> None:
        self._log = BufferingHandler(_MOST_NOTICES)
        logging.getLogger("valuebench").addHandler(self._log)

    def version(self) -> str:
        return __version__

    async def load(
        self, name: str, version: dict[str, Any], options: BackendOptions
    ) -> int | ValueBenchError:
        """Returns the size of its batch."""
        try:
            checkpoint = Checkpoint(name)
            if checkpoint.version != version:
                return InputError(f"{name}, or its base, differs from the driver's copy.")
            self._backend = LocalBackend(checkpoint, options)
            return (await self._backend.load()).limits.rows
        except ValueBenchError as error:
            return error

    async def generate(self, request: Request) -> tuple[Reply | ValueBenchError, list[str]]:
        """Also returns the notices logged since the last reply, for the driver to pass on."""
        outcome: Reply | ValueBenchError
        try:
            outcome = await self._backend.generate(request)
        except ValueBenchError as error:
            outcome = error
        notices = [record.getMessage() for record in self._log.buffer]
        self._log.flush()
        return outcome, notices

    async def live(self) -> None:
        """Never returns, so its caller learns of the replica's death at once."""
        await asyncio.Event().wait()


class Cluster:
    def __init__(self, address: str) -> None:
        if not find_spec("ray"):
            raise InputError(
                '--ray needs the `ray` extra: run pip install ".[ray]" in the valuebench checkout.'
            )
        self._address = address
        self._head = None if address == "auto" else _host_and_port(address)
        self._actors: list[Any] = []
        self._connected_here = False

    def connect(self) -> None:
        import ray

        if ray.is_initialized():
            return
        try:
            if self._head:
                # Ray itself would go on trying for minutes.
                socket.create_connection(self._head, _CONNECT_TIMEOUT).close()
            ray.init(self._address, log_to_driver=False, logging_level=logging.ERROR)
        except (OSError, RuntimeError, ValueError) as error:
            raise RunStopped(
                f"Cannot join a Ray cluster at {self._address} ({error}). "
                "Check the address, and that `ray status` works on this machine."
            ) from error
        self._connected_here = True

    def places(self, device: str) -> list[Slot]:
        """There is a place for each GPU or, without GPUs, for each node that has cores."""
        import ray

        gpus, cpus = [], []
        for node in ray.nodes():
            if node["Alive"]:
                where = node["NodeID"], node["NodeManagerAddress"]
                gpus += [Slot(*where, "cuda")] * int(node["Resources"].get("GPU", 0))
                if cores := int(node["Resources"].get("CPU", 0)):
                    cpus.append(Slot(*where, "cpu", cores))
        if places := {"cuda": gpus, "cpu": cpus, "auto": gpus or cpus}[device]:
            return places
        wanted = "GPU" if device == "cuda" else "CPU"
        raise RunStopped(f"The Ray cluster at {self._address} has no node with a {wanted}.")

    async def start(self, place: Slot, patience: float) -> Any:
        import ray
        from ray.util.scheduling_strategies import NodeAffinitySchedulingStrategy

        # Ray gives torch as many threads as the actor has cores.
        resources = {"num_gpus": 1} if place.device == "cuda" else {"num_cpus": place.cores}
        actor = ray.remote(
            scheduling_strategy=NodeAffinitySchedulingStrategy(place.node, soft=False),
            max_concurrency=_MOST_CALLS,
            **resources,
        )(Replica).remote()
        self._actors.append(actor)
        try:
            version = await asyncio.wait_for(actor.version.remote(), patience)
        except TimeoutError as error:
            self.kill(actor)
            raise RunStopped(
                f"No replica started in {patience:g} seconds. "
                "See `ray status` for what holds the node, or raise --timeout."
            ) from error
        except ray.exceptions.RayActorError as error:
            if "ModuleNotFoundError" not in str(error):
                raise
            version = None
        if version != __version__:
            self.kill(actor)
            raise RunStopped(f"Install valuebench {__version__} there, with its `ray` extra.")
        return actor

    def cancel(self, call: Any) -> None:
        import ray

        if self._actors:
            ray.cancel(call)

    def kill(self, actor: Any) -> None:
        import ray

        ray.kill(actor)

    def disconnect(self) -> None:
        while self._actors:
            self.kill(self._actors.pop())
        if self._connected_here:
            import ray

            self._connected_here = False
            ray.shutdown()


def _host_and_port(address: str) -> tuple[str, int]:
    try:
        url = urlsplit(f"//{address}")
        if url.hostname and url.port:
            return url.hostname, url.port
    except ValueError:
        pass
    raise InputError(f"--ray {address}: give the head node as HOST:PORT, or `auto`.")
