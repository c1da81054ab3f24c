"""The trials' graphs. Edgemill's own generators give every vertex 16 edges, which makes large graphs slow."""

import random
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Graph:
    vertices: int
    edges: int
    skew: float = 1  # Above 1 there are hubs, self-loops, parallel edges and vertices with no edge.

    def __str__(self) -> str:
        return f"{self.vertices}-{self.edges}-{self.skew}"

    def write(self, folder: Path) -> Path:
        # Python promises the same numbers in every release only of random().
        dice = random.Random(1).random
        ids = sorted(range(1, self.vertices + 1), key=lambda _: dice())

        def end() -> int:
            return ids[int(self.vertices * dice() ** self.skew)]

        file = folder / f"{self}.mtx"
        file.write_text("%%MatrixMarket matrix coordinate real general\n"
                        f"{self.vertices} {self.vertices} {self.edges}\n" +
                        "".join(f"{end()} {end()} {1 + 99 * dice():.3f}\n" for _ in range(self.edges)))
        return file
