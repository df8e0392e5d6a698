"""Teaching by example: the takes that the player has driven, and what can be done with them."""

from functools import partial

import numpy as np

from game.files.library import RECORDINGS
from game.model.level import Task
from game.model.recording import Recording, Take, fits
from game.play import commands
from game.play.training.track_maker import has_a_lap
from game.play.training.workspace import WorkspaceFrame
from game.sim.geometry import nearness
from game.ui import icons, widgets
from game.ui.choosers.pickers import Picker, saved_options
from game.ui.runner import SessionRunner
from game.ui.services import Services
from game.ui.theme import px


class TeachPanel:
    def __init__(self, services: Services, runner: SessionRunner[WorkspaceFrame]) -> None:
        self.shows_ghost = True
        self._services, self._runner = services, runner
        self.files = Picker(services.dialogs, RECORDINGS, [], self.add_takes)

    def draw(self, frame: WorkspaceFrame) -> None:
        services, recording, wide = self._services, frame.recording, widgets.wide_button
        widgets.muted("Show the team how it is done. Evolution carries on from there.")
        tip = "Draw a path with the mouse, or drive a trainee with the keys. Training waits."
        if wide("Drive and record", tip, icons.RECORD, label="Show them how", accent=not recording, height=px(38)):
            services.go("demo", back="Training", teaching=self, training=self._runner)
        tip = "Fit brains to the recording. They replace all but the best few, and the timeline keeps the old ones."
        if wide("Teach the team", tip, icons.TEACH, accent=bool(recording), enabled=bool(recording), height=px(38)):
            self.teach()
        if frame.task.match_kind == "race":
            tip = "Evolve a driver in your style, and then tracks for it. It needs a whole lap of this track."
            if wide("Make me a track", tip, icons.TRACK, enabled=has_a_lap(recording, frame.task)):
                services.go("track maker", back="Training", task=frame.task, recording=recording)
        widgets.heading("Recording")
        with widgets.scrolling("Takes", -px(102), inset=True):
            self.draw_takes()
        tip = "Play the takes of this level on the field."
        self.shows_ghost = widgets.checkbox("Show as a ghost", tip, self.shows_ghost)
        tip = "Combine a saved recording with this one."
        self.files.draw_menu("Add a recording", tip, "Add a saved recording", partial(saved_options, RECORDINGS))
        if wide("Save recording", "Keep these takes, to teach other teams with.", icons.SAVE, enabled=bool(recording)):
            services.save_dialogs.save_recording()

    def teach(self) -> None:
        text = "Brains that were fitted to your driving have joined the team, and evolve from here."
        tell = partial(self._services.notices.tell, text)
        self._runner.submit(commands.Teach(), tell, slow="Fitting brains to your driving")

    def add_takes(self, takes: Recording) -> None:
        if fits(longer := self._runner.frame.recording + takes):
            self._runner.submit(commands.SetRecording(longer), slow="Adding to the recording")
        else:
            self._services.notices.warn("A recording holds five minutes, in up to 100 takes. Remove some first.")

    def draw_takes(self) -> None:
        recording, task = self._runner.frame.recording, self._runner.frame.task
        if not recording:
            widgets.note("No takes yet.")
        for index, take in enumerate(recording):
            label = f"{take.seconds:.1f} s on {take.level}" + " (scripted)" * (take.driver == "script")
            label = f"Missed: {label}" if _missed(take, task) else label
            if widgets.row(f"Take {index + 1}", "Click to remove this take.", False, icons.CLOSE, label=label):
                rest = recording[:index] + recording[index + 1 :]
                self._runner.submit(commands.SetRecording(rest), slow="Removing the take")
                self._services.notices.tell("Take removed.", partial(self.add_takes, (take,)))


def _missed(take: Take, task: Task) -> bool:
    """Return whether a take was driven on this task, and never came near enough to its goal."""
    if take.level != task.name or not task.goal or not task.goal.reach:
        return False
    nearest = take.readings_of([f"{task.goal.reach}_nearness"], np.arange(len(take.readings))).max()
    return bool(nearest < nearness(task.goal.within))
