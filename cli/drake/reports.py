"""Lists and reports."""

from collections import defaultdict
from itertools import groupby

from empire.drake.attention import danger
from empire.drake.known import GROWTH_THROW, SYMBOLS
from empire.drake.known.viewpoint import tell_place
from empire.drake.rules import TURNS_TO_CONQUER
from empire.drake.shapes import DrakeStatus
from empire.drake.view import CapitalEntry, DrakeView, JourneyEntry, Summary, UnitEntry
from empire.shapes import NewsItem

from ..output import table
from ..suggestions import pasteable
from ..viewport import Square, label, square

MAX_OPENINGS_SHOWN = 6
FIRST_TURNS = 2  # in which a new player is told how to wait
MAX_ROUTINE_LINES = 40

# Kinds of news that the map shows as well.
_ROUTINE = ("throw", "moved", "unfed", "grew", "produced", "loaded", "goto")
_IN_BRIEF = {
    "moved": "{unit} to {at}",
    "grew": "{unit} born",
    "produced": "made {good}",
    "loaded": "loaded {unit}",
}


def draw_status(status: DrakeStatus) -> list[str]:
    # The referee gets one report for each seat, and with no fog they are all the same.
    summary: Summary = next(iter(status["reports"].values())) if "reports" in status else status
    capitals = {capital["owner"]: capital for capital in summary["capitals"]}
    rows = [
        (
            seat["name"],
            summary["scores"][seat["name"]],
            label(capital["at"]) if (capital := capitals.get(seat["name"])) else None,
            seat["population"],
            seat["support"],
            ", ".join(seat["permits"]),
            _plight(capital) if capital else "resigned" if seat["state"] == "out" else "",
        )
        for seat in summary["seats"]
    ]
    headings = ("Seat", "Squares", "Capital", "At home", "Wheat feeds", "Permits", "Note")
    return [*table(headings, rows), f"The most squares after turn {summary['turn_limit']} wins."]


def _plight(capital: CapitalEntry) -> str:
    if capital["captors"]:
        captors = " and ".join(capital["captors"])
        return f"petrified by {captors}, {capital['missed']} of {TURNS_TO_CONQUER} turns"
    return "" if capital["settled"] else "needs a second wheat square"


def idle_units(view: DrakeView) -> list[UnitEntry]:
    idle = set(view["idle"])
    return [unit for unit in view["units"] if unit["owner"] == view["seat"] and unit["id"] in idle]


def draw_units(view: DrakeView) -> list[str]:
    """A seat's own units, and everyone else's but their population, which the map shows."""
    bound = {journey["unit"]: _bound(journey) for journey in view.get("journeys", [])}

    def row(unit: UnitEntry) -> tuple[object, ...]:
        owner, (x, y) = unit["owner"], unit["at"]
        cargo = [each["id"] for each in view["units"] if _is_aboard(each, unit)]
        cargo += [f"{count} {good}" for good, count in unit["goods"].items()]
        ground, resource = SYMBOLS[view["map"][y][x]]
        place = f"{resource or ''} {ground.removeprefix('land')}".strip()
        cargo += ["bomb"] * unit["bomb"]
        return (
            owner,
            unit["id"],
            unit["type"],
            label(unit["at"]),
            unit["aboard"] or place,
            ", ".join(cargo),
            bound.get(unit["id"]) if owner == view["seat"] else None,
        )

    seat = view["seat"]
    units = [u for u in view["units"] if seat in (u["owner"], None) or u["type"] != "population"]
    units.sort(key=lambda unit: unit["owner"] != seat)
    piles: dict[tuple[str, str], list[str]] = defaultdict(list)
    for pile in view["goods"]:
        piles[pile["owner"], label(pile["at"])].append(f"{pile['count']} {pile['type']}")
    sections = [
        table(("Owner", "Id", "Type", "At", "On", "Carrying", "Going"), map(row, units))
        or ["No units."],
        table(("Owner", "At", "Goods"), [(*key, ", ".join(pile)) for key, pile in piles.items()]),
        table(
            ("Owner", "At", "Fort"),
            [(fort["owner"], label(fort["at"]), fort["corner"]) for fort in view["forts"]],
        ),
    ]
    return [line for section in sections if section for line in ("", *section)][1:]


def _is_aboard(unit: UnitEntry, ship: UnitEntry) -> bool:
    return unit["owner"] == ship["owner"] and unit["aboard"] == ship["id"]


