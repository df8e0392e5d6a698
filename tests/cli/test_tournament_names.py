import csv
import os
import sys
from pathlib import Path

import pytest

from game.cli.common import load_entrants
from game.files.library import TEAMS
from game.model.team import Team

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs links, or names that Windows forbids")
TEAM = Team.random("Mine", 0, 10)


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def hand_in(*files):
    for file in files:
        TEAMS.write(Path(file), TEAM)


def listed(*sources, **options):
    entrants, left_out = load_entrants(sources, **options)
    return [entrant.team.name for entrant in entrants], left_out


def test_every_report_names_each_pupils_folder(neurosquad):
    hand_in("n/alice/team.json", "n/bob/team.json")
    for pupil in ("alice", "bob"):
        Path("n", pupil, "old.json").touch()
    Path("quick.yaml").write_text("spawn: {at: [250, 400]}\nred_spawn: {at: [550, 400]}\ntime_limit: 1")
    line = "tournament n/alice n/bob --arena quick.yaml --jobs 1 --csv r.csv --html r.html"
    files = {f"{pupil}/team": str(Path("n", pupil, "team.json")) for pupil in ("alice", "bob")}

    assert {row.split()[-1] for row in neurosquad(line).splitlines()[1:3]} == set(files)
    result = neurosquad(f"{line} --json")
    assert {row["name"]: row["file"] for row in result["standings"]} == files
    assert {row["team"] for row in result["standings"]} == set(files.values())
    assert result["left_out"] == ["alice/old.json: is empty", "bob/old.json: is empty"]
    header, *rows = csv.reader(Path("r.csv").read_text("utf-8-sig").splitlines())
    against = [f"wins against {row[1]}" for row in rows]
    assert header == ["rank", "team", "rating", "wins", "losses", "draws", *against, "file"]
    assert {row[1]: row[-1] for row in rows} == files
    page = Path("r.html").read_text("utf-8")
    assert all(f">{text}<" in page for text in (*files, *files.values(), *result["left_out"]))


@pytest.mark.parametrize(
    ("files", "sources", "names"),
    [
        (["n/al/t.json", "n/bo/u.json"], ["n/al", "n/bo"], ["al/t", "bo/u"]),
        (["n/al/t.json", "n/u.json"], ["n/al", "n/u.json"], ["al/t", "u"]),
        (["n/al/t.json", "n/bo/t.json"], ["n/al/t.json", "n/bo/t.json"], ["al/t", "bo/t"]),
        (["a/n/t.json", "b/n/t.json"], ["a/n", "b/n"], ["a/n/t", "b/n/t"]),
        (["n/t.json", "n/t.txt", "n/t (2).json"], ["n"], ["t (2)", "t.json", "t.txt"]),
        (["n/Rookies.json", "n/t.json"], ["n", "rookies"], ["n/Rookies", "t", "stock/Rookies"]),
        pytest.param(["n/a\tb.json", "n/a b.json"], ["n"], ["a\\tb", "a b"], marks=posix),
        pytest.param(["n/a\tb.json", "n/a\\tb.json"], ["n/a\tb.json", "n/a\\tb.json"], None, marks=posix),
    ],
)
def test_names_are_unique_and_lead_to_the_files(files, sources, names):
    hand_in(*files)
    entrants, left_out = load_entrants(sources)
    if names:
        assert [entrant.team.name for entrant in entrants] == names
    else:
        assert entrants[1].name == f"{entrants[0].name} (2)"
    assert left_out == []


def test_a_file_that_is_given_twice_is_entered_once():
    hand_in("n/al/t.json", "n/bo/u.json")
    assert listed("n", "n/al/t.json") == (["bo/u", "al/t"], ["al/t.json: was given twice, and is entered once"])
    assert listed("rookies", "Rookies") == (["Rookies"], ["Rookies.json: was given twice, and is entered once"])


def test_a_challenger_from_the_folder_keeps_its_folders_name():
    hand_in("n/al/t.json", "n/bo/u.json")
    assert listed("n", challenger="n/bo/u.json") == (["bo/u", "al/t"], [])


@posix
def test_links_are_followed_without_looping():
    hand_in("n/zoe/t.json", "elsewhere/t.json", "not-entered.json")
    links = {"bob": "../elsewhere", "a": "zoe", "b.json": "zoe/t.json", "up": "..", "zoe/back": "..", "gone": "no"}
    for link, target in (links | {"self": "self"}).items():
        Path("n", link).symlink_to(target)
    names, left_out = listed("n")
    assert names == ["bob/t", "zoe/t"]
    assert [": ".join(reason.split(": ")[:2]) for reason in left_out] == [
        "a: is the same folder as zoe",
        "b.json: is the same file as zoe/t.json",
        "gone: is a link that cannot be followed",
        "self: is a link that cannot be followed",
        "up: is a link to a folder that holds it",
        "zoe/back: is a link to a folder that holds it",
    ]


@posix
def test_a_pipe_is_named_and_not_opened():
    hand_in("n/t.json")
    os.mkfifo("n/pipe")
    assert listed("n") == (["t"], ["pipe: is not an ordinary file"])


def test_nothing_is_skipped_in_silence(monkeypatch):
    hand_in("n/t.json", "n/.secret.json", "n/locked/t.json", "n/.DS_Store")
    Path("n/absent").mkdir()
    Path("n/saved-page.html").write_text("<html>")
    iterdir = Path.iterdir

    def refusing(folder):  # file modes would not stop root
        if folder.name == "locked":
            raise PermissionError(13, "Permission denied")
        return iterdir(folder)

    monkeypatch.setattr(Path, "iterdir", refusing)
    names, left_out = listed("n")
    assert names == ["t"]
    assert left_out[:3] == [
        ".secret.json: is hidden",
        "absent: is an empty folder",
        "locked: cannot be read: Permission denied",
    ]
    assert [reason.split(":")[0] for reason in left_out[3:]] == ["saved-page.html"]
