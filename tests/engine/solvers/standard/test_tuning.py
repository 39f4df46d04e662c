import numpy as np

from fourfold.engine.solvers.standard.tuning import falling_rates, tuned_weights
from fourfold.engine.solvers.standard.weights import WEIGHTS_FILE, shipped_weights, weights_text


def test_tuning_moves_the_weights_and_repeats_exactly():
    once, again = (tuned_weights(falling_rates(20)) for _ in range(2))
    assert np.array_equal(once, again)
    assert not np.array_equal(once, tuned_weights([]))


def test_the_shipped_file_is_as_the_command_writes_it():
    assert WEIGHTS_FILE.read_text(encoding="utf-8") == weights_text(shipped_weights())
