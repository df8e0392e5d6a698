"""The workbench: the field, with what shapes training on its left and what shows it on its right."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from imgui_bundle import imgui

from game.files.library import LEVELS
from game.model.level import Level
from game.play import commands
from game.play.training.hints import LiveHints
from game.sim.enemies import Player
from game.sim.layout import Address
from game.ui import icons, keys, palette, theme, widgets
from game.ui.choosers.pickers import Picker, level_entries, training_entry
from game.ui.field import overlays, tools, training_field
from game.ui.field.editor import Editor
from game.ui.field.panes import Panes
from game.ui.field.view import FieldView
from game.ui.pace import SPEEDS, Pace
from game.ui.panels import build, rewards, shaping, timeline, view_options
from game.ui.panels.charts import Charts
from game.ui.panels.front import Front
from game.ui.panels.inspector import Inspector
from game.ui.panels.teach import TeachPanel
from game.ui.screens.screen import Screen, columns
from game.ui.theme import px
from game.ui.widgets import Rect

if TYPE_CHECKING:
    from game.ui.app import App

PANEL_WIDTHS = 296, 310
_SECONDS_OF_BRIEFING = 12
_TABS = {
    "Progress": "Charts of how training goes.",
    "Front": "The trade-offs that Pareto training has found.",
    "Inspect": "The robot or piece that you clicked, or else the kind of brain, the goal and the rules.",
    "Teach": "Drive a trainee yourself, and let the team learn from that.",
    "Timeline": "Snapshots of the team to go back to.",
}


class TrainingScreen(Screen):
    first_tab, speeds = "Progress", SPEEDS

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        workspace = app.keeper.workspace
        assert workspace is not None
        self.workspace, self.pace = workspace, Pace(self.speeds)
        self.panes = Panes(app.window, workspace, app.preferences)
        self.editor = Editor(workspace, self.panes, app.preferences, app.notices, app.dialogs)
        self._charts, self._inspector = Charts(workspace), Inspector(workspace, self.editor)
        self.front = Front(workspace, self.editor, partial(app.show_army, opened_from=("Training", self)))
        self._teach, self._hints = TeachPanel(app, workspace), LiveHints()
        self._levels = Picker(app.dialogs, LEVELS, [], self._load_level)
        self._tasks = Picker(app.dialogs, LEVELS, [], self._add_task)
        self._tab = self._tab_before_selection = self.first_tab
        self._was_pareto, self._last_kind, self._drives_the_bot = False, "single", False
        self._last_selected = self.editor.selected
        self._passed_at, self._tasks_open = (
            workspace.training.passed_at,
            (workspace.training.scheduler, workspace.training.scheduler.tasks_open),
        )

    @property
    def view(self) -> FieldView:
        return self.panes.main

    def cancel(self) -> bool:
        was_driving, self._drives_the_bot = self._drives_the_bot, False
        return was_driving or self.editor.cancel()

    def open_level(self, path: Path) -> None:
        self._levels.choose_file(path)

    def open_recording(self, path: Path) -> None:
        if "Teach" not in self.tabs():
            super().open_recording(path)
        self._teach.open_file(path)
        self._tab = "Teach"

    def advance(self, elapsed: float) -> None:
        self.pace.run(self.workspace.tick, elapsed)
        if not self.pace.paused or self.pace.stepped:
            self.view.effects.update(elapsed, self.app.sound)
            self.panes.update_effects(elapsed)
        self.is_moving, self.is_flat_out = not self.pace.paused, self.pace.flat_out
        self.announce_goal()

    def announce_goal(self) -> None:
        passed_at = self.workspace.training.passed_at
        if passed_at is not None and passed_at != self._passed_at:
            self.app.sound.play("success")
            when = widgets.clock(self.workspace.progress.earlier_seconds + passed_at)
            self.app.notices.tell(f"Goal met at {when}. Save the team, or make the drill harder.")
        self._passed_at = passed_at
        self._announce_new_task()

    def _announce_new_task(self) -> None:
        scheduler, (earlier_rota, were_open) = self.workspace.training.scheduler, self._tasks_open
        if scheduler is earlier_rota and scheduler.tasks_open > were_open:
            self.app.sound.play("success")
            self.app.notices.tell(f"Mastered. The course adds {scheduler.drills[scheduler.tasks_open - 1].level.name}.")
            if self.editor.selected is None:
                self.editor.focus_on(scheduler.tasks_open - 1)
        self._tasks_open = scheduler, scheduler.tasks_open

    def draw(self) -> None:
        workspace, editor = self.workspace, self.editor
        left, field, right = columns(*PANEL_WIDTHS)
        with self.top_bar():
            self.draw_top_bar()
        with widgets.panel("Drill", left):
            rewards.draw(workspace, editor)
            build.draw(workspace, editor, self.app.preferences)
            shaping.draw(workspace, editor, self.app.dialogs, self.app.notices)
            view_options.draw(self.app.preferences, self.panes, workspace, editor)
        large, small = self.panes.split(field)
        self._keep_up_with_the_team()
        if large:
            editor.update(self.view.interact(large))
        with widgets.panel("Insight", right, scrolls=False):
            self._draw_tabs()
        if (clicked := self.panes.draw_small(small, self.pace.blend)) is not None:
            self._open_pane(clicked)
        if large:
            self._draw_field(large)
            self._draw_bot_button(large)
            self._draw_advice(large)

    def _keep_up_with_the_team(self) -> None:
        """Follow the selected brain from task to task, and pass the player's keys on."""
        training, slot = self.workspace.training, self.editor.selected_slot
        if slot is not None:
            training.apply(commands.Focus(training.scheduler.task_of[slot]))
        self.panes.show_bout(slot)
        self._drives_the_bot &= bool(training.task.bouts and training.task.enemies)
        training.apply(commands.Steer(*keys.steering(), self._bot if self._drives_the_bot else None))
        if training.brain_kind != self._last_kind and training.brain_kind != "single":
            self.app.preferences.colouring = "mode"
        self._last_kind = training.brain_kind

    @property
    def _bot(self) -> int:
        return self.view.world.roster.sides_of(self.view.bout)[1][0]

    def _open_pane(self, pane: int) -> None:
        if self.panes.has_bouts:
            self.editor.selected, self.panes.as_grid = pane, False
        else:
            self.editor.focus_on(pane)

    def _draw_bot_button(self, rect: Rect) -> None:
        if self.workspace.task.bouts and self.workspace.task.enemies:
            with widgets.card("Bot", rect.right - px(8), rect.bottom - px(8), (1, 1), padding=(4, 4)):
                tip = "Drive the enemy of the bout on show yourself. The other bouts go on as before."
                if widgets.button(
                    "Take the bot's place", tip, icons.PLAYER, label="Drive the enemy", lit=self._drives_the_bot
                ):
                    self._drives_the_bot, self.editor.selected = not self._drives_the_bot, None
                    self.pace.speed = "1x"

    def draw_top_bar(self) -> None:
        workspace, keeper = self.workspace, self.app.keeper
        room = imgui.get_io().display_size.x - self.pace.controls_width() - px(532)
        roomy = room > px(400)
        room -= px(125) * roomy
        imgui.same_line(spacing=px(14))
        imgui.align_text_to_frame_padding()
        widgets.text(widgets.shortened(workspace.training.name, room * 0.45), wrap=-1)
        imgui.same_line()
        if widgets.button("Save team", "Save the team to your library.", icons.SAVE, key=keys.SAVE):
            keeper.save_team(workspace)
        imgui.same_line()
        if workspace.task.track:
            if widgets.button(
                "To the races", "Race against this team. Training waits.", icons.RACE, label="Race" * roomy
            ):
                self.app.show_race(training_entry(workspace), workspace.task, opened_from=("Training", self))
        elif widgets.button(
            "To battle", "Take this team into a battle. Training waits.", icons.BATTLE, label="Battle" * roomy
        ):
            self.app.show_battle(training_entry(workspace), opened_from=("Training", self))
        imgui.same_line(spacing=px(18))
        tip = "Move this team to another level. A star means that the field has changes that are not saved."
        shown = "* " * (not workspace.level_saved) + workspace.level.name
        self._levels.draw_menu("Level", tip, shown, partial(level_entries, arenas=False), min(room * 0.55, px(190)))
        imgui.same_line()
        tip = "Add another level as a task. Every brain then plays each task in turn, and is judged on all."
        self._tasks.draw_menu("Add a task", tip, "", partial(level_entries, arenas=False), px(36), icons.ADD)
        imgui.same_line()
        if widgets.button(
            "Save level", "Save the field and the sliders as a level.", icons.SAVE, label="Save level" * roomy
        ):
            keeper.save_level(workspace)
        self.draw_clock(workspace.progress.seconds)

    def draw_clock(self, seconds: float) -> None:
        self.move_to_bar_end(self.pace.controls_width())
        with theme.font(18, display=True):
            corner = imgui.get_cursor_screen_pos()
            widgets.write(corner.x - px(10), corner.y + px(5), widgets.clock(seconds), palette.MUTED, align=1)
        self.pace.draw_controls()

    def _draw_tabs(self) -> None:
        selected = self.editor.selected
        pareto = self.workspace.level.pareto
        if pareto != self._was_pareto and ((pareto and self._tab != "Mission") or self._tab == "Front"):
            self._tab = "Front" if pareto else self.first_tab
        if selected != self._last_selected and (self._tab != "Front" or isinstance(selected, Address)):
            if self._tab != "Inspect":
                self._tab_before_selection = self._tab
            self._tab = self._tab_before_selection if selected is None else "Inspect"
        self._last_selected, self._was_pareto = selected, pareto
        tabs = self.tabs()
        imgui.push_style_var_x(imgui.StyleVar_.item_spacing, px(3))
        height = imgui.get_frame_height()
        with theme.font(12.5 if len(tabs) > 4 else theme.BODY):
            self._tab = widgets.segments(tabs, self._tab if self._tab in tabs else self.first_tab, height=height)
        imgui.pop_style_var()
        with widgets.scrolling(self._tab):
            self.draw_tab(self._tab)

    def tabs(self) -> dict[str, str]:
        return {name: tip for name, tip in _TABS.items() if self.workspace.level.pareto or name != "Front"}

    def draw_tab(self, name: str) -> None:
        panels: dict[str, Callable[[], None]] = {
            "Progress": self._charts.draw,
            "Front": self.front.draw,
            "Inspect": self._inspector.draw,
            "Teach": self._teach.draw,
            "Timeline": partial(timeline.draw, self.workspace, self.app.dialogs, self.app.notices),
        }
        panels[name]()

    def _draw_field(self, rect: Rect) -> None:
        workspace, view, blend = self.workspace, self.view, self.pace.blend
        with training_field.drawing(
            workspace, self.panes, self.app.preferences, rect, blend, self.editor.selected_slot
        ):
            if self._drives_the_bot and workspace.task.bouts and workspace.task.enemies:
                overlays.draw_selection(view.painter, view.poses, self._bot, 10)
            training_field.draw_ghosts(view.painter, workspace, blend, self._teach.shows_ghost)
            self.editor.draw()

    def advice(self) -> list[tuple[str, str, palette.Colour]]:
        level, training, tool = self.workspace.level, self.workspace.training, self.editor.tool
        lines = [(icons.HINT, hint, palette.ACCENT) for hint in self._hints.for_training(training)[:2]]
        if training.focus >= training.scheduler.tasks_open:
            lines.append((icons.LOCK, "This task opens when the one before it has met its goal.", palette.TEXT))
        if training.evolves_predictor:
            lines.append((icons.JAMMER, "The brains are held fixed while a predictor evolves.", palette.TEXT))
        if level.description and self.workspace.training.seconds < _SECONDS_OF_BRIEFING:
            lines.append((icons.HINT, level.description, palette.TEXT))
        if tool != tools.SELECT:
            lines.append((tool.icon, f"{tool.prompt}. Esc to stop.", palette.TEXT))
        if self._drives_the_bot:
            words = f"You are the ringed enemy. {keys.driving_keys()} to drive, Esc to stop."
            lines.append((icons.PLAYER, words, palette.TEXT))
        elif any(isinstance(enemy, Player) for enemy in training.task.enemies):
            lines.append(
                (icons.PLAYER, f"{keys.driving_keys()} to drive, {keys.FIRE.first_key} to fire.", palette.TEXT)
            )
        if self.pace.paused:
            lines.append((icons.PAUSE, f"Paused. {keys.PAUSE.first_key} resumes.", palette.TEXT))
        return lines

    def _draw_advice(self, rect: Rect) -> None:
        lines, mouse = self.advice(), imgui.get_mouse_pos()
        in_the_way = rect.x < mouse.x < rect.right and rect.y < mouse.y < rect.y + px(50 + 30 * len(lines))
        if lines and not in_the_way:
            with widgets.card("Advice", rect.x + rect.width / 2, rect.y + px(20), (0.5, 0), clickable=False):
                for icon, words, colour in lines:
                    widgets.text(icon, colour, wrap=-1)
                    imgui.same_line(px(36))
                    widgets.text(words, colour, wrap=rect.width - px(100))
                    widgets.on_screen[words] = widgets.last_rect()

    def _add_task(self, level: Level) -> None:
        if self.editor.edit(commands.AddTask(self.app.keeper.without_lost_squads(level))):
            self.editor.focus_on(len(self.workspace.level.tasks) - 1)

    def _load_level(self, level: Level) -> None:
        self.editor.selected = None
        self.app.keeper.load_level(self.workspace, level)
