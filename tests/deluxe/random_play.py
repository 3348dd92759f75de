"""Orders of every kind, chosen at random from a view. Many will be refused."""

GROUPS = ("all", "idle", "troops", "ships", "aircraft", "idle infantry", "transports")
DIRECTIONS = ("n", "ne", "e", "se", "s", "sw", "w", "nw")
BUILDS = ("infantry", "armor", "fighter", "bomber", "transport", "transport", "destroyer")


def random_orders(view, dice, count=3):
    ids = [unit["id"] for unit in view["units"]] or ["I1"]
    squares = [(f"{x},{y}", at) for y, row in enumerate(view["map"]) for x, at in enumerate(row)]
    land = [square for square, ground in squares if ground not in "~ "]
    cities = ["{},{}".format(*city["at"]) for city in view["cities"]] or land

    def place():
        return dice.choice(dice.choice([land, cities, [dice.choice(squares)[0]]]))

    def order():
        who = dice.choice(dice.choice([ids, ids, GROUPS]))
        return dice.choice(
            [
                f"move {who} {dice.choice(DIRECTIONS)}",
                f"goto {who} {place()}",
                f"goto {who} {place()}",
                f"explore {who}",
                f"patrol {who} {place()}",
                f"escort {who} {dice.choice(ids)}",
                f"ferry transports {place()} {place()}",
                f"wait {who} {dice.choice(['full', 'repaired'])}",
                f"{dice.choice(['home', 'sentry', 'skip', 'wake', 'load', 'reclaim'])} {who}",
                f"rally {dice.choice(cities)} {place()}",
                "auto" if dice.random() < 0.7 else f"build {place()} {dice.choice(BUILDS)}",
            ]
        )

    return [order() for _ in range(count)]
