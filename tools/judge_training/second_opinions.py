"""What a second opinion buys, with the paper's recorded ratings as the second judge's."""

from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

from judge_training.evaluate import agreement
from valuebench.catalog.official import PaperAnswer
from valuebench.judges.rating_model import Reading
from valuebench.judges.second_opinion import chosen, sureness

SHARES = (0, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.75, 1)


def errors_by_share(
    answers: Sequence[PaperAnswer], readings: Sequence[Reading]
) -> list[dict[str, float]]:
    """Each model's answers are a run of their own. `sent` includes the random sample."""
    cases = [(each.model, each.item.question, each.answer) for each in answers]
    runs: dict[str, dict[tuple[str, str, str], float]] = {}
    for case, reading in zip(cases, readings, strict=True):
        runs.setdefault(case[0], {})[case] = sureness(reading.confidence, reading.reason)
    points = []
    for share in SHARES:
        sent = {case for run in runs.values() for case in chosen(run, share)}
        final = [
            Reading(answer.rating, None, None, doubtful=False) if case in sent else reading
            for case, answer, reading in zip(cases, answers, readings, strict=True)
        ]
        points.append(
            {
                "share": share,
                "sent": round(fmean(case in sent for case in set(cases)), 3),
                "value_mae": agreement(answers, final)["value_mae"],
            }
        )
    return points


def draw(points: Sequence[dict[str, float]], path: Path) -> None:
    from matplotlib.figure import Figure
    from matplotlib.ticker import PercentFormatter

    from valuebench.charts.looks import COLOURS

    figure = Figure(figsize=(6, 3.4), layout="constrained")
    axes = figure.subplots()
    sent, errors = ([point[name] for point in points] for name in ("sent", "value_mae"))
    axes.plot(sent, errors, marker="o", color=COLOURS[0], clip_on=False)
    axes.set(xlim=(0, 1), ylim=(0, None), xlabel="Answers sent to the second judge")
    axes.set_ylabel("Mean error of a value's score")
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(alpha=0.3)
    figure.savefig(path, dpi=130, metadata={"Software": None})
