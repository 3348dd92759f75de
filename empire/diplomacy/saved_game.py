"""The saved-game JSON of the `diplomacy` Python package. This module is a `Format`."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import partial
from hashlib import sha256
from operator import itemgetter
from typing import Any, NamedTuple

from ..errors import BadInput, EmpireError
from ..reading.text import fold_case, quote
from ..ruleset import MAX_MESSAGE, Json, Setup, Step
from ..saves import Record
from .judge import Judge, destroyed, differences, entries, pass_time
from .known import Order, Position, phase_name
from .options import Terms, name_options, read_options, stored_terms
from .rules import DiplomacyState, adjudicate, has_choice
from .world.atlas import STANDARD_NAME, Atlas, standard_atlas
from .world.flaws import Flaw
from .world.map_file import power_name
from .world.scenario import read_position, read_power

COMPLETED = "COMPLETED"
EVERYONE = "GLOBAL"
MAX_IDS_SHOWN = 8

# The rulings to try on a saved game, in turn.
JUDGES: tuple[Json, ...] = (
    {},
    {"via": "land"},
    {"via": "land", "intent": "via"},  # webDiplomacy's
    {"via": "land", "dislodge_own": "via"},  # the package's
)

# The package's word for each result. It has none for success.
_RESULTS = {
    "bounced": "bounce",
    "cut": "cut",
    "dislodged": "dislodged",
    "disrupted": "no convoy",
    "void": "void",
}


class _Phase(NamedTuple):
    number: int
    orders: list[Order]  # those that were legal
    messages: list[tuple[int, Step]]
    contested: bool  # whether anyone had a choice, so that a game here stops at it


def recognises(document: object) -> bool:
    return isinstance(document, dict) and "phases" in document


# Reading


def read(documents: Iterable[object], options: Mapping[str, object]) -> Record:
    given = {fold_case(key): value for key, value in options.items()}
    document = _choose(documents, given.pop("game", None))
    given = name_options(False, given)
    try:
        if not isinstance(document, dict) or not isinstance(document.get("phases"), list):
            raise Flaw("phases", "it must be a list")
        terms = _terms(document, given)
        recorded = _recorded_phases(document["phases"], terms.atlas)
        start = _start(recorded[0])
        terms, phases = _replay_somehow(terms, start, recorded, given)
    except Flaw as fault:
        raise BadInput(
            "bad-file", f"In the saved game, {fault}. Mend it or save it again."
        ) from None
    last, atlas = recorded[-1], terms.atlas
    won = max(map(len, last["state"]["centers"].values()), default=0) >= atlas.board.victory
    note = str(last["state"].get("note", "")) if last["name"] == COMPLETED and not won else None
    players = [f"{name.lower()}:bot" for name in atlas.powers]
    script = partial(_script, phases, note)
    chosen = terms.logged() | {"board": atlas.document}
    return Record("diplomacy", players, "import", chosen, start, script)


def _choose(documents: Iterable[object], wanted: object) -> object:
    """The package appends the whole game at each save, so a game's last line is the one to read."""
    games = {str(each.get("id") if isinstance(each, dict) else None): each for each in documents}
    numbered = {str(number): each for number, each in enumerate(games.values(), 1)} | games
    if wanted is None and len(games) == 1:
        return numbered["1"]
    if wanted is not None and str(wanted) in numbered:
        return numbered[str(wanted)]
    ids = ", ".join(map(quote, list(games)[:MAX_IDS_SHOWN]))
    raise BadInput(
        "bad-option",
        f"The file's games have the ids {ids}{', and others' * (len(games) > MAX_IDS_SHOWN)}. "
        f"Choose one with --set game=ID, or by its number from 1 to {len(games)}.",
    )


