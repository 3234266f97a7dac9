"""When the next request to a server may go."""

import asyncio
import random
from time import monotonic

FIRST_WAIT = 0.5
LONGEST_WAIT = 8.0
LONGEST_RETRY_AFTER = 120.0


def backoff(failures: int) -> float:
    """Gives the seconds to wait after failures. Jitter keeps retries from arriving together."""
    return float(min(FIRST_WAIT * 2 ** min(failures - 1, 20), LONGEST_WAIT)) * random.uniform(
        0.75, 1
    )


class Pacer:
    """All requests to a server wait here, so that one 429 holds back every one of them."""

    def __init__(self, per_minute: float | None) -> None:
        self._spacing = 60 / per_minute if per_minute else 0.0
        self._open_at = 0.0
        self._paused_at = 0.0
        self._pauses = 0
        self._turns = asyncio.Lock()

    async def wait(self) -> float:
        """Wait for a turn, and return the time at which it came."""
        async with self._turns:
            while (delay := self._open_at - monotonic()) > 0:
                await asyncio.sleep(delay)
            now = monotonic()
            self._open_at = now + self._spacing
            return now

    def pause(self, sent_at: float, retry_after: float | None) -> None:
        # Requests that were already out when the last pause began are no news.
        if sent_at >= self._paused_at:
            self._pauses += 1
            self._paused_at = monotonic()
        delay = min(retry_after, LONGEST_RETRY_AFTER) if retry_after else backoff(self._pauses)
        self._open_at = max(self._open_at, monotonic() + delay)

    def succeeded(self) -> None:
        self._pauses = 0
