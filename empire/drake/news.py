"""The words for each kind of report. The fold makes only the fields, so these may change."""

from itertools import groupby

from ..ruleset import Json
from .known.viewpoint import tell_place

_TEXTS = {
    "capital": "{owner} founds its capital at {at}.",
    "throw": "{owner} throws {dice}.",
    "grew": "Seven: {owner} gains {unit} at {at}.",
    "unfed": "Seven, but {owner} has {population} at home and wheat for {support}: no one is born.",
    "moved": "{owner} {unit} moves to {at}{carry}, spending the {dice}.",
    "settled": "{owner} takes its second wheat square, at {at}, and may now take mines.",
    "produced": "{owner} produces {good} at {squares}.",
    "built": "{owner} builds {type} {unit} at {at}.",
    "built/army": "{owner} {was} becomes army {unit} at {at}.",
    "built/bomb": "{owner} arms {unit} with a bomb at {at}.",
    "fortified": "{owner} fortifies the {corner} corner of {at}.",
    "scrapped": "{owner} scraps {unit} at {at} for {good}.",
    "scrapped/bomb": "{owner} scraps the bomb of {unit} at {at} for {good}.",
    "scrapped/fort": "{owner} scraps a fort at {at} for {good}.",
    "loaded": "{owner} {unit} takes aboard {cargo} at {at}.",
    "unloaded": "{owner} {unit} lands {cargo} at {at}.",
    "destroyed": "{owner} {unit} enters {at} and destroys {losses}.",
    "bombed": "{owner} {unit} bombs {at} and destroys {losses}.",
    "stole": "{owner} steals from {victim} at {at}, and gains {cargo}.",
    "petrified": "{owner} is petrified: {by} stands on its capital at {at}.",
    "revived": "{owner} comes to life: its capital at {at} is free.",
    "permitted": "{owner} lets {guest} cross its forts.",
    "revoked": "{owner} closes its forts to {guest}.",
    "goto": "{unit} will go on to {to}{carry}, with the dice that you leave.",
    "woke": "{unit} stays at {at}.",
    "woke/arrived": "{unit} has arrived at {at}{carry}.",
    "woke/blocked": "{unit} stops at {at}: it has no way to {to}.",
    "woke/wheat-first": "{unit} stops at {at}: it can take no mine before a second wheat square.",
    "woke/missing-goods": "{unit} stops at {at}: what it carried is gone.",
    "woke/overruled": "{unit} is no longer bound for {to}: the computer has moved it.",
    "resigned": "{owner} resigns, and leaves the board.",
}


def tell(report: Json) -> str:
    kind, field = report["kind"], report.get
    goods = [f"{count} {good}" for good, count in field("goods", {}).items()]
    words = report | {
        "at": ",".join(map(str, field("at", ()))),
        "to": tell_place(field("to", ())),
        "dice": " and ".join(map(str, field("dice", ()))),
        "by": " and ".join(field("by", ())),
        "carry": f" with {report['carry']}" if field("carry") else "",
        "squares": " and ".join(f"{x},{y}" for x, y in field("squares", ())),
        "cargo": ", ".join([*field("units", ()), *goods]),
        "losses": _losses(field("losses", [])),
    }
    text = _TEXTS.get(f"{kind}/{field('type') or field('cause')}", _TEXTS[kind])
    if kind == "stole" and report["losses"]:
        text += " Those aboard are lost: {losses}."
    return text.format_map(words)


def _losses(losses: list[Json]) -> str:
    def owner(loss: Json) -> str:
        return str(loss["owner"])

    return (
        "; ".join(
            f"{name}'s "
            + ", ".join(loss["id"] or f"{loss['count']} {loss['type']}" for loss in theirs)
            for name, theirs in groupby(sorted(losses, key=owner), key=owner)
        )
        or "nothing"
    )
