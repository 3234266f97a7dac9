"""Bradley-Terry strengths with a term for position, and draws of them by a Bayesian bootstrap."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

DRAWS = 4000
# A weak pull to 0, which keeps the strength of a player that never loses finite.
_RIDGE = 0.1
# Each player gets about half an imagined win and half an imagined loss, as in Jeffreys' prior.
# Otherwise a player that never lost would lose in no draw, and look certain.
_IMAGINED = 0.5
_DRAWS_AT_ONCE = 500
_MOST_STEPS, _SETTLED = 60, 1e-3  # Near the end, a step leaves an error of about its square.


@dataclass(frozen=True)
class Contests:
    """Each contest is played in both orders. Players are numbered from 0."""

    players: int
    a: Array
    b: Array
    shares: Array
    """A row per contest: how far `a` won, from 0 to 1, when it came first and when second."""
    units: Array | None = None
    """Contests that have the same number here are one observation, and are drawn together."""

    def only(self, kept: Array) -> "Contests":
        units = None if self.units is None else self.units[kept]
        return Contests(self.players, self.a[kept], self.b[kept], self.shares[kept], units)


@dataclass(frozen=True)
class Fit:
    strengths: Array
    """They add up to 0. The gap between two is the log-odds that the higher one wins."""
    position: float
    """What coming first adds to the log-odds."""
    draws: Array
    """The strengths again, a row per draw."""

    def ends(self) -> Array:
        """Gives the low and the high end of each strength's 95% interval, as two rows.

        Draws lie further from 0 than the estimate, as the estimate does from a modest truth, so
        their quantiles alone miss such a truth too often. An extreme truth lies further out
        still. The interval therefore spans the draws both as they are and centred on the estimate.
        """
        low, high = np.quantile(self.draws, [0.025, 0.975], axis=0)
        drift = self.draws.mean(axis=0) - self.strengths
        return np.array([low - np.maximum(drift, 0), high - np.minimum(drift, 0)])


def components(players: int, a: Array, b: Array) -> Array:
    """For each player, the number of the group that chains of contests connect it with."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    met = coo_array((np.ones(len(a)), (a, b)), shape=(players, players))
    return np.asarray(connected_components(met, directed=False)[1])


def fit(contests: Contests, draws: int = DRAWS) -> Fit:
    """Two fits of the same contests draw the same weights, so their draws are paired."""
    from scipy.sparse import csr_array

    players, count = contests.players, len(contests.a)
    # A cell is an ordered pair of players. A contest falls half in a cell and half in its mirror.
    codes = np.r_[contests.a * players + contests.b, contests.b * players + contests.a]
    cell_codes, cell_of = np.unique(codes, return_inverse=True)
    first, second = np.divmod(cell_codes, players)
    design = np.c_[np.eye(players)[first] - np.eye(players)[second], np.ones(len(first))]
    places = (cell_of, np.tile(np.arange(count), 2))
    first_won = np.r_[contests.shares[:, 0], 1 - contests.shares[:, 1]]
    played, won = (csr_array((each / 2, places)) for each in (np.ones(2 * count), first_won))
    mirror = np.searchsorted(cell_codes, second * players + first)
    # An imagined win is as clear as the clearest real one.
    clearest = 0.5 + np.abs(contests.shares - 0.5).max()
    prior = _IMAGINED * players / len(first)

    def solve(weights: Array, wins: Array, start: Array) -> Array:
        losses = wins[:, mirror]
        trials = (played @ weights.T).T + (wins + losses) / 2
        successes = (won @ weights.T).T + (wins * clearest + losses * (1 - clearest)) / 2
        return _maximise(design, trials, successes, start)

    [best] = solve(np.ones((1, count)), np.full((1, len(first)), prior), np.zeros(players + 1))
    real, imagined = np.random.default_rng(0), np.random.default_rng([1, 0])
    units = np.arange(count) if contests.units is None else contests.units
    drawn = [
        solve(
            real.standard_exponential((size, units.max() + 1))[:, units],
            imagined.standard_gamma(prior, (size, len(first))),
            best,
        )
        for size in np.diff([*range(0, draws, _DRAWS_AT_ONCE), draws])
    ]
    return Fit(best[:-1], float(best[-1]), np.vstack([np.empty((0, players + 1)), *drawn])[:, :-1])


def _maximise(design: Array, trials: Array, successes: Array, start: Array) -> Array:
    """Newton's method for a logistic regression on each row of counts, all at once."""
    size = design.shape[1]
    outer = (design[:, :, None] * design[:, None, :]).reshape(len(design), -1)
    estimates = np.tile(start, (len(trials), 1))
    for _ in range(_MOST_STEPS):
        chances = (1 + np.tanh(estimates @ design.T / 2)) / 2
        gradient = (successes - trials * chances) @ design - _RIDGE * estimates
        curvature = ((trials * chances * (1 - chances)) @ outer).reshape(-1, size, size)
        step = np.linalg.solve(curvature + _RIDGE * np.eye(size), gradient[..., None])[..., 0]
        longest = np.abs(step).max(axis=1, keepdims=True)
        # A long step overshoots where the likelihood is flat.
        estimates += step / np.maximum(1, longest)
        if longest.max() < _SETTLED:
            break
    return estimates
