"""The public view: games that differ only in what some seat does not know give the same bytes."""

from pathlib import Path

import pytest
import typer

from empire import BadInput, Game
from empire.deluxe.ruleset import Deluxe
from empire.diplomacy import view as diplomacy_view
from empire.play import views
from empire.ruleset import REGISTRY
from empire_cli import remote, suggestions
from empire_cli.app import build

from . import test_twin_worlds as twins
from .games import open_up, small_game
from .scenes import skirmish
from .test_remote import FORBIDDEN, KEY
from .test_view_shapes import SHAPES, misfits

PUBLIC = Game.PUBLIC
LOOKS = [*sorted(suggestions.PUBLISHED), "news --at 1", "view --at 1", "log --unit PAR"]
FILES = ["map --svg -", "replay --html -"]


def shown(empire, game):
    """All that the public can get of a game in empire.db."""
    lines = [*LOOKS, *(f"{line} --json" for line in LOOKS), *FILES]
    return [(line, empire(*line.split(), "--public")) for line in lines], list(game.replay(PUBLIC))


def start(rules, players, seed, **settings):
    Path("empire.db").unlink(missing_ok=True)
    return Game.create("empire.db", rules, players, seed, **settings)


def fogged_war(empire, name, scenario):
    with start("deluxe", ["red", "blue"], name, scenario=scenario) as game:
        game.order("red", "end force")
        game.order("blue", *twins.BLUE[name])
        game.say("red", ["blue"], name)
        game.advance()
        return shown(empire, game)


def test_twin_worlds_give_the_public_the_same_bytes(empire):
    one = fogged_war(empire, "one", twins.ONE)
    assert one == fogged_war(empire, "other", twins.OTHER)
    assert "red missed the deadline" in dict(one[0])["news"].out
    assert {line.split()[0] for line, reply in one[0] if reply.code == 0} == (
        suggestions.PUBLISHED - {"review"}
    )
    assert all("secret until" in dict(one[0])[line].err for line in FILES)


def sealed_table(empire, rules, plotting):
    """The first seat plots, since its knowledge is what the public's is made from."""

    def plot(*orders):
        if plotting:
            game.order("austria", *orders)
            game.say("austria", ["france"], "Attack Munich")

    with start(rules, ["austria", "france"], "twins", max_turns=2) as game:
        for power in ("england", "germany", "italy", "russia", "turkey"):
            game.order(power, "end")
        plot("A VIE - GAL", "draw")
        midway = shown(empire, game)
        plot("cancel", "draw no")
        game.order("france", "A PAR - BUR", "end")
        game.order("austria", "end")
        plot("A VIE - TYR")
        later = shown(empire, game)
        plot("cancel")
        game.advance()
        if plotting:
            game.say("france", ["austria"], "Well played")
        return midway, later, shown(empire, game)


@pytest.mark.parametrize("rules", ["diplomacy", "calhamer"])
def test_sealed_orders_hidden_votes_and_letters_never_show(empire, rules):
    quiet = sealed_table(empire, rules, False)
    assert sealed_table(empire, rules, True) == quiet
    assert {reply.code for _, reply in quiet[-1][0]} == {0}


def test_the_dice_to_come_never_show(empire):
    def first_throw(seed):
        with start("drake", ["a", "b", "c"], seed) as game:
            game.order("a", game.view("a")["openings"][0])
            game.say("a", ["b"], seed)
            return shown(empire, game)

    assert first_throw("one") == first_throw("other")


def test_planted_leaks_are_caught(empire, monkeypatch):
    monkeypatch.setattr(
        diplomacy_view, "public_view", lambda s: diplomacy_view.referee_view([s] * 7)
    )
    assert sealed_table(empire, "diplomacy", True) != sealed_table(empire, "diplomacy", False)
    hidden = views._hidden
    monkeypatch.setattr(
        views, "_hidden", lambda setup, state: hidden(setup, state) | {"n": len(state.cities)}
    )
    assert fogged_war(empire, "one", twins.ONE) != fogged_war(empire, "other", twins.OTHER)


@pytest.mark.parametrize("rules", REGISTRY)
def test_every_seat_knows_all_that_the_public_does(rules):
    with open_up(small_game(rules), 6) as game:
        game.advance()
        view, status, log = game.view(PUBLIC), game.status(PUBLIC), list(game.log(PUBLIC))
        assert (view["seat"], view["public"], bool(log)) == (None, True, True)
        assert game.simulate().view(PUBLIC) == view
        if "hidden" not in view:
            assert misfits([view], list[SHAPES[rules][0]]) == []
        own = {"seat", "public", "hidden", "orders", "idle", "offers_draw", "openings"}
        for seat in (player["name"] for player in game.players):
            for public, known in ((view, game.view(seat)), (status, game.status(seat))):
                assert all(
                    public[key] == known[key] for key in public.keys() - own - {"adjustments"}
                )
            told = list(game.log(seat))
            assert all(item in told for item in log)


