# The three levels.


cdef class Doctrine:
    def __init__(self, rounds, *traits):
        self.rounds = rounds
        self.reckless, self.whimsical = "reckless" in traits, "whimsical" in traits
        self.garrisons, self.curious = "garrisons" in traits, "curious" in traits
        self.plans, self.wary = "plans" in traits, "wary" in traits


DOCTRINES = {
    "easy": Doctrine(1, "reckless", "whimsical", "garrisons"),
    "standard": Doctrine(4),
    "expert": Doctrine(5, "curious", "plans", "wary"),
}
