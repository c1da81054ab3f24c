"""The trials: small designs, each with its graphs, that between them exercise every template."""

import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from checkout import HERE, ROOT
from graph import Graph

DESIGN_NAME = "trial"
MODULE_PREFIX = f"edgemill_{DESIGN_NAME}_"


@dataclass(frozen=True)
class Trial:
    program: str | Path
    hardware: str  # The flags that choose it.
    graphs: tuple[Graph, ...]  # The quickest first.

    def compile(self, edgemill: Path, folder: Path, testbench: Graph | None = None) -> None:
        flags = self.hardware.split() + (["--testbench", str(testbench.write(folder.parent))] if testbench else [])
        must_run([edgemill, "compile", self.program, *flags, "--name", DESIGN_NAME, "-o", folder])


def must_run(command: list[str | Path], folder: Path | None = None) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if done.returncode != 0:
        sys.exit(f"{' '.join(map(str, command))} ended with status {done.returncode}:\n{done.stdout}{done.stderr}")


def pipeline(**knobs: int) -> str:
    return "--preset narrow" + tunes(knobs)


def scheduled(**knobs: int) -> str:
    return "--preset fast --tune engine=scheduled" + tunes(knobs)


def tunes(knobs: dict[str, int]) -> str:
    return "".join(f" --tune {name}={value}" for name, value in knobs.items())


BUSY = ROOT / "tests/rtlgen/scheduled/programs/busy.cpp"
TOTALS = HERE / "programs/totals.cpp"
SMALL = Graph(150, 900, skew=3)
SPARSE = Graph(400, 800, skew=1.5)
LOPSIDED = Graph(600, 4000, skew=8)  # One engine falls behind the other.
LARGE = Graph(1500, 3000, skew=2)  # Beyond most of these chips.

# Buffers and chips are small, so that they fill.
TRIALS = {
    "arithmetic": Trial(HERE / "programs/arithmetic.cpp", pipeline(chip_vertices=1024), (Graph(2000, 10),)),
    "pipeline": Trial(BUSY, pipeline(vertex_lanes=2, edge_lanes=6, chip_vertices=256, reorder=1, id_bits=19,
                                     edge_buffer=16, update_buffer=4), (SMALL, LARGE)),
    "totals": Trial(TOTALS, pipeline(vertex_lanes=2, edge_lanes=4, chip_vertices=1024, offset_buffer=16,
                                     neighbor_buffer=4, fanout_threshold=1), (SMALL, Graph(700, 700))),
    "errands": Trial(HERE / "programs/errands.cpp",
                     pipeline(vertex_lanes=2, edge_lanes=4, chip_vertices=256, memory_latency_ns=50),
                     (Graph(150, 251, skew=4),)),
    "scheduled": Trial(BUSY, scheduled(channels=2, vertex_lanes=1, edge_lanes=6, chip_vertices=256, tile_vertices=100,
                                       memory_latency_ns=50), (SMALL, LOPSIDED, LARGE)),
    "push": Trial("sssp", scheduled(channels=2, vertex_lanes=2, edge_lanes=4, chip_vertices=512, tile_vertices=512),
                  (SPARSE, LARGE)),
    "gather": Trial("mis", scheduled(channels=1, vertex_lanes=2, edge_lanes=4, chip_vertices=2048, port_clock_mhz=200),
                    (SPARSE, LARGE)),
    "packets": Trial(HERE / "programs/heavy_edges.cpp",
                     scheduled(channels=1, vertex_lanes=4, edge_lanes=4, chip_vertices=2048, tile_vertices=512),
                     (SPARSE, LARGE)),
    "settling": Trial("bfs", scheduled(channels=1, vertex_lanes=1, edge_lanes=4, chip_vertices=2048, tile_vertices=200),
                      (Graph(600, 4000, skew=3), Graph(4500, 30000))),
    "dies": Trial(TOTALS, scheduled(channels=1, masters=4, vertex_lanes=3, edge_lanes=3, port_clock_mhz=200) +
                  " --board u200", (SMALL, Graph(20000, 100))),
}
