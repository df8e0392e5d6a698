"""The player drives a trainee, and each life is added to the recording."""

import secrets
from typing import TYPE_CHECKING

from game.model.recording import Take
from game.play.training.demo_recorder import DemoRecorder
from game.play.training.workspace import Workspace
from game.sim.state import TICKS_PER_SECOND
from game.ui import icons, keys, palette, widgets
from game.ui.field import overlays, racing
from game.ui.field.view import FieldView
from game.ui.pace import Pace
from game.ui.panels.teach import add_takes, draw_takes, teach
from game.ui.screens.screen import Screen, columns
from game.ui.theme import px

if TYPE_CHECKING:
    from game.ui.app import App

_ADVICE = (
    "Each life is a take, and the clock starts with your first key. A few good takes are enough.\n\n"
    "The team learns what you do from what the robot senses, so steer by what is near it, and always in the same way."
)


class DemoScreen(Screen):
    def __init__(self, app: "App", workspace: Workspace) -> None:
        super().__init__(app)
        self.workspace, self.recorder = (
            workspace,
            DemoRecorder(workspace.task, workspace.training.senses, secrets.randbelow(100_000)),
        )
        self.view, self._pace = FieldView(app.window, self.recorder.drill.world), Pace({"½x": 0.5, "1x": 1})
        self.view.centres_on_robot = True
        self._controls = 0.0, 0.0, 0.0
        self._waits_for_release = False

    def leave(self) -> None:
        self._keep(self.recorder.cut())

    def advance(self, elapsed: float) -> None:
        self.is_moving = not self._pace.paused and (self.recorder.ticks > 0 or self.view.effects.is_active)
        self._pace.run(self._tick, elapsed)
        self.view.effects.update(elapsed, self.app.sound)

    def draw(self) -> None:
        self._controls, task, view = keys.steering(), self.workspace.task, self.view
        _, field, right = columns(0, 310)
        with self.top_bar("Show them how"):
            self.move_to_bar_end(self._pace.controls_width())
            self._pace.draw_controls()
        with widgets.panel("Takes", right, scrolls=False):
            self._draw_panel()
        view.interact(field)
        with view.drawing(field, self._pace.blend if self.recorder.ticks else 1, task.goal):
            for take in [take for take in self.workspace.training.recording if take.level == task.name][-3:]:
                racing.draw_path(view.painter, take.poses, palette.faded(palette.TEXT, 0.25))
                racing.draw_ghost(view.painter, task, take.poses, self.recorder.ticks, palette.GHOST)
            overlays.draw_senses(view.painter, view.world, view.poses, 0, self.workspace.training.senses)
            overlays.draw_selection(view.painter, view.poses, 0, task.robot.radius)
        with widgets.card("Status", field.x + field.width / 2, field.y + px(20), (0.5, 0), clickable=False):
            if self.recorder.ticks and task.goal and task.goal.reach and self.recorder.drill.meets_goal(0):
                widgets.text(f"{icons.CHECK}  You are there. Wait for this life to end.", palette.GOOD, -1)
            elif self.recorder.ticks:
                widgets.text(
                    f"{icons.RECORD}  Recording, {self.recorder.ticks / TICKS_PER_SECOND:.1f} s", palette.RED, -1
                )
            elif self._waits_for_release:
                widgets.text("That life is over, and is kept as a take. Let go of the keys, then drive again.", wrap=-1)
            else:
                fires = f", and {keys.FIRE.first_key} to fire" * bool(task.enemies and task.robot.gun.range)
                widgets.text(f"Drive the ringed robot with {keys.driving_keys()}{fires}.", wrap=-1)

    def _draw_panel(self) -> None:
        widgets.heading("Takes")
        widgets.text(_ADVICE, palette.MUTED)
        with widgets.scrolling("List", -px(92), sunk=True):
            draw_takes(self.app, self.workspace)
        tip = "Throw this take away, and go back to the start."
        if widgets.button(
            "Start over", tip, icons.UNDO, enabled=self.recorder.ticks > 0, width=widgets.FILL, key=keys.RETAKE
        ):
            self.recorder.cut()
        ready = bool(self.workspace.training.recording) or self.recorder.ticks >= TICKS_PER_SECOND
        tip = "Fit brains to these takes, and go back to training. The timeline keeps the old brains."
        if widgets.button(
            "Teach the team", tip, icons.TEACH, lit=True, enabled=ready, width=widgets.FILL, height=px(46)
        ):
            self.app.show_training()
            teach(self.app, self.workspace)

    def _tick(self) -> None:
        """Keys that are still down when a life ends were meant for that life."""
        self._waits_for_release &= any(self._controls)
        if not self._waits_for_release and (take := self.recorder.tick(*self._controls)):
            self._keep(take)
            self._waits_for_release = True
            self.app.sound.play("success")

    def _keep(self, take: Take | None) -> None:
        if take:
            add_takes(self.app, self.workspace, (take,))
