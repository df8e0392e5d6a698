"""Watching a track being evolved for the player, and choosing one to keep."""

import secrets
from time import perf_counter
from typing import TYPE_CHECKING

import numpy as np
from imgui_bundle import imgui

from game.files.library import LEVELS
from game.play.racing.track_maker import Candidate, TrackMaker
from game.play.scheduler import TaskScheduler
from game.play.training.workspace import Workspace
from game.rules.track.shapes import FIELD
from game.sim.objectives import OBJECTIVES
from game.ui import icons, palette, theme, widgets
from game.ui.field import racing
from game.ui.field.view import FieldView
from game.ui.pace import Pace
from game.ui.screens.screen import Screen, columns
from game.ui.theme import px
from game.ui.widgets import Rect

if TYPE_CHECKING:
    from game.ui.app import App

_WORK_A_FRAME, _SECONDS_ON_SHOW = 0.022, 1.5
_TIPS = (
    "How fast your model gets at its fastest, in units a second.",
    "Its top speed less its mean speed. A track with fast stretches and slow ones scores high.",
    "How much its laps differ. A track that punishes small mistakes scores high.",
)


class TrackMakerScreen(Screen):
    def __init__(self, app: "App", workspace: Workspace) -> None:
        super().__init__(app)
        self.maker = TrackMaker(workspace.task, workspace.training.recording, secrets.randbelow(100_000))
        self.chosen = "Best all round"
        self._work, self._is_working = self.maker.run(), True
        self._pace, self._view = Pace(), FieldView(app.window, self.maker.modelling.world)
        self._on_show: tuple[Candidate, TaskScheduler] | None = None
        self._offers: dict[str, Candidate] = {}
        self._shown_for = _SECONDS_ON_SHOW

    def advance(self, elapsed: float) -> None:
        self.is_moving = self._is_working or self._on_show is not None
        deadline = perf_counter() + _WORK_A_FRAME
        while self._is_working and perf_counter() < deadline:
            self._is_working = next(self._work, False) is None
        self._shown_for += elapsed
        if self._shown_for >= _SECONDS_ON_SHOW or not self._is_working:
            self._offers, self._shown_for = self.maker.offers(), 0
            self._show_chosen()
        if self._on_show:
            self._pace.run(self._on_show[1].tick, elapsed)

    def _show_chosen(self) -> None:
        """The cards and the field change together, so that what is saved is what is seen."""
        offer = self._offers.get(self.chosen)
        if offer and (not self._on_show or self._on_show[0] is not offer):
            scheduler = TaskScheduler(
                self.maker.level_for(offer.track), self.maker.lineup(3), np.random.default_rng(0), {}
            )
            self._on_show, self._view = (offer, scheduler), FieldView(self.app.window, scheduler.drills[0].world)

    def draw(self) -> None:
        left, middle, right = columns(290, 300)
        with self.top_bar("A track made for you"):
            pass
        with widgets.panel("Candidates", left):
            self._draw_progress()
        with widgets.panel("Offers", right, scrolls=False):
            self._draw_offers()
        self._view.interact(middle)
        self._view.show(middle, self._pace.blend if self._on_show else 1)

    def _draw_progress(self) -> None:
        maker = self.maker
        widgets.heading("Evolving" if self._is_working else "Done")
        widgets.meter(maker.progress, palette.ACCENT if self._is_working else palette.GOOD)
        if maker.model:
            widgets.text(f"Your model has tried {maker.tried} tracks. The best are kept and varied.", palette.MUTED)
        else:
            widgets.text("First, a driver evolves to take your speed and your line round the track.", palette.MUTED)
        side = widgets.share_of_row(4)
        for index, candidate in enumerate(maker.pool[:16]):
            if index % 4:
                imgui.same_line()
            imgui.dummy((side, side))
            colour = palette.STEEL if candidate.can_be_driven else palette.EDGE
            racing.draw_outline(candidate.track, FIELD, widgets.last_rect(), colour)
        if self._is_working and widgets.button(
            "Stop here", "Choose among the tracks so far.", icons.STOP, enabled=bool(maker.offers()), width=widgets.FILL
        ):
            self._is_working = False
        if not self._is_working and not maker.offers():
            widgets.text(
                "Your model got round none of them. Record a few more clean laps, and try again.", palette.ACCENT
            )

    def _draw_offers(self) -> None:
        widgets.heading("For you")
        with widgets.scrolling("List", -px(54)):
            for name, offer in self._offers.items():
                tip = "Watch your model drive this one."
                if widgets.button(name, tip, label="", ticked=name == self.chosen, width=widgets.FILL, height=px(78)):
                    self.chosen = name
                    self._show_chosen()
                rect, colour = widgets.last_rect(), palette.ACCENT if name == self.chosen else palette.TEXT
                racing.draw_outline(offer.track, FIELD, Rect(rect.x + px(6), rect.y + px(6), px(66), px(66)), colour)
                widgets.write(rect.x + px(84), rect.y + px(18), name, colour)
                with theme.font(theme.SMALL):
                    widgets.write(
                        rect.x + px(84), rect.y + px(42), f"A lap takes {offer.lap_seconds:.1f} s", palette.MUTED
                    )
            for title, score, tip in zip(
                OBJECTIVES, self._on_show[0].scores if self._on_show else (), _TIPS, strict=False
            ):
                widgets.fact(title, f"{score:.1f}", tip)
        tip = "Add the track on show to your levels, to race or train on."
        if widgets.button(
            "Save track", tip, icons.SAVE, lit=True, enabled=bool(self._on_show), width=widgets.FILL, height=px(46)
        ):
            self.app.keeper.ask_name("Save track", "Save", LEVELS, LEVELS.free_name("My track"), self._save)

    def _save(self, name: str) -> None:
        assert self._on_show is not None
        LEVELS.save(LEVELS.path_for(name), self.maker.level_for(self._on_show[0].track, name))
        self.app.notices.tell(f"Saved as level “{name}”. You can race on it, or train.")
