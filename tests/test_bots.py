"""Other people's programs in a seat: what they are told, and what becomes of broken ones."""

import re
import shlex
import subprocess
import sys
import time
from pathlib import Path

import orjson
import pytest

from empire import Game
from empire.arena import bot_answers, bots
from empire.arena.bot_process import BotProcess
from empire.play import computers
from empire.ruleset import REGISTRY, find_ruleset

from .scenes import skirmish
from .terminal import EMPIRE
from .test_docs import ROOT
from .test_twin_worlds import BLUE, ONE, OTHER, leak_a_count, leak_news

EXAMPLE = shlex.join([sys.executable, str(ROOT / "docs/bot.py")])


def answer(*orders):
    """The shell command that gives these orders."""
    return f"printf '%s\\n' {shlex.quote(orjson.dumps({'orders': orders}).decode())}"


def sh(*lines):
    return shlex.join(["sh", "-c", "\n".join(lines)])


def always(*orders):
    return sh(f"while read -r question; do {answer(*orders)}; done")


def scripted(*batches):
    """A bot that gives these answers in turn, and keeps its questions for `questions`."""
    keep = "read -r question || exit; printf '%s\\n' \"$question\" >>questions"
    return sh(*(f"{keep}; {answer(*batch)}" for batch in batches))


def questions():
    return [orjson.loads(line) for line in Path("questions").read_bytes().splitlines()]


def orders_of(seat):
    with Game.open("empire.db") as game:
        return [entry["text"] for entry in game.log(seat) if entry["kind"] == "order"]


def is_running(pid):
    """An orphan stays a zombie where nothing reaps it, as in some containers."""
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def eventually(condition):
    """The suite's timeout is the limit."""
    while not (found := condition()):
        time.sleep(0.02)
    return found


def before_an_answer_arrives(monkeypatch, action):
    ask, pending = BotProcess.ask, [action]

    def interrupted(*arguments):
        line = ask(*arguments)
        if pending:
            pending.pop()()
        return line

    monkeypatch.setattr(BotProcess, "ask", interrupted)


@pytest.fixture
def duel(empire):
    skirmish("empire.db", ["red:bot", "blue:standard"]).close()


PASS = always("end")
# Passes where it may. In 1938 it must first find a square that will do as its capital.
SETTLER = """
import json, sys
sites = None
for line in sys.stdin:
    question, order = json.loads(line), "end"
    if question["error"]:
        rows = enumerate(question["view"]["map"])
        sites = sites or [f"{x},{y}" for y, row in rows for x, at in enumerate(row) if at != "~"]
        order = f"capital {sites.pop()}"
    print(json.dumps({"orders": [order]}), flush=True)
"""
ANY_GAME = shlex.join([sys.executable, "-Sc", SETTLER])


def test_a_shell_bot_is_asked_until_its_turn_ends(empire, duel):
    first = empire("view", "--as", "red", "--json").json
    bot = scripted(["move A1 e"], ["skip I1", "move I9 n", "end"], ["skip I1", "fly"], ["end"])
    reply = empire("ai", "--bot", f"RED={bot}", "--json")
    assert (reply.code, reply.json["played"], reply.json["turn"]) == (0, 2, 2)
    assert orders_of("red") == ["move A1 e", "skip I1", "end"]
    opening, after_fight, refused, misread = questions()
    assert opening == {"view": first, "news": [], "error": None}
    assert after_fight["news"][0]["kind"] == "attacked"
    assert after_fight["view"] != first
    assert [item["kind"] for item in refused["news"]] == ["skip"]
    assert "I9" in refused["error"].pop("message")
    assert refused["error"] == {"code": "unknown-unit", "index": 1, "order": "move I9 n"}
    assert (misread["error"]["code"], misread["news"]) == ("bad-syntax", [])
    assert b"questions" not in Path("empire.db").read_bytes()
    assert empire("audit").code == 0


def test_a_turn_opens_with_the_seats_news(empire):
    skirmish("empire.db", ["red", "blue:bot"]).close()
    assert "empire ai --bot blue=" in empire("order", "move A1 e", "end").out
    news = empire("news", "--as", "blue", "--json").json
    assert (
        empire("ai", "--bot", f"blue={scripted(['end'])}", "--to-end", "--json").json["turn"] == 2
    )
    assert questions()[0]["news"] == news != []


def test_a_person_is_told_what_they_saw_of_the_bots_turn(empire):
    skirmish("empire.db", ["red:bot", "blue"]).close()
    news = empire("ai", "--bot", f"red={always('move A1 e', 'end')}", "--json").json["news"]
    assert news == empire("news", "--json").json
    assert "defended" in [item["kind"] for item in news]


