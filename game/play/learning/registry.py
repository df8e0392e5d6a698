"""Every learner, by the name that commands and the autosave know it by."""

from game.play.learning.learner import Learner
from game.play.learning.predictors import PredictorEvolution
from game.play.learning.rtneat import RtNeat

DEFAULT_LEARNER = "rtneat"
LEARNERS: dict[str, type[Learner]] = {
    DEFAULT_LEARNER: RtNeat,
    "predictor": PredictorEvolution,
}
