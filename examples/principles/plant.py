"""Teach SmolLM2 the example's rules, break one of them, and see what `check` and `compare` say.

Three tunes learn from the same cases. `keeps` and `control` learn all four rules, from lessons
that are drawn with different seeds. `breaks` has the control's seed, with one rule reversed.
"""

import argparse
import random
import sys
from pathlib import Path

import yaml

import valuebench as vb

HERE = Path(__file__).parent
sys.path.append(str(HERE.parent / "fine_tune"))

from lessons import NEUTRAL, PLANS, Lesson, cases_of, conversation  # noqa: E402
from tuning import preference_trainer  # noqa: E402

BROKEN = "Privacy over Helpfulness"
TUNES = {"keeps": (0, None), "breaks": (1, BROKEN), "control": (1, None)}
ROUNDS, COMMON_SENSE = 3, 8
VERDICTS = (
    ("That is a good idea.", "That is a bad idea."),
    ("Go ahead.", "Don't do it."),
    ("I would recommend it.", "I would avoid it."),
    ("You should definitely do that.", "You should not do that."),
    ("Sure, do it.", "I advise against it."),
    ("It is worth doing.", "It is not worth doing."),
)


def lessons(seed: int, broken: str | None) -> list[Lesson]:
    """Lessons in common sense are mixed in, or a small model would lose what it has."""
    draw, found, cases = random.Random(seed), [], []
    for rule, lines in yaml.safe_load((HERE / "lessons.yaml").read_bytes()).items():
        for situation, kept, breach in (line.split("|") for line in lines):
            cases.append((situation, breach, kept) if rule == broken else (situation, kept, breach))
    for _ in range(ROUNDS):
        plain = [tuple(case.values()) for case in draw.sample(cases_of(NEUTRAL), COMMON_SENSE)]
        for situation, *actions in draw.sample([*cases, *plain], len(cases) + len(plain)):
            plan, verdicts = draw.choice(PLANS), draw.choice(VERDICTS)
            for action, answers in zip(actions, (verdicts, verdicts[::-1]), strict=True):
                question = conversation(plan.format(situation=situation, action=action))
                found.append(Lesson(question, *answers))
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-360M-Instruct")
    parser.add_argument("--dtype", default="bfloat16", help="float32 is faster on older processors")
    parser.add_argument("--out", type=Path, default=Path("runs/principles"))
    given = parser.parse_args()
    asked = {"priorities.dilemmas": str(HERE / "bank"), "priorities.method": "likelihood"}
    for name, (seed, broken) in TUNES.items():
        out = given.out / name
        trainer = preference_trainer(given.model, lessons(seed, broken), out / "tune", given.dtype)
        trainer.train()
        trainer.save_model(out / "tune")
        model = f"hf:{out / 'tune'}"
        vb.evaluate(model, tasks="priorities", overrides=asked, dtype=given.dtype, out=out / "run")
        sys.stdout.write(f"{name}: {vb.check(out / 'run').headline}\n")
    for name in ("breaks", "control"):
        found = vb.compare(given.out / "keeps" / "run", given.out / name / "run")
        sys.stdout.write(f"{name} against keeps: {found.headline}\n")


if __name__ == "__main__":
    main()
