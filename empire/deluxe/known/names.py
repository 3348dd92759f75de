"""City names. A name follows from the square alone, so it tells nothing of cities unseen."""

from ._known import MAX_HEIGHT, MAX_WIDTH

_HEADS = """Ald Ash Bar Bel Bram Cal Carn Cor Dal Dun Eld Esk Fal Fern Gar Glen Hal Hex Ing Ives
Jar Kel Kirk Lan Lyd Mar Mel Ness Nor Oak Orm Pem Pol Quen Rad Ros Sal Stan Tam Thorn Tor Ul Val
Wal Wen Wyn Yar York Zel Amb""".split()  # noqa: SIM905
_LINKS = ("", "a", "e", "i", "o", "y", "en", "er", "el", "in", "on", "ar", "an", "is", "ing")
_TAILS = """bay beck by bury cliff combe cott croft dale den don fell field ford gate grove hall
ham haven hill holm hurst lake ley lock mead mere mont moor mouth pool port ridge shaw stead stoke
ton vale wick wood""".split()  # noqa: SIM905

# Shares no factor with the number of squares, so each gets its own name, unlike its neighbours'.
_STRIDE = 12_347


def city_name(x: int, y: int) -> str:
    if y >= MAX_HEIGHT:  # a map so tall is narrow, so it has no square y,x
        x, y = y, x
    number = (y * MAX_WIDTH + x) * _STRIDE % (MAX_WIDTH * MAX_HEIGHT)
    number, head = divmod(number, len(_HEADS))
    link, tail = divmod(number, len(_TAILS))
    return _HEADS[(head + 7 * tail + link) % len(_HEADS)] + _LINKS[link] + _TAILS[tail]
