"""Functions of every kind. Keys are pinned to their source, so none may be edited."""

from functools import partial, wraps


def plain(messages):
    return "Yes."


def with_default(messages, answer="Yes."):
    return answer


def passed_on(function):
    @wraps(function)
    def wrapper(messages):
        return function(messages)

    return wrapper


@passed_on
def decorated(messages):
    return "Yes."


class Bare:
    def __call__(self, messages):
        return "Yes."

    def ask(self, messages):
        return "Yes."


says_no = partial(with_default, answer="No.")
alone = lambda messages: "Yes."  # noqa: E731