def draw_cities(view: DrakeView) -> list[str]:
    """This game has no cities. What is worth holding is the squares with a resource."""
    capitals = {label(capital["at"]): capital["owner"] for capital in view["capitals"]}
    sites = sorted(view["sites"], key=lambda site: (site["resource"] != "wheat", site["resource"]))
    rows = [
        (
            site["resource"],
            label(site["at"]),
            "seaport" if site["seaport"] else None,
            capitals.get(label(site["at"])),
            ", ".join(site["occupants"]),
        )
        for site in sites
    ]
    return table(("Resource", "At", "Port", "Capital of", "Occupied by"), rows)


def draw_prompt(view: DrakeView) -> list[str]:
    openings = ", ".join(f"`{order}`" for order in view["openings"][:MAX_OPENINGS_SHOWN])
    capital = next((each for each in view["capitals"] if each["owner"] == view["seat"]), None)
    if capital is None:
        return [f"Choose a wheat square as your capital. Good ones: {openings}."]
    one, other = view["throw"]
    meaning = ""
    if one == other:
        meaning = (
            f": doubles, so you may {'still' if view['produced'] else 'produce once, and'} bomb"
        )
    elif one + other == GROWTH_THROW:
        meaning = ": seven, which adds one population if there is wheat for it"
    unspent = " and ".join(map(str, view["dice"]))
    left = f"Unspent: {unspent}." if unspent else pasteable("Both dice are spent: `empire end`.")
    lines = [f"You threw {one} and {other}{meaning}. {left}"]
    if openings:
        more = pasteable(" (`empire legal` has more)") * (
            len(view["openings"]) > MAX_OPENINGS_SHOWN
        )
        lines.append(f"For no die: {openings}{more}.")
    journeys = view.get("journeys", [])
    if journeys:
        bound = ", ".join(
            f"{each['unit']} {_bound(each)}" for each in journeys[:MAX_OPENINGS_SHOWN]
        )
        lines.append(f"On their way: {bound}{' and more' * (len(journeys) > MAX_OPENINGS_SHOWN)}.")
    elif not capital["settled"] and view["idle"]:
        lines.append(
            pasteable(f"Take a second wheat square first: `empire goto {view['idle'][0]} wheat`.")
        )
    if view["turn"] <= FIRST_TURNS and (journeys or capital["settled"]):
        lines.append(pasteable("`empire end --turns 30` runs to a throw that offers something."))
    if threat := danger(view, capital["owner"]):
        advice = " Population cannot stop it." * ("army" in threat)
        lines.append(f"{threat.capitalize()}.{advice}")
    return lines


def _bound(journey: JourneyEntry) -> str:
    return f"to {tell_place(journey['to'])}" + f" with {journey['carry']}" * bool(journey["carry"])


def tell_square(view: DrakeView, at: Square) -> str:
    ground, resource = SYMBOLS[view["map"][at[1]][at[0]]]
    things = [f"{c['owner']}'s capital" for c in view["capitals"] if square(c["at"]) == at]
    here = (unit for unit in view["units"] if square(unit["at"]) == at)
    for owner, units in groupby(here, lambda unit: unit["owner"]):
        things.append(f"{owner} {' '.join(unit['id'] for unit in units)}")
    piles = (pile for pile in view["goods"] if square(pile["at"]) == at)
    things += [f"{pile['count']} {pile['type']} of {pile['owner']}'s" for pile in piles]
    return f"{label(at)}: {', '.join([*filter(None, [ground, resource]), *things])}."


def tell_rivals(news: list[NewsItem], seat: str) -> str:
    """A round in few words: the notable news as it is told, and then each rival's other doings."""
    doings: dict[str, list[str]] = defaultdict(list)
    for item in news:
        if item["kind"] in _IN_BRIEF and item["owner"] != seat:
            words = item | {"at": label(item.get("at") or (0, 0))}
            doings[item["owner"]].append(_IN_BRIEF[item["kind"]].format_map(words))
    notable = [item["text"] for item in digest_news(news, False) if item["kind"] != "settled"]
    return " ".join([*notable, *(f"{rival}: {', '.join(did)}." for rival, did in doings.items())])


def draw_score(view: DrakeView) -> str:
    return "Squares: " + ", ".join(f"{seat} {score}" for seat, score in view["scores"].items())


def digest_news(news: list[NewsItem], routine: bool) -> list[NewsItem]:
    # While a person is petrified, hundreds of turns can pass in one reply.
    if routine and len(news) <= MAX_ROUTINE_LINES:
        return [item for item in news if item["kind"] != "throw"]
    return [item for item in news if item["kind"] not in _ROUTINE]
