"""Showing a game's frames one after another."""

import time

from empire import Game
from empire.shapes import NewsItem, View

from . import output
from .drawing import drawing_for, headline, map_lines, news_lines
from .options import view_of

NEWS_LINES = 2

_ENTER, _LEAVE = "\x1b[?1049h\x1b[?25l", "\x1b[?25h\x1b[?1049l"  # the alternate screen, no cursor
_HOME, _CLEAR_LINE, _CLEAR_BELOW = "\x1b[H", "\x1b[K", "\x1b[J"


def show(view: View, spare: int = 1) -> list[str]:
    title = headline(view, prompting=False)
    if "hidden" not in view:
        title += f" {drawing_for(view['rules']).draw_score(view)}"
    return [title, *map_lines(view, None, True, spare + 1)]


def play_back(game: Game, seat: str | None, since: int, speed: float, spare: int = 1) -> None:
    """Animate on a terminal, and in any case leave the last frame printed."""
    frames = game.replay(seat, since)
    if output.is_terminal() and "hidden" not in game.status(seat):
        drawing = drawing_for(game.rules)
        recent: list[NewsItem] = []
        output.write(_ENTER)
        try:
            for frame in frames:
                deadline = time.monotonic() + 1 / speed
                recent = (recent + drawing.digest_news(frame["news"], routine=False))[-NEWS_LINES:]
                lines = show(frame["view"], NEWS_LINES) + news_lines(recent)[-NEWS_LINES:]
                # Overwriting each line, and not clearing first, avoids flicker.
                output.write(_HOME + f"{_CLEAR_LINE}\n".join(lines) + _CLEAR_BELOW)
                time.sleep(max(0, deadline - time.monotonic()))
        finally:
            output.write(_LEAVE)
    output.say(*show(view_of(game, seat), spare))
