"""The game's controls, on top of Dear ImGui. Each takes a tooltip, so that none can go without.

Text may come from other players' files, so it is only ever drawn, and never used as a format or a label.
"""

from game.ui.widgets.cards import *  # noqa: F403
from game.ui.widgets.controls import *  # noqa: F403
from game.ui.widgets.display import *  # noqa: F403
