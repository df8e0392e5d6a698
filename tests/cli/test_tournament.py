import csv
import shutil
import sys
from pathlib import Path

import pytest

from game.files.library import LEVELS, TEAMS
from game.files.replay import read_replay
from game.files.results import Results, Standing, write_csv, write_html
from game.play.league.entrants import read_entry
from game.play.league.entries import list_entries
from game.play.league.fixtures import play_here
from game.play.league.tournament import Tournament

TEAM_NAMES = "rookies Regulars Troopers"
QUICK = "--arena quick.yaml --json"


@pytest.fixture(autouse=True)
def quick_arena(tmp_path):
    (tmp_path / "quick.yaml").write_text("spawn: {at: [250, 400]}\nred_spawn: {at: [550, 400]}\ntime_limit: 6")


def enter(*names):
    return [read_entry(entry) for entry in list_entries(names)]


def test_a_round_is_every_pair_from_both_sides_whatever_the_jobs(neurosquad):
    alone, together = (neurosquad(f"tournament {TEAM_NAMES} --rounds 2 --jobs {jobs} {QUICK}") for jobs in (1, 2))
    assert alone["standings"] == together["standings"]
    assert alone["standings"][0]["team"] == "Regulars"
    assert {entry["team"] for entry in alone["standings"]} == set(TEAM_NAMES.split())
    assert [entry["wins"] + entry["losses"] + entry["draws"] for entry in alone["standings"]] == [8, 8, 8]
    assert together["resumed"] == 0
    assert "Troopers" in Path(alone["html"]).read_text("utf-8")


def test_a_challenger_meets_each_of_the_others_once_a_side(neurosquad):
    result = neurosquad(f"tournament {TEAM_NAMES} --challenger regulars --jobs 1 {QUICK}")
    played = {entry["team"]: entry["wins"] + entry["losses"] + entry["draws"] for entry in result["standings"]}
    assert played == {"regulars": 4, "rookies": 2, "Troopers": 2}


def test_a_bad_file_in_a_folder_is_named_and_the_rest_play(neurosquad, tmp_path):
    for pupil in ("Zoë", "Al"):
        (tmp_path / "class" / pupil).mkdir(parents=True)
        shutil.copy(TEAMS.locate("Regulars"), tmp_path / "class" / pupil / "team.JSON")
    (tmp_path / "class" / "cut.json").write_text('{"format": ')
    result = neurosquad(f"tournament class --jobs 1 --csv out.csv {QUICK}")
    assert ["cut.json" in reason for reason in result["left_out"]] == [True]
    rows = list(csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines()))
    assert {row["team"] for row in rows} == {"Zoë/team", "Al/team"}
    assert "cut.json" in neurosquad("tournament class/cut.json rookies regulars", status=2)
    assert "needs two" in neurosquad("tournament class/Al", status=2)


def test_an_interrupted_tournament_resumes_to_the_same_result(neurosquad, tmp_path):
    whole = neurosquad(f"tournament {TEAM_NAMES} --jobs 1 {QUICK}")
    arena, entrants = LEVELS.read(tmp_path / "quick.yaml"), enter(*TEAM_NAMES.split())
    interrupted = Tournament(arena, entrants, rounds=1, seed=0)
    for _ in zip(range(3), interrupted.play(play_here), strict=False):
        pass
    interrupted.journal.path.write_bytes(interrupted.journal.path.read_bytes()[:-9])  # as a crash would leave it
    assert not Tournament(arena.changed(time_limit=7), entrants, rounds=1, seed=0).outcomes
    resumed = neurosquad(f"tournament {TEAM_NAMES} --jobs 1 {QUICK}")
    assert (resumed["resumed"], resumed["standings"]) == (2, whole["standings"])
    assert not interrupted.journal.path.exists()


def test_any_match_can_be_fought_again_and_saved(neurosquad, tmp_path):
    tournament = Tournament(LEVELS.read(tmp_path / "quick.yaml"), enter("Regulars", "Troopers"), 2, seed=5)
    list(tournament.play(play_here))
    neurosquad(f"battle Troopers Regulars --seed 6 --replay m.replay {QUICK}")
    assert read_replay(tmp_path / "m.replay").outcome == tournament.outcomes[1, 0, 6]


def test_a_real_dask_cluster_gives_the_same_standings(neurosquad):
    from distributed import LocalCluster

    here = neurosquad(f"tournament {TEAM_NAMES} --jobs 1 {QUICK}")
    options = {"dashboard_address": "127.0.0.1:0", "worker_dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", **options) as cluster:
        there = neurosquad(f"tournament {TEAM_NAMES} --scheduler {cluster.scheduler_address} {QUICK}")
        assert cluster.scheduler.n_tasks >= 6
    assert there["standings"] == here["standings"]


def test_without_dask_the_message_names_the_extra(neurosquad, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "'cluster' extra" in neurosquad(f"tournament {TEAM_NAMES} --scheduler tcp://127.0.0.1:1", status=2)


@pytest.mark.parametrize("name", ["=1+1", "@SUM(A1)", " -2", "x;=1", "<script>alert(1)</script>", '"><img src=x>'])
def test_a_name_stays_text_in_the_spreadsheet_and_the_page(tmp_path, name):
    results = Results(name, 1, 0, [Standing(1, 0, name, name, 1500, [0], [0], [0], name)], [name])
    write_csv(tmp_path / "r.csv", results)
    write_html(tmp_path / "r.html", results)
    for delimiter in ",;":
        rows = csv.reader((tmp_path / "r.csv").read_text("utf-8-sig").splitlines(), delimiter=delimiter)
        assert not any(cell.lstrip().startswith(tuple("=+-@")) for row in rows for cell in row)
    assert not any(tag in (tmp_path / "r.html").read_text("utf-8") for tag in ("<script", "<img"))


def test_names_that_differ_by_an_apostrophe_differ_in_the_spreadsheet(tmp_path):
    standings = [Standing(1, 0, name, name, 1500, [0, 0], [0, 0], [0, 0], name) for name in ("=a", "'=a")]
    write_csv(tmp_path / "r.csv", Results("", 1, 0, standings, []))
    rows = csv.DictReader((tmp_path / "r.csv").read_text("utf-8-sig").splitlines())
    assert [row["team"] for row in rows] == ["'=a", "''=a"]


def test_teams_that_are_level_share_a_rank_and_reports_are_not_entries(neurosquad, tmp_path):
    (tmp_path / "class").mkdir()
    for name in "ab":
        shutil.copy(TEAMS.locate("Rookies"), tmp_path / "class" / f"{name}.json")
    for _ in range(2):
        result = neurosquad(
            f"tournament class --challenger Regulars --jobs 1 --csv class/r.csv --html class/r.html {QUICK}"
        )
    rows = csv.DictReader((tmp_path / "class" / "r.csv").read_text("utf-8-sig").splitlines())
    assert ([row["rank"] for row in rows], result["left_out"]) == (["1", "2", "2"], [])
