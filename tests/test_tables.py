"""`tabulate`: the tables agree with the games, however those came to be as they are."""

import random
import re
import shlex
import shutil
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from empire import BadInput, Game, OrderRefused, tabulate
from empire.review.tables.schema import CHAINS, TABLES
from empire.ruleset import REGISTRY

from .deluxe.drawn import scenario
from .games import OPENING_TURNS, awaited, open_up, small_game
from .scenes import computer_war
from .tampering import sql
from .test_docs import ROOT, blocks

pytestmark = pytest.mark.usefixtures("empire")


def contents(path):
    return {
        table: sql(path, f"SELECT * FROM {table} ORDER BY 1, 2, 3")
        for table in TABLES.keys() - {CHAINS}
    }


def afresh(*games):
    Path("fresh.db").unlink(missing_ok=True)
    tabulate("fresh.db", games)
    return contents("fresh.db")


def counts(*games):
    result = tabulate("out.db", games)
    assert result["failed"] == []
    return result["added"], result["updated"], result["unchanged"]


def names():
    return [Path(path).name for (path,) in sql("out.db", "SELECT path FROM games ORDER BY id")]


def test_a_drawn_fight_is_in_every_table():
    world = scenario("B tia ~\nI * o", islets=False)
    with Game.create("war.db", players=["red", "blue"], seed="1", scenario=world) as game:
        chance = game.odds("red", "B1", "e")["chance"]
        game.order("red", "move B1 e")
    counts("war.db")
    found = contents("out.db")
    assert found["orders"] == [(1, 3, 1, "red", "move", "B1", None, "move B1 e")]
    assert found["fights"] == [
        (1, 1, 1, "1,0", 1, 0, "red", "battleship", "B1", "blue", "transport", "T1", chance, 1)
    ]
    assert sql("out.db", "SELECT seat, unit, cause, enemy FROM losses ORDER BY number") == [
        ("blue", "T1", "fight", "red"),
        ("blue", "I1", "aboard", "red"),
        ("blue", "A1", "aboard", "red"),
    ]
    assert found["turns"] == [(1, 1, "blue", 1, 3, 2), (1, 1, "red", 0, 2, 2)]
    assert found["seats"][0] == (1, "blue", 2, "human", None, None, 1, 0)