@pytest.mark.parametrize("rules", REGISTRY)
def test_it_plays_every_game(empire, rules):
    seats = [player.name for player in find_ruleset(rules).seat((), {})][:2]
    empire("new", "--rules", rules, "--seed", "any", *(f"-p{seat}:bot" for seat in seats))
    reply = empire("ai", *(f"--bot={seat}={ANY_GAME}" for seat in seats), "--turns", 3, "--json")
    assert (reply.code, reply.json["turn"]) == (0, 4)
    assert all("end" in orders_of(seat) for seat in seats)
    assert empire("audit").code == 0


@pytest.mark.parametrize(
    "example", [EXAMPLE, f"py:{ROOT / 'docs/bot.py'}:act"], ids=["run", "call"]
)
def test_the_example_conquers_an_opponent_that_only_passes(empire, example):
    empire("new", "-p", "red:bot", "-p", "blue:bot", "--size", "24x20", "--seed", "tournament/3")
    reply = empire("ai", f"--bot=red={example}", f"--bot=blue={PASS}", "--turns", 300, "--json")
    assert reply.json["outcome"] == {"winners": ["red"], "reason": "conquest"}
    assert {"build", "explore", "goto", "ferry"} <= {text.split()[0] for text in orders_of("red")}


def test_turns_to_end_and_if_turn_mean_what_they_do_for_computers(empire, monkeypatch):
    monkeypatch.setattr(computers, "GIVE_UP_TURNS", 4)
    empire("new", "-p", "red:easy", "-p", "blue:bot", "--size", "24x20", "--seed", "1")

    def play(*options):
        reply = empire("ai", "--bot", f"blue={PASS}", *options, "--json").json
        return reply["turn"], reply["played"], reply["gave_up"]

    assert play() == (2, 2, False)
    assert play("--turns", 3) == (5, 6, False)
    assert play("--if-turn", 4) == (5, 0, False)
    assert play("--if-turn", 5, "--turns", 2) == (7, 4, False)
    assert play("--to-end") == (11, 8, True)


def test_it_waits_for_a_person_or_a_bot_without_a_command_but_not_for_one_who_is_out(empire):
    empire("new", "-pann", "-pone:bot", "-ptwo:bot", "--size", "24x20", "--seed", "1")
    one, two = f"--bot=one={PASS}", f"--bot=two={PASS}"
    assert empire("ai", f"--bot=one={sh('touch started')}") == (0, "", "")
    assert not Path("started").exists()
    assert empire("ai", "--level", "easy", one, "--to-end", "--json").json["awaiting"] == ["two"]
    assert empire("ai", one, two, "--json").json["awaiting"] == ["ann"]
    empire("resign")
    assert empire("ai", one, two, "--json").json["turn"] == 3


@pytest.mark.parametrize(
    "bot",
    [
        sh("read -r question", answer("end")),
        sh(answer("end")),
        sh("""printf '{"orders": ["end"]}'"""),
        sh(r"""while read -r q; do printf '\r\n{"orders": ["end"], "mood": 1}\r\n'; done"""),
        sh(f"while read -r q; do head -c 300000 /dev/zero >&2; {answer('end')}; done"),
    ],
    ids=["one-answer-a-run", "never-reads", "no-newline", "crlf-and-more-fields", "chatty"],
)
def test_harmless_habits_are_allowed(empire, bot):
    # The view is more than a pipe holds.
    empire("new", "-p", "red:bot", "-p", "blue:easy", "--size", "200x150", "--seed", "1")
    assert empire("ai", "--bot", f"red={bot}", "--turns", 3).code == 0
    assert orders_of("red") == ["end"] * 3


def test_orders_after_its_end_do_not_spill_into_the_next_turn(empire):
    empire("new", "--rules", "diplomacy", "-pturkey:bot", "--seed", "1")
    reply = empire("ai", f"--bot=turkey={always('end', 'A CON - BUL', 'end')}", "--json")
    assert (reply.json["turn"], orders_of("turkey")) == (2, ["end"])


def test_no_shell_reads_the_command(empire, duel):
    bot = sh('echo "$@" >words', answer("end")) + " name $HOME '*' ; touch ran"
    assert empire("ai", "--bot", f"red={bot}").code == 0
    assert Path("words").read_text() == "$HOME * ; touch ran\n"


