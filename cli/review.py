"""A review as one screen: the story in a line, a chart, and a few lines on each part."""

from itertools import cycle

import plotext

from empire.play.views import tell_outcome
from empire.shapes import Playouts, Review

from . import output
from .output import count, paint, plain, wrap
from .suggestions import pasteable

USUAL_ROOM = 100, 44  # in a pipe
CHART_LINES = 7, 14  # the least and the most
MOST_LISTED = 5
MOST_CURVES = 4
SAFE_LEAD = 0.75

# A curve shows by its sign, so colour is never needed. The colours are of the 256.
SIGNS = "#o+x"
COLORS = (166, 33, 35, 170)
NAMED_COLORS = {"red": 166, "blue": 33, "green": 35, "purple": 170, "yellow": 178, "cyan": 44}


def draw_review(review: Review) -> list[str]:
    """Its lists are cut short, and then its chart is made lower, until it fits the screen."""
    columns, lines = output.room() or USUAL_ROOM
    head = [paint(line, bold=True) for line in wrap(plain(_headline(review)), "")]
    head += wrap(plain(_story(review)), "")
    for listed in range(MOST_LISTED, 0, -1):
        body = _body(review, listed)
        spare = lines - 2 - len(head) - len(body)  # one for the chart's key, one for the prompt
        if spare >= CHART_LINES[0]:
            break
    height = max(CHART_LINES[0], min(CHART_LINES[1], spare))
    return [*head, *_chart(review, max(30, min(columns, 120)), height), *body]


def _headline(review: Review) -> str:
    if review["outcome"]:
        return f"Review of {count(review['turn'], 'turn')}: {tell_outcome(review['outcome'])}."
    basis = "with no fog" if review["whole"] else f"from what {review['seat']} knows"
    return f"Review up to turn {review['turn']}, {basis}."


def _story(review: Review) -> str:
    chances, outcome = review["chances"], review["outcome"]
    now = chances[-1]["chance"]
    if outcome is None:
        ranked = sorted(now, key=lambda seat: -now[seat])
        return f"Chances now: {', '.join(f'{s} {_percent(now[s])}' for s in ranked if now[s])}."
    if len(outcome["winners"]) != 1 or len(chances) < 2:
        return ""
    [winner] = outcome["winners"]
    curve = [(each["chance"][winner], each["turn"]) for each in chances[:-1]]
    low, when = min(curve)
    in_doubt = max((turn for chance, turn in curve if chance < SAFE_LEAD), default=0)
    story = f"{winner} was at its lowest on turn {when}, with {_percent(low)}, and "
    if in_doubt == curve[-1][1]:
        return story + "the result was open to the end."
    return story + f"above {SAFE_LEAD:.0%} from turn {in_doubt + 1} on."


def _percent(chance: float) -> str:
    """An estimate is never shown as a certainty."""
    return "over 99%" if chance > 0.99 else "under 1%" if chance < 0.01 else f"{chance:.0%}"


def _chart(review: Review, width: int, height: int) -> list[str]:
    chances = review["chances"]
    if len(chances) < 2:
        return []
    turns = [each["turn"] for each in chances]
    curves = {seat: [100 * e["chance"][seat] for e in chances] for seat in chances[0]["chance"]}
    # The reader's own, and then those that came nearest to winning.
    seats = sorted(curves, key=lambda seat: (seat != review["seat"], -max(curves[seat])))
    seats = seats[: 1 if len(seats) == 2 else MOST_CURVES]  # of two, one mirrors the other
    free = (color for color in COLORS if color not in map(NAMED_COLORS.get, seats))
    looks = {s: (sign, NAMED_COLORS.get(s) or next(free)) for s, sign in zip(seats, cycle(SIGNS))}
    plotext.clear_figure()
    plotext.theme("clear")
    plotext.limit_size(False, False)
    plotext.plot_size(width, height)
    plotext.frame(False)
    for seat, (sign, color) in reversed(looks.items()):
        plotext.plot(
            turns, curves[seat], marker="braille" if _is_fine(seats) else sign, color=color
        )
    plotext.ylim(0, 100)
    plotext.yticks([0, 50, 100], ["0% ", "50% ", "100% "])
    ticks = sorted({round(turns[0] + (turns[-1] - turns[0]) * part / 6) for part in range(7)})
    plotext.xticks(ticks, list(map(str, ticks)))
    chart = plotext.build() if output.in_color() else plotext.uncolorize(plotext.build())
    key = "  ".join(f"{sign} {plain(seat)}" for seat, (sign, _) in looks.items())
    title = f"{plain(seats[0])}'s chance" if len(seats) == 1 else "Chances"
    title = paint(f"{title} to win, by turn", bold=True) + (f"   {key}" if seats[1:] else "")
    return [title, *(line.rstrip() for line in chart.splitlines())]


def _is_fine(seats: list[str]) -> bool:
    """A lone curve needs no sign, so it is drawn in dots, eight to a cell."""
    return len(seats) == 1 and output.can_show("⣿")


def _body(review: Review, listed: int) -> list[str]:
    points = sorted(review["turning_points"][:listed], key=lambda point: point["turn"])
    mistakes = review["mistakes"][:listed]
    lines = _part(
        "Turning points",
        [f"Turn {p['turn']}, {p['seat']} {p['swing']:+.0%}: {p['text']}" for p in points],
        "No turn moved the chances much.",
    )
    if review["luck"]:
        # The reader's own, and then the most unusual.
        luck = review["luck"]
        seats = sorted(luck, key=lambda s: (s != review["seat"], -abs(luck[s]["percentile"] - 50)))
        lines += _part("Luck", [f"{seat}: {luck[seat]['text']}" for seat in seats[: listed + 1]])
    lines += _part(
        f"Costliest mistakes, in {review['cost_unit']}" if mistakes else "Mistakes",
        [f"Turn {m['turn']}, {m['seat']} -{m['cost']:g}: {m['text']}" for m in mistakes],
        "None found.",
    )
    if "playouts" in review:
        return lines + _playouts(review["playouts"])
    if points and listed > 1:
        turn = review["turning_points"][0]["turn"]
        lines += wrap(pasteable(f"`empire replay --since {turn}` shows the largest swing."))
    return lines


def _part(title: str, items: list[str], otherwise: str = "") -> list[str]:
    if not items:
        return [f"{paint(f'{title}:', bold=True)} {otherwise}"]
    lines = (line for item in items for line in wrap(f"  {plain(item)}", "    "))
    return [paint(title, bold=True), *lines]


def _playouts(playouts: Playouts) -> list[str]:
    worlds = ", in imagined worlds" if playouts["imagined"] else ""
    items = [
        "{} ({}) won {:.0%}, likely {:.0%} to {:.0%}.".format(
            seat, playouts["levels"][seat], each["share"], *each["interval"]
        )
        for seat, each in playouts["shares"].items()
    ]
    if unfinished := playouts["unfinished"]:
        items.append(f"{unfinished:,} did not end, and were shared out by the chances.")
    return _part(
        f"{count(playouts['games'], 'playout')} from turn {playouts['turn']}{worlds}", items
    )
