"""The report that a game master posts, and phases by name."""

import pytest

from empire import BadInput, Game

AUTUMN = {
    "phase": "F1901M",
    "units": {
        "FRANCE": ["A BUR", "A RUH", "A PAR", "F BRE", "A SPA", "F MAO"],
        "GERMANY": ["A MUN", "F POR"],
    },
    "centers": {
        "FRANCE": ["BEL", "BRE", "HOL", "MAR", "PAR", "SPA"],
        "GERMANY": ["MUN", "BER"],
    },
}
ORDERS = ["A BUR - MUN", "A RUH S A BUR - MUN", "F MAO - POR", "A SPA S F MAO - POR", "end"]


@pytest.fixture
def game(empire):
    with Game.create("empire.db", "diplomacy", ["france", "germany"], scenario=AUTUMN) as game:
        game.order("france", *ORDERS)
        game.say("germany", ["all"], "Unfair!\n\nNext: \x1b[2J" + " and so on" * 9)
        game.advance()
        yield game


def test_a_report_has_results_retreats_centres_and_builds(empire, game):
    moves = empire("news", "--public").out
    for text in (
        "Results of Autumn 1901 moves (F1901M)\n\nFrance:\n  A BUR - MUN\n",
        "Dislodged\n  Germany: A MUN may retreat to BER, BOH, KIE, SIL, TYR, or disband.\n"
        "  Germany: F POR has no retreat, and is destroyed.\n",
        "Press\n  From Germany:\n  | Unfair!\n  |\n  | Next: \\x1b[2J and so on",
        "Notices\n  germany missed the deadline",
        "\nNext: Autumn 1901 retreats (F1901R).\n",
    ):
        assert text in moves
    assert max(map(len, moves.splitlines())) <= 72

    game.order("germany", "A MUN R BOH", "end")
    retreats = empire("news", "--public").out
    assert "  Germany (1): BER. Loses MUN.\n" in retreats
    assert "SPA. Gains MUN POR.\n" in retreats
    assert "Adjustments due\n  France builds 1 unit, and has no room for 1 more.\n\n" in retreats
    game.order("france", "A MAR B")
    assert empire("news", "--public").out == retreats

    game.order("france", "end")
    for at, report in [("F1901M", moves), ("2", moves), ("fall 1901 retreats", retreats)]:
        assert empire("news", "--public", "--at", at).out == report


def test_removals_are_due_and_the_last_report_has_the_last_phase_alone(empire):
    scenario = AUTUMN | {"phase": "W1901A", "centers": {"FRANCE": ["PAR"], "GERMANY": ["MUN"]}}
    with Game.create("empire.db", "diplomacy", scenario=scenario, max_turns=2) as game:
        assert "  France disbands 5 units.\n" in empire("news", "--public").out
        game.play_ai(to_end=True)
    report = empire("news", "--public").out
    assert (report.count("Results of"), "Next:" in report) == (1, False)
    assert "The game is over" in report
    assert empire("news", "--public", "--at", "S1902").out == report


def test_the_computers_retreats_do_not_hide_the_moves(empire):
    with Game.create("empire.db", "diplomacy", ["france"], scenario=AUTUMN) as game:
        game.order("germany", "end")
        game.order("france", *ORDERS)
        game.play_ai()
        assert {item.get("phase") for item in game.news(Game.PUBLIC)} == {"F1901M", "F1901R", None}
        assert empire("news", "--public").out.count("Results of") == 2
        game.order("france", "A MAR B", "end")
        game.play_ai()
        assert {item["phase"] for item in game.news(Game.PUBLIC)} == {"W1901A"}


def test_nothing_is_due_once_the_game_is_over(empire):
    scenario = AUTUMN | {"units": {"FRANCE": ["A PAR"], "GERMANY": ["A MUN"]}}
    with Game.create("empire.db", "diplomacy", scenario=scenario, max_turns=1) as game:
        game.advance()
    assert "Adjustments" not in empire("news", "--public").out


def test_a_phase_is_found_by_any_of_its_names(game):
    names = ["F1901M", "f1901", "Autumn 1901", "fall  1901", "F1901R"]
    assert list(map(game.turn_named, names)) == [1, 1, 1, 1, 2]
    for name in ("S1901M", "W1901A", "", "soon"):
        with pytest.raises(BadInput, match="from F1901M to F1901R"):
            game.turn_named(name)


def test_every_command_takes_a_phase_for_a_turn(empire, game):
    for name in ("status", "map", "units", "cities", "view", "replay"):
        reply = empire(name, "--as", "france", "--at", "F1901M")
        assert (reply.code, reply) == (0, empire(name, "--as", "france", "--at", "1"))
    assert empire("fork", "copy.db", "--at", "F1901R", "--json").json["turn"] == 2
    assert "no results yet" in empire("news", "--public", "--at", "F1901R").err
    empire("new", "-g", "war.db", "--size", "20x20")
    assert "give its number" in empire("map", "-g", "war.db", "--at", "F1901M").err


def test_a_seats_earlier_news_is_as_it_stood(game):
    then = game.news("france")
    game.advance()
    assert game.news("france", at=2) == then != game.news("france")


def test_it_has_the_hosts_words_and_the_deadline_and_at_the_end_the_scores(empire, game):
    game.host.say("Well played.\nNext: a rest")
    due = game.host.deadline("2d")["due"]
    report = empire("news", "--public").out
    assert "  From the host:\n  | Well played.\n  | Next: a rest\n  The host allows 2d" in report
    assert report.endswith(f"(F1901R).\nDeadline: {due[:10]} {due[11:19]} UTC.\n")
    game.host.deadline(paused=True)
    assert empire("news", "--public").out.endswith("Deadline: the host has paused the clock.\n")
    game.host.finish(["france"])
    assert empire("news", "--public").out.endswith(
        "Scores\n  France: 100.00 by draw size, 100.00 by sum of squares.\n"
    )
