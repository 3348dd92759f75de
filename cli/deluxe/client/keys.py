"""The keys, and the help that lists them."""

from ... import output
from ...client.dialogs import keys

# Arrows or their neighbours, the number pad, and vi.
_DIRECTIONS = {
    "n": ("up", "8", "k"),
    "ne": ("pageup", "9", "u"),
    "e": ("right", "6", "l"),
    "se": ("pagedown", "3", "n"),
    "s": ("down", "2", "j"),
    "sw": ("end", "1", "b"),
    "w": ("left", "4", "h"),
    "nw": ("home", "7", "y"),
}
# Each is its keys, its action, and its name and meaning in the help.
_KEYS = (
    ("enter,o", "choose", "Enter", "orders for this square"),
    ("tab", "next(1)", "Tab", "next unit needing orders"),
    ("space,5", "order('skip')", "Space", "skip the unit this turn"),
    ("escape,v", "look", "v, Esc", "look around, and return"),
    ("g", "goto", "g", "go to a square"),
    ("x", "order('explore')", "x", "explore"),
    ("C", "order('conquer')", "C", "conquer neutral cities"),
    ("A", "attack", "A", "attack a square in reach"),
    ("s", "order('sentry')", "s", "stand sentry"),
    ("w", "order('wake')", "w", "wake"),
    ("p", "production", "p", "production"),
    ("a", "army", "a", "groups and delegation"),
    ("c", "cities", "c", "your cities"),
    ("f", "forces", "f", "your units"),
    ("e", "end", "e", "end the turn"),
    ("E", "wait", "E", "end turns until needed"),
    ("z,ctrl+z", "obey('undo')", "z", "undo"),
    ("Z,ctrl+y", "obey('redo')", "Z", "redo"),
    ("m", "news", "m", "news: jump to its square"),
    ("r", "obey('status')", "r", "status report"),
    ("i", "obey('hint')", "i", "what the master would do"),
    ("t", "type('say ')", "t", "talk to another seat"),
    ("colon", "type('')", ":", "type an order"),
    ("q", "app.quit", "q", "quit: nothing is lost"),
)

BINDINGS = keys(
    *((",".join(names), f"step('{way}')") for way, names in _DIRECTIONS.items()),
    *(
        (f"shift+{arrow},{vi.upper()}", f"leap('{way}')")
        for way, (arrow, _, vi) in _DIRECTIONS.items()
    ),
    *((names, action) for names, action, _, _ in _KEYS),
    ("shift+tab", "next(-1)"),
    ("question_mark,f1", "obey('help')"),
)

HINTS = {
    "unit": "? help|Enter orders|g go|x explore|s sentry|Space skip|Tab next|e end|"
    "C conquer|A attack|v look|p production|a groups|m news|z undo|q quit",
    "look": "? help|e end turn|E wait|Enter menu|Tab unit|p production|m news|q quit|"
    "a groups|c cities|f units|r report|z undo",
    "aim": "Enter confirm|Tab next city|Shift leap|Esc cancel",
    "target": "Enter attack|Tab next target|Shift leap|Esc cancel",
    "attack": "Enter go ahead|Esc hold back",
}

_COMPASS = (
    "y k u   7 8 9   Home ↑ PgUp   These move the unit, or the cursor.",
    "h   l   4   6      ←   →      With Shift, the cursor leaps.",
    "b j n   1 2 3    End ↓ PgDn   Step at an enemy to see the odds.",
)
_NOTES = (
    "Click a unit to choose it, and a square beside it to move there. A click further off shows "
    "the route, and a second sends it. A right click opens a square's menu. The minimap and the "
    "news can be clicked too.",
    "Your pieces are capitals: I infantry, A armor, H airbase, F fighter, M bomber, T transport, "
    "D destroyer, S submarine, R cruiser, B battleship, C carrier; + is laden. i2 is infantry "
    "of seat 2; i? or 2i is where it was last seen. Cities: @ yours, #2 seat 2's, * neutral. "
    "Ground: ~ sea, . clear, : rough, = river, & forest, ^ mountain.",
)


def help_lines() -> list[str]:
    cells = [f"{output.paint(f'{name:7}', bold=True)}{does:26}" for _, _, name, does in _KEYS]
    rows = ["".join(cells[first : first + 2]).rstrip() for first in range(0, len(cells), 2)]
    return [
        *_COMPASS,
        "",
        *rows,
        *(line for note in _NOTES for line in ("", *output.wrap(note, ""))),
    ]
