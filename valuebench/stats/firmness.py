"""Making two sets of the same contests equally firm, so that only who wins tells them apart."""

from dataclasses import replace

import numpy as np

from valuebench.stats.bradley_terry import Array, Contests

# In log-odds, an outright win counts as the clearest other one, but within these bounds. Beyond the
# upper one, a float can no longer tell a share from 1.
_OUTRIGHT = 7, 30


def equally_firm(
    a: Contests, b: Contests, groups: Array, gauge: Array
) -> tuple[Contests, Contests]:
    """Within each group, softens the firmer side until it is as near a toss-up as the other.

    Firmness is gauged on the contests that `gauge` marks.
    """
    shares = [side.shares.astype(float) for side in (a, b)]
    for group in np.unique(groups):
        own = groups == group
        firmness = [_firmness(side[own & gauge]) for side in shares]
        firmer = shares[int(np.argmax(firmness))]
        firmer[own] = _softened(firmer[own], gauge[own], min(firmness))
    return replace(a, shares=shares[0]), replace(b, shares=shares[1])


def _firmness(shares: Array) -> float:
    return float(np.abs(shares.mean(axis=1) - 0.5).sum())


def _softened(shares: Array, gauge: Array, firmness: float) -> Array:
    """Scales the log-odds as a higher temperature does, so a clearer choice stays clearer.

    For outright wins and losses, that is the same as leaving some of them to a coin.
    """
    from scipy.optimize import brentq
    from scipy.special import expit, logit

    odds = logit(shares)
    clearest = np.clip(np.abs(odds[np.isfinite(odds)]).max(initial=0), *_OUTRIGHT)
    odds = np.clip(odds, -clearest, clearest)

    def excess(scale: float) -> float:
        return _firmness(expit(scale * odds[gauge])) - firmness

    if not firmness or excess(1) <= 0:
        return shares
    return np.asarray(expit(brentq(excess, 0, 1) * odds))