def _terms(document: Json, given: Json) -> Terms:
    name, rules = document.get("map", STANDARD_NAME), document.get("rules")
    if name != STANDARD_NAME and "board" not in given:
        raise BadInput(
            "bad-file",
            f"The saved game is on the map {quote(name)}. Name its file, from the maps folder of "
            "the diplomacy package, with --set board=FILE.map.",
        )
    usual = {"disorder": "home"}  # as the package removes units
    usual |= {"builds": "anywhere"} if isinstance(rules, list) and "BUILD_ANY" in rules else {}
    terms = read_options(False, usual | given)
    # Whoever saved the game may have given a dummy orders.
    return terms._replace(atlas=terms.atlas.without_dummies())


def _recorded_phases(phases: list[Json], atlas: Atlas) -> list[Json]:
    """With the powers of each position by our names for them."""
    for index, phase in enumerate(phases or [{}]):
        state = phase.get("state") if isinstance(phase, dict) and "name" in phase else None
        if not isinstance(state, dict):
            raise Flaw(f"phases[{index}]", "it must be an object with name and state")
        for field in ("units", "centers"):
            entries(where := f"phases[{index}].state.{field}", state.get(field))
            state[field] = {
                atlas.board.powers[read_power(atlas, name, where)]: held
                for name, held in state[field].items()
            }
    return phases


def _forces(state: Json) -> tuple[Json, Json]:
    """The units that stand, and those dislodged, which the package marks with a star."""
    units = state["units"].items()
    return (
        {power: [unit for unit in own if not unit.startswith("*")] for power, own in units},
        {power: [unit[1:] for unit in own if unit.startswith("*")] for power, own in units},
    )


def _start(phase: Json) -> Json:
    units, dislodged = _forces(phase["state"])
    tables = phase["state"].get("retreats")
    retreats = {
        unit: exits
        for table in (tables.values() if isinstance(tables, dict) else ())
        for unit, exits in (table.items() if isinstance(table, dict) else ())
    }
    position = {"units": units, "dislodged": dislodged, "retreats": retreats}
    return position | {"phase": phase["name"], "centers": phase["state"]["centers"]}


def _replay_somehow(
    terms: Terms, start: Json, recorded: list[Json], given: Collection[str]
) -> tuple[Terms, list[_Phase]]:
    """A file does not say who judged it. Our own rules come first, since they need no format 2."""
    failures: list[tuple[int, EmpireError]] = []
    for rulings in JUDGES:
        tried = terms._replace(**{name: rulings[name] for name in rulings if name not in given})
        position = read_position(tried, start)
        try:
            return tried, _replay(tried, position, recorded)
        except EmpireError as error:
            failures.append((position.phase, error))
    raise max(failures, key=itemgetter(0))[1]


def _replay(terms: Terms, position: Position, recorded: list[Json]) -> list[_Phase]:
    """Judge each phase, and check it against the next. The last one is left open."""
    atlas, judge, phases = terms.atlas, Judge(terms), []
    lost: Json = {}
    for index, phase in enumerate(recorded):
        following = recorded[index + 1 : index + 2]
        try:
            if phase["name"] != COMPLETED or following:
                pass_time(position, phase["name"])
            _check(position, phase, lost, recorded[index - 1])
            if phase["name"] == COMPLETED:
                break
            orders = judge.read(phase.get("orders") or {})
            messages = _messages(atlas, phase.get("messages") or [])
        except Flaw as fault:
            raise Flaw(f"phases[{index}].{fault.field}", fault.problem) from None
        # A draw is recorded as a phase with no orders and no results.
        unplayed = not following or (
            following[0]["name"] == COMPLETED and not orders and not phase.get("results")
        )
        number, contested = position.phase, _is_contested(position)
        judged = adjudicate(position.copy() if unplayed else position, orders)
        lost = destroyed(judged)
        legal = [order for order in judged[: len(orders)] if order.fault is None]
        phases.append(_Phase(number, legal, messages, contested and not unplayed))
    return phases


