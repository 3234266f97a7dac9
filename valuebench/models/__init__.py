"""One Model, with its reply store and limits, over API, local and function back ends."""
