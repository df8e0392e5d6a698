from benchmarks.drivers import RECKLESS
from game.files.library import LEVELS, RECORDINGS
from game.play import commands
from game.play.training import track_maker
from game.play.training.autopilot import record
from game.rules.track.rules import TrackRules


def on_track(player, name="oval"):
    player.click("Train")
    player.drop(LEVELS.locate(name))
    player.click("Start training", "Pause")
    return player


def test_the_player_drives_records_teaches_saves_and_combines(trainer):
    training = trainer.training
    trainer.click("Teach", "Drive and record")
    trainer.wait(20)
    trainer.press("w", frames=80)
    trainer.press("w+a", frames=30)
    trainer.click("Teach the team")
    (take,) = training.recording
    assert take.actions[0].tolist() == [1, 0, -1]
    assert 0.4 < take.actions[:, 1].max() < 0.5
    assert min(member.id for member in training.learner.population.members) > 50
    trainer.click("Save recording")
    trainer.press("enter")
    trainer.click("Add a recording", "Seek the flag (yours)")
    assert [each.seconds for each in training.recording] == [take.seconds] * 2
    trainer.click("Take 1")
    assert len(training.recording) == len(RECORDINGS.named("Seek the flag")) == 1


def test_a_track_is_bent_by_its_points_which_can_be_added_and_removed(player):
    on_track(player).click((520, 200))
    player.drag((720, 400), (660, 400))
    assert player.level.first_task.track.corners[2] == (660, 400)
    player.drag(player.level.first_task.track.road.halfway_points[4], (300, 700))
    assert player.level.first_task.track.corners[5] == (300, 700)
    player.drag((80, 400), (180, 590))
    assert len(player.level.first_task.track.corners) == 8
    before = player.level.first_task.track
    player.drag_pixels(player.spot((400, 600)), player.spot((400, 100)), steps=1)
    assert player.level.first_task.track == before
    assert "runs into itself" in player.app.notices.current.text


def test_laps_are_timed_on_screen(player):
    on_track(player).play_for(40)
    assert player.sees("Best lap")
    assert player.sees("Chart: Drive a lap")
    assert player.workspace.frame().laps.records


def test_a_track_made_for_the_player_is_saved_and_raced_on(player, monkeypatch):
    monkeypatch.setattr(track_maker, "_CANDIDATES", 20)
    monkeypatch.setattr(track_maker, "_MODELLING_TICKS", 1500)
    on_track(player).workspace.submit(commands.SetRecording(record(player.level.first_task, RECKLESS, 18, 0)))
    player.click("Teach", "Make me a track")
    player.wait_until(lambda: player.screen.maker.progress >= 1)
    player.click("Fastest", "Save track")
    fastest = player.screen.maker.offers()["Fastest"].track
    player.press("enter")
    assert LEVELS.named("My track").first_task.track == fastest
    player.click("Training", "Menu", "Race", "Track", "My track (yours)", "A team")
    player.click("Laps", share=0)
    player.click("Start", "4x")
    player.wait_until(lambda: player.screen.runner.session.outcome, seconds_each=0.1)
    assert player.screen.frame.field.layout.track == fastest
    assert any(car.laps for car in player.screen.runner.session.cars)


def test_the_player_races_from_the_back_of_the_grid_after_a_countdown(player):
    player.click("Race", "Start")
    player.press("w", frames=150)
    world = player.screen.runner.session.world
    assert world.ticks == 0
    player.press("w", frames=90)
    assert world.rules_of(TrackRules).state["furthest"][0] > 0
    assert player.screen.runner.session.status().order[-1].unit == 0


def test_a_jammer_is_placed_and_a_predictor_switched_on(trainer):
    trainer.click("Jammer", (400, 400), "Select", "Inspect", "Evolve a predictor")
    assert trainer.level.first_task.jammers[0].at == (400, 400)
    trainer.play_for(15)
    trainer.click("Champion")
    assert trainer.training.team().predictor
    trainer.app.saves.flush()
    trainer.launch()
    trainer.click("Continue")
    assert trainer.training.learner_name == "predictor"
