"""The position as a schematic map, or as a list where there is no room for one."""

from collections import Counter

from empire.diplomacy.news import tell_phase
from empire.diplomacy.orders.gazetteer import Gazetteer
from empire.diplomacy.orders.spelling import read_unit
from empire.diplomacy.shapes import Chart, DiplomacyView
from empire.diplomacy.world.atlas import province_of

from ..output import paint, room, table, wrap
from ..suggestions import pasteable
from .signs import signs

STACK = 4  # characters for the units in a province

# Ink and ground, by a power's place in the alphabet: for the standard board, the usual colours.
_POWERS = ((231, 160), (231, 19), (16, 81), (231, 238), (16, 71), (231, 97), (16, 220))
_SEA, _LAND = (24, 153), (94, 230)


def draw_map(view: DiplomacyView, around: str | None, whole: bool, spare: int) -> list[str]:
    title = paint(f"{tell_phase(view['phase'])} ({view['phase']})", bold=True)
    if around is not None:
        return [title, *_surroundings(view, around)]
    provinces = view["board"]["provinces"]
    grid = {tuple(entry["at"]): code for code, entry in provinces.items() if "at" in entry}
    columns, lines = room() or (1000, 1000)
    width, height = (1 + max((at[axis] for at in grid), default=0) for axis in (0, 1))
    # A replay redraws in place, so it must also fit from top to bottom.
    cell = _cell_width(view["board"])
    fits = width * cell <= columns and not (whole and 2 * height + 1 + spare > lines)
    if len(grid) < len(provinces) or not fits:
        return [title, *_roll(view)]
    cells = _cells(view, cell)
    rows = [
        "".join(cells[grid[x, y]][half] if (x, y) in grid else " " * cell for x in range(width))
        for y in range(height)
        for half in (0, 1)
    ]
    notes = [] if whole else [_legend(view), *_dislodged(view)]
    return [title, *map(str.rstrip, rows), *(line for note in notes for line in wrap(note))]


def _cell_width(board: Chart) -> int:
    """The longest text that the board can give a cell, and a gap. It is 7 on the standard one."""
    sign = max(map(len, signs(board["powers"]).values()))
    names = (
        len(code) + ("army" not in entry) + (1 + sign) * bool(entry.get("center"))
        for code, entry in board["provinces"].items()
    )
    return 1 + max(sign + 1 + STACK, *names)


def _forces(view: DiplomacyView) -> dict[str, tuple[str, list[str]]]:
    """The power and the units in each occupied province."""
    forces: dict[str, tuple[str, list[str]]] = {}
    for power, units in view["units"].items():
        for unit in units:
            forces.setdefault(province_of(unit.split()[1]), (power, []))[1].append(unit)
    return forces


def _owners(view: DiplomacyView) -> dict[str, str]:
    return {code: power for power, codes in view["centers"].items() for code in codes}


def _cells(view: DiplomacyView, width: int) -> dict[str, tuple[str, str]]:
    initials, forces, owners = signs(view["board"]["powers"]), _forces(view), _owners(view)
    colors = {name: _POWERS[number % len(_POWERS)] for number, name in enumerate(initials)}
    cells = {}
    for code, entry in view["board"]["provinces"].items():
        ground = _LAND if "army" in entry else _SEA
        name = code if "army" in entry else f"~{code.lower()}"
        if entry.get("center"):
            name += "*" + initials.get(owners.get(code, ""), "")
        power, units = forces.get(code, ("", []))
        garrison = f"{initials[power]}:{_stack(units)}" if units else ""
        cells[code] = (
            _cell(name, width, colors.get(owners.get(code, ""), ground)),
            _cell(garrison, width, colors.get(power, ground)),
        )
    return cells


def _stack(units: list[str]) -> str:
    kinds = Counter(unit.split()[0] for unit in units)
    text = "".join(f"{number if number > 1 else ''}{kind}" for kind, number in kinds.items())
    if len(text) > STACK or ("A/F" in kinds and len(kinds) > 1):
        return f"x{len(units)}"
    return text + (units[0].partition("/")[2].lower() if text == "F" else "")


def _cell(text: str, width: int, colors: tuple[int, int]) -> str:
    return paint(text.ljust(width - 1), colors) + " "


def _legend(view: DiplomacyView) -> str:
    initials = signs(view["board"]["powers"])
    power, initial = next(iter(initials.items()))
    numbers = ", ".join(f"{sign} {name.title()}" for name, sign in initials.items())
    return (
        f"{numbers}. " * initial.isdigit()
        + f"* centre, *{initial} owned by {power.title()}; {initial}:F its fleet; ~ sea. "
        + pasteable("The layout is rough: `empire map --around PLACE` gives the borders.")
    )


def _dislodged(view: DiplomacyView) -> list[str]:
    return [
        f"Dislodged: {power.title()}'s {unit}, which may go to {', '.join(view['retreats'][unit])}."
        for power, units in view["dislodged"].items()
        for unit in units
    ]


def _roll(view: DiplomacyView) -> list[str]:
    texts = [
        f"{power.title()}: {', '.join(view['units'].get(power, ['no units']))}. "
        f"Owns {' '.join(view['centers'].get(power, ['nothing']))}."
        for power in view["board"]["powers"]
        if power in view["units"] or power in view["centers"]
    ]
    return [line for text in texts + _dislodged(view) for line in wrap(text)]


def _surroundings(view: DiplomacyView, place: str) -> list[str]:
    provinces, forces, owners = view["board"]["provinces"], _forces(view), _owners(view)
    here = province_of(read_unit(Gazetteer({**view["board"]}), place)["at"])
    entry = provinces[here]
    ways = {"army": entry.get("army", []), "fleet": entry.get("fleet", [])}
    ways |= {f"fleet from {coast}": codes for coast, codes in entry.get("coasts", {}).items()}

    def row(site: str) -> tuple[object, ...]:
        code = province_of(site)
        power, units = forces.get(code, ("", []))
        return (
            site,
            provinces[code]["name"] + (" (port)" if provinces[code].get("port") else ""),
            ", ".join(way for way, sites in ways.items() if site in sites),
            owners.get(code, "neutral").title() if provinces[code].get("center") else None,
            f"{power.title()}: {', '.join(units)}" if units else None,
        )

    neighbours = sorted({site for sites in ways.values() for site in sites})
    return table(("Place", "Name", "Open to", "Centre", "Units"), map(row, [here, *neighbours]))
