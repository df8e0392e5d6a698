import multiprocessing
from contextlib import closing

import pytest

from game.errors import WorkerError
from game.files.checkpoint import Checkpoint
from game.files.library import LEVELS, write_notes
from game.files.team import read_team
from game.model.team import Team
from game.play.league.sparring import Sparring, blank_sparring_team
from game.play.matches.battle import Battle
from tests.helpers import brains_of


@pytest.fixture(autouse=True)
def quick_arena(tmp_path):
    (tmp_path / "quick.yaml").write_text("spawn: {at: [280, 400]}\nred_spawn: {at: [520, 400]}\ntime_limit: 5")


def damage_lead(team, tmp_path):
    battles = [
        Battle(LEVELS.read(tmp_path / "quick.yaml"), team, Team.random("Unmet", seed), seed).finish()
        for seed in range(4)
    ]
    return sum(battle.damage_taken[1] - battle.damage_taken[0] for battle in battles) / 4


def test_sparring_learns_from_random_brains_and_goes_on_from_its_file(neurosquad, tmp_path):
    result = neurosquad("spar rookies --arena quick.yaml --battles 700 --out t.json --json")
    first = read_team(tmp_path / "t.json")
    assert result["battles"] == 700
    assert damage_lead(first, tmp_path) > 150
    neurosquad("spar rookies --team t.json --arena quick.yaml --battles 200 --out t.json")
    resumed = read_team(tmp_path / "t.json")
    assert list(resumed.genomes()[0].genes()) == list(first.genomes()[0].genes())
    assert resumed.seconds_trained > first.seconds_trained


def test_with_no_opponents_it_builds_a_hall_of_fame_whatever_the_jobs(neurosquad, tmp_path):
    for jobs in (1, 2):
        neurosquad(f"spar --arena quick.yaml --battles 520 --jobs {jobs} --out {jobs}/t.json")
    alone, together = (read_team(tmp_path / f"{jobs}" / "t.json") for jobs in (1, 2))
    assert alone.hall_of_fame
    assert brains_of(alone) == brains_of(together)


def test_stopping_at_once_leaves_a_team_as_it_was(neurosquad, tmp_path):
    neurosquad("spar rookies --team regulars --arena quick.yaml --minutes 0 --out t.json")
    team = read_team(tmp_path / "t.json")
    assert (team.name, len(team.brains)) == ("t", 50)


def test_stopping_before_the_first_trial_keeps_what_the_crowds_have_learned(neurosquad, tmp_path):
    neurosquad("spar rookies --arena quick.yaml --battles 100 --out t.json")
    team = read_team(tmp_path / "t.json")
    assert all(genome.link_count for genome in team.genomes())
    assert team.history[0].births


def test_notes_that_are_written_meanwhile_are_kept(tmp_path):
    sparring = Sparring(LEVELS.read(tmp_path / "quick.yaml"), blank_sparring_team("Noted"), [], seed=0)
    with closing(sparring.run_and_save(Checkpoint(tmp_path / "t.json"), jobs=1)) as battles:
        next(battles)
        write_notes(tmp_path / "t.json", "Mine")
    assert read_team(tmp_path / "t.json").notes == "Mine"


def test_a_worker_that_is_killed_gives_a_message_and_the_team_is_kept(tmp_path):
    sparring = Sparring(LEVELS.read(tmp_path / "quick.yaml"), blank_sparring_team("Bereft"), [], seed=0)
    with pytest.raises(WorkerError, match="worker process"):
        for _ in sparring.run_and_save(Checkpoint(tmp_path / "t.json"), jobs=1):
            for worker in multiprocessing.active_children() if sparring.battles == 30 else ():
                worker.kill()
    assert read_team(tmp_path / "t.json").history[0].births
