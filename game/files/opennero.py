"""Teams from OpenNERO's 2011 tournament. They become ordinary teams, with classic neurons and that game's senses."""

import math
import re
from dataclasses import dataclass, field, replace
from pathlib import Path

from game.errors import FileError
from game.files.disk import as_text, check_size
from game.model.team import MAX_SIZE, Team
from game.sim.senses import CLASSIC_SENSES, inputs_of
from game.text import printable
from neat import BIAS, Genome, Link
from neat.genome import HIDDEN_PREFIX, MAX_LINKS, Gene

SUFFIXES = ".txt", ".pop", ".gz"

SIZE_LIMIT, _MAX_LINES = 16 * 2**20, 250_000
_Q_TABLE = "serialization::archive"
_HIDDEN, _INPUT, _OUTPUT, _BIAS = "0123"
_INPUTS, _OUTPUTS = (*inputs_of(CLASSIC_SENSES), BIAS), ("drive", "turn")
_BIAS_VALUE = 0.3
_ALWAYS_FIRE = Gene(Link(BIAS, "fire"), 5.0)
"""OpenNERO's guns fired by themselves, so its networks have no such output."""

# Files were joined in text editors, so a genome may start in the middle of a line.
_RECORD = re.compile(r"(genomestart)|^[ \t]*(node|gene)[ \t]+(.*?)(?=genomestart|$)|^[ \t]*(genomeend)", re.MULTILINE)


@dataclass
class _Listing:
    """A genome as the file has it."""

    places: dict[str, str] = field(default_factory=dict)
    genes: list[tuple[str, str, float, bool]] = field(default_factory=list)
    ended: bool = False


def team_in(content: bytes, path: Path) -> Team | None:
    """Return the team in an OpenNERO file, or None if the content is not in that format."""
    check_size(path, content, SIZE_LIMIT)
    text = as_text(content, path, "replace").replace("\r\n", "\n").replace("\r", "\n")
    if "genomestart" not in text and _Q_TABLE not in text:
        return None
    if text.count("\n") > _MAX_LINES:
        raise FileError(path, f"holds more than the limit of {_MAX_LINES:,} lines")
    listings, tables = _listings(text, path), text.count(_Q_TABLE)
    if not listings:
        raise FileError(path, "holds OpenNERO Q-learning tables; Neurosquad can use only its neural networks")
    if not listings[-1].ended:
        raise FileError(path, "is cut off: its last genome has no genomeend")
    genomes = [_genome(listing, f"genome {number}", path) for number, listing in enumerate(listings, 1)]
    name = re.sub(r"(\.txt)?(\.gz)?$", "", printable(path.name), flags=re.IGNORECASE)[:60]
    caveat = f"{tables} of its robots are Q-learning tables, which were left out" if tables else ""
    team = Team.of_genomes(name, CLASSIC_SENSES, genomes)
    return replace(team, notes=f"Imported from OpenNERO{'; ' * bool(caveat)}{caveat}.", caveat=caveat)


def _listings(text: str, path: Path) -> list[_Listing]:
    listings: list[_Listing] = []
    for record in _RECORD.finditer(text):
        starts, kind, rest, ends = record.groups()
        if starts:
            listings.append(_Listing())
            if len(listings) > MAX_SIZE:
                raise FileError(path, f"holds more than the limit of {MAX_SIZE} genomes")
            continue
        try:
            listing = listings[-1]
            if ends:
                listing.ended = True
            else:
                _add_record(listing, kind, rest.split(maxsplit=8))
        except (IndexError, ValueError) as error:
            line = text.count("\n", 0, record.start()) + 1
            raise FileError(path, f"line {line}: is not a whole OpenNERO {kind or 'genome'}, or is cut off") from error
        if len(listing.genes) >= MAX_LINKS or len(listing.places) > MAX_LINKS:
            raise FileError(path, f"genome {len(listings)} is past the limit of {MAX_LINKS} links")
    return listings


def _add_record(listing: _Listing, kind: str, fields: list[str]) -> None:
    if kind == "node":
        listing.places.setdefault(fields[0], fields[3])
        return
    weight = float(fields[3])
    if not math.fabs(weight) < 1e8:
        raise ValueError(weight)
    listing.genes.append((fields[1], fields[2], weight, float(fields[7]) != 0))


def _genome(listing: _Listing, label: str, path: Path) -> Genome:
    inputs = [node for node, place in listing.places.items() if place in (_INPUT, _BIAS)]
    outputs = [node for node, place in listing.places.items() if place == _OUTPUT]
    hidden = [node for node, place in listing.places.items() if place == _HIDDEN]
    if (len(inputs), len(outputs)) != (len(_INPUTS), len(_OUTPUTS)):
        found = f"{label} has {len(inputs)} inputs and {len(outputs)} outputs"
        wanted = f"the 2011 layout has {len(_INPUTS)}, with the bias, and {len(_OUTPUTS)}"
        raise FileError(path, f"{found}, so it is from another version of OpenNERO; {wanted}")
    names = dict(zip((*inputs, *outputs), (*_INPUTS, *_OUTPUTS), strict=True))
    names |= {node: f"{HIDDEN_PREFIX}{place:04}" for place, node in enumerate(hidden)}
    genes: dict[Link, Gene] = {}
    for source, target, weight, enabled in listing.genes:
        if source not in names or target not in names:
            raise FileError(path, f"{label} has a link from node {source[:20]} to {target[:20]}, and lacks one of them")
        if target in inputs:
            continue
        # Whatever a gene's flag says, inputs are read from this tick and all other nodes from the last.
        link = Link(names[source], names[target], delayed=source not in inputs)
        weight *= _BIAS_VALUE if link.source == BIAS else 1
        twin = genes.get(link)
        if twin and twin.enabled:
            genes[link] = twin._replace(weight=twin.weight + weight * enabled)
        else:
            genes[link] = Gene(link, weight, enabled)
    return Genome.from_genes([*genes.values(), _ALWAYS_FIRE], "classic")
