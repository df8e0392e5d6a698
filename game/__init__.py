"""Neurosquad: train a squad of robots by live neuroevolution, then send it into battle."""
