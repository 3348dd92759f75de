# The numbers that a level plays by, under the file that uses each. `weights.json` has the range of
# each and the expert's value, and also the order of building, which `temper.py` reads.

ctypedef struct Weights:
    # capitals.pxi. Costs are in tenths of a step, for each step of a walk from the capital.
    int first_mine_cost  # beyond what `rate_capitals` counts
    int chemicals_cost  # more for those, which bombs need too
    int second_mine_cost
    int port_cost
    int landing_cost  # for each step by which a port is too near
    int rival_cost  # the walk to the nearest rival's capital, with two seats
    int crowd_cost  # the same, with more
    int elbow_relief  # takes back what `rate_capitals` counts for a near rival

    # survey.pxi. Distances are in squares.
    int patience  # added to every distance, so that a trifle next door does not always win
    int overseas  # a capital across the water counts as this much farther
    int watch  # how near a stranger must come before it guards its capital
    int alarm  # how near a hostile army must come before one of its own stays home
    int goods_worth  # of each of its goods that an army would crush
    int long_way  # to the master, no errand seems longer

    # rivals.pxi
    int respite  # how much farther off an army seems, for each good that a rival lacks for it
    int blockade  # the gain of standing on a rival's good, of those that an army takes
    int denial  # and on its mine, for each step that it must then go farther

    # sites.pxi. Costs are in hundredths of a die.
    int carry_cost  # for each step of a good that it has
    int later_cost  # and of one that it has yet to produce
    int trip_cost  # for each good that must be moved at all

    # economy.pxi
    int horizon  # wishes for which it gathers goods at once
    int first_voyage  # the population at which it can spare settlers
    int crowding  # how near to the limit of its wheat it must be
    int siege  # an army this near the capital calls for forts

    # people.pxi. Gains are in tenths of an occupied square.
    int foresight  # births ahead for which it takes wheat
    int famine  # wheat without which the next seven is lost
    int granary  # wheat that will be needed later
    int scarce  # the first mine of a good that is lacking
    int variety  # the same, while it works a mine that it needs as much
    int urgency  # more for that, for each wish that comes after the one that lacks it
    int mine  # the first mine of any other good
    int extra_mine  # one more, of a good of which it lacks several
    int prospect  # a mine that it can reach on doubles
    int near_home  # steps, past which a mine is not worth that run
    int haul
    int last_haul  # more for that, once it has every good for the project
    int builder
    int sentry  # standing on its own goods, so that no rival can
    int settle  # a free square, for one that is idle

    # roster.pxi
    int step_cost  # in tenths of a gain

    # fleet.pxi
    int settlers  # to a voyage
    int emigrate
    int voyage
    int invasion

    # armies.pxi. Merits are on the scale of `Survey.offer`.
    int haste  # a step of the march, against the errands of peace
    int final_march  # near the goal
    int defend
    int raid  # for each unit of worth that a strike destroys

    # airplanes.pxi
    int dread  # what a rival's airplane is worth as a target, beyond its goods
    int thrift  # the least worth on which it spends a bomb
    int teamwork  # the further worth of bombing a capital's defender, with its own army near
    int rearm
    int stalk
    int hover  # how near to its target it waits for doubles

    # ../lookahead.py
    int tension  # how near to a capital an army must be, for it to look ahead; with 0 it never does
    int doubt  # by how much another plan must beat its own, in each future
