"""The training screen: the field, with what shapes training on its left and what shows it on its right."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, cast

from imgui_bundle import imgui

from game.art import palette
from game.art.emblems import Livery
from game.files.library import LEVELS, TEAMS
from game.model.level import Level
from game.model.team import Team
from game.play import commands
from game.play.learning.registry import LEARNERS
from game.play.matches.army import Draft
from game.play.session import Session
from game.play.training.counter_drill import opponent_in
from game.play.training.hints import LiveHints, rating_warning
from game.play.training.workspace import LoadLevel, WorkspaceCommand, WorkspaceFrame
from game.sim.enemies import Player
from game.sim.layout import Address
from game.ui import icons, keys, theme, widgets
from game.ui.choosers.pickers import Option, Picker, level_options, team_options, training_option
from game.ui.field import overlays, tools, training_field
from game.ui.field.clip_recorder import ClipRecorder
from game.ui.field.editor import Editor
from game.ui.field.folding import Folding
from game.ui.field.panes import Panes
from game.ui.field.view import FieldView
from game.ui.pace import SPEEDS, Pace
from game.ui.panels import build, rewards, shaping, timeline, view_options
from game.ui.panels.charts import Charts
from game.ui.panels.front import Front
from game.ui.panels.inspector import Inspector
from game.ui.panels.teach import TeachPanel
from game.ui.runner import SessionRunner
from game.ui.screens.screen import Screen, columns
from game.ui.services import Services
from game.ui.theme import px
from game.ui.widgets import Rect
from game.ui.widgets.insignia import badge

PANEL_WIDTHS = 296, 310
_SECONDS_OF_BRIEFING = 12
_BATTLE_TIP = "Take this team into a battle. Training waits."
_TABS = {
    "Progress": "Charts of how training goes.",
    "Front": "The trade-offs that the team has found: its Pareto front.",
    "Inspect": "The robot or piece that you clicked, or else the kind of brain, the goal and the rules.",
    "Teach": "Drive a trainee yourself, and let the team learn from that.",
    "Timeline": "Snapshots of the team to go back to.",
}


class TrainingScreen[F: WorkspaceFrame](Screen):
    route, is_kept, first_tab, speeds = "training", True, "Progress", SPEEDS

    def __init__(self, services: Services, session: Session[Any, F] | None = None) -> None:
        """Without a `session`, it shows the training in progress."""
        super().__init__(services)
        self._work = work = services.saves.work
        session = session or cast(Session[Any, F], work and (work.attempt or work.workspace))
        self.runner = SessionRunner(session, self.background, services.notices, Pace(self.speeds))
        self.pace, self.panes = self.runner.pace, Panes(services.window, self.frame, services.preferences)
        self.editor = Editor(self.runner, self.panes, services.preferences, services.notices)
        self._charts, self._inspector, self.front = Charts(), Inspector(self.editor), Front(self.editor, self._recruit)
        self._teach, self._hints = TeachPanel(services, self.runner), LiveHints()
        self._levels = Picker(services.dialogs, LEVELS, [], self._load_level)
        self._more_tasks = Picker(services.dialogs, LEVELS, [], self._add_task)
        self._tab = self._tab_before_selection = self.first_tab
        self._was_pareto, self._last_kind, self._drives_an_enemy = False, "single", False
        self._last_selected, self._last_tool = self.editor.selected, self.editor.tool
        self.folding, self._clip = Folding(), ClipRecorder(services.save_dialogs)
        self._briefed_on, self._advice_rect = ("", 0.0), Rect(0, 0, 0, 0)

    @property
    def frame(self) -> F:
        return self.runner.frame

    @property
    def view(self) -> FieldView:
        return self.panes.main

    @property
    def is_outdated(self) -> bool:
        return self._work is not self.services.saves.work

    def enter(self) -> None:
        self.runner.refresh()

    def cancel(self) -> bool:
        was_driving, self._drives_an_enemy = self._drives_an_enemy, False
        return was_driving or self.editor.cancel()

    def open_level(self, path: Path) -> None:
        self._levels.choose_file(path)

    def open_recording(self, path: Path) -> None:
        if "Teach" not in self.tabs():
            super().open_recording(path)
        self._teach.files.choose_file(path)
        self._tab = "Teach"

    def advance(self, elapsed: float) -> None:
        before, seconds = self.frame, self.runner.advance(elapsed)
        self.panes.update(self.frame, seconds, self.services.sound)
        self.is_moving, self.is_uncapped = not self.pace.paused, self.pace.is_uncapped
        self._clip.capture(before, self.view, seconds)
        self.announce_progress(before)

    def announce_progress(self, before: WorkspaceFrame) -> None:
        frame = self.frame
        if frame.passed_at is not None and frame.passed_at != before.passed_at:
            self.services.sound.play("success")
            when = widgets.clock(frame.charts.earlier_seconds + frame.passed_at)
            self.services.notices.tell(f"Goal met at {when}. Save the team, or make the drill harder.")
        if frame.tasks_open > before.tasks_open:
            self.services.sound.play("success")
            self.services.notices.tell(f"Mastered. The course adds {frame.level.tasks[frame.tasks_open - 1].name}.")
            if self.editor.selected is None:
                self.editor.focus_on(frame.tasks_open - 1)

    def draw(self) -> None:
        frame, editor, panels = self.frame, self.editor, self.services.window.panels
        self.panes.update(frame)
        left, field, right = columns(*self.folding.widths(*PANEL_WIDTHS))
        with self.top_bar():
            self.draw_bar_controls()
        if left.width:
            panels.draw("Controls", left, self._draw_controls)
        else:
            self._handle_hidden_keys()
        if editor.tool != self._last_tool and editor.tool.places and self.view.director:
            self.view.show_whole_field()  # to build on
        self._last_tool = editor.tool
        large, small = self.panes.split(field)
        self._follow_the_team()
        if large:
            editor.update(self.view.interact(large))
        if right.width:
            panels.draw("Details", right, self._draw_tabs, scrolls=False)
        self.folding.draw_handles(field)
        if (clicked := self.panes.draw_small(small, self.pace.blend)) is not None:
            self._open_pane(clicked)
        if large:
            self._draw_field(large)
            self._draw_camera_controls(large)
            self._draw_takeover_button(large)
            self._draw_advice(large)

    def _draw_controls(self) -> None:
        frame, editor, services = self.frame, self.editor, self.services
        rewards.draw(frame, editor)
        build.draw(frame, editor, services.preferences)
        shaping.draw(frame, editor, services.dialogs, services.notices)
        view_options.draw(services.preferences, self.panes, frame, editor)

    def _handle_hidden_keys(self) -> None:
        """Keep undo and redo working while their buttons are folded away."""
        for key, step in ((keys.UNDO, "undo"), (keys.REDO, "redo")):
            if key.pressed():
                self.editor.rebuild(cast(WorkspaceCommand, step))

    def _draw_camera_controls(self, rect: Rect) -> None:
        with widgets.card("Camera", rect.x + px(8), rect.bottom - px(8), (0, 1), padding=(4, 4), within=rect):
            self.view.draw_camera_controls("the robot that you clicked, or else on the champion")
            imgui.same_line()
            clip, tip = self._clip, "Record what you see, at any speed, as an animated GIF. Click again to stop."
            label = f"Stop  {clip.seconds_left:.0f} s" if clip.is_recording else ""
            if widgets.button("Record a clip", tip, icons.CLIP, label=label, accent=clip.is_recording):
                (clip.stop if clip.is_recording else clip.start)()
            if clip.has_a_clip:
                imgui.same_line()
                if widgets.icon_button("Export clip", "Save the last clip that you recorded.", icons.EXPORT):
                    clip.export()

    def _follow_the_team(self) -> None:
        """Follow the selected brain from task to task, and pass the player's keys on."""
        frame, slot = self.frame, self.editor.selected_slot
        if slot is not None and frame.task_of[slot] != frame.focus:
            self.runner.submit(commands.Focus(frame.task_of[slot]))
        self.panes.show_bout(slot)
        self._drives_an_enemy &= self._enemy_to_drive is not None
        has_player = any(isinstance(each, Player) for task in frame.level.tasks for each in task.enemies)
        if self._drives_an_enemy or has_player:
            self.runner.steer(self._enemy_to_drive if self._drives_an_enemy else None)
        else:
            self.runner.release()
        if frame.brain_kind != self._last_kind and frame.brain_kind != "single":
            self.services.preferences.colouring = "mode"
        self._last_kind = frame.brain_kind

    @property
    def _enemy_to_drive(self) -> int | None:
        """The enemy that the player can take over. There is one only if each brain has a copy of the field."""
        field = self.frame.field
        return field.enemies[0].units[self.view.copy] if field.layout.is_copied and field.enemies else None

    def _open_pane(self, pane: int) -> None:
        if self.panes.has_bouts:
            self.editor.selected, self.panes.as_grid = pane, False
        else:
            self.editor.focus_on(pane)

    def _draw_takeover_button(self, rect: Rect) -> None:
        if self._enemy_to_drive is not None:
            with widgets.card("Bot", rect.right - px(8), rect.bottom - px(8), (1, 1), padding=(4, 4), within=rect):
                tip = "Drive the enemy of the squad on show yourself. The other squads go on as before."
                is_on = self._drives_an_enemy
                if widgets.button("Take the bot's place", tip, icons.PLAYER, label="Drive the enemy", accent=is_on):
                    self._drives_an_enemy, self.editor.selected = not self._drives_an_enemy, None
                    self.pace.speed = "1x"

    def draw_bar_controls(self) -> None:
        frame, save_dialogs = self.frame, self.services.save_dialogs
        room = imgui.get_io().display_size.x - self.pace.controls_width() - px(566)
        roomy = room > px(366)
        room -= px(145) * roomy
        imgui.same_line(spacing=px(14))
        badge(Livery.of(frame.insignia), 28)
        imgui.same_line()
        imgui.align_text_to_frame_padding()
        widgets.text(widgets.shortened(frame.name, room * 0.45), wrap=-1)
        imgui.same_line()
        if widgets.button("Save team", "Save the team to your library.", icons.SAVE, key=keys.SAVE):
            save_dialogs.save_team()
        imgui.same_line()
        if frame.task.match_kind == "race":
            tip = "Race against this team. Training waits."
            if widgets.button("To the races", tip, icons.RACE, label="Race" * roomy):
                self.services.go("race", back="Training", red=self._team_option(), level=Level.of(frame.task))
        elif opponent := opponent_in(frame.task):
            if widgets.button(
                "Rematch",
                f"Fight {opponent} in this arena. Training waits.",
                icons.BATTLE,
                label="Rematch" * roomy,
                accent=True,
            ):
                self._rematch(opponent)
        elif widgets.button("To battle", _BATTLE_TIP, icons.BATTLE, label="Battle" * roomy):
            self.services.go("battle", back="Training", blue=self._team_option())
        imgui.same_line(spacing=px(18))
        tip = "Move this team to another level. A star means that the field has changes that are not saved."
        shown = "* " * (not frame.level_saved) + frame.level.name
        self._levels.draw_menu("Level", tip, shown, level_options, min(room * 0.55, px(190)))
        imgui.same_line()
        tip = "Add another level as a task. Every brain then plays each task in turn, and is judged on all."
        self._more_tasks.draw_menu("Add a task", tip, "", level_options, px(36), icons.ADD)
        imgui.same_line()
        tip = "Save the field and the sliders as a level."
        if widgets.button("Save level", tip, icons.SAVE, label="Save level" * roomy):
            save_dialogs.save_level()
        self.draw_clock(frame.charts.seconds)

    def draw_clock(self, seconds: float) -> None:
        self.move_to_bar_end(self.pace.controls_width())
        with theme.font(18, display=True):
            corner = imgui.get_cursor_screen_pos()
            widgets.write(corner.x - px(10), corner.y + px(5), widgets.clock(seconds), palette.MUTED, align=1)
        self.pace.draw_controls()

    def _draw_tabs(self) -> None:
        selected = self.editor.selected
        pareto = self.frame.level.pareto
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
        with theme.font(12 if len(tabs) > 4 else theme.BODY):
            self._tab = widgets.segments(
                tabs, self._tab if self._tab in tabs else self.first_tab, height=height, labels={"Front": "Trade-offs"}
            )
        imgui.pop_style_var()
        with widgets.scrolling(self._tab):
            self.draw_tab(self._tab)

    def tabs(self) -> dict[str, str]:
        return {name: tip for name, tip in _TABS.items() if self.frame.level.pareto or name != "Front"}

    def draw_tab(self, name: str) -> None:
        panels: dict[str, Callable[[WorkspaceFrame], None]] = {
            "Progress": self._charts.draw,
            "Front": self.front.draw,
            "Inspect": self._inspector.draw,
            "Teach": self._teach.draw,
            "Timeline": lambda frame: timeline.draw(frame, self.editor, self.services.dialogs, self.services.notices),
        }
        panels[name](self.frame)

    def _draw_field(self, rect: Rect) -> None:
        frame, view, blend = self.frame, self.view, self.pace.blend
        preferences, slot = self.services.preferences, self.editor.selected_slot
        with training_field.drawing(frame, self.panes, preferences, rect, blend, slot):
            if self._drives_an_enemy and (enemy := self._enemy_to_drive) is not None:
                overlays.draw_selection(view, enemy)
            training_field.draw_ghosts(view.painter, frame, blend, self._teach.shows_ghost)
            self.editor.draw()

    def advice(self) -> list[tuple[str, str, palette.Colour]]:
        level, frame, tool = self.frame.level, self.frame, self.editor.tool
        lines = [(icons.HINT, hint, palette.ACCENT) for hint in self._hints.for_training(frame)[:2]]
        if warning := rating_warning(frame):
            lines.append((icons.WARNING, warning, palette.ACCENT))
        if frame.focus >= frame.tasks_open:
            lines.append((icons.LOCK, "This task opens when the one before it has met its goal.", palette.TEXT))
        if notice := LEARNERS[frame.learner].notice:
            lines.append((icons.HINT, notice, palette.TEXT))
        if self._briefed_on[0] != level.description:
            self._briefed_on = level.description, frame.seconds
        if level.description and frame.seconds < self._briefed_on[1] + _SECONDS_OF_BRIEFING:
            lines.append((icons.HINT, level.description, palette.TEXT))
        if tool != tools.SELECT:
            lines.append((tool.icon, f"{tool.prompt}. Esc to stop.", palette.TEXT))
        if self._drives_an_enemy:
            text = f"You are the ringed enemy. {keys.driving_keys()} to drive, Esc to stop."
            lines.append((icons.PLAYER, text, palette.TEXT))
        elif any(isinstance(enemy, Player) for enemy in frame.task.enemies):
            text = f"{keys.driving_keys()} to drive, {keys.FIRE.first_key} to fire."
            lines.append((icons.PLAYER, text, palette.TEXT))
        if self.pace.paused:
            lines.append((icons.PAUSE, f"Paused. {keys.PAUSE.first_key} resumes.", palette.TEXT))
        return lines

    def _draw_advice(self, rect: Rect) -> None:
        lines, mouse, before = self.advice(), imgui.get_mouse_pos(), self._advice_rect
        in_the_way = before.overlap_with(Rect(mouse.x, mouse.y, 0, 0).grown(px(20))) and rect.x < mouse.x < rect.right
        if lines and not in_the_way:
            with widgets.card("Advice", rect.centre_x, rect.y + px(12), (0.5, 0), clickable=False, within=rect):
                for icon, text, colour in lines:
                    widgets.text(icon, colour, wrap=-1)
                    imgui.same_line(px(36))
                    widgets.text(text, colour, wrap=min(rect.width - px(100), px(420)))
                    widgets.on_screen[text] = widgets.last_rect()
            self._advice_rect = widgets.cards_shown["Advice"]

    def _add_task(self, level: Level) -> None:
        def add(level: Level, _: object) -> None:
            self.editor.rebuild(commands.AddTask(level), lambda: self.editor.focus_on(len(self.frame.level.tasks) - 1))

        self.services.save_dialogs.with_playable(level, add)

    def _load_level(self, level: Level) -> None:
        self.editor.selected, save_dialogs = None, self.services.save_dialogs
        load = partial(save_dialogs.with_playable, level, lambda level, _: self.editor.rebuild(LoadLevel(level)))
        save_dialogs.replace_level(load)

    def _rematch(self, opponent: str) -> None:
        """Fight in the arena as it was loaded, because what the player has built since is only a training aid."""
        assert self._work is not None
        loaded, path = self._work.workspace.saved_level, TEAMS.find(opponent) or TEAMS.renamed(opponent)
        arena = Level.of(loaded.first_task if loaded and loaded.first_task.red_spawn else self.frame.task)
        arena = arena.changed(description="", sliders={}, enemies=())
        listed = (option for option in team_options(None, "any") if option.path == path)
        red = next(listed, Option(opponent, "file", partial(TEAMS.named, opponent)))
        self.services.go(
            "battle",
            back="Training",
            blue=self._team_option(),
            red=red,
            arena=Option(arena.name, "in training", lambda: arena),
        )

    def _recruit(self, slots: list[int]) -> None:
        team = self._team_option().load()
        ids = {team.brains[slot].member.id for slot in slots}
        brains = [brain for brain in team.best_first() if brain.member.id in ids]
        self.services.go("army", back="Training", recruits=Draft.of(team, f"{len(brains)} picked on the chart", brains))

    def _team_option(self) -> Option[Team]:
        assert self._work is not None
        return training_option(self._work)
