"""Real-time NEAT, after Stanley, Bryant and Miikkulainen, "Real-time neuroevolution in the NERO video game" (2005)."""

from neat.genome import BIAS, Genome, Link, Member, Topology
from neat.network import NetworkBank
from neat.population import Population
from neat.search import Network, Search
from neat.settings import Settings

__all__ = ["BIAS", "Genome", "Link", "Member", "Network", "NetworkBank", "Population", "Search", "Settings", "Topology"]
