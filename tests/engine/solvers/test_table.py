from fourfold.engine.solvers.depth.table import new_table


def test_the_provers_table_grows_past_a_gibibyte():
    assert new_table(2 << 30).nbytes == 2 << 30  # untouched, so it takes no memory
