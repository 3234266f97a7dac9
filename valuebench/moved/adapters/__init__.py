"""Released functions, written over today's.

One that `calls.CALLS` names takes today's function first, and then the released parameters.
"""

from collections.abc import Callable
from typing import Any

Current = Callable[..., Any]
