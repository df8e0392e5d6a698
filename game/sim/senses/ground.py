"""Senses of special ground. The rule set of that ground fills them in, and a team gains them where it trains on it."""

from game.sim.senses.registry import rule_set_sense

cover = rule_set_sense(
    "cover",
    "Which way the nearest low cover is, and how near; how well it shields the robot, and the robot's target.",
    ["cover_bearing_sin", "cover_bearing_cos", "cover_nearness", "in_cover", "target_in_cover"],
)
mud = rule_set_sense(
    "mud",
    "Which way the nearest mud is, and how near; and how much it slows the robot.",
    ["mud_bearing_sin", "mud_bearing_cos", "mud_nearness", "in_mud"],
)
