# The numbers that the master plays by, under the file that uses each. `weights.json` has the
# range of each, and the value from which the fit begins.

ctypedef struct Weights:
    # influence.pxi
    # Influence on a centre, after spring and after autumn. A unit next to it has 64.
    int spring_holder, autumn_holder    # of a unit in it
    int spring_owner, autumn_owner      # its owner's, with no unit at all
    int spring_home, autumn_home        # of the power whose home it is, likewise
    int spring_neutral, autumn_neutral  # what holds a centre that has no owner
    int spring_fade, autumn_fade        # the percentage that is left two moves away
    int tail                            # and after each further move
    int fleet, fleet_fade  # more of each, for a fleet
    # As percentages
    int overseas  # of an army's influence, what crosses water
    int cargo     # of a fleet's one move further off, that of an army aboard
    int recruit   # of a fleet's, that of a unit to be built
    int growth    # of the coming change in a power's units, the change in all its influence
    # Worth, where the whole share of a centre is 100.
    int center     # of owning one
    int unit       # of each unit that a power has, or will have after the winter
    int backlog    # more for a build, for each that it could not make last winter
    int home       # more for the share of a home centre
    int capital    # and of a 1958 capital
    int cohesion   # more for a centre that has only its own units about, than only others'
    int reach      # the percentage that a unit counts for in that, after each move
    int dislodged  # the cost of that, besides the ground lost
    int spring_advance, autumn_advance  # of nearness to centres, as the other levels reckon it
    int envy       # the cost of a centre to a rival that is half way to winning
    int alarm      # and more, to one that is nearly there
    int fleet_cost  # of each fleet, in choosing what to build or remove
    int variety     # and of having more units of one kind than of the other

    # equilibrium.pxi
    int rounds        # each gives every power one more plan
    int study         # the ideas tried in making that plan, for each unit
    int study_guesses
    int matchings     # the steps of regret matching in a round
    int tries         # the ideas tried on its own last plan, for each unit
    int guesses
    int plain_study   # as `study`, for the plans that every power begins with
    # In those guesses a rival does not always play its mix. As percentages, each of what is left:
    int careless      # it plays at a glance
    int plain         # or one of the plans that it began with
    int breadth       # or any of its plans
    int patience      # how far an idea may fall behind before it is dropped, as worth
