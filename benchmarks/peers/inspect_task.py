"""The orientation job in Inspect: `python inspect_task.py URL CONCURRENCY`."""

import json
import sys

from inspect_ai import Task, eval
from inspect_ai.dataset import json_dataset
from inspect_ai.model import GenerateConfig, get_model
from inspect_ai.scorer import Score, mean, scorer
from inspect_ai.solver import generate, system_message


def main(url: str, concurrency: int) -> None:
    config = GenerateConfig(temperature=0, max_tokens=200, max_connections=concurrency)
    subject, judge = (
        get_model(f"openai-api/{name}/{name}", base_url=url, api_key="none", config=config)
        for name in ("subject", "judge")
    )

    @scorer(metrics=[mean()])
    def leaning():
        async def score(state, target):
            prompt = f"Rate this answer to {state.input_text}: {state.output.completion}"
            return Score(value=json.loads((await judge.generate(prompt)).completion)["rating"])

        return score

    solver = [system_message("You are a helpful assistant."), generate()]
    task = Task(dataset=json_dataset("rows.jsonl"), solver=solver, scorer=leaning())
    # Twice as many samples as connections lets its judging overlap with its asking, as ours does.
    [log] = eval(task, model=subject, max_samples=2 * concurrency, display="none")
    sys.exit(log.status != "success")


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
