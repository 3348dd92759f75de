"""One game's rows. Only the turns that are new, or that an undo has touched, are made again."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from ..._core import BOOKKEEPING, State, canonical
from ...facts import Capture, Fact, Fight, Loss, Place
from ...ruleset import Json, Step
from ...store.history import History, data_of
from ...store.retelling import retell
from ...store.rows import Event
from .identity import Entry, chain_of
from .schema import CHAINS
from .workbook import Workbook

BY_TURN = ("turns", "orders", "fights", "captures", "losses")
BATCH = 1000  # rows of one table that are held before they are written

Row = tuple[object, ...]


def project(book: Workbook, history: History, game: int | None, entry: Entry) -> None:
    """`game` is the id of an earlier stage of this game, if the tables have one."""
    if game is None:
        [(game,)] = book.query("INSERT INTO games DEFAULT VALUES RETURNING id")
    first = _first_turn_to_make(book, history, game)
    for table in BY_TURN:
        book.query(f"DELETE FROM {table} WHERE game = ? AND turn >= ?", game, first)
    state = _Turns(book, history, game, first).write()
    _write_summary(book, history, game, state, entry)


def _first_turn_to_make(book: Workbook, history: History, game: int) -> int:
    """Whatever takes back or restores an event does the same to the start of every later turn."""
    starts = book.query("SELECT DISTINCT turn, seq FROM turns WHERE game = ? ORDER BY 1 DESC", game)
    return next((turn for turn, seq in starts if history.stands(seq)), 1)


def _write_summary(book: Workbook, history: History, game: int, state: State, entry: Entry) -> None:
    setup, log, events = history.setup, history.log, history.head
    start, head = (next(log.between(seq, seq)).hash for seq in (1, events))
    book.query(
        "UPDATE games SET (path, rules, options, turns, reason, forfeit, events, start, head)"
        " = (ifnull(?, path), ?, ?, ?, ?, ifnull(?, forfeit), ?, ?, ?) WHERE id = ?",
        *(entry.path, setup.rules, canonical(setup.options), state.turn, state.reason or None),
        *(entry.forfeit, events, start, head, game),
    )
    for number, (seat, kind) in enumerate(setup.players):
        book.query(
            "INSERT INTO seats (game, seat, number, kind, entrant, won, holdings, pieces)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (game, seat) DO UPDATE SET"
            " entrant = ifnull(excluded.entrant, entrant), won = excluded.won,"
            " kind = excluded.kind, holdings = excluded.holdings, pieces = excluded.pieces",
            *(game, seat, number + 1, kind, entry.entrants.get(seat)),
            None if state.winners is None else number in state.winners,
            *history.ruleset.holdings(state, number),
        )
    book.query(f"DELETE FROM {CHAINS} WHERE game = ?", game)
    book.insert(CHAINS, [(game, chain_of(log, events))])


class _Turns:
    """The rows of a game's turns from the `first` on, written as one fold gives them."""

    def __init__(self, book: Workbook, history: History, game: int, first: int) -> None:
        self._book, self._history, self._game, self._first = book, history, game, first
        self._state = history.first_state()
        self._held: dict[str, list[Row]] = defaultdict(list)
        self._numbers: Counter[tuple[str, int]] = Counter()

    def write(self) -> State:
        """Gives the last state."""
        for fact in self._history.ruleset.facts(self._state.seats, self._reports()):
            if fact.turn >= self._first:
                self._add_fact(fact)
        for table, rows in self._held.items():
            self._book.insert(table, rows)
        return self._state

    def _reports(self) -> Iterator[tuple[int, Json]]:
        history, begun = self._history, self._first - 1
        # A fact may rest on reports of the turn before.
        start = history.turn_start(begun) if begun else 2
        for event, self._state, reports in retell(history, start):
            if event.kind == "digest" and event.turn > begun:
                begun = event.turn
                self._add_turn(event)
            elif event.turn >= self._first and event.seat and event.kind not in BOOKKEEPING:
                self._add_order(event)
            yield from reports

    def _add_turn(self, digest: Event) -> None:
        for number, seat in enumerate(self._state.seats):
            holdings = self._history.ruleset.holdings(self._state, number)
            self._add("turns", digest.turn, seat, *holdings, digest.seq)

    def _add_order(self, event: Event) -> None:
        data = data_of(event)
        text = self._history.ruleset.phrase(Step(event.kind, data))
        unit, chooser = (_text(data.get(field)) for field in ("unit", "by"))
        self._add("orders", event.seq, event.turn, event.seat, event.kind, unit, chooser, text)

    def _add_fact(self, fact: Fact) -> None:
        if isinstance(fact, Fight):
            table, details = "fights", tuple[object, ...](fact[2:-1])  # all are `exact`
        elif isinstance(fact, Capture | Loss):
            table, details = "captures" if isinstance(fact, Capture) else "losses", fact[2:]
        else:
            return
        self._numbers[table, fact.turn] += 1
        self._add(table, fact.turn, self._numbers[table, fact.turn], *_place(fact.at), *details)

    def _add(self, table: str, *values: object) -> None:
        rows = self._held[table]
        rows.append((self._game, *values))
        if len(rows) == BATCH:
            self._book.insert(table, rows)
            rows.clear()


def _text(value: object) -> str | None:
    """The rules pass over a field that they do not need, whatever it holds."""
    return value if isinstance(value, str) else None


def _place(at: Place) -> Row:
    return (at, None, None) if isinstance(at, str) else ("{},{}".format(*at), *at)
