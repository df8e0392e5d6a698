"""Where the game's own files are, and where the player's go."""

import os
from pathlib import Path

from platformdirs import user_data_path

_PACKAGE = Path(__file__).resolve().parents[1]
_INSTALLED = (_PACKAGE / "levels").is_dir()
_SHIPPED = _PACKAGE if _INSTALLED else _PACKAGE.parent

ASSETS = _SHIPPED / "assets"
SHIPPED_LEVELS = _SHIPPED / "levels"
CAMPAIGN = SHIPPED_LEVELS / "campaign"
STOCK_TEAMS = _SHIPPED / "saves" / "stock"


def home() -> Path:
    if chosen := os.environ.get("NEUROSQUAD_HOME"):
        return Path(chosen).expanduser()
    return user_data_path("neurosquad", appauthor=False) if _INSTALLED else _SHIPPED / "saves"
