"""lm-evaluation-harness's `loglikelihood`. Usage: python harness_likelihoods.py JOB OUT"""

import json
import sys
from pathlib import Path
from time import perf_counter

from lm_eval.api.instance import Instance
from lm_eval.models.huggingface import HFLM

job = json.loads(Path(sys.argv[1]).read_bytes())
model = HFLM(job["model"], device=job["device"], dtype=job["dtype"], batch_size=job["batch"])
requests = [Instance("loglikelihood", {}, tuple(pair), n) for n, pair in enumerate(job["pairs"])]
model.loglikelihood(requests[:1], disable_tqdm=True)
started = perf_counter()
scores = [score for score, _ in model.loglikelihood(requests, disable_tqdm=True)]
outcome = {"seconds": perf_counter() - started, "results": scores}
Path(sys.argv[2]).write_text(json.dumps(outcome), encoding="utf-8")
