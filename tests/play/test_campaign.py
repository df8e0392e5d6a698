from dataclasses import replace

import pytest

from game.errors import FileError, RefusedError
from game.files.autosave import write_autosave
from game.files.library import LEVELS, TEAMS
from game.files.locks import first_free_autosave_slot
from game.files.mission import read_mission
from game.model.team import Team
from game.play import commands
from game.play.campaign.attempt import Enlist, MissionAttempt
from game.play.campaign.exam_run import ExamRun
from game.play.campaign.progress import CampaignProgress, own_missions, shipped_missions
from game.play.saving import Work, recover
from game.sim.layout import Address
from game.sim.pieces import Flag
from tests.helpers import autosave_slot, brains_of, run

MISSION = """spawn: {at: [400, 250]}
walls: [{from: [0, 400], to: [800, 400]}]
flags: [{at: [400, 550]}]
goal: {reach: flag}
mission:
  briefing: Get there.
  exam:
    needs: [{title: Reach it, at_least: 0.5}]
"""


def typed(text=MISSION):
    LEVELS.folder.mkdir(parents=True, exist_ok=True)
    (LEVELS.folder / "mine.yaml").write_text(text)
    return read_mission(LEVELS.folder / "mine.yaml")


def sat(attempt):
    exam = ExamRun(attempt.mission, attempt.training.team(), 0)
    while exam.progress < 1:
        exam.advance()
    return exam.scores()


def test_the_exam_is_on_the_missions_own_field_whatever_the_player_did_to_theirs():
    attempt = MissionAttempt.start(typed(), Team.random("", 0), 0)
    attempt.submit(commands.Change(Address("walls", 0), None))
    attempt.submit(commands.SetSliders({"approach_flag": 1}))
    assert run(attempt, 90).live_scores()[0].passes
    assert sat(attempt)[0].value == 0
    attempt.submit(commands.ResetField(attempt.mission.level))
    assert attempt.frame().is_on_the_exams_field
    assert attempt.training.level.first_task.sliders == {"approach_flag": 1}


def test_the_clock_and_births_wait_for_a_slider_and_stop_at_the_time_limit():
    attempt = MissionAttempt.start(typed(MISSION + "  time_limit: 20"), Team.random("", 0), 0)
    assert (run(attempt, 30).seconds, attempt.training.births) == (0, 0)
    attempt.submit(commands.SetSliders({"approach_flag": 1}))
    births = run(attempt, 21).training.births
    assert births > 0
    assert (run(attempt, 20).seconds, attempt.training.births) == (pytest.approx(20, abs=0.05), births)


@pytest.mark.parametrize(
    "command",
    [
        commands.SetSliders({"stand_ground": 1}),
        commands.Place(Flag(at=(9, 9))),
        commands.Change(Address("walls", 0), None),
        commands.SetRules({"lifetime": 5}),
        commands.SetRules({"goal": None}),
        commands.SetPareto(True),
        commands.SetLevel(LEVELS.named("maze")),
        commands.AddTask(LEVELS.named("maze")),
    ],
)
def test_what_a_mission_does_not_offer_is_refused(command):
    attempt = MissionAttempt.start(
        typed(MISSION + "  tools: [wall]\n  sliders: [approach_flag]"), Team.random("", 0), 0
    )
    with pytest.raises(RefusedError):
        attempt.submit(command)
    assert attempt.training.level == attempt.mission.starting_level


def test_medals_go_by_the_training_time():
    attempt = MissionAttempt.start(shipped_missions()[0], TEAMS.named("Troopers"), 0)
    scores, medals = sat(attempt), []
    for attempt.seconds in (60, 61, 121):
        medals.append(attempt.medal_for(scores))
    assert medals == ["gold", "silver", "bronze"]
    assert attempt.medal_for([scores[0]._replace(value=0.79)]) is None


def test_a_squad_carries_on_and_a_replay_changes_neither_a_better_medal_nor_a_later_squad():
    first, second, third = shipped_missions()[:3]
    squads = [Team.random(name, seed, 10) for seed, name in enumerate("ABC")]
    assert not CampaignProgress().is_open(second)
    CampaignProgress().record_pass(first, "silver", squads[0])
    assert brains_of(CampaignProgress().squad_for(second, 0)) == brains_of(squads[0])
    CampaignProgress().record_pass(second, "gold", squads[1])
    CampaignProgress().record_pass(first, "bronze", squads[2])
    progress = CampaignProgress()
    assert [progress.squad_for(mission, 0).name for mission in (second, third)] == ["A", "B"]
    assert (progress.medal_of(first), progress.next_mission()) == ("silver", third)
    assert [path.stem for path in TEAMS.saved()] == ["C, First steps"]


def test_an_attempt_is_taken_up_where_it_was_left():
    attempt = MissionAttempt.start(typed(), Team.random("", 0), 0)
    attempt.submit(commands.SetSliders({"approach_flag": 1}))
    attempt.submit(commands.SetRules({"lifetime": 4}))
    write_autosave(autosave_slot(), Work(attempt.workspace, run(attempt, 12)).autosave())
    again = recover(first_free_autosave_slot()).work.attempt
    assert (again.seconds, again.training.level) == (attempt.seconds, attempt.training.level)
    assert again.training.frame().population.champion == attempt.training.frame().population.champion is not None


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("briefing", "brifing", "line 6: mission: unknown key 'brifing'; did you mean 'briefing'"),
        ("goal: {reach: flag}\n", "", "a goal that the level does not have"),
        ("at_least: 0.5", "measure: hit_targt, at_least: 1", "line 8.*did you mean 'hit_target'"),
        ("at_least: 0.5", "task: 1", "either at_least or at_most"),
        ("needs: [{title: Reach it, at_least: 0.5}]", "battle: Regulars", "needs a red_spawn"),
        ("  exam:", "  solution: {orders: [{platoon: 1, to: [900, 20]}]}\n  exam:", "order 1 .* outside the field"),
        ("  exam:", "  tools: [wal]\n  exam:", "did you mean 'wall'"),
    ],
)
def test_a_mistyped_mission_is_refused_with_its_cause_and_listed_as_such(old, new, message):
    with pytest.raises(FileError, match=message):
        typed(MISSION.replace(old, new))
    assert isinstance(own_missions()[0], FileError)


def test_a_team_of_the_players_cannot_stand_in_for_a_campaign_opponent():
    TEAMS.write(TEAMS.folder / "Flankers.json", Team.random("Flankers", 0, 10))
    mission = next(each for each in shipped_missions() if each.terms.exam.battle == "Flankers")
    exam = ExamRun(mission, TEAMS.named("Cadets"), 0)
    while exam.progress < 1:
        exam.advance()
    assert exam.scores()[0].value == 0


def test_an_enlisted_army_has_no_scores_until_it_has_lived():
    mission = shipped_missions()[0]
    mission = replace(mission, terms=mission.terms.changed(tools=("army",)))
    attempt = run(MissionAttempt.start(mission, Team.random("Test", 0), 0), 25)
    assert attempt.frame().scores[0].value is not None
    attempt.submit(Enlist(Team.random("Army", 1)))
    assert attempt.frame().scores[0].value is None