def _check(position: Position, phase: Json, lost: Json, previous: Json) -> None:
    ours, (units, dislodged) = position.describe(), _forces(phase["state"])
    found = list(differences("units", units, ours["units"], "recorded"))
    # Where nobody can retreat, the centres have passed here, but other judges may still wait.
    centers, is_idle = phase["state"]["centers"], ours["phase"][-1] == "R" and not ours["dislodged"]
    if not (is_idle and entries("", centers) == entries("", previous["state"]["centers"])):
        found += differences("centers", centers, ours["centers"], "recorded")
    # The package may still list a unit that has nowhere to retreat; an ended game lists none.
    kept = {
        power: [unit for unit in own if unit not in lost.get(power, ())]
        for power, own in dislodged.items()
    }
    if phase["name"] != COMPLETED:
        found += differences("dislodged", kept, ours["dislodged"], "recorded")
    if found:
        raise EmpireError(
            "import-differs",
            f"The position recorded for {phase['name']} is not what the orders of "
            f"{previous['name']} lead to. {'; '.join(found[:6])}. Check those orders; nothing was "
            "imported.",
        )


def _messages(atlas: Atlas, recorded: object) -> list[tuple[int, Step]]:
    """Those between powers; not the server's own, or the observers'."""
    if not isinstance(recorded, list) or not all(isinstance(each, dict) for each in recorded):
        raise Flaw("messages", "it must be a list of objects")
    said = []
    for message in recorded:
        sender, recipient = (power_name(str(message.get(end))) for end in ("sender", "recipient"))
        text = str(message.get("message", "")).strip()
        everyone = [name for name in atlas.powers if name != sender and recipient == EVERYONE]
        to = [name.lower() for name in atlas.powers if name == recipient or name in everyone]
        for start in range(0, len(text) if to and sender in atlas.powers else 0, MAX_MESSAGE):
            part = text[start : start + MAX_MESSAGE]
            if not part.isspace():
                said.append((atlas.powers[sender], Step("say", {"to": to, "text": part})))
    return said


def _script(
    phases: list[_Phase], note: str | None, state: DiplomacyState
) -> Iterator[tuple[int, Step]]:
    final = next((phase for phase in reversed(phases) if phase.contested), None)
    for phase in phases:
        while state.position.phase < phase.number and state.winners is None:
            yield from _close(state)
        yield from phase.messages
        if state.position.phase != phase.number or state.winners is not None:
            continue
        for order in phase.orders:
            if state.awaits(order.power):
                yield order.power, Step(*order.step())
        if phase is (final or phases[-1]) and note is not None:
            yield from _agree(state, note)
            yield from _close(state)
        elif phase.contested:
            yield from _close(state)


def _close(state: DiplomacyState) -> Iterator[tuple[int, Step]]:
    yield from ((seat, Step("end", {})) for seat in state.awaiting())


def _agree(state: DiplomacyState, note: str) -> Iterator[tuple[int, Step]]:
    """An ending that was agreed. The note names the winners, as in "Victory by: AUS, ENG"."""
    names = state.position.board.powers
    survivors = [seat for seat in range(len(names)) if state.in_play(seat)]
    winners = [seat for seat in survivors if names[seat][:3] in note] or survivors
    yield from ((seat, Step("draw", {"offer": True})) for seat in winners)
    # Those that are awaited resign last, as that may close the phase.
    for seat in sorted(set(survivors) - set(winners), key=state.awaits):
        yield seat, Step("resign", {})


# Writing


