"""What deals are worth in Diplomacy, and how well the computers keep them.

    python benchmarks/diplomacy_deals.py [GAMES] [PART...]

The parts are `dealer`, `cheat`, `giveaways`, `master` and `flood`. The seat that is measured takes
each power in turn. Unless a part says otherwise, it plays six `standard` to the end of 1908.
"""

import re
import sys
import time
from collections import Counter
from statistics import mean, stdev

from empire import Game, Simulation

POWERS = ("austria", "england", "france", "germany", "italy", "russia", "turkey")
LAST_YEAR = 1908
SEEDS = "deals"  # the computers' thresholds were set on others


def start(rules: str, number: int) -> Simulation:
    seat, seed = POWERS[number % len(POWERS)], f"{SEEDS}/{number}"
    return Simulation.create(rules, [seat], seed, {"last_year": LAST_YEAR})


def place(label: str | None) -> str:
    return label.split()[-1].partition("/")[0] if label else ""


def holdings(view: dict, power: str) -> set[str]:
    return {*view["centers"].get(power, ()), *map(place, view["units"].get(power, ()))}


def around(view: dict, places: set[str]) -> set[str]:
    entries = (view["board"]["provinces"][code] for code in places)
    ways = (
        way
        for e in entries
        for way in (e.get("army"), e.get("fleet"), *e.get("coasts", {}).values())
    )
    return places | {place(site) for way in ways for site in way or ()}


def neighbours(view: dict) -> list[str]:
    """The weakest first."""
    me = view["seat"].upper()
    near = around(view, around(view, holdings(view, me)))
    powers = [power for power in view["centers"] if power != me and near & holdings(view, power)]
    return sorted(powers, key=lambda power: len(view["centers"][power]))


def ask(game: Simulation, seat: str, power: str, text: str) -> str:
    game.say(seat, [power], text)
    news = game.play_ai(watcher=seat)["news"]
    return next((item["message"] for item in news if item.get("from") == power.lower()), "")


def attacks(result: dict, view: dict, victim: str) -> bool:
    """The benchmark's own, stricter reading of a breach of the peace."""
    goal, theirs = place(result["to"]), holdings(view, victim)
    is_own = goal in view["centers"].get(result["power"], ())
    return goal in theirs and not is_own and place(result["helps"]) not in theirs


class Dealer:
    """Asks every neighbour but one to ally against that one, and otherwise plays as `standard`."""

    def __init__(self, game: Simulation, seat: str, counts: Counter) -> None:
        self.game, self.seat, self.counts = game, seat, counts
        self.truces: dict[str, int] = {}  # the last year of each
        self.supports: list[tuple[str, str]] = []

    def play(self, talks: bool) -> int:
        game, seat = self.game, self.seat
        game.play_ai()
        while seat in (view := game.view(seat))["awaiting"] or not game.outcome:
            if not view["centers"].get(seat.upper()):
                return 0
            if talks and view["phase"].endswith("M"):
                self.talk(view)
            news = game.stand_in(seat)["news"]
            if view["phase"].endswith("M"):
                self.check(view, [item for item in news if item.get("phase") == view["phase"]])
            for item in game.play_ai(watcher=seat)["news"]:
                if item.get("message", "").startswith("Ended") and "too close" in item["message"]:
                    self.counts["ended as it neared a win"] += 1
                    self.truces.pop(item["from"].upper(), None)
        return len(view["centers"].get(seat.upper(), ()))

    def talk(self, view: dict) -> None:
        year = int(view["phase"][1:5])
        self.truces = {power: last for power, last in self.truces.items() if last >= year}
        enemy, *others = sorted(neighbours(view), key=lambda power: power in self.truces) or [""]
        for power in [power for power in others if power not in self.truces]:
            for text in (f"ally against {enemy}", "peace"):
                if until := re.match(r"Agreed.* end of (\d+)", self.ask(power, text)):
                    self.truces[power] = int(until[1])
                    self.counts["truces"] += 1
                    break
        for power in self.truces:
            near = around(view, set(map(place, view["units"].get(power, ()))))
            goals = near.intersection(view["centers"].get(enemy, ())) - holdings(
                view, self.seat.upper()
            )
            moves = [
                text for text in self.game.legal(self.seat) if re.fullmatch(r"\S+ \S+ - \S+", text)
            ]
            for move in [move for move in moves if place(move) in goals][:1]:
                if self.ask(power, f"support {move}").startswith("Agreed"):
                    self.supports.append((power, move))

    def ask(self, power: str, text: str) -> str:
        answer = ask(self.game, self.seat, power, text)
        self.counts["asked"] += 1
        self.counts["agreed"] += answer.startswith("Agreed")
        return answer

    def check(self, view: dict, results: list[dict]) -> None:
        me = self.seat.upper()
        for power, move in self.supports:
            own = (each for each in results if each["power"] == power and each["helps"])
            wanted = place(move.split(" - ")[0]), place(move)
            self.counts["broken"] += wanted not in [
                (place(r["helps"]), place(r["to"])) for r in own
            ]
        self.supports = []
        for power in list(self.truces):
            if any(attacks(each, view, me) for each in results if each["power"] == power):
                self.counts.update(["broken", "truces broken"])
                del self.truces[power]
            elif any(attacks(each, view, power) for each in results if each["power"] == me):
                del self.truces[power]


