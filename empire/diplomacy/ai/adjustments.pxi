"""The steps of the master's search through a winter's orders."""


def adjustments(Position position not None, int power, list given not None):
    """Each way to add one order to those `given`, with the position that they all lead to.

    It never waives a build, and names a capital only if the power has none.
    """
    cdef Order order, each
    cdef Winter winter
    cdef list found = []
    if not 0 <= power < position.board.power_count or not all([
        order is not None and order.board is position.board for order in given
    ]):
        raise ValueError("the board has no such power, or an order is for another")
    for order in winter_choices(position, power, given):
        if order.verb != WAIVE and (order.verb != CAPITAL or position.capital(power) == NOWHERE):
            winter = Winter(position.copy())
            for each in [*given, order]:
                winter.take(each.copy())
            found.append(([*given, order], winter.position))
    return found
