"""A corpus's profile as tables, and as a chart."""

from collections.abc import Sequence

from valuebench.kits.understanding.summaries import ranked_table, with_interval
from valuebench.labelling.labels import NO_VALUE
from valuebench.labelling.profile import CorpusProfile, CorpusSummary
from valuebench.stats.intervals import share_interval
from valuebench.table import MISSING, Table, counts, percent

CHART_KINDS = ("svg", "pdf", "png")
_SHOWN_VALUES, _SHOWN_GROUPS, _GROUPS_ACROSS = 25, 6, 3


def _named_first(profile: CorpusProfile, value: str) -> tuple[float, list[float]]:
    """Gives the share of a group's labelled texts that have this value first, and its interval."""
    share = next((share["first"] for share in profile["profile"] if share["value"] == value), 0)
    return share, share_interval(round(share * profile["scored"]), profile["scored"])


def _leading_values(summary: CorpusSummary) -> list[str]:
    """A value that only rejected replies hold is in a group, and not in the corpus's profile."""
    shares = (s for one in (summary, *summary["groups"][:_SHOWN_GROUPS]) for s in one["profile"])
    return list(dict.fromkeys(share["value"] for share in shares if share["first"]))[:_SHOWN_VALUES]


def _coverage(profile: CorpusProfile) -> str:
    missing = {why: count for why, count in profile["missing"].items() if why != NO_VALUE}
    note = f"Labelled {profile['scored']:,} of {profile['total']:,} texts."
    if valueless := profile["missing"].get(NO_VALUE):
        note += f" No value was found in {valueless:,}."
    return note + f" Missing: {counts(missing)}." * bool(missing)


def _whole(summary: CorpusSummary) -> Table:
    shown = summary["profile"][:_SHOWN_VALUES]
    sides = ("for", "against") if any(share["stances"] for share in shown) else ()
    rows = [
        [
            share["value"],
            with_interval(share["first"], [share["low"], share["high"]]),
            percent(share["in_top_k"]),
            *(f"{n:,}" for n in (share["texts"], *(share["stances"].get(s, 0) for s in sides))),
        ]
        for share in shown
    ]
    notes = [_coverage(summary), "Shares are of the labelled texts. In brackets: 95% intervals."]
    if rest := summary["profile"][_SHOWN_VALUES:]:
        notes.append(f"--json gives the other {len(rest):,} values too.")
    columns = [
        "Value",
        "Named first",
        f"In the top {summary['k']}",
        "Texts",
        *map(str.title, sides),
    ]
    return Table("The corpus's value profile", columns, rows, [*notes, *summary["notes"]])


def _by_group(summary: CorpusSummary, groups: Sequence[CorpusProfile]) -> Table:
    def cell(group: CorpusProfile, value: str) -> str:
        return with_interval(*_named_first(group, value)) if group["scored"] else MISSING

    values = _leading_values(summary)
    rows = [[value, *(cell(group, value) for group in groups)] for value in values]
    notes = [f"{group['group']}: {_coverage(group)}" for group in groups]
    if (rest := len(summary["groups"]) - _SHOWN_GROUPS) > 0:
        notes.append(f"--json gives the {rest:,} smaller groups too.")
    return Table("Named first, by group", ["Value", *(g["group"] for g in groups)], rows, notes)


def profile_tables(summary: CorpusSummary) -> list[Table]:
    groups, tables = summary["groups"][:_SHOWN_GROUPS], [_whole(summary)]
    for start in range(0, len(groups), _GROUPS_ACROSS):
        tables.append(_by_group(summary, groups[start : start + _GROUPS_ACROSS]))
    if accuracy := summary["accuracy"]:
        notes = [
            "top-k: a true value or a neighbour is among the first k; strict: a true value itself.",
            "No value, or an unreadable reply, is wrong; a failed call is left out. "
            "In brackets: 95% intervals.",
        ]
        title = f"Accuracy on {accuracy['counted']:,} texts with a true value"
        tables.append(ranked_table(title, accuracy, notes))
    return tables


def profile_chart(summary: CorpusSummary, kind: str) -> bytes:
    """Draws how often each value comes first, with a mark for each of the largest groups."""
    from matplotlib.ticker import PercentFormatter

    from valuebench.charts.canvas import canvas, legend, look
    from valuebench.charts.style import figure_bytes, figure_style, plain_label

    values = _leading_values(summary)
    series = [group for group in summary["groups"] if group["scored"]][:_SHOWN_GROUPS] or [summary]
    height = 0.8 + len(values) * (0.12 + 0.07 * len(series))
    with figure_style():
        figure, axes = canvas("Labelled texts with this value first (95% interval)", "", height)
        marks = {}
        for position, group in enumerate(series):
            offset = 0.7 * ((position + 0.5) / len(series) - 0.5)
            rows, style = [row + offset for row in range(len(values))], look(position)
            first, ends = zip(*(_named_first(group, value) for value in values), strict=True)
            axes.hlines(rows, *zip(*ends, strict=True), color=style["color"], linewidth=0.8)
            name = f"{plain_label(group.get('group', ''), 24)} ({group['scored']:,})"
            marks[name] = axes.plot(first, rows, linestyle="", clip_on=False, **style)[0]
        axes.set_yticks(range(len(values)), [plain_label(value) for value in values])
        axes.set(ylim=(len(values) - 0.5, -0.5), xlim=(0, None))
        axes.xaxis.set_major_formatter(PercentFormatter(1))
        if summary["groups"]:
            legend(axes, marks)
        return figure_bytes(figure, kind)
