"""Every step that a seat can take. The fold, `legal` and the computer all ask here."""


TURN_ENDERS = frozenset({"end", "capital", "resign"})

cdef dict ACTIONS = {
    "capital": Capital,
    "move": Move,
    "produce": Produce,
    "build": Build,
    "fortify": Fortify,
    "scrap": Scrap,
    "load": Load,
    "unload": Unload,
    "bomb": Bomb,
    "steal": Steal,
    "permit": Permit,
    "revoke": Revoke,
    "end": Action,  # it changes nothing on the board
    "resign": Resign,
}


cpdef require_phase(Position position, str kind):
    if position.choosing():
        if kind != "capital" and kind != "resign":
            raise OrderRefused(
                "capital-first",
                "Choose your capital first: `capital X,Y`. `empire legal` lists the squares.",
            )
    elif kind == "capital":
        raise OrderRefused("bad-capital", "Your capital is chosen for good. Move your pieces.")
    elif not position.throw:
        raise ValueError("a turn begins with its throw")


cpdef Action check(Position position, str kind, dict data):
    """The mover's step, ready to perform; or OrderRefused."""
    require_phase(position, kind)
    return ACTIONS[kind](position, data)


cpdef bint allows(Position position, str kind, dict data) except -1:
    try:
        check(position, kind, data)
    except OrderRefused:
        return False
    return True


cpdef list take_step(Position position, str kind, dict data):
    """Check the mover's step and perform it. Gives its reports; passing the turn is the state's."""
    check(position, kind, data).perform()
    return settle(position)
