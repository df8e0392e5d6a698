"""Recording what the training screen shows, for a clip."""

from game.art.clip import MOST_FRAMES, SECONDS_PER_FRAME, ClipFrame, training_frame
from game.play.training.workspace import WorkspaceFrame
from game.ui.field.view import FieldView
from game.ui.save_dialogs import SaveDialogs


class ClipRecorder:
    """It keeps shapes and not pixels, so recording costs next to nothing. They are drawn when the clip is saved."""

    def __init__(self, save_dialogs: SaveDialogs) -> None:
        self._save_dialogs, self._frames, self._seconds, self._name = save_dialogs, list[ClipFrame](), 0.0, ""
        self.is_recording = False

    @property
    def seconds_left(self) -> float:
        return (MOST_FRAMES - len(self._frames)) * SECONDS_PER_FRAME

    def start(self) -> None:
        self._frames, self._seconds, self.is_recording = [], SECONDS_PER_FRAME, True

    def capture(self, frame: WorkspaceFrame, view: FieldView, elapsed: float) -> None:
        """Add the view's last drawing if a frame of the clip is due. A clip that is full ends by itself."""
        self._seconds += elapsed
        if not self.is_recording or self._seconds < SECONDS_PER_FRAME or not view.last_drawing:
            return
        self._seconds, self._name = min(self._seconds - SECONDS_PER_FRAME, SECONDS_PER_FRAME), frame.name
        self._frames.append(training_frame(frame, view.last_drawing))
        if len(self._frames) == MOST_FRAMES:
            self.stop()

    def stop(self) -> None:
        self.is_recording = False
        self.export()

    @property
    def has_a_clip(self) -> bool:
        return bool(self._frames) and not self.is_recording

    def export(self) -> None:
        if self._frames:
            self._save_dialogs.export_clip(self._name, self._frames.copy)
