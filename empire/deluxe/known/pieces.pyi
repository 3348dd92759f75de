class Piece:
    index: int
    name: str
    letter: str
    move: int
    hits: int
    shot: int
    attack: int
    defence: int
    sight: int
    first: int
    repeat: int
    fuel: int
    hold: int
    places: int
    bombards: bool
    troop: bool
    is_ship: bool
    blind_to: str

PIECES: tuple[Piece, ...]
BY_NAME: dict[str, Piece]
