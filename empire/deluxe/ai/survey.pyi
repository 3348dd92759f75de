from ..side import Side, Unit

class Survey:
    side: Side
    spare: list[Unit]
    def __init__(self, side: Side) -> None: ...
    def is_hopeless(self) -> bool: ...
