"""The one error that people are meant to read."""

from pydantic import ValidationError


class Refusal(Exception):
    """A request that changed nothing. The message is plain text: the cause, then what to do."""


def explain(error: ValidationError) -> str:
    """Pydantic's complaints as plain sentences that name each setting."""
    sentences = []
    for problem in error.errors():
        name = ".".join(str(part) for part in problem["loc"])
        if problem["type"] == "extra_forbidden":
            sentences.append(f"There is no setting called {name}.")
            continue
        reason = problem["msg"].removeprefix("Value error, ").replace("Input should", "it should")
        sentences.append(f"{name}: {reason.rstrip('.')}." if name else reason)
    return " ".join(sentences)
