from .._core import TypedStep
from ..ruleset import Step
from .known import Side

class Decider:
    actions: tuple[str, ...]
    planes: dict[str, int]
    shape: tuple[int, ...]
    mask: bytearray
    subject: str
    def __init__(self, side: Side) -> None: ...
    def advance(self) -> Step | None: ...
    def choose(self, action: int) -> Step | TypedStep | None: ...
    def observe(self, deciding: bool, turns_left: int) -> bytearray: ...
