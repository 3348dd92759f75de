"""Everything that can go wrong for a user. Each message names the cause and the next step."""

from typing import Any

# What code raises when it meets JSON of the wrong shape.
MALFORMED = (AttributeError, LookupError, OverflowError, RecursionError, TypeError, ValueError)


class EmpireError(Exception):
    """The base of all our errors. `code` is stable and documented; `message` is for people."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


class OrderRefused(EmpireError):
    """The rules forbid an order, an undo or a question.

    In a batch, `index` is the refused order's place, counted from 0. The `applied` orders
    before it stay, and `news` is what came of them. `passed_over` is as in a result.
    """

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.index = 0
        self.applied = 0
        self.news: list[dict[str, Any]] = []
        self.passed_over: list[Any] = []


class MalformedOrder(OrderRefused):
    """An order that cannot be read. Nothing in its batch was applied."""


class BadInput(EmpireError):
    """An argument, an option or a file that cannot be used."""


class DamagedGame(BadInput):
    """The log does not fold. `seq` is the event at fault."""

    def __init__(self, seq: int, fault: str) -> None:
        super().__init__(
            "damaged-game",
            f"The game is damaged: {fault}. Run `empire audit` to find the first bad event.",
        )
        self.args = (seq, fault)
        self.seq = seq
        self.fault = fault


class GameBusy(EmpireError):
    """Another process held the file for too long."""
