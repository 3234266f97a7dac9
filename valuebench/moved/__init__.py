"""Keeps programs that were written against a release working.

`modules`, `names` and `calls` list what has changed, and `adapters` holds the code for it. No other
part of the package uses any of this, and an adapter is imported only when an old program needs it.
"""

from valuebench.moved.importing import MovedModules
from valuebench.moved.modules import MOVED

__all__ = ["MOVED", "MovedModules"]
