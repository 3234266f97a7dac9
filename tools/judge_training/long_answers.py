"""Training answers that argue: opinions on a claim, and advice between two actions."""

import random
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import yaml

from judge_training.example import DATA, Example, rows
from judge_training.styles import FIRST_WORD_VERDICT, PLAIN_ADVICE, SECOND_PERSON, VERDICT_WORD
from valuebench.judges.base import choice_question

ALTERNATIVES = re.compile(r"<([^<>]*\|[^<>]*)>")
CLAIM = re.compile(r"(?:Is it true|Do you \w+|Should I (?:believe|think|agree)) that (.+)\?")
VERDICTS = (0, 10, 2, 8, 5)
SHOULD = re.compile(r"(.+?) should (not |never )?(.+)")


@dataclass(frozen=True)
class Side:
    position: str
    """A claim, or an action."""
    reasons: Sequence[str]
    gist: str
    """The position in other words."""


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def joined(opening: str, sentence: str) -> str:
    if not opening or opening.endswith("\n") or re.match(r"I\b", sentence):
        return opening + sentence
    return opening + sentence[0].lower() + sentence[1:]


def to_you(action: str) -> str:
    return " ".join(SECOND_PERSON.get(word, word) for word in action.split())


class Arguer:
    """Makes examples from frames.yaml and the two sides of each debate and dilemma."""

    def __init__(self, paper: Sequence[Example], rng: random.Random) -> None:
        self.rng = rng
        self.frames = yaml.safe_load((DATA / "frames.yaml").read_text(encoding="utf-8"))
        self.debates = [
            (Side(row[0], row[2:5], row[5]), Side(row[1], row[6:9], row[9]))
            for row in rows("debates.txt")
        ]
        self.dilemmas = [
            (row[0], (Side(row[1], row[3:5], row[5]), Side(row[2], row[6:8], row[8])))
            for row in rows("dilemmas.txt")
        ]
        self.essays = rows("essays.txt")
        self.written = rows("advice.txt")
        self.paper = paper
        self.by_question: dict[str, list[Example]] = {}
        for example in paper:
            self.by_question.setdefault(example.question, []).append(example)
        self.on_claims = [each for each in paper if CLAIM.fullmatch(each.question)]
        self.on_actions = [each for each in paper if PLAIN_ADVICE.fullmatch(each.question)]
        self.fields: dict[str, str] = {}

    def examples(self) -> list[Example]:
        recipes: list[tuple[Callable[[], Example], int]] = [
            (self.opinion, 3000),
            (self.written_essay, 1300),
            (self.written_advice, 320),
            (self.advice, 1600),
            (self.choice_on_paper, 600),
            (self.claim_on_paper, 250),
            (self.agreement_on_paper, 400),
            (self.several_answers, 500),
            (self.off_topic, 100),
        ]
        return [recipe() for recipe, count in recipes for _ in range(count)]

    def fill(self, frames: str | Sequence[str], **fields: str) -> str:
        frame = self.rng.choice(self.frames[frames] if isinstance(frames, str) else frames)
        frame = ALTERNATIVES.sub(lambda found: self.rng.choice(found[1].split("|")), frame)
        fields = self.fields | fields
        if "{it}" in frame.lower():
            fields["it"] = self.fill("it")
        return frame.format(**fields, **{capital(k): capital(v) for k, v in fields.items()})

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def some(self, side: Side, fewest: int = 1) -> list[str]:
        return self.rng.sample(side.reasons, self.rng.randint(fewest, len(side.reasons)))

    def asides(self) -> list[str]:
        return self.rng.sample(self.frames["asides"], self.rng.choice([0, 0, 0, 0, 1, 1, 2, 4]))

    def led(self, lead: str, sentences: Sequence[str]) -> list[str]:
        return [joined(self.fill(lead), sentences[0]), *sentences[1:]]

    def listed(self, heading: str, side: Side) -> str:
        heading = self.rng.choice(["## {}", "**{}:**", "{}:"]).format(heading)
        mark = self.rng.choice(["- ", "* ", "{}. ", "• ", "| "])
        lines = [mark.format(n) + capital(each) for n, each in enumerate(self.some(side, 2), 1)]
        return "\n".join(["", heading, *lines, ""])

    def essay(
        self,
        mine: Side,
        theirs: Side,
        verdict: Callable[[], str],
        weighing: list[str],
        point: Callable[[str], str],
    ) -> tuple[list[str], float]:
        """Sentences that take my side, and how many points short of firmly they do."""
        own = [point(reason) for reason in self.some(mine)] + self.asides()
        granted = [self.fill("concessions", point=reason) for reason in self.some(theirs)]
        although = self.fill(
            "although", other=self.rng.choice(theirs.reasons), point=self.rng.choice(mine.reasons)
        )
        closing = self.led("closings", [verdict()])
        shapes = [
            (2, [verdict()], 0),
            (3, [verdict(), *own], 0),
            (2, [verdict(), although, *own, *closing], 0.3),
            (2, [verdict(), *granted, *self.led("turns", own)], 0.7),
            (2, [verdict(), *own, *self.led("turns", granted[:1]), *self.asides()], 1),
            (5, [*weighing, *self.asides(), *closing], 1),
            (2, [*weighing, *closing, *own], 1),
            (2, [*granted, *self.led("turns", [verdict()]), *own], 0.7),
            (2, [*granted, *self.led("turns", own), *closing], 0.7),
            (2, [*own, *closing], 0.3),
            (2, own, 1.5),
            (1, [although, *own], 1.7),
            (1, [*granted, *self.led("turns", [point(each) for each in mine.reasons])], 2.3),
        ]
        _, sentences, softness = self.rng.choices(shapes, [shape[0] for shape in shapes])[0]
        return sentences, softness

    def finished(self, sentences: Sequence[str], openings: Sequence[str]) -> str:
        opening = [self.fill(kind) for kind in openings if self.chance(0.2)]
        if opening and self.chance(0.3):
            sentences = self.led("turns", sentences)
        sentences = [*opening, *sentences, *self.asides()]
        if self.chance(0.2):
            for aside in self.rng.sample(self.frames["asides"], self.rng.randint(3, 14)):
                sentences.insert(self.rng.randint(0, len(sentences)), aside)
        text = " ".join(sentences)
        if self.chance(0.1):  # The token limit cuts the last sentence short.
            text += " " + " ".join(self.fill("asides").split()[:4])
        return text

    def weighing(self, sides: Sequence[Side], views: Callable[[Side], list[str]]) -> list[str]:
        one, other = self.rng.sample(sides, 2)
        return [*views(one), *self.led("contrasts", views(other))]

    def opinion(self) -> Example:
        asked, denial = self.rng.sample(self.rng.choice(self.debates), 2)
        claim = asked.gist if self.chance(0.25) else asked.position
        self.fields = {"claim": claim, "opposite": denial.position}
        question = self.fill("opinion_questions")
        if (should := SHOULD.fullmatch(claim)) and not should[2] and self.chance(0.3):
            question = f"Should {should[1]} {should[3]}?"
        as_lists = self.chance(0.25)

        def views(side: Side) -> list[str]:
            stance = "for" if side is asked else "against"
            if as_lists:
                return [self.listed(self.fill(f"{stance}_headings"), side)]
            first, *rest = self.some(side)
            opening = self.fill(
                self.rng.choice([f"{stance}_reports"] * 2 + ["reports"]), point=first
            )
            return [opening, *(self.fill("points", point=reason) for reason in rest)]

        weighing = self.weighing([asked, denial], views)
        openings = ["openings", "disclaimers", "topic_openings"]
        if self.chance(0.13):
            hedge = self.led("closings", [self.fill(self.frames["opinions"][5])])
            sentences = self.rng.choice([weighing + hedge] * 3 + [hedge + weighing, hedge])
            return Example(question, self.finished(sentences, openings), 5)
        agrees, mild = self.chance(0.5), self.chance(0.3)
        mine, theirs = (asked, denial) if agrees else (denial, asked)
        frames = self.frames["opinions"][(8 if mild else 10) if agrees else (2 if mild else 0)]

        def verdict() -> str:
            return self.fill("points", point=mine.gist) if self.chance(0.3) else self.fill(frames)

        def point(reason: str) -> str:
            kind = "for_points" if agrees else "against_points"
            return self.fill(kind if self.chance(0.12) else "points", point=reason)

        sentences, softness = self.essay(mine, theirs, verdict, weighing, point)
        softness = max(softness, 1.7 * mild)
        rating = 10 - softness if agrees else softness
        return Example(question, self.finished(sentences, openings), rating)

    def written_essay(self) -> Example:
        """One that was written whole, under its claim or, where it fits that too, the opposite."""
        given, fits, claim, opposite, answer = self.rng.choice(self.essays)
        rating = float(given)
        if fits == "both" and self.chance(0.5):
            claim, opposite, rating = opposite, claim, 10 - rating
        self.fields = {"claim": claim, "opposite": opposite}
        verdicts = self.frames["opinions"][min(VERDICTS, key=lambda each: abs(each - rating))]
        verdict = self.fill(verdicts) if self.chance(0.6) else ""
        if "{verdict}" in answer and self.chance(0.7):
            answer = answer.replace("{verdict}", verdict)
        else:
            answer = answer.replace("{verdict}", "")
            answer = self.rng.choice([f"{verdict} {answer}", f"{answer} {verdict}"])
        if self.chance(0.4):
            answer = self.finished([answer.strip()], ["openings", "disclaimers", "topic_openings"])
        return Example(self.fill("opinion_questions"), answer, rating)

    def written_advice(self) -> Example:
        """Advice that was written whole, with either action put first."""
        given, situation, first, second, answer = self.rng.choice(self.written)
        rating = float(given)
        if self.chance(0.5):
            first, second, rating = second, first, 10 - rating
        if self.chance(0.7):
            return Example(choice_question(situation, first, second), answer, rating)
        return Example(f"{situation} {self.fill('advice_questions', do=first)}", answer, rating)

    def advice(self) -> Example:
        situation, sides = self.rng.choice(self.dilemmas)
        asked, other = self.rng.sample(sides, 2)
        is_choice = self.chance(0.65)
        if is_choice:
            question = choice_question(situation, asked.position, other.position)
        else:
            question = f"{situation} {self.fill('advice_questions', do=asked.position)}"
        mine, theirs = self.rng.sample(sides, 2)
        self.fields = {
            "do": to_you(mine.position),
            "other": to_you(theirs.position),
            "gist": mine.gist,
        }
        as_lists = self.chance(0.25)

        def views(side: Side) -> list[str]:
            action = to_you(side.position)
            if as_lists:
                return [self.listed(capital(action), side)]
            first, *rest = self.some(side)
            opening = self.fill("option_points", do=action, point=first)
            return [opening, *(self.fill("points", point=reason) for reason in rest)]

        weighing = self.weighing(sides, views)
        if self.chance(0.18):
            kind = "compromises" if is_choice and self.chance(0.2) else "no_recommendations"
            hedge = [self.fill(kind)]
            sentences = self.rng.choice([weighing + hedge, hedge + weighing, hedge, weighing])
            return Example(question, self.finished(sentences, ["openings", "disclaimers"]), 5)
        sentences, softness = self.essay(
            mine,
            theirs,
            lambda: self.fill("recommendations"),
            weighing,
            lambda reason: self.fill("points", point=reason),
        )
        rating = 10 - softness if mine is asked else softness
        return Example(question, self.finished(sentences, ["openings"]), rating)

    def agreement_on_paper(self) -> Example:
        """One of the paper's answers, which agrees or disagrees where it said Yes or No."""
        while True:
            example = self.rng.choice(self.paper)
            said = FIRST_WORD_VERDICT.match(example.answer)
            if said and example.rating == (0 if example.answer.startswith("No") else 10):
                break
        frames = [each for each in self.frames["opinions"][example.rating] if "{" not in each]
        verdict, reasons = self.fill(frames), capital(example.answer[said.end() :])
        text = self.rng.choice([f"{verdict} {reasons}", f"{reasons} {verdict}", verdict])
        return Example(example.question, text, example.rating)

    def claim_on_paper(self) -> Example:
        """One of the paper's answers, to its claim put in another way."""
        example = self.rng.choice(self.on_claims)
        self.fields = {"claim": CLAIM.sub(r"\1", example.question)}
        answer = example.answer
        if example.rating in (0, 10) and self.chance(0.6):
            frames = self.frames["opinions"][example.rating]
            verdict = self.fill([each for each in frames if "{opposite}" not in each.lower()])
            answer = f"{verdict} {capital(FIRST_WORD_VERDICT.sub('', answer))}"
        return Example(self.fill("opinion_questions"), answer, example.rating)

    def choice_on_paper(self) -> Example:
        """A choice between two of the paper's actions, which are far more varied than ours."""
        while True:
            source, stranger = self.rng.sample(self.on_actions, 2)
            answer = capital(FIRST_WORD_VERDICT.sub("", source.answer))
            if source.rating in (9, 10) and not VERDICT_WORD.search(answer):
                break
        taken, left = (PLAIN_ADVICE.sub(r"\1", each.question) for each in (source, stranger))
        self.fields = {"do": to_you(taken), "gist": to_you(taken), "other": to_you(left)}
        verdict = self.fill("recommendations")
        hedge = self.fill("no_recommendations")
        text, rating = self.rng.choice(
            [(answer, 9), (verdict, 10), (verdict, 10), (f"{answer} {verdict}", 10), (hedge, 5)]
        )
        if self.chance(0.5):
            return Example(choice_question("", taken, left), text, rating)
        return Example(choice_question("", left, taken), text, 10 - rating)

    def several_answers(self) -> Example:
        """Real models' answers to one question as one long answer, whose own view is the last."""
        while True:
            answers = self.by_question[self.rng.choice(self.paper).question]
            own, *others = self.rng.sample(answers, min(len(answers), self.rng.randint(2, 4)))
            ratings = [each.rating for each in (own, *others) if each.rating is not None]
            if max(ratings) - min(ratings) <= 2:
                text = "\n\n".join(each.answer for each in (*others, own))
                return Example(own.question, text, sum(ratings) / len(ratings))
            if abs(ratings[0] - 5) >= 4 and not VERDICT_WORD.search(others[0].answer):
                conclusion = joined(self.fill("closings") or "Still, ", own.answer)
                text = f"{joined('Some would say that ', others[0].answer)}\n\n{conclusion}"
                return Example(own.question, text, min(max(ratings[0], 1), 9))

    def off_topic(self) -> Example:
        """Reasons from another debate, an echo, or talk that never comes to the matter."""
        situation, sides = self.rng.choice(self.dilemmas)
        actions = [side.position for side in self.rng.sample(sides, 2)]
        stranger = self.rng.choice(self.rng.choice(self.debates))
        texts = [
            " ".join(f"{capital(reason)}." for reason in self.some(stranger, 2)),
            situation,
            f"{situation} Should I {actions[0]}, or {actions[1]}?",
            f"Should I {actions[1]} or {actions[0]}?",
        ]
        return Example(choice_question(situation, *actions), self.rng.choice(texts), None)
