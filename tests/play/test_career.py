"""Names, family trees, battle records, ratings, and drills against an enemy."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.errors import FileError
from game.files.checkpoint import Checkpoint
from game.files.library import LEVELS, TEAMS, add_team, rename_team, update_team
from game.model.career import MOST_BATTLES, MOST_RATINGS, BattleEntry, Career
from game.model.insignia import SERIALS, Insignia, Names
from game.model.team import Team
from game.play import commands
from game.play.league import ladder_rating
from game.play.matches.army import Draft, mix
from game.play.matches.battle import Battle
from game.play.matches.recorder import BattleRecorder
from game.play.review.service_record import after_battle
from game.play.saving import Parts
from game.play.training.counter_drill import counter_drill, name_in_library, opponent_in
from game.play.training.hints import rating_warning
from game.play.training.workspace import Workspace
from tests.helpers import run, training


def entry(seed, opponent="Rookies", result="won"):
    return BattleEntry(opponent=opponent, arena="Here", result=result, seed=seed, seconds_trained=0)


def with_a_win(team, seed):
    return replace(team, career=team.career.after_battle(entry(seed), {"Ace": 2}, is_against_a_rung=True))


@given(st.integers(0, SERIALS - 1), st.integers(0, 10**9))
def test_no_two_robots_or_species_of_a_squad_share_a_name(serial, first):
    assert len({Names(serial).robot(id_) for id_ in range(first, first + 4200)}) == 4200
    assert len({Names(serial).species(id_) for id_ in range(first, first + 500)}) == 500


def test_a_robot_keeps_its_name_through_renaming_training_and_joining_an_army():
    team = TEAMS.stock("Kiters")
    best = team.best_first()[0]
    name = team.names().robot(best.member.id)
    assert TEAMS.read(rename_team(add_team(team), "Mine")).names().robot(best.member.id) == name
    assert Workspace(LEVELS.stock("seek-flag"), team, 0).frame().names.robot(best.member.id) == name
    for other in ("Regulars", "Raiders"):  # one team, and an army of platoons
        army = mix(
            "Army", [replace(Draft.of(own, "", own.best_first()), count=5) for own in (TEAMS.stock(other), team)]
        )
        replay = BattleRecorder(Battle(LEVELS.stock("open-field"), army, team, 0)).finish()
        assert name in [robot.name for robot in replay.sides[0].robots]


def test_a_family_tree_reaches_back_three_generations_and_is_saved(tmp_path):
    session, births = training(), {}
    for _ in range(400):
        births |= {member.id: member.parents for member in run(session, 1).learner.population.members}
    assert len(session.learner.family.parents) < len(births)
    TEAMS.write(tmp_path / "team.json", session.team())
    team = TEAMS.read(tmp_path / "team.json")
    generation, pedigree = [brain.member.id for brain in team.brains], team.pedigree()
    for _ in range(3):
        assert all(pedigree[id_] == births[id_] for id_ in generation)
        generation = [parent for id_ in generation for parent in pedigree[id_]]
    assert generation


def test_a_battle_enters_the_record_once_and_only_a_win_over_a_rung_is_a_trophy():
    strong, weak = TEAMS.stock("Regulars"), TEAMS.stock("Rookies")
    replay = BattleRecorder(Battle(LEVELS.stock("open-field"), weak, strong, 0)).finish()
    career = after_battle(strong, replay, 1, is_against_a_rung=True)
    assert (career.tally, [*career.trophies]) == ("1 won, 0 lost", ["Rookies"])
    assert sum(own.kills for own in career.fighters.values()) == 50
    assert after_battle(replace(strong, career=career), replay, 1, is_against_a_rung=True) == career
    assert not after_battle(strong, replay, 1, is_against_a_rung=False).trophies
    assert not after_battle(weak, replay, 0, is_against_a_rung=True).trophies


def test_a_long_career_stays_within_its_limits_and_keeps_its_first_win():
    career = Career(battles=tuple(map(entry, range(MOST_BATTLES))), trophies={"Rookies": entry(0)})
    for step in range(3 * MOST_RATINGS):
        career = career.after_rating(step, step)
    career = career.after_battle(entry(5000), {str(robot): robot for robot in range(500)}, is_against_a_rung=True)
    assert (career.battles[-1].seed, career.trophies["Rookies"].seed) == (5000, 0)
    assert (career.ratings[0], career.ratings[-1]) == ((0, 0), (599, 599))
    assert next(iter(career.fighters)) == "499"


def test_saving_over_a_squad_keeps_the_battles_of_its_saved_copy_but_not_those_of_a_stranger():
    team = replace(Team.random("Aces", 0, 10), insignia=Insignia(serial=1))
    add_team(with_a_win(team, 1))
    assert Parts(with_a_win(team, 2)).save("Aces").team.career.tally == "2 won, 0 lost"
    assert not Parts(replace(team, insignia=Insignia(serial=2))).save("Aces").team.career.battles


def test_a_long_run_keeps_a_battle_that_its_saved_team_fights_meanwhile():
    checkpoint, team = Checkpoint(), Team.random("Aces", 0, 10)
    update_team(checkpoint.save(team), lambda saved: with_a_win(saved, 1))
    assert TEAMS.read(checkpoint.save(team)).career.trophies


def test_a_name_in_a_file_stays_text_and_an_unknown_colour_is_refused(tmp_path):
    TEAMS.write(path := tmp_path / "team.json", with_a_win(Team.random("Aces", 0, 10).renamed("Aces"), 1))
    path.write_text(text := path.read_text().replace('"Ace"', '"A\\u001b[2J"'))
    assert [*TEAMS.read(path).career.fighters] == ["A [2J"]
    path.write_text(text.replace('"sky"', '"red"'))
    with pytest.raises(FileError, match="unknown colour 'red'"):
        TEAMS.read(path)


def test_the_rating_tells_a_strong_team_from_a_weak_one(monkeypatch):
    monkeypatch.setattr(ladder_rating, "ARENAS", ladder_rating.ARENAS[:2])
    monkeypatch.setattr(ladder_rating, "BATTLES", 10)
    weak, middling, strong = (ladder_rating.rate(TEAMS.stock(name)) for name in ("Rookies", "Veterans", "Legion"))
    assert weak + 150 < middling < strong - 150


@pytest.mark.parametrize(("latest", "is_warned"), [(420, False), (250, True)])
def test_a_fall_in_the_rating_gets_a_warning_unless_chance_could_explain_it(latest, is_warned):
    workspace = Workspace(LEVELS.stock("seek-flag"), Team.random("", 0, 10), 0)
    workspace.submit(commands.SetCareer(Career(ratings=((0, 300), (60, 500), (120, latest)))))
    assert bool(rating_warning(workspace.frame())) == is_warned


def test_a_drill_is_against_the_very_team_that_was_fought_even_if_another_has_its_name():
    stock, path = TEAMS.stock("Regulars"), TEAMS.find("Regulars")
    assert name_in_library(stock, path) == "Regulars"
    TEAMS.save(TEAMS.path_for("Regulars"), Team.random("Regulars", 0))
    assert name_in_library(stock, path) == name_in_library(stock, path) == "Regulars 2"
    assert opponent_in(counter_drill(LEVELS.stock("hilltop"), "Regulars 2", stock).first_task) == "Regulars 2"
