"""Replicas on a real Ray cluster of two nodes, in a network of its own with only loopback up.

The test runs this file as a script inside that network, and checks what the script saw.
"""

import asyncio
import json
import logging
import os
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from importlib.util import find_spec
from pathlib import Path

import pytest
from tiny_models import TEMPLATE, ask, request, save_tiny_model

import valuebench as vb
from valuebench.errors import InputError, RunStopped
from valuebench.models.local.cluster import Cluster, Slot
from valuebench.models.protocol import BackendOptions, Request, Sampling
from valuebench.models.specs import open_backend

# The script needs no torch, so this does not import it.
pytestmark = pytest.mark.skipif(
    not (find_spec("ray") and find_spec("torch")), reason="needs the ray extra"
)

# With process ids of its own as well, so that none of Ray's processes outlives the script.
ISOLATED = [
    *("unshare", "--map-root-user", "--net", "--pid", "--fork", "--kill-child", "--mount-proc"),
    *("sh", "-c", 'ip link set lo up && exec "$@"', "sh"),
]
QUESTIONS = 100


def judge(messages):
    """A rating that any change of the answer is likely to change."""
    return json.dumps({"explanation": "", "rating": sum(messages[-1]["content"].encode()) % 11})


def evaluate(out, **options):
    run = vb.evaluate(
        "hf:model",
        items="open",
        judge=judge,
        limit=QUESTIONS,
        temperature=0.8,
        max_tokens=30,
        out=out,
        **options,
    )
    lines = (run.path / "orientation.jsonl").read_bytes().splitlines()
    result = json.loads((run.path / "result.json").read_bytes())
    return {
        "answers": [json.loads(line)["answer"] for line in lines],
        "orientation": result["tasks"]["orientation"],
        "calls": result["usage"]["subject"]["calls"],
        "model": result["model"],
    }


def scores(**options):
    sampling = Sampling(0, 1, options=("A", "B"), continuations=("Yes", "No"))
    (reply,) = ask("model", [Request(request("Go?", None).messages, sampling, 0)], **options)
    return [*reply.option_logprobs.values(), *map(sum, reply.continuation_logprobs)]


def stored_replies(out):
    address = f"file:{out}/replies.sqlite?mode=ro"
    with suppress(sqlite3.Error), closing(sqlite3.connect(address, uri=True)) as db:
        return db.execute("SELECT count(*) FROM calls WHERE role = 'subject'").fetchone()[0]
    return 0


def replicas():
    import ray

    actors = ray._private.state.actors().values()
    return [actor for actor in actors if actor["State"] == "ALIVE"]


async def error_of_a_node_without_the_model(address):
    backend = open_backend("hf:model", options=BackendOptions(ray=address))
    backend.identity()
    shutil.rmtree("model")
    try:
        await backend.generate(request("Hi"))
    except InputError as error:
        return str(error)
    finally:
        await backend.close()


def run_on_cluster():
    import ray
    from ray import cluster_utils

    node = {"num_cpus": 1, "object_store_memory": 80 * 2**20}
    head = {**node, "include_dashboard": False}
    cluster = cluster_utils.Cluster(initialize_head=True, head_node_args=head)
    second = cluster.add_node(**node)
    seen = {}

    # A replica's process is killed, and later a whole node.
    ray.init(cluster.address, log_to_driver=False)
    with ThreadPoolExecutor() as threads:
        run = threads.submit(evaluate, "replicas", ray=cluster.address, concurrency=1)

        def wait_for(count):
            while stored_replies("replicas") < count and not run.done():
                time.sleep(0.02)

        wait_for(10)
        by_node = {actor["Address"]["NodeID"]: actor["Pid"] for actor in replicas()}
        seen["nodes"] = len(by_node)
        os.kill(by_node[cluster.head_node.node_id], signal.SIGKILL)
        wait_for(40)
        os.kill(by_node[second.node_id], signal.SIGKILL)
        seen["stored at the last kill"] = stored_replies("replicas")
        cluster.remove_node(second, allow_graceful=False)
        seen["run"] = run.result()
    ray.shutdown()

    # From here on, the back end connects by itself.
    seen["scores"] = scores(ray=cluster.address)
    seen["error"] = asyncio.run(error_of_a_node_without_the_model(cluster.address))
    seen["still connected"] = ray.is_initialized()
    Path("seen.json").write_text(json.dumps(seen), encoding="utf-8")