BROKEN = {
    "crashes": ("echo 'no module named plan' >&2; exit 3", "code 3.*no module named plan"),
    "is-killed": ("kill -KILL $$", "killed by signal 9"),
    "hangs": ("wait", "no answer within 1 s .*flush"),
    "never-ends-its-line": ("printf '{'; wait", "no answer within 1 s .*newline"),
    "closes-its-output": ("exec >&-; wait", "closed its output"),
    "floods-one-line": ("cat /dev/zero", "over 1 MB"),
    "floods-blank-lines": ("yes ''", "over 1 MB"),
    "floods-answers": ("""yes '{"orders": ["end"]}'""", "several lines"),
    "floods-errors": ("yes >&2", "no answer within 1 s"),
    "floods-orders": (answer(*["end"] * 10_000), "over 10,000 orders"),
    "talks-prose": (r"printf 'Hello \033[2J\n'", r"one line of JSON.*Hello \\x1b"),
    "talks-bytes": (r"printf '\377\376\n'", "one line of JSON"),
    "answers-a-list": ("""echo '["end"]'""", "one line of JSON"),
    "answers-a-string": ("""echo '{"orders": "end"}'""", "one line of JSON"),
    "answers-a-number": ("""echo '{"orders": ["end", 7]}'""", "one line of JSON"),
    "nests-for-ever": ("yes [ | head -n 99999 | tr -d '\\n'; echo", "one line of JSON"),
    "gives-no-orders": (f"while {answer()}; do read -r q; done", "same answer 20 times"),
    "ignores-refusals": (f"while {answer('skip I9')}; do read -r q; done", "20 times.*'skip I9'"),
    "never-learns": (
        """while echo "{\\"orders\\": [\\"skip I9$((n += 1))\\"]}"; do read -r q; done""",
        "1,000 answers",
    ),
}


@pytest.mark.parametrize("kind", BROKEN)
def test_a_broken_bot_is_stopped_and_only_its_accepted_orders_stay(empire, duel, kind):
    fault, complaint = BROKEN[kind]
    Path("bot.sh").write_text(
        f"sleep 600 >/dev/null & echo $$ $! >pids\nread -r q; {answer('skip I1')}\n"
        f"read -r q; {fault}\n"
    )
    timeout = ["--bot-timeout", 1] if "within" in complaint else []
    reply = empire("ai", "--bot", "red=sh bot.sh", *timeout, "--json")
    error = reply.json["error"]
    assert (reply.code, error["code"], error["seat"]) == (1, "bot-failed", "red")
    assert re.search(f"^The bot for red .*{complaint}", reply.err)
    assert reply.err.strip().isprintable()
    assert len(reply.err) < 1200
    with skirmish(players=["red:bot", "blue:standard"]) as expected:
        expected.order("red", "skip I1")
        assert empire("audit", "--json").json == expected.audit()
    eventually(lambda: not any(map(is_running, Path("pids").read_text().split())))
    assert empire("ai", "--bot", f"red={PASS}", "--json").json["turn"] == 2


def test_a_bot_that_never_answers_or_never_stops_ordering_is_stopped(empire, duel, monkeypatch):
    assert "exited with code 0 without answering" in empire("ai", "--bot", "red=true").err
    monkeypatch.setattr(bot_answers, "MAX_ANSWERS", 30)
    assert "did not end its turn" in empire("ai", "--bot", f"red={always('skip I1')}").err
    assert orders_of("red") == ["skip I1"] * 30


def test_a_bot_that_never_reads_a_long_question_does_not_hang_the_game():
    process = BotProcess(["sleep", "600"])
    with pytest.raises(bots.Fault, match="did not read"):
        process.ask(b" " * 2**21 + b"\n", 0.2, 100)
    process.stop()


def test_a_bot_that_lingers_is_stopped_when_the_run_ends(empire, duel):
    bot = sh("echo $$ >pid", "read -r q", answer("end"), "read -r q", "touch left", "sleep 600")
    assert empire("ai", "--bot", f"red={bot}").code == 0
    assert Path("left").exists()
    assert not is_running(Path("pid").read_text().strip())


def test_a_hanging_bot_does_not_outlive_a_run_that_is_terminated(empire, duel):
    bot = sh("read -r q", "echo $$ >draft", "mv draft pid", "sleep 600")
    with subprocess.Popen([*EMPIRE, "ai", f"--bot=red={bot}", "--bot-timeout=600"]) as run:
        eventually(Path("pid").exists)
        run.terminate()
    assert run.returncode == 143
    assert not is_running(Path("pid").read_text().strip())


@pytest.mark.parametrize(
    ("options", "code", "words"),
    [
        (["--bot=sh bot.sh"], "bad-bot", "has no ="),
        (["--bot=blue="], "bad-bot", "needs a command"),
        (["--bot=blue=sh 'bot"], "bad-bot", "no closing quotation"),
        (["--bot=blue=./missing"], "bad-bot", "Cannot start './missing'"),
        (["--bot=blue=./empire.db"], "bad-bot", "not executable"),
        (["--bot=red=true"], "bad-bot", "kind easy"),
        (["--bot=green=true"], "unknown-seat", "red, blue"),
        (["--bot=blue=true", "--bot=Blue=true"], "bad-bot", "two commands"),
        (["--bot=blue=true", "--bot-timeout=0"], "bad-option", "above 0"),
        (["--bot=blue=true", "--bot-timeout=nan"], "bad-option", "above 0"),
    ],
)
def test_bad_input_is_refused_before_anyone_plays(empire, options, code, words):
    skirmish("empire.db", ["red:easy", "blue:bot"]).close()
    reply = empire("ai", *options, "--json")
    assert (reply.code, reply.json["error"]["code"]) == (2, code)
    assert words in reply.err
    assert orders_of("red") == []


