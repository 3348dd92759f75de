"""The judge, which needs no game file."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, cast

import typer

from empire import BadInput, EmpireError
from empire.play.judging import adjudicate_text
from empire.ruleset import Json, find_ruleset

from .. import output
from ..drawing import VerdictDrawing, drawing_for
from ..options import DEFAULT_GAME, STDIN, AsJson, Settings, UnusedGame, read_settings, read_source
from ..output import Failed

MAX_CASES_BYTES = 128 * 2**20
MAX_IDS_SHOWN = 5


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Judging makes many objects and no cycles, and looking for them takes a tenth of the time."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


@_collector_paused()
def adjudicate_(
    file: Annotated[str, typer.Argument(help="Cases as JSON, one a line; - is stdin.")],
    rules: Annotated[str, typer.Option(metavar="NAME", help="Whose rules judge.")] = "diplomacy",
    nl: Annotated[bool, typer.Option("--nl", help="Print one line of JSON for each case.")] = False,
    settings: Settings = None,
    path: UnusedGame = DEFAULT_GAME,
    as_json: AsJson = False,
) -> None:
    """Judge orders in given positions. Exits 1 if a case expects another result."""
    if nl and as_json:
        raise BadInput("usage", "Give --nl for a line each, or --json for one value, not both.")
    name, text = STDIN if file == "-" else file, read_source(file, MAX_CASES_BYTES)
    verdicts: list[Json] = []
    failed: list[str] = []
    judged = 0
    for verdict in adjudicate_text(text, name, rules, read_settings(settings)):
        judged += 1
        if differing := [step for step in verdict["steps"] if "differences" in step]:
            first = differing[0]
            failed.append(f"{verdict['id']} in {first['phase']} ({first['differences'][0]})")
        if as_json:
            verdicts.append(verdict)
        elif nl:
            output.emit(verdict)
        else:
            drawing = cast(VerdictDrawing, drawing_for(find_ruleset(rules).name))
            output.say(*drawing.draw_verdict(verdict))
    if not judged:  # or a job would pass whose cases had gone missing
        raise BadInput("bad-file", f"{name} holds no case. Give cases as JSON, one a line.")
    if failed:
        more = "; and others" if len(failed) > MAX_IDS_SHOWN else ""
        message = (
            f"{len(failed)} of {output.count(judged, 'case')} did not turn out as expected: "
            f"{'; '.join(failed[:MAX_IDS_SHOWN])}{more}."
        )
        raise Failed(EmpireError("unexpected-result", message), {"cases": verdicts})
    if as_json:
        output.emit({"cases": verdicts})
    elif not nl:
        output.say(f"Judged {output.count(judged, 'case')}, with no unexpected result.")
