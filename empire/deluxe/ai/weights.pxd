# The numbers that a level plays by, under the file that uses each. `weights.json` has the
# range of each, and its value for the three levels that must keep their play.

ctypedef struct Weights:
    # intelligence.pxi
    int fleet_memory  # turns
    int patience  # turns without a new city
    # Peril, in quarters of a step that a transport would go out of its way.
    int city_peril
    int troop_peril
    int warship_peril
    int port_peril  # in our own city, for each enemy that could take it; with none, as outside

    # tactics.pxi
    # Worth is in turns of production.
    int likely_cargo
    int wound_worth  # of each hit of a ship: cargo, or time under repair
    int threat_worth  # extra for troops that near one of our cities, if we have troops there
    int alarm_worth  # the same, for an aircraft or a ship
    int first_blow  # for troops to decline is only to be attacked at much the same odds
    int work_worth  # what bombs may find in a city
    int docked_worth  # the same, when a ship was last seen beside it

    # assignment.pxi
    int recruit_delay  # a unit in hand is preferred to one that would be this much sooner
    int crowding  # how much further a neutral city seems, for each unit already sent

    # troops.pxi
    # Costs are in steps. Needs are in infantry, of which one in two takes a city.
    int keen_frontier_cost  # the curious have more and better goals to choose from
    int troop_dullness
    int contact_cost
    int contact_need
    int stray_cost  # more for an enemy that is near none of our cities
    int neutral_cost
    int neutral_need
    int enemy_cost  # and one more for each enemy city near it
    int inland_cost  # since with a port fall the ships that it holds or has begun
    int enemy_need
    int guard_cost
    int guarded_work  # turns of work that are worth a guard outside the city
    int mend_range  # how far damaged armor goes back to a city
    int first_call  # infantry this near to a goal has it before any armor
    int port_cost  # so that a ship, or a port that will launch one, is preferred

    # helm.pxi
    int eagerness  # troops land early, if the walk takes no more than this many ship's steps more
    int beach_width  # how much worse than the best a landing square may be

    # ferries.pxi
    int extra_landed  # beyond what a goal needs, since there will be more to do there
    # In steps.
    int lone_troop_cost  # for each place that a camp would leave empty
    int ferry_patience  # how far a ship goes for more troops, for each empty place but one
    int beach_peril  # for each point of danger on a shore
    int detour_cost  # a quarter of this, for each step that a berth adds to the crossing
    int stage_cost  # of the best shore to wait on, against a ship that is there
    int stage_slope  # and a quarter of this, for each step that another adds to the crossing
    int open_stage_cost  # more, if it is no port
    int landing_cost  # of troops' frontier, against a city
    int war_cost  # of an enemy's city, against a neutral one
    int cold_cost  # more, on a landmass where we hold none
    int explore_cost  # a laden ship prefers a known goal that is up to this much further
    int ferry_port_cost  # and an empty one prefers to explore
    int ferry_dullness
    int ferry_lookout  # the radius within which the unknown makes a frontier promising

    # warships.pxi
    int prey_need
    int refit_range  # how far a warship goes to a port, for each third of its hits that is lost
    # How much further than prey in sight each kind of station seems, in steps.
    int ship_fleet_cost
    int ship_frontier_cost
    int escort_cost
    int blockade_cost
    int ship_beat_cost
    int quiet_cost  # more, with no enemy city near
    int fringe_cost  # and for each by which it is short of a busy coast
    int ship_dullness
    int ship_lookout

    # bastions.pxi
    int bastion_range  # from an enemy city, for a port to be worth a ship's big guns; 0 for none
    int bastion_cost  # in steps, and one more for each square from that city
    int bastion_alarm  # less, for each enemy troop near it

    # aircraft.pxi
    int wariness  # steps that it gives up for each point of danger
    # How much further than prey each kind of goal seems, in steps.
    int air_land_cost
    int air_fleet_cost
    int air_sea_cost
    int air_beat_cost
    int air_dullness
    int air_lookout

    # sweeps.pxi
    # Interest is what a flight is worth.
    int air_pull  # for each step nearer a goal; with none, aircraft plan only a step ahead
    int air_caution  # for each point of danger where the turn ends
    int unknown_interest  # for each square that comes into sight
    int sea_interest  # the same, for each of two enemy cities near it
    int wake_interest  # near where a transport was last seen
    int convoy_interest  # round a laden transport of ours
    int rescue_worth  # of killing troops that are beside one of our cities
    int escort_worth  # or an aircraft that could reach one of our transports

    # production.pxi
    # By need: the troops, in eighths, that each will supply or use by when a ship can be built.
    int own_supply
    int neutral_demand
    int frontier_demand
    int hostile_demand
    int first_transport  # cities, by when it is begun whatever the need
    int each_transport  # and for each further one
    int most_early  # of those
    int first_room  # or when there is less demand than this left, for each city
    int first_surplus  # or else troops
    int first_cities  # and never with fewer than this, while there is room to grow
    int least_surplus  # on a landmass, for it to begin a transport
    int slip_surplus  # and more for each that it has begun
    int ship_lift  # troops, waiting or aboard, for each transport in all
    int repeat_bonus  # more of them, for a port that would keep its discount
    int safe_slip  # how far from enemy cities on its landmass a transport is built
    int slip_detour  # how much further from its work than the best port, too
    int rear  # and from any enemy city, the other slow or costly pieces
    int armor_front  # a march this long is worth armor's speed
    int armor_cities
    int armor_surplus  # troops to spare on a landmass, from which it builds armor to ship
    int armor_habit  # by how much those two give way, to keep a city at its repeat rate
    int habit  # the percentage by which the master finds a piece cheaper at the repeat rate
    int retool  # and dearer in a city that would lose that rate on troops
    # The means, in cities and stranded troops, for the first of a piece and for each further one.
    int spare_means  # what a stranded troop counts for, in eighths of a city
    int cramped_means  # more, in a world so small that the war comes early
    int first_fighter
    int each_fighter
    int first_destroyer  # the master's
    int each_destroyer
    int each_submarine
    int first_cruiser
    int each_cruiser
    int each_bomber
    int each_battleship
