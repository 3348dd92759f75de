"""Conquest and bombing: rulings 7 and 8, and the house rule `garrison_defends`."""

from .drawn import (
    CAPTURED,
    WON,
    chance,
    city,
    contacts,
    drawn,
    fought,
    pass_turns,
    refusal,
    told,
    unit,
    units,
)

BOMBED = {"kind": "bombed"}
GARRISON = {"garrison_defends": "on"}


def test_infantry_takes_a_city_and_is_used_up():
    game = fought("I * .", "move I1 e", until=CAPTURED)
    taken = city(game, [1, 0])
    assert (taken["owner"], taken["building"], taken["turns_left"]) == ("red", "infantry", 6)
    assert units(game) == {}
    assert game.status("red")["losses"]["infantry"] == 0


def test_a_city_that_holds_destroys_its_attacker():
    game = fought("I o . O", "move I1 e", until={"kind": "repulsed"})
    assert (units(game), city(game, [1, 0])["owner"]) == ({}, "blue")
    assert told(game, "city-held", "blue")[0]["type"] == "infantry"


def test_a_garrison_does_not_help_and_dies_with_its_city():
    drawing = "I oabf . i"
    assert chance(drawn(drawing), "I1", "e") == "1/2"
    game = fought(drawing, "move I1 e", until=CAPTURED)
    assert list(units(game, "blue")) == ["I1"]
    assert [item["cause"] for item in told(game, "lost", "blue")] == ["city-fell"] * 3
    assert sum(game.status("red")["kills"].values()) == 0


def test_the_loser_of_a_city_does_not_remember_a_conqueror_that_is_used_up():
    assert contacts(fought("I o . . . i", "move I1 e", until=CAPTURED), "blue") == []


def test_undamaged_armor_leaves_infantry_that_moves_next_turn():
    game = fought("A * .", "move A1 e", until={"kind": "occupied"})
    assert [(each["id"], each["at"]) for each in units(game).values()] == [("I1", [1, 0])]
    assert refusal(game, "move I1 e").code == "no-moves"
    pass_turns(game)
    assert unit(game, "I1")["moves"] == 1


def test_armor_damaged_before_the_fight_leaves_nothing():
    assert units(fought("A * .", "move A1 e", until=CAPTURED, hits={"A1": 1})) == {}


def test_armor_damaged_in_the_fight_leaves_nothing():
    game = drawn("\n".join(["A * ."] * 120))
    game.order("red", *(f"move A{number + 1} e" for number in range(120)))
    # Of all attacks, half win at the first blow and a quarter at the second.
    assert 45 < len(units(game)) < 75
    assert 15 < game.status("red")["cities"] - len(units(game)) < 45


def test_a_conquered_city_starts_infantry_afresh():
    game = drawn("OIIIIIIII o . i")
    game.order("red", "end")
    game.order("blue", "build 1,0 armor")
    pass_turns(game, 3)
    game.order("red", *(f"move I{number} e" for number in range(1, 9)), keep_going=True)
    taken = city(game, [1, 0])
    assert (taken["owner"], taken["building"], taken["turns_left"]) == ("red", "infantry", 6)


def test_troops_assault_a_city_from_their_transport():
    game = fought("TI * .", "move I1 e", until=CAPTURED)
    assert (list(units(game)), city(game, [1, 0])["owner"]) == (["T1"], "red")


def test_every_city_has_a_name_of_its_own():
    cities = drawn("\n".join(["* " * 40] * 10)).referee_view()["cities"]
    assert len({each["name"] for each in cities}) == 400


def test_a_bombing_destroys_one_unit_inside_and_only_its_owner_learns_which():
    drawing = "M oiad ."
    victims = set()
    for seed in range(30):
        game = drawn(drawing, seed=str(seed))
        news = game.order("red", "move M1 e")["news"]
        if news[0]["kind"] == "bombed":
            assert len(news) == 1
            (lost,) = told(game, "lost", "blue")
            victims.add(lost["unit"])
            assert (len(units(game, "blue")), city(game, [1, 0])["owner"]) == (2, "blue")
    assert victims == {"I1", "A1", "D1"}


def test_bombing_an_empty_city_destroys_the_work_but_not_the_repeat_discount():
    game = drawn("OMMMMMMMM o .")
    pass_turns(game, 8)
    game.order("red", "end")
    game.order("blue", "disband I1", "end")
    assert city(game, [1, 0], "blue")["turns_left"] == 3
    game.order("red", *(f"move M{number} e" for number in range(1, 9)))
    assert city(game, [1, 0], "blue")["turns_left"] == 5


def test_a_bomber_stays_where_it_was_and_its_turn_ends():
    assert chance(drawn("M o ."), "M1", "e") == "1/2"
    bomber = unit(fought("M o .", "move M1 e", until=BOMBED), "M1")
    assert (bomber["at"], bomber["moves"], bomber["fuel"]) == ([0, 0], 0, 20)


def test_a_bomber_cannot_bomb_from_over_a_friend():
    assert "cannot stop over" in refusal(drawn("M I o"), "move M1 e e").message


def test_with_garrison_defends_the_piece_with_most_hits_fights_first():
    game = fought("A oiaa .", "move A1 e", until=WON, options=GARRISON, hits={"a1": 1})
    assert list(units(game, "blue")) == ["I1", "A1"]
    assert (unit(game, "A1")["at"], city(game, [1, 0])["owner"]) == ([0, 0], "blue")


def test_with_garrison_defends_an_empty_city_falls_as_usual():
    game = fought("I o i", "move I1 e", until=CAPTURED, options=GARRISON)
    assert city(game, [1, 0])["owner"] == "red"


def test_with_garrison_defends_the_odds_do_not_show_the_garrison():
    held, empty = (drawn(each, options=GARRISON) for each in ("* I ob", "* I o"))
    assert held.odds("red", "I1", "e") == empty.odds("red", "I1", "e")
    assert [held.odds("red", "I1", way)["exact"] for way in "ew"] == [False, True]
