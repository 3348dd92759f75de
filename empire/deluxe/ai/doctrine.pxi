# What sets the levels apart, besides their weights.

TRAITS = {
    "easy": (1, "reckless", "whimsical", "garrisons"),
    "standard": (4,),
    "expert": (5, "curious", "plans", "wary"),
    "master": (5, "curious", "plans", "wary", "masterly"),
}


cdef class Doctrine:
    def __cinit__(self, str level, weights):
        """The weights must be within their ranges."""
        self.weights = weights
        self.rounds, *traits = TRAITS[level]
        self.reckless, self.whimsical = "reckless" in traits, "whimsical" in traits
        self.garrisons, self.curious = "garrisons" in traits, "curious" in traits
        self.plans, self.wary = "plans" in traits, "wary" in traits
        self.masterly = "masterly" in traits
