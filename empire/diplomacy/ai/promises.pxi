"""Promises as a planner takes them: places to keep out of, orders to give, and common enemies."""


@cython.final
cdef class Promises:
    def __cinit__(self, Position position not None):
        self.position = position

    def bar(self, int power, int site):
        cdef Board board = self.position.board
        if not (0 <= power < board.power_count and 0 <= site < board.site_count):
            raise ValueError("the board has no such power or site")
        self.barred[power][board.province[site]] = True

    def hunt(self, int power, int target):
        if not (0 <= min(power, target) and max(power, target) < self.position.board.power_count):
            raise ValueError("the board has no such power")
        self.hunts[power][target] = True

    def pledge(self, Order given not None):
        """Bind a unit to a hold, a move or a support. False if it is illegal or already bound."""
        cdef Order order = given.copy()
        if order.board is not self.position.board or order.verb > SUPPORT:
            return False
        if not vet(self.position, order) or order.verb > SUPPORT:
            return False
        cdef int unit = self.position.find(order.power, order.kind, order.at, False, self.pledged)
        if self.pledged[unit]:
            return False
        self.pledged[unit] = True
        self.tasks[unit] = Task(
            order.verb, order.to, order.other, order.other_kind, order.via, False, False, False,
            unit,
        )
        return True

    cdef void enforce(self, int power, Task* plan) noexcept:
        """Change a power's orders, which are by unit, so that they keep its promises."""
        cdef Position position = self.position
        cdef int i
        for i in range(position.count):
            if position.units[i].power != power:
                continue
            if self.pledged[i]:
                plan[i] = self.tasks[i]
            elif plan[i].to != NOWHERE and self.barred[power][position.board.province[plan[i].to]]:
                plan[i] = Task(HOLD, NOWHERE, NOWHERE, ARMY, False, False, False, False, i)


def before_next_moves(Position position not None):
    """The position itself, or as it would be if no unit retreated and none were built."""
    cdef int i
    if season(position) == SPRING or season(position) == AUTUMN:
        return position
    position = position.copy()
    for i in reversed(range(position.count)):
        if position.units[i].exits:
            position.remove(i)
    position.phase += 2 if season(position) == AUTUMN_RETREATS else 1
    return position