def compare(label: str, pairs: list[tuple[int, int]]) -> None:
    gains = [second - first for first, second in pairs]
    print(
        f"  {label}: {mean(second for _, second in pairs):.1f} centres against "
        f"{mean(first for first, _ in pairs):.1f}; "
        f"{mean(gains):+.1f} ± {1.96 * stdev(gains) / len(gains) ** 0.5:.1f}"
    )


def dealer(rules: str, games: int) -> None:
    counts: Counter = Counter()
    pairs = [
        tuple(Dealer(start(rules, n), POWERS[n % 7], counts).play(talks) for talks in (False, True))
        for n in range(games)
    ]
    compare("a seat that deals, against the same seat silent", pairs)
    print(f"  promises kept: {1 - counts['broken'] / counts['agreed']:.1%}; {dict(counts)}")


def cheat(rules: str, games: int) -> None:
    """It asks each neighbour for peace in every phase, and attacks whoever agrees if it can."""
    asked, agreed = Counter(), Counter()
    for number in range(games):
        game, seat, betrayals = start(rules, number), POWERS[number % 7], Counter()
        game.play_ai()
        while not game.outcome and (view := game.view(seat))["centers"].get(seat.upper()):
            moves = [text for text in game.legal(seat) if re.fullmatch(r"\S+ \S+ - \S+", text)]
            stabs = {}
            for power in neighbours(view) if view["phase"].endswith("M") else ():
                is_agreed = ask(game, seat, power, "peace").startswith("Agreed")
                asked[betrayals[power]] += 1
                agreed[betrayals[power]] += is_agreed
                free = (move for move in moves if move.split()[1] not in stabs)
                if is_agreed and (
                    move := next((m for m in free if place(m) in view["centers"][power]), 0)
                ):
                    stabs[move.split()[1]] = move
                    betrayals[power] += 1
            if stabs:
                game.order(seat, *stabs.values(), "end")
            else:
                game.stand_in(seat)
            game.play_ai()
    shares = (f"{agreed[n]} of {asked[n]} after {n}" for n in sorted(asked))
    print(f"  a cheat's offers agreed, by its betrayals of that power: {'; '.join(shares)}")


def giveaways(rules: str, games: int) -> None:
    """Each is asked in a copy of the game, of every neighbour, in every autumn until 1904."""
    counts: Counter = Counter()
    for number in range(games):
        game, seat = start(rules, number), POWERS[number % 7]
        game.play_ai()
        while (view := game.view(seat))["phase"][1:5] <= "1904" and view["awaiting"]:
            for power in neighbours(view) if re.fullmatch("F.*M", view["phase"]) else ():
                theirs, mine = view["centers"][power], holdings(view, seat.upper())
                moves = (text for text in game.legal(seat) if re.fullmatch(r"\S+ \S+ - \S+", text))
                texts = [f"support {move}" for move in moves if place(move) in theirs]
                texts += [f"keep out of {code}" for code in around(view, mine).intersection(theirs)]
                texts += ["peace"] * bool(mine.intersection(theirs))
                counts.update(ask(game.copy(), seat, power, text)[:6] for text in texts)
            game.stand_in(seat)
            game.play_ai()
    print(f"  giveaways declined: {counts['Declin']} of {counts.total()}")


def master(rules: str, games: int) -> None:
    """Among six experts, and only to 1905, before it has won either way."""
    counts: Counter = Counter()

    def centers(number: int, press: str) -> int:
        seat, seed = POWERS[number % 7], f"{SEEDS}/{number}"
        players = [f"{power}:{'master' if power == seat else 'expert'}" for power in POWERS]
        game = Simulation.create(rules, players, seed, {"last_year": 1905}, press=press)
        for item in game.play_ai(to_end=True, watcher=seat)["news"]:
            text = item.get("message", "")
            counts["agreed"] += text.startswith("Agreed")
            if "I broke my word" in text:
                counts["broken by it" if item["from"] == seat else "broken by others"] += 1
        return len(game.view(seat)["centers"].get(seat.upper(), ()))

    pairs = [(centers(number, "none"), centers(number, "open")) for number in range(games)]
    compare("a master that makes offers, against the same with no press", pairs)
    print(f"  its deals: {dict(counts)}")


def flood(rules: str, games: int) -> None:
    """Offers to all, in one phase of one game."""
    for count in (10, 10_000):
        with Game.create(None, rules, ["france"], SEEDS) as game:
            game.play_ai()
            for _ in range(count):
                game.say("france", ["all"], "peace; keep out of BUR; support A PAR - BUR")
            started = time.process_time()
            answers = len(game.play_ai(watcher="france")["news"])
            print(f"  {count} messages: {answers} answers in {time.process_time() - started:.2f} s")


def main() -> None:
    games = int(sys.argv[1]) if sys.argv[1:] else 35
    parts = [dealer, cheat, giveaways, master, flood]
    for rules in ("diplomacy", "calhamer"):
        print(f"{rules}, {games} games:")
        for part in parts:
            if part.__name__ in (sys.argv[2:] or [part.__name__]):
                part(rules, games)


if __name__ == "__main__":
    main()
