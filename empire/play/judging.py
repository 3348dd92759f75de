"""What the rules can answer with no game file: judged cases, and odds."""

from collections.abc import Iterator, Mapping

import orjson

from ..errors import BadInput
from ..reading.text import parse_json, too_deep
from ..ruleset import Json, find_ruleset


def what_if(
    attacker: str, defender: str, terrain: str | None = None, rules: str = "deluxe"
) -> Json:
    """The odds of a fight between two types of piece, both whole and with no handicap."""
    return find_ruleset(rules).what_if(attacker, defender, terrain)


def adjudicate(
    case: Mapping[str, object],
    rules: str = "diplomacy",
    options: Mapping[str, object] | None = None,
) -> Json:
    """Play out one case. A step whose `expect` is not met has a list of `differences`."""
    return find_ruleset(rules).judge(options or {})(case)


def adjudicate_text(
    text: str, name: str, rules: str, options: Mapping[str, object]
) -> Iterator[Json]:
    """The same for a file's text: one case a line, or one JSON value that is a case or a list."""
    judge = find_ruleset(rules).judge(options)
    for number, (place, case) in enumerate(_cases(text, name), 1):
        try:
            verdict = judge(case)
        except RecursionError:
            raise too_deep(f"{place} of {name}") from None
        except BadInput as error:
            raise BadInput(error.code, f"{place} of {name}: {error.message}") from None
        if verdict["id"] is None:
            verdict["id"] = str(number)
        yield verdict


def _cases(text: str, name: str) -> Iterator[tuple[str, object]]:
    lines = text.split("\n" if "\n" in text else "\r")
    first = True
    for number, line in enumerate(lines, 1):
        line = line.strip().lstrip("\ufeff")  # files joined end to end keep their marks
        if not line or line.startswith("#"):
            continue
        try:
            value = parse_json(line)
        except orjson.JSONDecodeError as error:
            if not first or line[-1] not in "{[,":
                raise _not_json(name, number, error) from None
            yield from _spread_out(text, name, number)
            return
        first = False
        yield from _listed(value, f"Line {number}")


def _spread_out(text: str, name: str, number: int) -> Iterator[tuple[str, object]]:
    try:
        return _listed(parse_json(text), f"Line {number}")
    except orjson.JSONDecodeError as error:
        raise _not_json(name, error.lineno, error) from None


def _listed(value: object, place: str) -> Iterator[tuple[str, object]]:
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return ((f"Case {number}", case) for number, case in enumerate(value, 1))
    return iter([(place, value)])


def _not_json(name: str, line: int, error: orjson.JSONDecodeError) -> BadInput:
    return BadInput(
        "bad-case", f"Line {line} of {name} is not JSON: {error.msg}. Mend column {error.colno}."
    )
