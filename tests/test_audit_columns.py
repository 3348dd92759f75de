"""The audit's quick way of reading a page gives the same verdicts as reading it row by row."""

import shutil

import pytest

from empire import Game
from empire.store.log import PAGE_ROWS, Log
from empire.store.rows import Event

from .scenes import computer_war
from .tampering import forge, sql, unguard

COLUMNS = Event._fields[:7]
SEQ = PAGE_ROWS + 7

# Each keeps much of how a value reads once it is joined to others as text.
DISGUISES = [
    "CAST(X AS BLOB)", "CAST(X AS TEXT)", "CAST(X AS REAL)", "CAST(X AS INTEGER)", "NULL", "''",
    "x''", "-X", "'0' || X", "X || char(10)", "char(10) || X", "X || char(10) || X",
    "X || char(0) || 'more'", "X || 'é'", "X || CAST(x'ff' AS TEXT)", "X + 1", "upper(X)",
    "X || ','", "',' || X", "X || ',' || X",
]  # fmt: skip


@pytest.fixture(scope="module")
def loose(tmp_path_factory):
    """A game whose table takes any value in any column."""
    path = tmp_path_factory.mktemp("columns") / "game.db"
    with computer_war(path, turns=0) as game:
        while game.audit()["events"] < SEQ + 20:
            assert game.play_ai(turns=5)["played"]
    unguard(path)
    sql(path, "ALTER TABLE events RENAME TO strict_events")
    sql(path, f"CREATE TABLE events ({', '.join(Event._fields)})")
    sql(path, "INSERT INTO events SELECT * FROM strict_events")
    sql(path, "DROP TABLE strict_events")
    return path


def verdicts(path, monkeypatch, head=None):
    with Game.open(path) as game, monkeypatch.context() as patch:
        quick = game.audit(head)
        patch.setattr(Log, "columns", lambda *_: None)
        return quick, game.audit(head)


def test_a_sound_game_is_never_read_row_by_row(loose, monkeypatch):
    _, plain = verdicts(loose, monkeypatch)
    monkeypatch.setattr(Log, "pages", lambda _, first, last, columns: [] if first > last else None)
    with Game.open(loose) as game:
        assert game.audit() == plain
    assert plain["ok"]


@pytest.mark.parametrize("column", COLUMNS)
def test_a_disguised_value_gets_the_same_verdict(loose, tmp_path, monkeypatch, column):
    [(digest,)] = sql(loose, "SELECT max(seq) FROM events WHERE kind = 'digest' AND seq < ?", SEQ)
    failed = 0
    for disguise in DISGUISES:
        for seq in (digest, PAGE_ROWS, PAGE_ROWS + 1):
            path = shutil.copy(loose, tmp_path / "game.db")
            value = disguise.replace("X", column)
            sql(path, f"UPDATE events SET {column} = {value} WHERE seq = ?", seq)
            quick, plain = verdicts(path, monkeypatch)
            assert quick == plain, (disguise, seq)
            failed += not plain["ok"]
    assert failed > len(DISGUISES)


@pytest.mark.parametrize(
    "change",
    [
        f"DELETE FROM events WHERE seq = {PAGE_ROWS}",
        f"INSERT INTO events SELECT * FROM events WHERE seq = {SEQ}",
        f"INSERT INTO events (seq) VALUES ({SEQ})",
    ],
)
def test_a_missing_or_extra_row_gets_the_same_verdict(loose, tmp_path, monkeypatch, change):
    path = shutil.copy(loose, tmp_path / "game.db")
    sql(path, change)
    quick, plain = verdicts(path, monkeypatch)
    assert quick == plain
    assert not plain["ok"]


def test_a_forgery_in_a_usual_page_leaves_the_last_good_head(loose, tmp_path, monkeypatch):
    path = shutil.copy(loose, tmp_path / "game.db")
    forge(path, SEQ, turn=9999)
    quick, plain = verdicts(path, monkeypatch)
    assert quick == plain
    assert [(quick["head"],)] == sql(path, "SELECT hash FROM events WHERE seq = ?", SEQ - 1)


def test_a_head_is_found_in_any_page(loose, monkeypatch):
    [(head,)] = sql(loose, "SELECT hash FROM events WHERE seq = ?", SEQ)
    assert [each["ok"] for each in verdicts(loose, monkeypatch, head)] == [True, True]
    assert [each["ok"] for each in verdicts(loose, monkeypatch, "0" * 64)] == [False, False]
