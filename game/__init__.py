"""Neurosquad: train a squad of robots by live neuroevolution, then send it into battle."""

import os

from game.files import folders

# The game's matrices are small. On a busy machine, BLAS threads that wait for each other make a fit ten times slower.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

# Read by neat.compiling. Importing that module here would load numba, and make --help slow.
os.environ["NEAT_FALLBACK_CACHE_DIR"] = str(folders.home().absolute() / "cache")
