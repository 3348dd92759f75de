"""A scripted person, who only says `conquer`, and how soon the home landmass is theirs."""

from empire import Simulation

LONGEST = 200  # turns


def home_cities(view):
    """The neutral cities on the landmass of red's."""
    rows, cities = view["map"], {tuple(city["at"]): city["owner"] for city in view["cities"]}
    land = [at for at, owner in cities.items() if owner == "red"]
    seen = set(land)
    for x, y in land:
        for near in ((x + i, y + j) for i in (-1, 0, 1) for j in (-1, 0, 1)):
            if near not in seen and rows[near[1]][near[0]] != "~":  # the edge is always sea
                seen.add(near)
                land.append(near)
    return {at for at, owner in cities.items() if at in seen and owner is None}


def turns_to_conquer(seed, level=None, size="100x60"):
    """With a level, that plays instead. Blue only watches. None if it takes too long."""
    game = Simulation.create(players=["red", "blue"], seed=str(seed), options={"size": size})
    wanted = home_cities(game.referee_view())
    for turn in range(1, LONGEST + 1):
        if not wanted:
            return turn
        if level:
            news = game.stand_in("red", level)["news"]
        else:
            orders = ["rally all conquer"] * (turn == 1)
            news = game.order("red", *orders, "conquer idle", "end force")["news"]
        wanted -= {tuple(item["at"]) for item in news if item["kind"] == "captured"}
        if not game.status("red")["awaiting"]:
            return None if wanted else turn
        game.order("blue", "disband all", "end")
    return None
