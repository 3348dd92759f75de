"""The words for each kind of report. The fold makes only the fields, so these may change."""

from ..ruleset import Json
from .known import PIECES

_HITS = {piece.letter: piece.hits for piece in PIECES}

_TEXTS = {
    "moved": "{unit} moves to {at}.",
    "boarded": "{unit} boards {place} at {at}.",
    "landed": "{unit} lands at {place} ({at}) and refuels.",
    "halted": "{unit} halts at {at}: {why}.",
    "loaded": "{unit} takes aboard {cargo}.",
    "unloaded": "{unit} puts ashore {cargo}.",
    "airbase": "{was} becomes airbase {unit} at {at}.",
    "goto": "{unit} sets off for {to}.",
    "explore": "{unit} sets off to explore.",
    "conquer": "{unit} sets off to conquer.",
    "patrol": "{unit} patrols from {from} to {to}.",
    "escort": "{unit} escorts {ward}.",
    "home": "{unit} makes for home.",
    "turned-back": "{unit} turns back at {at} and flies home, while it has the fuel.",
    "wait": "{unit} waits until it is {until}.",
    "ferry": "{unit} ferries troops from {from} to {to}.",
    "rally": "{city} ({at}) {rallies}.",
    "delegate": "The computer takes over {charge}.",
    "reclaim": "You take back {city}.",
    "sentry": "{unit} stands sentry at {at}.",
    "skip": "{unit} stays at {at} this turn.",
    "stranded": "{unit} is past the point of no return at {at}: with {fuel} fuel, it can reach no "
    "base that has room for it.",
    "building": "{city} ({at}) builds {type}, ready in {turns_left} turn{s}.",
    "built": "{city} ({at}) has built {type} {unit}.",
    "sighted": "Sighted {owner} {type} at {at}.",
    "discovered": "Found the {owner} city of {city} at {at}.",
    "changed-hands": "{city} ({at}) is now {owner}.",
    "captured": "{unit} takes {city} ({at}) and is used up. The city builds infantry.",
    "occupied": "The armor is unharmed, and leaves infantry {unit} in {city}.",
    "repulsed": "{unit} attacks {city} ({at}) and is destroyed.",
    "bombed": "{unit} bombs {city} ({at}).",
    "city-lost": "{city} ({at}) falls to {owner} {type}.",
    "city-held": "{city} ({at}) destroys an attacking {owner} {type}.",
    "city-bombed": "{city} ({at}) is bombed by {owner}.",
    "work-lost": "{city} loses its work on {type}.",
}
_BY_CAUSE: dict[str, dict[str | None, str]] = {
    "lost": {
        "aboard": "{unit} was aboard, and is lost too.",
        "no-room": "{unit} is lost: its damaged ship can no longer carry it.",
        "fuel": "{unit} runs out of fuel and crashes at {at}.",
        "bombed": "{unit} is destroyed by the bombs.",
        "city-fell": "{unit} is lost with the city.",
        "disbanded": "{unit} is disbanded at {at}.",
    },
    "woke": {
        None: "{unit} is awake at {at}.",
        "arrived": "{unit} has arrived at {at}.",
        "near": "{unit} stops at {at}, next to its goal, which it cannot enter in peace.",
        "blocked": "{unit} wakes at {at}: its way is blocked.",
        "fuel": "{unit} wakes at {at}: it lacks the fuel to go on and land again.",
        "explored": "{unit} wakes at {at}: it can reach nothing more to explore.",
        "conquered": "{unit} wakes at {at}: it can reach no neutral city, and nothing to explore.",
        "alone": "{unit} wakes at {at}: the unit that it escorted is gone.",
        "full": "{unit} is full at {at}.",
        "repaired": "{unit} is repaired at {at}.",
        "enemy": "{unit} wakes at {at}: it sees an enemy.",
        "alarm": "{unit} wakes at {at}: it sees an enemy, so your turn stays open until you end "
        "it again.",
    },
    "delayed": {
        "friend": "{unit} waits at {at} for {for} to get out of its way.",
        "ferry": "{unit} waits at {at} for the ferry {for}.",
        "troops": "{unit} waits at {at} for troops to board or to land.",
        "aircraft": "{unit} waits at {at} so that {for} can land.",
        "shore": "{unit} waits aboard {for} at {at} for a shore to land on.",
    },
    "due": {
        None: "{unit} should reach {to} on turn {arrives}{wait}.",
        "ferry": "{unit} goes to {to} by ferry, and will arrive when that has brought it over.",
        "fuel": "{unit} lacks the fuel to reach {to} and land again, so it will turn back.",
        "blocked": "{unit} has no way to {to} for now.",
    },
    "out": {
        "beaten": "{owner} has no city and no troops left, and is out.",
        "resigned": "{owner} resigns.",
    },
}
_FIGHTS = {
    ("attacked", True): "{unit} attacks {owner} {type} at {at} and destroys it{damage}.",
    ("attacked", False): "{unit} attacks {owner} {type} at {at} and is destroyed.",
    ("defended", True): "{unit} at {at} destroys an attacking {owner} {type}{damage}.",
    ("defended", False): "{unit} at {at} is destroyed by {owner} {type}.",
}
_OBSTACLES = {"enemy": "an enemy", "city": "a city", "clear": "land", "rough": "rough ground"}


def tell(report: Json) -> str:
    kind = report["kind"]
    squares = (field for field in ("at", "from", "to", "ahead") if report.get(field))
    words = report | {field: "{},{}".format(*report[field]) for field in squares}
    words["owner"] = report.get("owner") or "neutral"
    words["for"] = report.get("for") or "another unit"
    if report.get("arrives"):
        turns = report["arrives"] - report["turn"]
        words["wait"] = f", in {turns} turn{'s' * (turns > 1)}" if turns else ""
    if kind in _BY_CAUSE:
        return _BY_CAUSE[kind][report["cause"]].format_map(words)
    if "won" in report:
        hits, whole = report["hits"], _HITS[report["unit"][0]]
        words["damage"] = f", with {hits} of its {whole} hits left" if hits < whole else ""
        return _FIGHTS[kind, report["won"]].format_map(words)
    if kind == "halted":
        cause = report["cause"]
        found = f"it finds {_OBSTACLES.get(cause, cause)} at {words['ahead']}"
        words["why"] = "it is too damaged to go on" if cause == "damage" else found
    elif kind == "rally":
        errand = words["to"] or report["order"]
        words["rallies"] = f"sends new units to {errand}" if errand else "keeps new units"
    words["charge"] = report.get("unit") or report.get("city")
    words["cargo"] = ", ".join(report.get("cargo", ()))
    words["s"] = "" if report.get("turns_left") == 1 else "s"
    return _TEXTS[kind].format_map(words)
