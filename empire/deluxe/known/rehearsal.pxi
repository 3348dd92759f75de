# Acting out a step on a spare copy of one seat's knowledge, with no world and no dice behind it.
#
# Nothing new comes into sight, and a unit that attacks is only marked as spent.


def rehearse(Side side not None, str kind, dict data):
    check(side, kind, data)
    cdef Unit passenger, unit = side.units.get(data.get("unit"))
    if kind == "load":
        for passenger in consignment(side, unit, kind, data):
            embark(passenger, unit)
    elif kind == "move":
        square = unit.square
        for direction in data["steps"]:
            square = side.board.beside(square, direction)
            act_out(side, unit, square)


cdef act_out(Side side, Unit unit, int square):
    cdef Passage passage = judge_now(side, unit, square)
    cdef Unit rider, holder = side.unit_at(square)
    if is_fight(passage):
        unit.moves = 0
        return
    unit.moves = 0 if passage == TOUCH_DOWN else unit.moves - step_cost(side, unit, square)
    unit.fuel = max(0, unit.fuel - 1)
    disembark(unit)
    if side.unit_at(unit.square) is unit:
        side.unit_grid.take(unit.square)
    for rider in [unit, *unit.cargo]:
        rider.square = square
    if holder is None and not side.in_city(unit):
        side.unit_grid.put(square, unit)
    elif holder is not None and passage in (BOARD, TOUCH_DOWN):
        embark(unit, holder)
