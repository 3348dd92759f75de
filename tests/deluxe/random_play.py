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


def random_scenario(dice):
    """Islands of mixed ground, with cities and a crowd of every kind of piece for red and blue."""
    width, height = dice.randint(12, 44), dice.randint(10, 30)
    rows = [["~"] * width for _ in range(height)]
    for _ in range(width * height // dice.choice([25, 50])):
        x, y = dice.randrange(width), dice.randrange(height)
        for row in rows[y : y + dice.randint(2, 8)]:
            for i in range(x, min(x + dice.randint(3, 6), width)):
                row[i] = dice.choice("......:=&^")
    cities, units, taken = [], [], set()
    for index in range(width * height // 60 + 2):
        x, y = dice.randrange(width), dice.randrange(height)
        if (x, y) not in taken:
            taken.add((x, y))
            rows[y][x] = "."
            owner = dice.choice([None, "red" if x < width * 0.7 else "blue"])
            cities.append({"at": [x, y], "owner": ("red", "blue", owner)[min(index, 2)]})
    for city in (city for city in cities if city["owner"]):
        for _ in range(dice.choice([1, 4, 12])):
            x, y = (at + dice.randint(-2, 2) for at in city["at"])
            if [x, y] == city["at"] or dice.random() < 0.2:
                x, y = city["at"]
                kinds = ("infantry", "armor", "fighter", "transport", "carrier")
            elif 0 <= x < width and 0 <= y < height and (x, y) not in taken:
                taken.add((x, y))
                afloat = ("transport", "transport", "destroyer", "submarine", "carrier", "fighter")
                ashore = ("infantry", "infantry", "armor", "armor", "airbase", "bomber", "fighter")
                kinds = {"~": afloat, "^": ("infantry",)}.get(rows[y][x], ashore)
            else:
                continue
            hits = 1 if dice.random() < 0.1 else None
            units.append(
                {"type": dice.choice(kinds), "owner": city["owner"], "at": [x, y], "hits": hits}
            )
    return {"map": ["".join(row) for row in rows], "cities": cities, "units": units}
