"""Each module measures some figures of the docs: `python -m benchmarks.NAME`."""
