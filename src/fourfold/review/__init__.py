"""Learning from a game: where it turned, hints and threats. Importing this loads no Numba."""

from fourfold.review.judgement import Judgement
from fourfold.review.report import Review
from fourfold.review.reviewer import review_game

__all__ = ["Judgement", "Review", "review_game"]
