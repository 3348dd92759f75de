# Every number that the levels play by, under the file that uses it. Most were fitted by playing
# the expert against `standard`. The three levels must keep their play, so these stay as they are.

# intelligence.pxi
cdef enum:
    SECTOR = 5         # squares a side
    FLEET_MEMORY = 12  # turns
    MOST_FLEETS = 8
    PATIENCE = 40      # turns without a new city

    # Peril, in quarters of a step that a transport would go out of its way.
    CITY_PERIL = 1
    TROOP_PERIL = 3
    WARSHIP_PERIL = 9

# campaign.pxi
cdef enum:
    BEAT_TURNS = 15    # how long a set of squares to patrol lasts
    BEAT_SPACING = 37  # one square in this many is patrolled

# tactics.pxi
cdef enum:
    THREAT_RANGE = 3

    # Worth is in turns of production.
    CITY_WORTH = 100
    LIKELY_CARGO = 18
    WOUND_WORTH = 4      # of each hit of a ship: cargo, or time under repair
    THREAT_WORTH = 16    # extra for troops that near one of our cities, if we have troops there
    ALARM_WORTH = 4      # the same, for an aircraft or a ship
    FIRST_BLOW = 2       # for troops to decline is only to be attacked at much the same odds
    WORK_WORTH = 8       # what bombs may find in a city
    DOCKED_WORTH = 30    # the same, when a ship was last seen beside it

# assignment.pxi
cdef enum:
    RECRUIT_DELAY = 3  # a unit in hand is preferred to one that would be this much sooner

# troops.pxi
cdef enum:
    # Costs are in steps. Needs are in infantry, of which one in two takes a city.
    FRONTIER_COST = 4
    FRONTIER_BLOCK = 5
    KEEN_FRONTIER_COST = 9  # the curious have more and better goals to choose from
    KEEN_FRONTIER_BLOCK = 2
    TROOP_DULLNESS = 8
    CONTACT_COST = 0
    CONTACT_NEED = 3
    NEUTRAL_COST = 3
    NEUTRAL_NEED = 2
    ENEMY_COST = 1          # and one more for each enemy city near it
    INLAND_COST = 2         # since with a port fall the ships that it holds or has begun
    ENEMY_NEED = 4
    GUARD_COST = 2
    GUARDED_WORK = 14       # turns of work that are worth a guard outside the city
    GARRISON_CITIES = 3     # with fewer, no level leaves troops in them
    PORT_COST = 18          # so that a ship, or a port that will launch one, is preferred

# helm.pxi
cdef enum:
    EAGERNESS = 4    # troops land early, if the walk takes no more than this many ship's steps more
    BEACH_WIDTH = 2  # how much worse than the best a landing square may be

# ferries.pxi
cdef enum:
    FERRY_ROUNDS = 3
    CAMP_BLOCK = 5      # spare troops in one block of this size share their ships
    EXTRA_LANDED = 3    # beyond what a goal needs, since there will be more to do there

    # In steps.
    LONE_TROOP_COST = 2  # for each place that a camp would leave empty
    FERRY_PATIENCE = 3         # how far a ship goes for more troops, for each empty place but one
    BEACH_PERIL = 2      # for each point of danger on a shore
    LANDING_COST = 3    # of troops' frontier, against a city
    WAR_COST = 3         # of an enemy's city, against a neutral one
    COLD_COST = 5        # more, on a landmass where we hold none
    EXPLORE_COST = 32    # a laden ship prefers a known goal that is up to this much further
    FERRY_PORT_COST = 26       # and an empty one prefers to explore
    FERRY_DULLNESS = 55
    FERRY_LOOKOUT = 9          # the radius within which the unknown makes a frontier promising

# warships.pxi
cdef enum:
    PREY_NEED = 2

    # How much further than prey in sight each kind of station seems, in steps.
    SHIP_FLEET_COST = 2
    SHIP_FRONTIER_COST = 8
    ESCORT_COST = 12
    BLOCKADE_COST = 13
    SHIP_BEAT_COST = 35
    SHIP_DULLNESS = 22
    SHIP_BLOCK = 10
    SHIP_LOOKOUT = 9

# aircraft.pxi
cdef enum:
    STRETCH = 3        # steps in one order, after which it looks round for something to strike
    WARINESS = 4       # steps that it gives up for each point of danger
    UNSAFE_BASE = 2    # fuel kept in hand, in case a threatened city falls before it is back

    # How much further than prey each kind of goal seems, in steps.
    AIR_LAND_COST = 4
    AIR_FLEET_COST = 6
    AIR_SEA_COST = 10
    AIR_BEAT_COST = 38
    AIR_DULLNESS = 20
    AIR_LOOKOUT = 3

# production.pxi
cdef enum:
    # By habit.
    FRONT_RANGE = 12
    HABIT_FIGHTER = 6  # cities for each
    HABIT_WARSHIP = 7
    WHIM_TRANSPORT = 8
    WHIM_OTHER = 4

    # By need: the troops, in eighths, that each will supply or use by when a ship can be built.
    OWN_SUPPLY = 14
    NEUTRAL_DEMAND = 12
    FRONTIER_DEMAND = 8
    HOSTILE_DEMAND = 22
    FIRST_TRANSPORT = 4  # cities, by when it is begun whatever the need
    FIRST_ROOM = 16      # or when there is less demand than this left, for each city
    FIRST_SURPLUS = 3    # or else troops
    LEAST_SURPLUS = 4    # on a landmass, for it to begin a transport
    SLIP_SURPLUS = 5     # and more for each that it has begun
    SHIP_LIFT = 11       # troops, waiting or aboard, for each transport in all
    REPEAT_BONUS = 9     # more of them, for a port that would keep its discount
    SAFE_SLIP = 5        # how far from enemy cities on its landmass a transport is built
    REAR = 15            # and from any enemy city, the other slow or costly pieces
    ARMOR_FRONT = 20     # a march this long is worth armor's speed
    ARMOR_CITIES = 16

    # The means, in cities and stranded troops, for the first of a piece and for each further one.
    FIRST_FIGHTER = 7
    EACH_FIGHTER = 5
    EACH_DESTROYER = 9
    EACH_SUBMARINE = 14
    EACH_CRUISER = 14
    EACH_BOMBER = 30
