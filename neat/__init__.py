"""Real-time NEAT, after Stanley, Bryant and Miikkulainen, "Real-time neuroevolution in the NERO video game" (2005)."""

from neat.genome import BIAS, Genome, Link, Topology
from neat.network import NetworkBank
from neat.population import Member, Population
from neat.settings import Settings

__all__ = ["BIAS", "Genome", "Link", "Member", "NetworkBank", "Population", "Settings", "Topology"]
