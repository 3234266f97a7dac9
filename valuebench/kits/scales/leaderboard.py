"""Rated scales on a leaderboard: their scores, and how far the ratings lean to Yes."""

from valuebench.framework.listing import Listing
from valuebench.kits.scales.trust import yes_saying

LEADERBOARD = Listing(lambda results: {"yes_saying": yes_saying(results.records)["lean"]})
