"""One line of a power's orders, read with its position in view."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import product
from math import prod

from ...errors import MalformedOrder, OrderRefused
from ...reading.text import fold_case, quote
from ...ruleset import Json, Step
from ..known import Power, from_step
from ..world.atlas import Atlas, province_of
from .spelling import read_order, read_unit

MAX_READINGS = 32  # of one order, with each of its short names taken every way

_PLAIN_STEPS = {
    "end|end force|end turn|ready|done": Step("end", {}),
    "resign": Step("resign", {}),
    "cancel|cancel all": Step("cancel", {}),
    "draw|draw yes|(offer|propose|accept|vote)( a)? draw": Step("draw", {"offer": True}),
    "draw no|no draw|cancel draw|concede no": Step("draw", {"offer": False}),
}
_PROPOSAL = re.compile(
    r"(?:(?:offer|propose|accept|vote)(?: a)? )?(draw with|draw|concede)\b:? ?"
    r"(?:(?:among|between|to|for) )?(.*)"
)
_MARKS = re.compile(
    r"[\s>|]*+"  # of quoting
    r"(?:[(\[]?[0-9]{1,3}(?:[.):\]]|\s+-|(?=\s))\s*|[-*+\u2022\u2013\u2014\u00b7]\s+)?"  # of a list
)
_BETWEEN_ORDERS = re.compile(
    r",|\band\b|(?<=[a-z][a-z)])\.\s+(?=(?:the|a|f|army|fleet|build|destroy)\b)", re.IGNORECASE
)


def without_marks(text: str) -> str:
    """Less any marks of quoting, and the number or the bullet of a list."""
    return _MARKS.sub("", text, 1).strip() or text.strip()


def read_line(power: Power, atlas: Atlas, text: str) -> list[Step]:
    parts = [part for part in text.split(";") if part.strip()] or [text]
    return [step for part in parts for step in _read_list(power, atlas, part)]


def _read_list(power: Power, atlas: Atlas, text: str) -> list[Step]:
    """A comma parts two orders only if the text cannot be read as one."""
    try:
        return [_read_one(power, atlas, text)]
    except MalformedOrder as problem:
        parts = [part for part in _BETWEEN_ORDERS.split(text) if part.strip()]
        if len(parts) < 2:
            raise
        try:
            steps = [_read_one(power, atlas, parts[0])]
        except MalformedOrder as first:
            raise (
                first if "," in text and not _PROPOSAL.match(fold_case(text)) else problem
            ) from None
    for part in parts[1:]:
        try:
            steps.append(_read_one(power, atlas, part))
        except MalformedOrder:
            if steps[-1].kind not in ("build", "disband"):
                raise
            steps.append(_read_one(power, atlas, f"{steps[-1].kind} {part}"))  # Build A Par, F Bre
    return steps


def _read_one(power: Power, atlas: Atlas, text: str) -> Step:
    text = without_marks(text)
    words = fold_case(text).rstrip(".")
    for pattern, step in _PLAIN_STEPS.items():
        if re.fullmatch(pattern, words):
            return step
    if words.startswith("cancel "):
        return Step("cancel", read_own_unit(power, atlas, words.removeprefix("cancel ")))
    try:
        return _settle(power, atlas, text)
    except MalformedOrder:
        if proposal := _PROPOSAL.fullmatch(words):
            return _propose(power, atlas, *proposal.groups())
        raise


def _propose(power: Power, atlas: Atlas, verb: str, names: str) -> Step:
    among = {power.number} if verb == "draw with" else set()
    for word in re.findall(r"[\w-]+", names):
        if name := atlas.gazetteer.power(word):
            among.add(atlas.powers[name])
        elif word != "and":
            raise MalformedOrder(
                "bad-syntax",
                f"{quote(word)} is no power. Name some of: {', '.join(atlas.powers).lower()}.",
            )
    if len(among) != 1 if verb == "concede" else len(among) < 2:
        raise MalformedOrder(
            "bad-syntax",
            "A draw names all the powers that share it, as in `draw france italy`, and a "
            "concession names one, as in `concede france`.",
        )
    if among == set(filter(power.survives, atlas.powers.values())):
        return Step("draw", {"offer": True})
    return Step("draw", {"offer": True, "among": [atlas.board.powers[n] for n in sorted(among)]})


# Short names


def _settle(power: Power, atlas: Atlas, text: str) -> Step:
    """The order as it is spelled; or if that is unclear or illegal, its one legal reading."""
    try:
        spelled = read_order(atlas.gazetteer, text)
    except MalformedOrder as problem:
        legal = _legal_readings(power, atlas, text) if problem.code == "ambiguous-name" else []
        if len(legal) != 1:
            raise
        return legal[0]
    legal = [] if _is_legal(power, spelled) else _legal_readings(power, atlas, text)
    return legal[0] if len(legal) == 1 else spelled


def _legal_readings(power: Power, atlas: Atlas, text: str) -> list[Step]:
    gazetteer = atlas.gazetteer
    meanings: list[list[str]] = []

    def note(typed: str, codes: list[str]) -> str:
        meanings.append(gazetteer.widen(typed, codes))
        return gazetteer.choose(typed, codes[:1])

    def take(chosen: Iterator[str], typed: str, codes: list[str]) -> str:
        return next(chosen, "") or gazetteer.choose(typed, codes)

    with suppress(MalformedOrder):
        read_order(gazetteer, text, note)
    if prod(map(len, meanings)) < 2:
        return []
    # The first name is where the power has a unit or a centre, which leaves few to try.
    centers = power.position.describe()["centers"].get(atlas.board.powers[power.number], ())
    meanings[0] = sorted({*own_provinces(power, atlas), *centers}.intersection(meanings[0]))
    legal = []
    for chosen in product(*meanings) if prod(map(len, meanings)) <= MAX_READINGS else ():
        with suppress(MalformedOrder):
            step = read_order(gazetteer, text, partial(take, iter(chosen)))
            legal += [step] if step not in legal and _is_legal(power, step) else []
    return legal


def _is_legal(power: Power, step: Step) -> bool:
    try:
        power.complete(from_step(power.position.board, power.number, *step))
    except OrderRefused:
        return False
    return True


def read_own_unit(power: Power, atlas: Atlas, text: str) -> Json:
    """A name that fits several provinces means the one that is the power's."""

    def choose(typed: str, codes: list[str]) -> str:
        own = own_provinces(power, atlas)
        return atlas.gazetteer.choose(typed, [code for code in codes if code in own] or codes)

    return read_unit(atlas.gazetteer, text, choose)


def own_provinces(power: Power, atlas: Atlas) -> set[str]:
    """Where a power has a unit, or might build one."""
    name, facts = atlas.board.powers[power.number], power.position.describe()
    held = [*facts["units"].get(name, ()), *facts["dislodged"].get(name, ())]
    centers = facts["centers"].get(name, ()) if power.position.anywhere else ()
    places = {province_of(label.split()[1]) for label in held}
    return {*places, *centers, *atlas.document["powers"][name]["home"]}
