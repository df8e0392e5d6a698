"""The player drives a trainee, and each life is added to the recording."""

import math

import numpy as np

from game.art import palette
from game.art.emblems import liveries_of
from game.files.library import squad_teams
from game.play.training.demo_recorder import DemoRecorder, DrawnPath
from game.play.training.workspace import WorkspaceFrame
from game.sim.definition import Point
from game.sim.state import TICKS_PER_SECOND
from game.ui import icons, keys, widgets
from game.ui.choosers.seed_box import random_seed
from game.ui.field import ghosts, overlays
from game.ui.field.view import FieldView, Pointer
from game.ui.pace import Pace
from game.ui.panels.teach import TeachPanel
from game.ui.runner import SessionRunner
from game.ui.screens.screen import Screen, columns
from game.ui.services import Services
from game.ui.theme import px

_PATH_STEP = 8.0
_ADVICE = (
    "Drag a path on the field, or drive with the keys. Each life is a take, and a few good ones are enough.\n\n"
    "The team learns what you do from what the robot senses, so steer by what is near it, and always in the same way."
)


class DemoScreen(Screen):
    route = "demo"

    def __init__(self, services: Services, teaching: TeachPanel, training: SessionRunner[WorkspaceFrame]) -> None:
        super().__init__(services)
        self._teaching, self._training, self._takes_kept, frame = teaching, training, 0, training.frame
        recorder = DemoRecorder(frame.task, frame.senses, random_seed(), squad_teams(frame.level))
        self.runner = SessionRunner(recorder, self.background, services.notices, Pace({"½x": 0.5, "1x": 1}))
        self.view = FieldView(services.window, self.runner.frame.field, liveries_of(frame.insignia))
        self._drawn: list[Point] = []
        self.view.centres_on_robot = True

    def leave(self) -> None:
        self.runner.submit("keep take", self._keep_new_takes)

    def advance(self, elapsed: float) -> None:
        self.is_moving = not self.runner.pace.paused and (
            self.runner.frame.ticks > 0 or bool(self.runner.frame.path) or self.view.effects.is_active
        )
        self.runner.advance(elapsed)
        self.view.update(self.runner.frame.field, elapsed, self.services.sound)
        if self._keep_new_takes():
            self.services.sound.play("success")

    def draw(self) -> None:
        frame, training, view, (_, field, right) = self.runner.frame, self._training.frame, self.view, columns(0, 310)
        task = training.task
        self.runner.steer()
        self.draw_top_bar("Show them how", self.runner.pace)
        with widgets.panel("Takes", right, scrolls=False):
            self._draw_panel()
        self._take_path(view.interact(field))
        with view.drawing(field, self.runner.pace.blend if frame.ticks else 1, task.goal):
            for take in [take for take in training.recording if take.level == task.name][-3:]:
                ghosts.draw_path(view.painter, take.poses, palette.faded(view.ink, 0.35))
                ghosts.draw_ghost(view.painter, task, take.poses, frame.ticks, palette.GHOST)
            if len(path := np.array([complex(*point) for point in self._drawn] or frame.path)) > 1:
                view.painter.lines(path[:-1].real, path[:-1].imag, path[1:].real, path[1:].imag, 1.5, view.ink)
            overlays.draw_senses(view.painter, view.field, view.poses, 0, training.senses)
            overlays.draw_selection(view, 0)
        with widgets.card("Status", field.centre_x, field.y + px(20), (0.5, 0), clickable=False, within=field):
            if frame.ticks and task.goal and task.goal.reach and frame.has_met_goal:
                widgets.text(f"{icons.CHECK}  You are there. Wait for this life to end.", palette.GOOD, -1)
            elif frame.ticks:
                widgets.text(f"{icons.RECORD}  Recording, {frame.ticks / TICKS_PER_SECOND:.1f} s", palette.RED, -1)
            elif frame.waits_for_release:
                widgets.text("That life is over, and is kept as a take. Let go of the keys, then drive again.", wrap=-1)
            else:
                fires = f", and {keys.FIRE.first_key} to fire" * bool(task.enemies and task.robot.gun.range)
                widgets.text(
                    f"Drag a path for the ringed robot, or drive it with {keys.driving_keys()}{fires}.", wrap=-1
                )

    def _take_path(self, pointer: Pointer) -> None:
        """Collect evenly spaced points while the button is down, and hand them over when it is let go."""
        end = self.view.camera.on_field(*pointer.at)
        if pointer.held and not self._drawn:
            self._drawn = [end]
        elif pointer.held and (steps := int(math.dist(self._drawn[-1], end) // _PATH_STEP)):
            self._drawn += map(tuple, np.linspace(self._drawn[-1], end, steps + 1)[1:].tolist())
        elif not pointer.held and self._drawn:
            if len(self._drawn) > 2:
                self.runner.submit("discard take")
                self.runner.submit(DrawnPath(tuple(self._drawn)))
                self.runner.pace.paused = False
            self._drawn = []

    def _draw_panel(self) -> None:
        widgets.heading("Takes")
        widgets.muted(_ADVICE)
        with widgets.scrolling("List", -px(92), inset=True):
            self._teaching.draw_takes()
        tip = "Throw this take away, and go back to the start."
        if widgets.wide_button("Start over", tip, icons.UNDO, enabled=self.runner.frame.ticks > 0, key=keys.RETAKE):
            self.runner.submit("discard take")
        ready = bool(self._training.frame.recording) or self.runner.frame.ticks >= TICKS_PER_SECOND
        tip = "Fit brains to these takes, and go back to training. The timeline keeps the old brains."
        if widgets.main_button("Teach the team", tip, icons.TEACH, enabled=ready):
            self.go_back()
            self._teaching.teach()

    def _keep_new_takes(self) -> bool:
        if takes := self.runner.frame.takes[self._takes_kept :]:
            self._takes_kept += len(takes)
            self._teaching.add_takes(takes)
        return bool(takes)