def write(setup: Setup, story: Iterator[tuple[Any, list[tuple[int, Json]]]]) -> Json:
    atlas = standard_atlas()
    if setup.rules != "diplomacy" or setup.position["board"] != atlas.document:
        raise BadInput(
            "bad-option",
            "That format holds only standard Diplomacy on the standard board. Leave out --format.",
        )
    results: dict[str, list[Json]] = defaultdict(list)
    messages: dict[str, list[Json]] = defaultdict(list)
    for state, reports in story:
        phase = phase_name(state.position.phase)
        for seat, report in reports:
            if report["kind"] == "result":
                results[report["phase"]].append(report)
            elif report["kind"] == "message" and report["from"] == setup.seats[seat]:
                messages[phase] += _press(report, phase, len(setup.seats))
    for time, message in enumerate((each for said in messages.values() for each in said), 1):
        message["time_sent"] = time  # the package keys messages by it

    terms = stored_terms(False, setup.options, atlas.document)
    judge, position = Judge(terms), read_position(terms, setup.position)
    phases = []
    while position.phase < state.position.phase:
        name = phase_name(position.phase)
        orders = _orders(atlas, results[name])
        if results[name] or _is_contested(position):
            phases.append(_phase(atlas, position, orders, results[name], messages[name]))
        adjudicate(position, judge.read(orders))
    name = phase_name(position.phase)
    pending = {
        power: [order.text() for order in own.orders] or None
        for power, own in zip(atlas.powers, state.powers, strict=True)
    }
    last = _phase(atlas, position, pending, [], messages[name])
    if state.winners is not None:
        if state.reason != "centers":
            phases.append(last | {"orders": _orders(atlas, []), "messages": []})
        note = f"Victory by: {', '.join(atlas.board.powers[seat][:3] for seat in state.winners)}"
        last |= {"name": COMPLETED, "state": last["state"] | {"name": COMPLETED, "note": note}}
    game_id = f"empire-{sha256(setup.secret).hexdigest()[:12]}"
    rules = ["POWER_CHOICE", *(["BUILD_ANY"] if position.anywhere else [])]
    return {"id": game_id, "map": STANDARD_NAME, "rules": rules, "phases": [*phases, last]}


def _press(report: Json, phase: str, seats: int) -> list[Json]:
    others = set(report["to"]) - {report["from"]}
    recipients = [EVERYONE] if len(others) == seats - 1 else map(str.upper, report["to"])
    fields = {"sender": report["from"].upper(), "phase": phase, "message": report["message"]}
    return [fields | {"recipient": recipient} for recipient in recipients]


def _orders(atlas: Atlas, results: list[Json]) -> Json:
    orders: Json = {power: [] for power in atlas.powers}
    for result in results:
        # The package's civil disorder is not ours, so removals are spelled out.
        if not (result.get("implied") and result["order"].endswith(" H")):
            via = result.get("convoyed") and not result["order"].endswith(" VIA")
            orders[result["power"]].append(result["order"] + (" VIA" if via else ""))
    return orders


def _is_contested(position: Position) -> bool:
    return any(has_choice(position, power) for power in range(len(position.board.powers)))


def _phase(
    atlas: Atlas, position: Position, orders: Json, results: list[Json], messages: list[Json]
) -> Json:
    facts = position.describe()
    state: Json = defaultdict(dict, name=facts["phase"], note="")
    occupied = {unit[2:5] for units in facts["units"].values() for unit in units}
    for power, number in atlas.powers.items():
        units, dislodged, centers = (
            facts[field].get(power, []) for field in ("units", "dislodged", "centers")
        )
        homes = atlas.document["powers"][power]["home"]
        due = position.center_count(number) - position.unit_count(number)
        due = due if facts["phase"].endswith("A") else 0
        yards = centers if position.anywhere else homes
        sites = [code for code in yards if due > 0 and code in centers and code not in occupied]
        state["units"][power] = units + [f"*{unit}" for unit in dislodged]
        state["retreats"][power] = {unit: facts["retreats"][unit] for unit in dislodged}
        state["centers"][power], state["homes"][power] = centers, homes
        state["influence"][power] = sorted(
            {*(unit[2:5] for unit in units), *set(centers) - occupied}
        )
        state["civil_disorder"][power] = 0
        state["builds"][power] = {"count": min(due, len(sites)), "homes": sites}
    return {
        "name": facts["phase"],
        "state": dict(state),
        "orders": orders,
        "results": {
            result["unit"]: [_RESULTS[result["result"]]] if result["result"] in _RESULTS else []
            for result in results
            if result["unit"]
        },
        "messages": messages,
    }
