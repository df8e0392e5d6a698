"""Watching a track being evolved for the player, and choosing one to keep."""

from functools import partial
from typing import Any

from imgui_bundle import imgui

from game.art import palette
from game.files.library import LEVELS
from game.play.training.exam import Exam
from game.play.training.track_maker import TRACK_OBJECTIVES, Candidate, TrackMaker
from game.rules.track.shapes import FIELD
from game.sim.frame import FieldFrame
from game.ui import icons, theme, widgets
from game.ui.choosers.seed_box import random_seed
from game.ui.field.track import draw_track_map
from game.ui.field.view import FieldView
from game.ui.runner import SessionRunner
from game.ui.screens.screen import Screen, columns
from game.ui.services import Services
from game.ui.theme import px
from game.ui.widgets import Rect

_SECONDS_ON_SHOW = 1.5
_TIPS = (
    "How fast your model gets at its fastest, in units a second.",
    "Its top speed less its mean speed. A track with fast stretches and slow ones scores high.",
    "How much its laps differ. A track that punishes small mistakes scores high.",
)


class TrackMakerScreen(Screen):
    route = "track maker"

    @staticmethod
    def load(**arguments: Any) -> dict[str, Any]:
        return {"maker": TrackMaker(arguments["task"], arguments["recording"], random_seed())}

    def __init__(self, services: Services, maker: TrackMaker) -> None:
        super().__init__(services)
        self.maker, self.chosen, self._is_working = maker, "Best all round", True
        self._runner = SessionRunner(maker, self.background, services.notices)
        self._view, self._runner.pace.speed = FieldView(services.window, self._runner.frame.field), "Max"
        self._on_show: tuple[Candidate, SessionRunner[FieldFrame]] | None = None
        self._offers: dict[str, Candidate] = {}
        self._shown_for = _SECONDS_ON_SHOW

    def advance(self, elapsed: float) -> None:
        self.is_moving = self._is_working or self._on_show is not None
        if self._is_working:
            self._runner.advance(elapsed)
            self._is_working = self._runner.frame.progress < 1
        self._shown_for += elapsed
        if self._shown_for >= _SECONDS_ON_SHOW or not self._is_working:
            self._offers, self._shown_for = self._runner.frame.offers, 0
            self._show_chosen()
        if self._on_show:
            self._on_show[1].advance(elapsed)
        self._view.update(self._on_show[1].frame if self._on_show else self._runner.frame.field)

    def _show_chosen(self) -> None:
        """Show the chosen track on the field. It changes together with the cards, so that what is seen is saved."""
        offer = self._offers.get(self.chosen)
        if offer and (not self._on_show or self._on_show[0] is not offer):
            trial = Exam(self.maker.level_for(offer.track), self.maker.lineup(3), 0, {})
            self._on_show = offer, SessionRunner(trial, self.background, self.services.notices)

    def draw(self) -> None:
        left, middle, right = columns(290, 300)
        self.draw_top_bar("A track made for you")
        with widgets.panel("Candidates", left):
            self._draw_progress()
        with widgets.panel("Offers", right, scrolls=False):
            self._draw_offers()
        self._view.interact(middle)
        self._view.show(middle, self._on_show[1].pace.blend if self._on_show else 1)

    def _draw_progress(self) -> None:
        maker = self._runner.frame
        widgets.heading("Evolving" if self._is_working else "Done")
        widgets.meter(maker.progress, palette.ACCENT if self._is_working else palette.GOOD)
        if maker.has_model:
            widgets.muted(f"Your model has tried {maker.tried} tracks. The best are kept and varied.")
        else:
            widgets.muted("First, a driver evolves to take your speed and your line round the track.")
        side = widgets.share_of_row(4)
        for index, candidate in enumerate(maker.pool[:16]):
            if index % 4:
                imgui.same_line()
            imgui.dummy((side, side))
            colour = palette.STEEL if candidate.can_be_driven else palette.EDGE
            draw_track_map(candidate.track, FIELD, widgets.last_rect(), colour)
        tip = "Choose among the tracks so far."
        if self._is_working and widgets.wide_button("Stop here", tip, icons.STOP, enabled=bool(maker.offers)):
            self._is_working = False
        if not self._is_working and not maker.offers:
            advice = "Your model got round none of them. Record a few more clean laps, and try again."
            widgets.text(advice, palette.ACCENT)

    def _draw_offers(self) -> None:
        widgets.heading("For you")
        with widgets.scrolling("List", -px(54)):
            for name, offer in self._offers.items():
                tip = "Watch your model drive this one."
                if widgets.button(name, tip, label="", ticked=name == self.chosen, width=widgets.FILL, height=px(78)):
                    self.chosen = name
                    self.background.later(self._show_chosen)
                rect, colour = widgets.last_rect(), palette.ACCENT if name == self.chosen else palette.TEXT
                draw_track_map(offer.track, FIELD, Rect(rect.x + px(6), rect.y + px(6), px(66), px(66)), colour)
                widgets.write(rect.x + px(84), rect.y + px(18), name, colour)
                with theme.font(theme.SMALL):
                    lap = f"A lap takes {offer.lap_seconds:.1f} s"
                    widgets.write(rect.x + px(84), rect.y + px(42), lap, palette.MUTED)
            scores = self._on_show[0].scores if self._on_show else ()
            for title, score, tip in zip(TRACK_OBJECTIVES, scores, _TIPS, strict=False):
                widgets.fact(title, f"{score:.1f}", tip)
        tip = "Add the track on show to your levels, to race or train on."
        if widgets.main_button("Save track", tip, icons.SAVE, enabled=bool(self._on_show)):
            self._save()

    def _save(self) -> None:
        def saved(name: str) -> None:
            self.services.notices.tell(f"Saved as level “{name}”. You can race on it, or train.")

        assert self._on_show is not None
        make = partial(self.maker.level_for, self._on_show[0].track)
        self.services.save_dialogs.save_as("Save track", LEVELS, "My track", make, saved)
