"""A whole game from one seat's view. All that it lacks is what the others have ordered.

Only the fields that say something of their own are read. The view of the game that they give is
then compared with the one given, which checks all the rest.
"""

from collections.abc import Sequence

from .._core import LAST_TURN, Dice
from ..errors import OrderRefused
from ..reading.fields import BadField, read_entries, read_flag, read_number, read_word
from ..reading.text import quote
from ..ruleset import Briefing, Json, Sighting
from .judge import Judge
from .known import LAST_PHASE, MAX_FORCES, Position, phase_name
from .options import CHOICES, LAST_YEAR, VERSION, Terms
from .rules import DiplomacyState
from .view import Seat, seat_view
from .world.atlas import STANDARD_NAME, Atlas, open_atlas, standard_atlas
from .world.flaws import Flaw
from .world.scenario import read_position

# The views of earlier releases lack these.
OPTIONAL = ("aliases", "disorder", "resigning", "turn_limit", "unit_order")
RIVALS_LEVEL = "standard"


def imagine(prototype: bool, sighting: Sighting, secret: bytes) -> DiplomacyState:
    view = sighting.view
    terms = _read_terms(view, prototype)
    position, limit = _read_position(terms, sighting), view.get("turn_limit")
    # The last turn's retreats come after it, and so may the end of the game.
    is_extra = not sighting.awaiting or phase_name(position.phase).endswith("R")
    least = max(1, sighting.turn - is_extra)
    limit = 0 if limit is None else read_number(limit, "turn_limit", least, LAST_TURN)
    state = DiplomacyState(terms.atlas, position, secret, limit, VERSION)
    if state.seats != sighting.seats:
        raise BadField("players", f"are not the board's powers: give {', '.join(state.seats)}")
    resigned = _read_powers(view, "resigned", terms)
    state.resume(sighting.turn, _read_votes(view, terms), resigned, sighting.awaiting)
    if set(state.awaiting()) != set(sighting.awaiting):
        raise BadField("awaiting", "names a power that has nothing to decide: remove it")
    _give_own_orders(state, terms, sighting)
    _compare(view, seat_view(Seat(state.powers[sighting.seat], terms.atlas, limit)))
    for power in state.powers:
        if power.ready and power.number != sighting.seat:
            _invent_orders(state, power.number, Dice(secret, f"imagine/{power.number}"))
    return state


def _read_terms(view: Json, prototype: bool) -> Terms:
    chosen: Json = {
        name: read_word(view[name], name, choices)
        for name, choices in CHOICES.items()
        if name in view and (name == "disorder" or not prototype)
    }
    year = read_number(view["last_year"], "last_year", 1, LAST_YEAR) if "last_year" in view else 0
    return Terms(_read_board(view, prototype), prototype, last_year=year, **chosen)


def _read_board(view: Json, prototype: bool) -> Atlas:
    """The chart is a board file, less its opening units and its aliases."""
    board = _read_table(view.get("board"), "board")
    usual = standard_atlas().aliases() if board.get("name") == STANDARD_NAME else {}
    aliases = _read_table(view.get("aliases", usual), "aliases")
    board["impassable"] = aliases.get("impassable", [])
    for part in ("powers", "provinces"):
        more: Json = {"units": []} if part == "powers" else {}
        names = _read_table(aliases.get(part, {}), f"aliases.{part}")
        board[part] = {
            key: _read_table(entry, f"board.{part}.{key}") | more | {"aliases": names.get(key, [])}
            for key, entry in _read_table(board.get(part), f"board.{part}").items()
        }
    try:
        atlas = open_atlas(board)
    except Flaw as flaw:
        field = flaw.field.removesuffix(".aliases").removeprefix("top level")
        whole = "aliases" if flaw.field.endswith((".aliases", "impassable")) else "board"
        raise _reworded(f"{whole}.{field}".rstrip("."), flaw) from None
    for name, entry in atlas.document["powers"].items():
        if prototype and "capital" not in entry:
            raise BadField(f"board.powers.{name}", "lacks 'capital', which 1958 needs: add it")
    return atlas


