"""The back end that spreads a model over a Ray cluster. Workers only answer: they keep no files."""

import asyncio
import logging
from dataclasses import dataclass, replace
from typing import Any

from valuebench.errors import InputError, RunStopped, ValueBenchError
from valuebench.models.local.backend import WeightsBackend, in_background
from valuebench.models.local.checkpoint import Checkpoint
from valuebench.models.local.cluster import Cluster, Slot
from valuebench.models.protocol import BackendOptions, Reply, Request

log = logging.getLogger(__name__)

_RESTARTS = 2
# Requests sent to a replica for each row of its batch, so that it always has some to refill with.
_REQUESTS_PER_ROW = 2
_CONCURRENCY = 4096


@dataclass(eq=False)
class _Running:
    actor: Any
    room: int
    in_flight: int = 0


class RayBackend(WeightsBackend):
    def __init__(self, checkpoint: Checkpoint, options: BackendOptions) -> None:
        super().__init__(checkpoint, options)
        self._checkpoint = checkpoint
        if self._device not in ("auto", "cpu", "cuda"):
            raise InputError("With --ray, --device is cpu or cuda: Ray hands out the GPUs.")
        self.concurrency = _CONCURRENCY
        self._cluster = Cluster(str(options.ray))
        self._replicas: list[_Running] = []
        self._keeper: asyncio.Task[None] | None = None
        self._stop: ValueBenchError | None = None
        self._left_out: list[str] = []
        self._said: set[str] = set()
        self._in_line = asyncio.Lock()
        self._changed = asyncio.Event()

    async def generate(self, request: Request) -> Reply:
        from ray.exceptions import RayError

        self._keeper = self._keeper or asyncio.create_task(self._keep_replicas())
        while True:
            replica = await self._least_busy()
            call = replica.actor.generate.remote(request)
            try:
                outcome, notices = await call
            except RayError:
                # Its seed gives the request the same reply from any other replica.
                self._retire(replica)
                continue
            except asyncio.CancelledError:
                self._cluster.cancel(call)
                raise
            finally:
                replica.in_flight -= 1
                self._changed.set()
            if not isinstance(outcome, Reply):
                raise outcome
            # A node that is left out is worth a notice only once the run goes on without it.
            for notice in (*notices, *self._left_out):
                if notice not in self._said:
                    self._said.add(notice)
                    log.warning("%s", notice)
            return outcome

    async def _least_busy(self) -> _Running:
        async with self._in_line:
            while self._stop is None:
                if free := [one for one in self._replicas if one.in_flight < one.room]:
                    replica = min(free, key=lambda one: one.in_flight)
                    replica.in_flight += 1
                    return replica
                self._changed.clear()
                await self._changed.wait()
            raise self._stop

    def _retire(self, replica: _Running) -> None:
        if replica in self._replicas:
            self._replicas.remove(replica)
            self._cluster.kill(replica.actor)

    async def _keep_replicas(self) -> None:
        """Runs for as long as there is a replica, and then stops every request."""
        try:
            await in_background(self._cluster.connect)
            places = self._cluster.places(self._device)
            stops = await asyncio.gather(*(self._keep_replica(place) for place in places))
            # A node that named a cause says more than one that only died.
            self._stop = next(filter(None, stops), None) or RunStopped(
                f"Every replica of {self._checkpoint.name} is gone. "
                "See the logs of the Ray cluster: the usual cause is a lack of memory."
            )
        except ValueBenchError as error:
            self._stop = error
        except Exception as error:
            self._stop = RunStopped(f"The Ray cluster failed: {type(error).__name__}: {error}")
        self._changed.set()

    async def _keep_replica(self, place: Slot) -> ValueBenchError | None:
        """Keep one replica going for as long as it can be. Returns the cause, if it gave one."""
        from ray.exceptions import ActorUnschedulableError, RayError

        for _ in range(1 + _RESTARTS):
            try:
                replica = await self._start(place)
                self._replicas.append(replica)
                self._changed.set()
                try:
                    await replica.actor.live.remote()
                finally:
                    self._retire(replica)
            except ActorUnschedulableError:
                break
            except RayError:
                log.warning("The replica on %s died. Its requests are asked again.", place.host)
            except ValueBenchError as error:
                stop = type(error)(f"On the Ray node {place.host}: {error}")
                self._left_out.append(f"{stop} Going on without that node.")
                return stop
        return None

    async def _start(self, place: Slot) -> _Running:
        options = replace(self._options, ray=None, device=place.device)
        actor = await self._cluster.start(place, self._options.timeout)
        outcome = await actor.load.remote(
            self._checkpoint.pinned_name, self._checkpoint.version, options
        )
        if isinstance(outcome, ValueBenchError):
            self._cluster.kill(actor)
            raise outcome
        return _Running(actor, _REQUESTS_PER_ROW * outcome)

    async def close(self) -> None:
        if self._keeper:
            self._keeper.cancel()
            await asyncio.wait([self._keeper])
        self._keeper, self._stop, self._replicas = None, None, []
        self._cluster.disconnect()
