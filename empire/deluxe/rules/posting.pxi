# Setting and lifting standing orders. The fold only keeps them: `standing/` carries them out.

# What a standing order may give as its reason for a turn without a step.
cdef tuple DELAYS = ("friend", "ferry", "troops", "aircraft", "shore")


cdef post_unit(War war, Unit unit, str kind, dict data):
    if kind == "wake":
        wake(war, unit, data.get("cause"))
        return
    cdef int goal = NOWHERE, origin = NOWHERE
    cdef str ward = None, order = kind
    fields = {"kind": kind, "unit": unit.id, "at": war.board.xy(unit.square)}
    if kind in ("goto", "patrol", "ferry"):
        goal = war.board.locate(data["to"])
        fields["to"] = war.board.xy(goal)
    if kind in ("patrol", "ferry"):
        origin = war.board.locate(data["from"])
        fields["from"] = war.board.xy(origin)
    elif kind == "escort":
        ward = fields["ward"] = data["ward"]
    elif kind == "wait":
        fields["until"] = data["until"]
        order = f"wait {data['until']}"
    elif kind == "home" and data.get("by") == STANDING:
        fields["kind"] = "turned-back"
    elif kind == "skip" and data.get("cause") in DELAYS:
        fields["kind"], fields["cause"] = "delayed", data["cause"]
        friend = (<Side?>war.sides[unit.owner]).units.get(str(data.get("for")))
        fields["for"] = friend and friend.id
    if kind == "skip":
        unit.skipped = True
    else:
        unit.stand(<Standing><int>STANDING_ORDERS.index(order), goal, origin, ward)
    war.report(unit.owner, fields)


cdef post_city(War war, Town town, str kind, dict data):
    fields = {"kind": kind, "city": town.name, "at": war.board.xy(town.square)}
    town.delegated = kind == "delegate"
    if kind == "rally":
        town.rally = NOWHERE if data["to"] is None else war.board.locate(data["to"])
        fields["to"] = None if data["to"] is None else war.board.xy(town.rally)
        town.first_order = <Standing><int>STANDING_ORDERS.index(data.get("order"))
        fields["order"] = town.rally_order
    war.report(town.owner, fields)


cdef wake(War war, Unit unit, str cause):
    if cause == "explored" and unit.standing == CONQUER:
        cause = "conquered"
    unit.stand(AWAKE)
    war.report(unit.owner, {
        "kind": "woke", "unit": unit.id, "at": war.board.xy(unit.square), "cause": cause
    })


cdef pass_on_orders(Unit conqueror, Town town):
    """A city goes on with the work of the unit that is used up in taking it."""
    town.delegated = conqueror.standing == DELEGATED
    town.first_order = CONQUER if conqueror.standing == CONQUER else AWAKE


cdef take_first_orders(Side side, Town town, Unit unit):
    """A new unit is delegated as its city is, or takes the city's rally, if that suits it."""
    if town.delegated:
        unit.stand(DELEGATED)
    elif town.first_order == EXPLORE or town.first_order == CONQUER and unit.piece.troop:
        unit.stand(town.first_order)
    elif town.rally != NOWHERE and among(side.chart.at(town.rally), footing(unit.piece)):
        foreign = side.chart.at(town.rally) == CITY and side.towns[town.rally].owner != side.seat
        if unit.piece.troop or not foreign:
            unit.stand(GOTO, town.rally)
