"""Neurosquad: train a squad of robots by live neuroevolution, then send it into battle."""

import os

# The game's matrices are small. On a busy machine, BLAS threads that wait for each other make a fit ten times slower.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