def test_a_finished_war_shows_its_board_and_its_fights_but_no_letter(empire):
    def ended(letter):
        with start("deluxe", ["red", "blue"], "twins", scenario=twins.ONE) as game:
            game.say("red", ["blue"], letter)
            game.order("red", "move A1 e")
            assert "map" not in game.view(PUBLIC, at=1)
            game.order("red", "resign")
            game.say("blue", ["red"], letter)
            assert game.view(PUBLIC, at=1) == game.referee_view(1) | {"public": True}
            return shown(empire, game)

    replies, frames = ended("Truce?")
    assert (replies, frames) == ended("Never")
    assert {reply.code for _, reply in replies} == {0}
    assert "attacked" in {item["kind"] for item in frames[-1]["news"]}


def test_only_a_message_to_all_of_three_or_more_is_press():
    with small_game("deluxe") as game:
        game.say("blue", ["all"], "Hear ye")
        game.say("red", ["red", "green"], "Psst")
        assert [item["message"] for item in game.news(PUBLIC)] == ["Hear ye"]
    with skirmish() as duel:
        duel.say("red", ["all"], "Psst")
        assert duel.news(PUBLIC) == []


def test_a_letter_after_the_end_adds_no_frame_for_another_seat():
    with small_game("diplomacy", max_turns=1) as game:
        game.advance()
        before = list(game.replay("italy"))
        game.say("france", ["england"], "Well played")
        assert list(game.replay("italy")) == before
        assert len(list(game.replay("england"))) == len(before) + 1


def test_press_after_the_end_leaves_the_last_orders_on_the_picture(empire):
    with small_game("diplomacy", "empire.db", max_turns=1) as game:
        game.order("france", "A PAR - BUR")
        game.advance()
        game.say("france", ["all"], "Well played")
    assert "A PAR - BUR" in empire("map", "--public", "--svg", "-").out


def test_a_public_log_finds_any_seats_piece():
    with open_up(small_game("drake"), 6) as game:
        assert {item["owner"] for item in game.log(PUBLIC, unit="p1")} == {"red", "blue"}


def test_the_flag_is_refused_where_it_cannot_apply(empire, monkeypatch):
    skirmish("empire.db").close()
    commands = typer.main.get_command(build()).commands
    taking = {name for name in commands if any("--public" in p.opts for p in commands[name].params)}
    assert taking == suggestions.PUBLISHED | {"invite", "remote"}
    lines = [f"{name} {flag}" for name in suggestions.PUBLISHED for flag in ("--all", "--as red")]
    for line in [*lines, "units --idle", "legal", "hint", "odds A1 e", "end"]:
        assert empire(*line.split(), "--public", "--json").json["error"]["code"] == "usage", line
    monkeypatch.setenv("EMPIRE_SEAT", "red")
    assert empire("view", "--public", "--json").json["hidden"]
    assert "`empire news --public`" in empire("map", "--public", "--around", "1,1").err


def test_the_public_is_no_seat():
    with skirmish() as game:
        for call in (game.legal, game.hint, game.undo, game.stand_in, game.review):
            with pytest.raises(BadInput):
                call(PUBLIC)
        with pytest.raises(BadInput, match="no commands"):
            game.news(PUBLIC, unseen=True)


@pytest.fixture
def watch(empire, monkeypatch):
    def request(line, who=("--public",)):
        monkeypatch.setenv("SSH_ORIGINAL_COMMAND", line)
        return empire("remote", "-g", Path("empire.db").absolute(), *who)

    with open_up(small_game("diplomacy", "empire.db"), 1) as game:
        game.order("austria", "draw")
    return request


def test_a_spectator_gets_the_public_view(empire, watch):
    for line in (f"{name} --json" for name in suggestions.PUBLISHED):
        public = empire(*line.split(), "--public")
        assert watch(line) == watch(f"{line} --public", ("--as", "austria")) == public
    assert watch("news --at S1901M") == empire("news", "--public")
    assert set(watch("help --json").json["commands"]) == {*suggestions.PUBLISHED, "rules"}
    assert "spectator" in watch("help").out
    assert watch("rules").code == 0


def test_a_spectator_can_do_nothing_else(watch):
    before = Path("empire.db").read_bytes()
    others = remote.ALLOWED.keys() - remote.ALLOWED_TO_SPECTATORS.keys()
    for line in [*FORBIDDEN, *others, "hold vie", "units --idle", "review --playouts 1"]:
        assert watch(f"{line} --json").json["error"]["code"] == "not-allowed", line
    assert Path("empire.db").read_bytes() == before


def test_an_invitation_is_for_a_seat_or_for_a_spectator(empire, watch):
    Path("key.pub").write_text(KEY)
    reply = empire("invite", "--public", "--key", "key.pub", "--json")
    assert (reply.json["seat"], reply.err) == (None, "")
    assert reply.json["line"].endswith(f'empire.db --public" {KEY} empire:spectator')
    for words in ([], ["austria", "--public"]):
        assert empire("invite", *words, "--key", "key.pub").code == 2
    assert [watch("view", who).code for who in ([], ["--public", "--as", "austria"])] == [2, 2]


def test_a_piped_hint_rehearses_once(empire, monkeypatch):
    with skirmish("empire.db") as game:
        orders = game.hint("red")
    rehearsals, rehearsal = [], Deluxe.rehearsal
    monkeypatch.setattr(
        Deluxe, "rehearsal", lambda *given: rehearsals.append(1) or rehearsal(*given)
    )
    lines = empire("hint", "--as", "red").out.splitlines()
    assert ([line for line in lines if line[0] != "#"], rehearsals) == (orders, [1])
