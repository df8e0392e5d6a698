"""Teaching by example: the takes that the player has driven, and what can be done with them."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from game.files.library import RECORDINGS
from game.model.level import Level
from game.model.recording import Recording, Take, fits
from game.play import commands
from game.play.racing.track_maker import laps_driven
from game.play.training.workspace import Workspace
from game.sim.geometry import nearness
from game.ui import icons, palette, widgets
from game.ui.choosers.pickers import Entry, Picker, file_entry
from game.ui.theme import px

if TYPE_CHECKING:
    from game.ui.app import App

_LAP = 0.9
"""A racing line is shorter than the centre line."""


class TeachPanel:
    def __init__(self, app: "App", workspace: Workspace) -> None:
        self.shows_ghost = True
        self._app, self._workspace = app, workspace
        self._files = Picker(app.dialogs, RECORDINGS, [], self._add)

    def open_file(self, path: Path) -> None:
        self._files.choose_file(path)

    def draw(self) -> None:
        app, workspace, recording = self._app, self._workspace, self._workspace.training.recording
        wide = partial(widgets.button, width=widgets.FILL)
        widgets.text("Show the team how it is done. Evolution carries on from there.", palette.MUTED)
        tip = "Drive a trainee yourself, with the keyboard. Training waits."
        if wide("Drive and record", tip, icons.RECORD, lit=not recording, height=px(38)):
            app.show_studio(workspace)
        tip = "Fit brains to the recording. They replace all but the best few, and the timeline keeps the old ones."
        if wide("Teach the team", tip, icons.TEACH, lit=bool(recording), enabled=bool(recording), height=px(38)):
            teach(app, workspace)
        if workspace.task.track:
            tip = "Evolve a driver in your style, and then tracks for it. It needs a whole lap of this track."
            if wide("Make me a track", tip, icons.TRACK, enabled=laps_driven(recording, workspace.task) >= _LAP):
                app.show_track_maker(workspace)
        widgets.heading("Recording")
        with widgets.scrolling("Takes", -px(102), sunk=True):
            draw_takes(app, workspace)
        self.shows_ghost = widgets.checkbox(
            "Show as a ghost", "Play the takes of this level on the field.", self.shows_ghost
        )
        self._files.draw_menu(
            "Add a recording", "Combine a saved recording with this one.", "Add a saved recording", _entries
        )
        if wide("Save recording", "Keep these takes, to teach other teams with.", icons.SAVE, enabled=bool(recording)):
            app.keeper.save_recording(workspace)

    def _add(self, takes: Recording) -> None:
        add_takes(self._app, self._workspace, takes)


def teach(app: "App", workspace: Workspace) -> None:
    def fit() -> None:
        if workspace.training.recording:
            workspace.shape(commands.Teach())
            app.notices.tell("Brains that were fitted to your driving have joined the team, and evolve from here.")

    app.dialogs.busy("Fitting brains to your driving", fit)


def add_takes(app: "App", workspace: Workspace, takes: Recording) -> None:
    if fits(longer := workspace.training.recording + takes):
        app.dialogs.busy("Adding to the recording", partial(workspace.set_recording, longer))
    else:
        app.notices.warn("A recording holds five minutes, in up to 100 takes. Remove some first.")


def draw_takes(app: "App", workspace: Workspace) -> None:
    recording = workspace.training.recording
    for index, take in enumerate(recording):
        label = f"{take.seconds:.1f} s on {take.level}" + " (scripted)" * (take.driver == "script")
        label = f"Missed: {label}" if _missed(take, workspace.task) else label
        if widgets.row(f"Take {index + 1}", "Click to remove this take.", False, icons.CLOSE, label=label):
            rest = recording[:index] + recording[index + 1 :]
            app.dialogs.busy("Removing the take", partial(workspace.set_recording, rest))
            app.notices.tell("Take removed.", partial(add_takes, app, workspace, (take,)))


def _missed(take: Take, task: Level) -> bool:
    """Whether it was driven here, and never came near enough to the goal."""
    if take.level != task.name or not task.goal or not task.goal.reach:
        return False
    nearest = take.readings_of([f"{task.goal.reach}_nearness"], np.arange(len(take.readings))).max()
    return bool(nearest < nearness(task.goal.within))


def _entries() -> list[Entry[Recording]]:
    return [file_entry(path, RECORDINGS.read, "yours") for path in RECORDINGS.saved()]
