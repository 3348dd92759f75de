"""What to do next: anything free that is worth doing, and then the best use of a die."""


def next_steps(Position position not None, Temper temper not None, bint moving):
    """Each (kind, data) that the mover should take now; none if it has nothing more to do."""
    cdef Survey survey = Survey(position, temper)
    cdef Workforce workforce
    plan(survey)
    if temper.prospects and position.doubles() and position.dice and not position.produced:
        if survey.side.settled and not (temper.masterly and is_open(survey)):
            Workforce(survey).prospect()
        if survey.moves:
            return [("move", survey.moves[0])]
    step = (
        produce(survey, False) or build(survey) or drop_bomb(survey) or tranship(survey)
        or steal(survey)
    )
    if step is None and moving and position.dice:
        workforce = Roster(survey) if temper.masterly else Workforce(survey)
        workforce.employ()
        command_armies(survey)
        fly(survey)
        sail(survey, workforce)
        workforce.dispatch()
        if survey.moves:
            return [("move", move) for move in survey.moves]
    step = step or produce(survey, True)
    return [step] if step else []


cdef bint is_open(Survey survey) except -1:
    return survey.needs_guard() and not survey.position.standing[survey.side.capital]


cdef tuple steal(Survey survey):
    cdef Unit unit
    cdef Side side
    cdef Position position = survey.position
    if position.live == (1 << len(position.sides)) - 1:
        return None
    squares = [
        unit.square for unit in position.units
        if not position.live >> unit.owner & 1 and unit.kind != POPULATION
    ]
    for side in position.sides:
        if not position.live >> side.seat & 1:
            squares += [square for square, _, _ in side.piles()]
    for square in squares:
        if survey.people[<int>square]:
            data = {"at": survey.board.xy(square)}
            if allows(position, "steal", data):
                return "steal", data
    return None
