"""The measurements behind docs/figures.md. Run `python -m benchmarks --help`."""

import game  # noqa: F401 (it has settings to make before numpy is loaded)