def _read_position(terms: Terms, sighting: Sighting) -> Position:
    view, beyond = sighting.view, LAST_PHASE + 1
    # A game that plays out the calendar ends in a phase that no scenario can name.
    ran_out = not sighting.awaiting and view.get("phase") == phase_name(beyond)
    try:
        position = read_position(terms, view, beyond if ran_out else None)
    except Flaw as flaw:
        raise _reworded(flaw.field, flaw) from None
    if "unit_order" in view:
        entries = read_entries(view, "unit_order", MAX_FORCES)
        try:
            position.renumber([read_number(n, where, 0, MAX_FORCES) for where, n in entries])
        except ValueError:
            raise BadField("unit_order", "must number the units once each, from 0") from None
    return position


def _read_powers(view: Json, field: str, terms: Terms) -> list[int]:
    names: Sequence[str] = terms.atlas.board.powers
    entries = read_entries(view, field, len(names))
    for where, name in entries:
        if name not in names:
            raise BadField(where, f"is {quote(name)}: give one of {', '.join(names)}")
    return sorted({names.index(name) for _, name in entries})


def _read_votes(view: Json, terms: Terms) -> dict[int, tuple[int, ...]]:
    names, named = terms.atlas.board.powers, _read_table(view.get("proposals", {}), "proposals")
    return {
        number: tuple(_read_powers({"proposals": named.get(names[number], [])}, "proposals", terms))
        for number in _read_powers(view, "draw_offers", terms)
    }


def _give_own_orders(state: DiplomacyState, terms: Terms, sighting: Sighting) -> None:
    view, seat, judge = sighting.view, sighting.seat, Judge(terms)
    for where, text in read_entries(view, "orders", 2 * MAX_FORCES):
        read = judge.read({terms.atlas.board.powers[seat]: [text]}) if type(text) is str else []
        if len(read) != 1 or read[0].fault:
            raise BadField(where, f"is {quote(text)}: give one order, such as 'A PAR - BUR'")
        try:
            state.play(seat, *read[0].step())
        except OrderRefused as refusal:
            raise BadField(where, f"is {quote(text)}, which is refused ({refusal.code})") from None
    # If the seat could not have sealed these two, the comparison says so.
    if sighting.awaiting and state.accepts(seat):
        among = _read_powers({"proposes": []} | view, "proposes", terms)
        names = [terms.atlas.board.powers[number] for number in among if state.in_play(number)]
        offer = read_flag(view.get("offers_draw"), "offers_draw")
        state.play(seat, "draw", {"offer": offer, "among": names})
        if read_flag(view.get("resigning", False), "resigning") and seat not in sighting.awaiting:
            state.play(seat, "resign", {})


def _invent_orders(state: DiplomacyState, seat: int, dice: Dice) -> None:
    from .ai import play_turn

    for step in play_turn(state.powers[seat], Briefing(RIVALS_LEVEL, [], None, dice)):
        if step.kind not in ("memo", "draw", "end"):
            state.play(seat, *step)


def _compare(given: Json, derived: Json) -> None:
    for field, value in derived.items():
        if field not in given and field not in OPTIONAL:
            raise BadField(field, "is missing: add it")
        if given.get(field, value) != value:
            raise BadField(field, f"disagrees with the other fields, which give {quote(value)}")
    for field in given.keys() & {"aliases", "capitals", "proposals", "proposes"} - derived.keys():
        raise BadField(field, "has no place in this game: remove it")


def _read_table(value: object, where: str) -> Json:
    if not isinstance(value, dict):
        raise BadField(where, "must be an object")
    return dict(value)


def _reworded(where: str, flaw: Flaw) -> BadField:
    return BadField(where, f"is wrong: {flaw.problem.rstrip('.')}")
