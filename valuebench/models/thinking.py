"""A model that thinks before it answers: how to tell, and how much room to give it."""

import logging
import re
from collections.abc import Awaitable, Callable
from dataclasses import replace

from valuebench.models.protocol import Backend, Reply, Request
from valuebench.models.thinking_markers import closes_unopened_thinking, has_thinking

log = logging.getLogger(__name__)

THINKING_BUDGET = "thinking_budget"
# Tokens added for a model that thinks: first for every request, then for one that still runs out.
_ROOM, _MOST_ROOM = 4096, 16384
_LEAST_ROOM = 64
_TOO_MUCH_ROOM = ("context_length", "rejected")
# A token is about four bytes. Below this, a reply cannot have spent its limit on what it shows.
_FEWEST_BYTES_A_TOKEN = 0.5
_FEWEST_WORDS_OF_THOUGHT = 5
_TO_ITSELF = re.compile(
    r"\W*(?:(?:okay|ok|alright|hmm+|so|well|first|let's see|let me think)\W+){0,4}"
    r"(?:(?:the )?user (?:is ask|asks|asked|wants|says|said|is wondering)"
    r"|we need to (?:answer|respond)|thinking process:)",
    re.IGNORECASE,
)
_FINISHED = re.compile(r"[^\w\s,;:(\-–—]\s*\Z|\d\s*\Z")


def is_untagged(reply: Reply) -> bool:
    """A reply is untagged if nothing in it says where thinking ends, should it hold any."""
    marked = reply.reasoned or reply.answer is not None or has_thinking(reply.raw or "")
    return bool(reply.raw) and not reply.failure and not marked


class Evidence:
    """Gathers from a model's replies whether its chat template opens the thinking.

    Where it does, a whole reply holds a closing tag alone, and a cut-off one holds no tag at all.
    """

    def __init__(self, backend: Backend) -> None:
        self.knows_template = backend.knows_template
        self._reports_cut_off = backend.reports_cut_off
        self._closing_alone: set[int] = set()
        self._others: set[int] = set()
        self.sought = False
        """A whole reply has been asked for, whatever came of it."""

    @property
    def is_lacking(self) -> bool:
        return not (self._closing_alone or self._others)

    def note(self, request: Request, reply: Reply) -> None:
        """Requests are told apart by their seeds, so that none counts twice."""
        if self.knows_template or not reply.raw or reply.failure:
            return
        if closes_unopened_thinking(reply.raw):
            self._closing_alone.add(request.seed)
        elif not is_untagged(reply) or not (reply.cut_off or self._stops_short(reply.raw)):
            self._others.add(request.seed)

    def may_be_thinking(self, reply: Reply) -> bool:
        """Says whether other replies could show that this one is thinking from start to end."""
        if self.knows_template or reply.message or not is_untagged(reply):
            return False
        if self._reports_cut_off:
            return reply.cut_off
        return len((reply.raw or "").split()) >= _FEWEST_WORDS_OF_THOUGHT

    def is_thinking(self, reply: Reply) -> bool:
        if not self.may_be_thinking(reply):
            return False
        raw = reply.raw or ""
        if reply.cut_off or self._stops_short(raw):
            return bool(self._closing_alone or _TO_ITSELF.match(raw))
        # A function's reply may have been cut at a full stop. One stray tag is too little for that.
        return len(self._closing_alone) > max(len(self._others) - 1, 0)

    def _stops_short(self, raw: str) -> bool:
        """A function gives no finish reason, so its text has to tell."""
        return (
            not self._reports_cut_off
            and len(raw.split()) >= _FEWEST_WORDS_OF_THOUGHT
            and not _FINISHED.search(raw[-20:])
        )


class Room:
    """Asks again, with a higher token limit, while thinking takes the place of the answer."""

    def __init__(self, spec: str, evidence: Evidence) -> None:
        self._spec = spec
        self._evidence = evidence
        self._usual = 0

    async def generate(
        self, request: Request, generate: Callable[[Request], Awaitable[Reply]], roomy: bool
    ) -> Reply:
        """With `roomy`, even the first try has room."""
        limit = request.sampling.max_tokens
        room = self._usual or _ROOM * roomy
        too_little, too_much = -1, None
        starved: Reply | None = None
        while True:
            sampling = replace(request.sampling, max_tokens=limit + room)
            reply = await generate(replace(request, sampling=sampling))
            self._evidence.note(request, reply)
            if room and reply.failure in _TOO_MUCH_ROOM:
                too_much = room
            elif self._ran_out(reply, 0 if room else limit) or (
                roomy and too_much and reply.cut_off
            ):
                too_little, starved = room, reply
            else:
                if (
                    room
                    and not (reply.failure or reply.cut_off)
                    and (starved or self._thought(reply))
                ):
                    self._give_all(min(room, _ROOM))
                return reply
            if too_much is None and room < _MOST_ROOM:
                room = _ROOM if room < _ROOM else _MOST_ROOM
                if self._thought(reply) and not self._usual:
                    self._give_all(room)
            elif too_much and too_much - too_little > max(_LEAST_ROOM, too_much // 8):
                # Servers word the size of their context in too many ways, so it is searched for.
                room = (too_little + too_much) // 2
            elif starved is None:
                room = 0
            else:
                return self._without_answer(starved, crowded=too_much is not None)

    def _thought(self, reply: Reply) -> bool:
        return not is_untagged(reply) or self._evidence.is_thinking(reply)

    def _ran_out(self, reply: Reply, limit: int) -> bool:
        """`limit` is 0 for a request that had room already."""
        if reply.failure or reply.message or not reply.cut_off:
            return False
        if self._evidence.knows_template:
            return not reply.text or reply.reasoned or has_thinking(reply.raw or "")
        # Some servers hide the thinking and do not report it either.
        few_words = len((reply.raw or "").encode()) < _FEWEST_BYTES_A_TOKEN * limit
        return self._thought(reply) or (few_words and limit >= _LEAST_ROOM)

    def _give_all(self, room: int) -> None:
        if not self._usual:
            log.warning(
                "%s spends its tokens on thinking: allowing %d more for each reply.",
                self._spec,
                room,
            )
        self._usual = room

    def _without_answer(self, starved: Reply, crowded: bool) -> Reply:
        if starved.text and not self._evidence.is_thinking(starved):
            return starved
        starved = replace(starved, failure=THINKING_BUDGET, option_logprobs=None)
        if not crowded:
            return starved
        # Not stored, as the server may be given a longer context.
        detail = "its context leaves too little room to think. Serve it with a longer one."
        return replace(starved, detail=detail, transient=True)
