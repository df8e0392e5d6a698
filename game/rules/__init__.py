"""The rule sets that a task can add to the field. `model/level.py` registers them."""

# These define objectives, whose sliders and scores come in this order.
# isort: off
from game.rules.track import rules as track_rules
from game.rules import imitation, exploration, cover, victory
# isort: on

__all__ = ["cover", "exploration", "imitation", "track_rules", "victory"]