@pytest.mark.parametrize("rules", REGISTRY)
def test_adding_as_a_game_goes_and_is_undone_gives_the_same_as_starting_afresh(rules):
    dice, undos = random.Random(rules), 0
    with open_up(small_game(rules, "war.db"), OPENING_TURNS.get(rules, 30) // 2) as game:
        for _ in range(6):
            for _ in range(dice.randrange(1, 9)):
                game.stand_in(seat := awaited(game))
            counts("war.db")
            for rewind in dice.choices([game.undo, game.undo, game.redo], k=dice.randrange(4)):
                with suppress(OrderRefused):
                    undos += bool(rewind(seat))
                    assert counts("war.db") == (0, 1, 0)
            assert contents("out.db") == afresh("war.db")
    assert undos > 1
    assert sql("out.db", "PRAGMA foreign_key_check") == []


def test_a_retreat_that_is_added_later_still_knows_its_enemy():
    with Game.open(ROOT / "replays/diplomacy.jsonl.gz") as game:
        whole = afresh(ROOT / "replays/diplomacy.jsonl.gz")
        late = "SELECT turn FROM losses WHERE cause = 'fight' EXCEPT SELECT turn FROM fights"
        game.fork("part.db", sql("fresh.db", late)[0][0]).close()
    counts("part.db")
    assert counts(ROOT / "replays/diplomacy.jsonl.gz") == (0, 1, 0)
    assert contents("out.db") == whole


def test_earlier_turns_are_not_written_again_and_no_game_changes():
    with computer_war("war.db", turns=10) as game:
        counts("war.db")
        sql("out.db", "ALTER TABLE orders ADD COLUMN mine")
        sql("out.db", "UPDATE orders SET mine = 1")
        game.play_ai(3)
    before = Path("war.db").read_bytes()
    assert counts("war.db") == (0, 1, 0)
    assert sql("out.db", "SELECT min(turn), max(turn) FROM orders WHERE mine ISNULL") == [(11, 13)]
    tables = Path("out.db").read_bytes()
    assert counts("war.db", "out.db", ".") == (0, 0, 2)
    assert (Path("war.db").read_bytes(), Path("out.db").read_bytes()) == (before, tables)


def test_a_game_is_known_again_when_moved_exported_or_grown(empire):
    with small_game("deluxe", "war.db") as game:
        open_up(game, 4).stand_in("red")
        game.export("early.jsonl")
        open_up(game, 8)
    assert counts("war.db", "early.jsonl") == (1, 0, 1)
    shutil.move("war.db", "moved.db")
    assert (counts("moved.db"), names()) == ((0, 0, 1), ["moved.db"])
    with Game.open("moved.db") as game:
        open_up(game, 10).export("late.jsonl.gz")
    assert counts("late.jsonl.gz", "moved.db") == (0, 1, 1)
    piped = empire("tabulate", "out.db", "-", "--json", stdin=Path("early.jsonl").read_bytes())
    assert piped.json == {"file": "out.db", "added": 0, "updated": 0, "unchanged": 1, "failed": []}


@pytest.mark.parametrize("at", [None, 3])
def test_a_fork_is_a_game_of_its_own_once_it_differs(at):
    with open_up(small_game("deluxe", "war.db"), 6) as game, game.fork("fork.db", at) as fork:
        assert counts("war.db", "fork.db") == (1, 0, 1)
        fork.order("red", "resign")
        game.stand_in("red")
    assert counts("fork.db", "war.db") == (1, 1, 0)
    assert names() == ["war.db", "fork.db"]
    assert contents("out.db") == afresh("war.db", "fork.db")


def test_paired_games_with_one_log_are_two_games(empire):
    terms = ["--games", 2, "--size", "20x20", "--max-turns", 5, "--jobs", 1, "--out", "cup"]
    bot = shlex.join([sys.executable, str(ROOT / "tests/passing_bot.py")])
    assert empire("tournament", f"a={bot}", f"b={bot}", *terms).code == 0
    assert counts("cup") == (2, 0, 0)
    assert sql("out.db", "SELECT count(DISTINCT head) FROM games") == [(1,)]
    assert sql("out.db", "SELECT entrant FROM seats WHERE number = 1 ORDER BY 1") == [
        ("a",),
        ("b",),
    ]
    shutil.move("cup", "kept")
    shutil.copy("kept/game-0002.jsonl.gz", "alone.jsonl.gz")
    assert counts("kept", "alone.jsonl.gz") == (0, 0, 3)
    assert names() == ["game-0001.jsonl.gz", "game-0002.jsonl.gz"]


@pytest.mark.parametrize("name", ["war.db", "war.jsonl", "notes.txt", "other.db", "folder"])
def test_it_writes_into_no_file_but_its_own(empire, name):
    with computer_war("war.db", turns=1) as game:
        game.export("war.jsonl")
    Path("notes.txt").write_text("Mine")
    sql("other.db", "CREATE TABLE games (name)")
    Path("folder").mkdir()
    before = {path: path.read_bytes() for path in Path().glob("*.*")}
    reply = empire("tabulate", name, "war.db", "--json")
    assert (reply.code, reply.json["error"]["code"]) == (2, "file-exists")
    assert {path: path.read_bytes() for path in Path().glob("*.*")} == before


def test_it_names_each_game_that_it_cannot_read_and_keeps_the_rest(empire):
    with computer_war("war.db", turns=12) as game:
        game.export("war.jsonl")
    text = Path("war.jsonl").read_text()
    Path("forged.jsonl").write_text(re.sub(r'"by":"\w+"', '"by":"nobody"', text, count=1))
    Path("cut.db").write_bytes(Path("war.db").read_bytes()[:9000])
    Path("notes.txt").write_text("Mine")
    Path("empty").mkdir()
    bad = ["forged.jsonl", "cut.db", "notes.txt", "empty", "missing.db"]
    reply = empire("tabulate", "out.db", *bad, "war.db", "--json")
    assert (reply.code, reply.json["error"]["code"], reply.json["added"]) == (2, "unread-games", 1)
    assert [failure["game"] for failure in reply.json["failed"]] == bad
    assert all(name in reply.err for name in bad)
    assert "-g PATH" not in reply.err
    assert "`empire fork NEW -g forged.jsonl`" in reply.err
    assert contents("out.db") == afresh("war.db")


def test_tables_that_were_reshaped_end_the_run():
    computer_war("war.db", turns=1).close()
    tabulate("out.db", [])
    sql("out.db", "DROP TABLE fights")
    with pytest.raises(BadInput, match=r"out\.db are damaged or were changed"):
        tabulate("out.db", "war.db")
    assert sql("out.db", "SELECT count(*) FROM games") == [(0,)]


def test_the_tables_are_no_more_readable_than_the_games():
    computer_war("war.db", turns=1).close()
    Path("war.db").chmod(0o600)
    counts("war.db")
    assert Path("out.db").stat().st_mode & 0o777 == 0o600


def test_the_manuals_queries_have_answers_and_its_columns_are_the_real_ones():
    page = ROOT / "docs/tables.md"
    counts(ROOT / "replays/deluxe-duel.jsonl.gz")
    queries = blocks(page, "sql")
    assert len(queries) > 3
    assert all(sql("out.db", query) for query in queries)
    for table in TABLES.keys() - {CHAINS}:
        [line] = re.findall(rf"^\| `{table}` \|.*", page.read_text("utf-8"), re.M)
        listed = re.findall(r"`(\w+)`", re.sub(r"\(.*?\)", "", line))
        assert listed == [table, *TABLES[table]]