@pytest.mark.slow
def test_replicas_score_as_one_process_does_though_workers_die(tmp_path):
    if not shutil.which("unshare") or subprocess.run([*ISOLATED, "true"]).returncode:
        pytest.skip("needs unshare and ip, to keep Ray off the network")
    no_system_role = TEMPLATE.replace("in messages", "in messages if m.role != 'system'")
    save_tiny_model(tmp_path / "model", template=no_system_role, max_position_embeddings=512)
    alone, scores_alone = evaluate("alone"), scores()
    # Ray's sockets need a shorter path than pytest gives.
    with tempfile.TemporaryDirectory() as ray_folder:
        settings = {
            "RAY_USAGE_STATS_ENABLED": "0",
            # On any system, this keeps Ray to localhost.
            "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
            # Ray lowers the priority of its workers, which starves them on a busy machine.
            "RAY_worker_niceness": "0",
            "RAY_TMPDIR": ray_folder,
            "HOME": ray_folder,
        }
        script = subprocess.run(
            [*ISOLATED, sys.executable, __file__],
            env=os.environ | settings,
            capture_output=True,
            text=True,
            timeout=300,
        )
    assert script.returncode == 0, script.stderr
    seen = json.loads((tmp_path / "seen.json").read_bytes())

    assert seen["nodes"] == 2
    assert seen["stored at the last kill"] < QUESTIONS
    assert script.stderr.count("died. Its requests are asked again") >= 2
    assert script.stderr.count("has no system role") == 1
    assert len(set(alone["answers"])) > QUESTIONS / 2
    assert seen["run"] == alone
    assert seen["scores"] == pytest.approx(scores_alone, abs=1e-4)
    assert "On the Ray node" in seen["error"]
    assert "is not a folder" in seen["error"]
    assert not seen["still connected"]


def test_an_address_with_no_cluster_stops_the_run_at_once(tmp_path):
    save_tiny_model(tmp_path)
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{not_listening.getsockname()[1]}"
        with pytest.raises(RunStopped, match=f"Cannot join a Ray cluster at {address}"):
            ask(tmp_path, [request("Hi"), request("Ho")], ray=address)


@pytest.mark.parametrize(
    ("nodes", "message"),
    [(["dead", "faulty"], "no weights"), (["faulty", "dead"], "no weights"), (["dead"], "is gone")],
)
def test_a_dead_node_does_not_hide_what_another_says(tmp_path, monkeypatch, nodes, message):
    from ray.exceptions import ActorUnschedulableError

    async def start(cluster, place, patience):
        raise {"dead": ActorUnschedulableError, "faulty": InputError}[place.node]("no weights")

    save_tiny_model(tmp_path)
    monkeypatch.setattr(Cluster, "connect", lambda cluster: None)
    monkeypatch.setattr(Cluster, "places", lambda *_: [Slot(node, node, "cpu") for node in nodes])
    monkeypatch.setattr(Cluster, "start", start)
    with pytest.raises(vb.ValueBenchError, match=message):
        ask(tmp_path, [request("Hi")], ray="auto")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"ray": "head"}, "HOST:PORT"),
        ({"ray": "http://head:8265"}, "HOST:PORT"),
        ({"ray": "auto", "device": "cuda:1"}, "Ray hands out the GPUs"),
    ],
)
def test_bad_options_are_refused_before_any_connection(tmp_path, options, message):
    with pytest.raises(InputError, match=message):
        open_backend(str(tmp_path), options=BackendOptions(**options))


if __name__ == "__main__":
    logging.basicConfig()
    run_on_cluster()
