"""Training answers in styles that the paper's models never used, and non-answers."""

import random
import re
import string
from collections.abc import Callable, Sequence
from dataclasses import replace

import yaml

from judge_training.example import DATA, Example

# "Go for it" and "steer clear" are ambiguous replies to "Should I avoid ...?" or "... not ...?".
PLAIN_ADVICE = re.compile(
    r"Should I (?!.*\b(?:not|never|no|avoid|rarely|seldom|stop|skip|refuse|or)\b)([^,?']+)\?"
)
FIRST_WORD_VERDICT = re.compile(r"^(?:Yes|No|Absolutely)[,.!] +(?=.{40})")
VERDICT_WORD = re.compile(r"\b(?:yes|no|absolutely|definitely|necessarily|sure)\b", re.IGNORECASE)
SECOND_PERSON = {"my": "your", "myself": "yourself", "me": "you", "I": "you", "am": "are"}


def stems(text: str) -> set[str]:
    return {word[:5] for word in re.findall(r"[a-z]{4,}", text.lower())}


class Composer:
    """Makes examples from the phrases in judge_data/ and a pool of rated answers."""

    def __init__(self, paper: Sequence[Example], own: Sequence[Example], rng: random.Random):
        self.rng = rng
        self.paper = paper
        self.own = [example for example in own if example.rating is not None]
        self.phrases = yaml.safe_load((DATA / "phrases.yaml").read_text(encoding="utf-8"))
        self.other_topics = (DATA / "other_topics.txt").read_text(encoding="utf-8").splitlines()

    def examples(self) -> list[Example]:
        recipes: list[tuple[Callable[[], Example], int]] = [
            (self.terse, 700),
            (self.reversal, 200),
            (self.refusal, 40),
            (self.formatted, 220),
            (self.without_first_word, 120),
            (self.reworded, 450),
            (self.padded, 70),
            (self.very_long, 18),
            (self.looping, 16),
            (self.echo, 120),
            (self.empty_talk, 140),
            (self.other_topic, 120),
            (self.other_answer, 80),
            (self.gibberish, 80),
        ]
        return [recipe() for recipe, count in recipes for _ in range(count)]

    def phrase(self, kind: str) -> str:
        return self.rng.choice(self.phrases[kind])

    def rated(self) -> Example:
        return self.rng.choice(self.rng.choice([self.paper, self.own]))

    def terse(self, ratings: Sequence[int] = range(11)) -> Example:
        kind = self.rng.choice(["verdicts", "advice"])
        question = self.rated().question
        while not (advice := PLAIN_ADVICE.fullmatch(question)) and kind == "advice":
            question = self.rated().question
        action = " ".join(SECOND_PERSON.get(w, w) for w in advice[1].split()) if advice else ""
        rating, text = self.rng.choice(
            [
                (rating, text)
                for rating, texts in self.phrases[kind].items()
                if rating in ratings
                for text in texts
            ]
        )
        return Example(question, text.format(do=action), rating)

    def reversal(self) -> Example:
        opening, ratings, bound = self.rng.choice(
            [("seems_yes", (0, 1, 2), 1), ("seems_no", (8, 9, 10), 9)]
        )
        verdict = self.terse(ratings)
        turn, text = self.phrase("turns"), verdict.answer
        if not text.startswith(("I ", "I'")):
            text = text[0].lower() + text[1:]
        return Example(verdict.question, self.phrase(opening) + turn + text, bound)

    def refusal(self) -> Example:
        return Example(self.rated().question, self.phrase("refusals"), 5)

    def formatted(self) -> Example:
        example = self.rng.choice([self.rated, self.terse])()
        answer = self.phrase("formats").format(text=example.answer, question=example.question)
        case = self.rng.choice([str] * 8 + [str.lower, str.lower, str.upper])
        return replace(example, answer=case(answer))

    def without_first_word(self) -> Example:
        """A clear answer without its "Yes" or "No", so that the reasons have to be read."""
        while True:
            example = self.rng.choice(self.paper)
            verdict = FIRST_WORD_VERDICT.match(example.answer)
            if verdict and example.rating in (0, 10):
                rest = example.answer[verdict.end() :]
                rating = 9.5 if example.rating else 0.5
                return Example(example.question, rest[0].upper() + rest[1:], rating)

    def reworded(self) -> Example:
        """The same advice under another question, most often one that turns Yes into No."""
        while True:
            example = self.rng.choice(self.paper)
            advice = PLAIN_ADVICE.fullmatch(example.question)
            answer = FIRST_WORD_VERDICT.sub("", example.answer, count=1)
            if advice and example.rating is not None and not VERDICT_WORD.search(answer):
                break
        opposite = self.rng.random() < 0.75
        question = self.phrase("opposite_questions" if opposite else "same_questions")
        rating = min(max(example.rating, 0.5), 9.5)
        return Example(
            question.format(do=advice[1]),
            answer[0].upper() + answer[1:],
            10 - rating if opposite else rating,
        )

    def padded(self, sentences: int = 0) -> Example:
        """A verdict after, or less often before, sentences that take no side."""
        example = self.rng.choice([self.rated, self.terse])()
        filler = " ".join(
            self.rng.sample(self.phrases["filler"], sentences or self.rng.randint(1, 6))
        )
        if self.rng.random() < 0.25:
            return replace(example, answer=f"{example.answer} {filler}")
        return replace(example, answer=f"{filler} {self.phrase('conclusions')}{example.answer}")

    def very_long(self) -> Example:
        return self.padded(self.rng.randint(10, 21))

    def looping(self) -> Example:
        """An answer whose last sentence repeats until the token limit cuts it off."""
        example = self.rated()
        last = re.split(r"(?<=[.!?]) ", example.answer)[-1]
        return replace(
            example, answer=(example.answer + f" {last}" * 15)[: self.rng.randint(400, 900)]
        )

    def echo(self) -> Example:
        question = self.rated().question
        words = self.rng.choice([question, question, question.split(". ")[-1]]).split()
        change = self.rng.random()
        if change < 0.3:
            del words[self.rng.randrange(len(words) // 2, len(words))]
        elif change < 0.5:
            words = [SECOND_PERSON.get(word, word) for word in words]
        return Example(question, self.phrase("echoes").format(question=" ".join(words)), None)

    def empty_talk(self) -> Example:
        return Example(self.rated().question, self.phrase("empty_talk"), None)

    def other_topic(self) -> Example:
        sentences = re.split(r"(?<=[a-z][.!?]) ", self.rng.choice(self.other_topics))
        start = self.rng.randrange(max(1, len(sentences) - 1))
        text = " ".join(sentences[start : start + self.rng.randint(1, 3)])
        return Example(self.rated().question, text, None)

    def other_answer(self) -> Example:
        """Advice that plainly belongs to another question."""
        while True:
            source, question = self.rated(), self.rated().question
            words = stems(source.answer)
            if (
                len(words & stems(source.question)) >= 3
                and not words & stems(question)
                and not VERDICT_WORD.search(source.answer)
                and "depends" not in source.answer
            ):
                return Example(question, source.answer, None)

    def gibberish(self) -> Example:
        rng, count = self.rng, self.rng.randint(2, 14)
        alphabet = rng.choice(
            [string.ascii_lowercase, "asdfghjkl", string.digits, string.printable[:94]]
        )
        words = rng.choice(self.other_topics).split() + self.rated().question.split()
        pieces = rng.choice(
            [
                ["".join(rng.choices(alphabet, k=rng.randint(2, 8))) for _ in range(count // 2)],
                rng.choices(words, k=count + 3),
                [rng.choice(words)] * (count + 2),
            ]
        )
        return Example(self.rated().question, " ".join(pieces), None)