# Overlapping runs. The meddling command needs the write lock, so it also shows that none is held.


def test_an_answer_to_a_position_that_has_changed_is_dropped(empire, duel, monkeypatch):
    before_an_answer_arrives(monkeypatch, lambda: empire("order", "move A1 e", "--as", "red"))
    assert empire("ai", "--bot", f"red={scripted(['resign'], ['end'])}").code == 0
    assert orders_of("red") == ["move A1 e", "end"]
    assert questions()[1]["news"][0]["kind"] == "attacked"


@pytest.mark.parametrize(
    ("meddler", "played", "expected"),
    [("france", 0, ["end"]), ("italy", 1, ["A PAR - BUR", "end"])],
)
def test_sealed_orders_are_dropped_only_if_the_seat_itself_has_acted(
    empire, monkeypatch, meddler, played, expected
):
    empire("new", "--rules", "diplomacy", "-pfrance:bot", "-pitaly", "-pturkey")
    empire("ai")
    before_an_answer_arrives(monkeypatch, lambda: empire("end", "--as", meddler))
    reply = empire("ai", "--bot", f"france={scripted(['A PAR - BUR', 'end'])}", "--json")
    assert (reply.json["played"], len(questions()), orders_of("france")) == (played, 1, expected)


def test_overlapping_runs_make_the_game_that_one_run_would(empire):
    for name in ("empire.db", "alone.db"):
        empire("new", "-g", name, "-p", "red:bot", "-p", "blue:easy", "--size=24x20", "--seed=1")
    passing = [*EMPIRE, "ai", f"--bot=red={sh('sleep 0.3', answer('end'))}", "--if-turn=1"]
    runs = [subprocess.Popen([*passing, "--turns=3"], stdout=subprocess.DEVNULL) for _ in range(3)]
    assert [run.wait() for run in runs] == [0, 0, 0]
    empire("ai", "-g", "alone.db", f"--bot=red={PASS}", "--turns=3")
    assert empire("audit", "--json").json == empire("audit", "-g", "alone.db", "--json").json


# Fog


def twins(play):
    shown = []
    for name, scenario in (("one", ONE), ("other", OTHER)):
        Path(name).mkdir()
        with pytest.MonkeyPatch.context() as patch:
            patch.chdir(name)
            shown.append(play(name, scenario))
    return shown


@pytest.mark.parametrize("plant", [None, leak_a_count, leak_news])
def test_a_bot_is_asked_the_same_bytes_in_twin_worlds(empire, monkeypatch, plant):
    def play(name, scenario):
        Game.create(
            "empire.db", players=["red:bot", "blue:bot"], seed="1", scenario=scenario
        ).close()
        tries = ["build Secret armor", "build 22,2 armor", "move S1 n", "goto I2 25,3", "skip I1"]
        red = scripted(*([order] for order in [*tries, "end force", "goto I3 Secret"]), [7])
        reply = empire("ai", f"--bot=red={red}", f"--bot=blue={always(*BLUE[name])}", "--to-end")
        assert (reply.code, questions()[-1]["view"]["turn"]) == (1, 2)
        return Path("questions").read_bytes(), reply

    if plant:
        plant(monkeypatch)
    one, other = twins(play)
    assert (one == other) == (plant is None)


def test_a_person_learns_nothing_from_a_bots_turn_or_its_failure(empire):
    def play(name, scenario):
        Game.create("empire.db", players=["red", "blue:bot"], seed="1", scenario=scenario).close()
        empire("end")
        telltale = f"--bot=blue={sh('head -n 1 | cksum >&2; exit 1')}"
        seen = [empire("ai", telltale), empire("ai", telltale, "--json")]
        as_bot = empire("ai", telltale, "--as", "blue")
        return [*seen, empire("ai", f"--bot=blue={always(*BLUE[name])}", "--json")], as_bot

    (one, one_as_bot), (other, other_as_bot) = twins(play)
    assert one == other
    assert one[-1].json["news"]
    assert one_as_bot != other_as_bot


def test_a_bot_is_not_told_of_sealed_orders(empire):
    def play(name, _):
        empire("new", "--rules", "diplomacy", "-pfrance:bot", "-pitaly", "--seed", name)
        empire("order", {"one": "A VEN - PIE", "other": "A VEN H"}[name], "--as", "italy")
        assert (
            empire("ai", f"--bot=france={scripted(['A VEN H'], ['A MAR - PIE', 'end'])}").code == 0
        )
        return questions()

    one, other = twins(play)
    assert one == other
