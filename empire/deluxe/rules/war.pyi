from ..._core import State
from ..known.board import Board, Chart
from ..known.side import Side, Terms

class City:
    square: int
    owner: int
    efficiency: int
    name: str

class War(State):
    terms: Terms
    board: Board
    chart: Chart
    cities: dict[int, City]
    sides: list[Side]
