"""The news as it is shown: without what is stale or routine, and a crowd in one line."""

from collections import defaultdict

from empire.shapes import NewsItem

from ..viewport import label

CROWD = 5  # items
MAX_NAMED = 12

# The kinds of news that only confirm an order, with what a crowd of each does.
_ROUTINE = {
    "moved": "move",
    "boarded": "go aboard",
    "landed": "land and refuel",
    "loaded": "go aboard",
    "unloaded": "go ashore",
    "goto": "set off",
    "explore": "set off to explore",
    "conquer": "set off to conquer",
    "due": "should arrive",
    "patrol": "go on patrol",
    "escort": "escort {ward}",
    "home": "make for home",
    "wait": "wait until they are {until}",
    "ferry": "ferry troops",
    "sentry": "stand sentry",
    "skip": "stay put this turn",
    "building": "build {type}",
    "rally": "send new units to {errand}",
    "delegate": "go to the computer",
    "reclaim": "are yours again",
}
# These are gathered only among the routine.
_PLAIN = _ROUTINE | {"woke": "are awake", "built": "are built"}
_BY_CAUSE = {
    ("woke", "conquered"): "wake: they can reach no neutral city, and nothing to explore",
    ("woke", "explored"): "wake: they can reach nothing more to explore",
    ("woke", "arrived"): "have arrived",
    ("woke", "blocked"): "wake: their way is blocked",
    ("woke", "alarm"): "wake: they see an enemy, so your turn stays open until you end it again",
    ("delayed", "friend"): "wait for others to get out of their way",
    ("delayed", "ferry"): "wait for a ferry",
    ("delayed", "troops"): "wait for troops to board or to land",
    ("delayed", "aircraft"): "wait so that aircraft can land",
    ("delayed", "shore"): "wait for a shore to land on",
}
# Kinds that say where a unit now is.
_STOPS = ("moved", "boarded", "landed", "halted", "woke")


def digest_news(news: list[NewsItem], routine: bool) -> list[NewsItem]:
    news = _last_delays(news)
    if routine:
        return _gather(_last_steps(news), _PLAIN)
    return _gather([item for item in news if item["kind"] not in _ROUTINE], {})


def _names(item: NewsItem) -> list[str]:
    """Of those that an item is about."""
    return item.get("cargo") or [item.get("unit") or item.get("city") or ""]


def _last_delays(news: list[NewsItem]) -> list[NewsItem]:
    """A wait is told only while it lasts, and a ship's stands for its passengers'."""
    last = {name: item for item in news for name in (item.get("unit"), *_names(item))}

    def is_told(delay: NewsItem) -> bool:
        ship = last.get(delay["for"]) if delay["cause"] == "shore" else None
        return delay is last[delay["unit"]] and not (ship and ship["kind"] == "delayed")

    return [item for item in news if item["kind"] != "delayed" or is_told(item)]


def _last_steps(news: list[NewsItem]) -> list[NewsItem]:
    """Of a unit's steps in a row, only where it ended up matters."""
    kept: list[NewsItem] = []
    later: dict[str | None, NewsItem] = {}
    for item in reversed(news):
        following = later.get(item.get("unit"))
        later[item.get("unit")] = item
        superseded = following and following["turn"] == item["turn"] and following["kind"] in _STOPS
        if not (item["kind"] == "moved" and superseded):
            kept.append(item)
    return kept[::-1]


def _gather(news: list[NewsItem], plain: dict[str, str]) -> list[NewsItem]:
    crowds: dict[tuple[int, str | None], list[NewsItem]] = defaultdict(list)
    words = [_of_a_crowd(item, plain) for item in news]
    for item, does in zip(news, words, strict=True):
        crowds[item["turn"], does].append(item)
    gathered = []
    for item, does in zip(news, words, strict=True):
        crowd = crowds[item["turn"], does]
        if does is None or len(crowd) < CROWD:
            gathered.append(item)
        elif item is crowd[0]:
            names = list(dict.fromkeys(name for each in crowd for name in _names(each)))
            more = f" and {len(names) - MAX_NAMED} more" if names[MAX_NAMED:] else ""
            text = f"{', '.join(names[:MAX_NAMED])}{more} {does}{_arrivals(crowd)}."
            gathered.append(item | {"text": text})
    return gathered


def _of_a_crowd(item: NewsItem, plain: dict[str, str]) -> str | None:
    """What many such items say together, or None if each deserves its own line."""
    kind = item["kind"]
    if item.get("cause"):
        return _BY_CAUSE.get((kind, item["cause"]))
    if kind not in plain:
        return None
    if kind == "rally":
        errand = label(item["to"]) if item["to"] else item["order"]
        return plain[kind].format(errand=errand) if errand else "keep new units"
    return plain[kind].format_map(item)


def _arrivals(crowd: list[NewsItem]) -> str:
    turns = [item["arrives"] for item in crowd if item["kind"] == "due"]
    if not turns:
        return ""
    first, last = min(turns), max(turns)
    return f" on turn {first}" if first == last else f" on turns {first} to {last}"
