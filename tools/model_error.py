#!/usr/bin/env python3
"""Runs the shipped programs in RTL and in the cycle model, and prints the model's error in compute cycles."""

import argparse
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
MAIN_PROGRAMS = ["pagerank", "bfs", "sssp", "wcc", "spmv"]
# The scheduled engine has no hardware for these, so they have no model.
PIPELINE_PROGRAMS = ["cdlp", "collaborative-filtering", "gcn", "hyperloglog", "jaccard", "k-truss", "lcc", "triangles",
                     "wcc-jump"]
GRAPHS = ["email-Eu-core", "wiki-Vote", "soc-Epinions1", "soc-Slashdot0902", "rome99", "USA-road-NY", "cnr-2000",
          "kron:16", "uniform:16", "kron:20", "uniform:20"]
# A small chip cuts a small graph as the real one cuts a huge one.
MANY_TILES = ("--tune=chip_vertices=4096", "--tune=tile_vertices=8192")
FULL_SWEEP_LIMIT = 0.05
TRAVERSAL_LIMIT = 0.15


@dataclass(frozen=True)
class Case:
    program: str
    graph: str
    tunings: tuple[str, ...] = ()

    def name(self) -> str:
        return f"{self.program} on {self.graph}{' in many tiles' if self.tunings else ''}"

    def arguments(self, data: Path) -> list[str]:
        is_generated = ":" in self.graph
        files = [str(file) for folder in ("snap", "more") for file in (data / folder).glob(f"{self.graph}.*")]
        words = [self.program, files[0] if files else self.graph]
        if self.program == "pagerank":
            words += [f"--set=iterations={3 if is_generated else 10}", "--set=tolerance=0"]
        if self.program in ("betweenness", "personalised-pagerank"):
            words.append("--set=sources=3,30,2565")
        if self.program == "k-core" or self.graph == "USA-road-NY":
            words.append("--undirected")
        return [*words, "--preset=fast", *self.tunings]


def all_cases() -> list[Case]:
    others = sorted({file.stem for file in ROOT.glob("algorithms/*.cpp")} - {*MAIN_PROGRAMS, *PIPELINE_PROGRAMS})
    return ([Case(program, graph) for graph in GRAPHS for program in MAIN_PROGRAMS] +
            [Case(program, "wiki-Vote") for program in others] +
            [Case(program, "kron:16", MANY_TILES) for program in MAIN_PROGRAMS])


def report_of(case: Case, backend: str, options: argparse.Namespace) -> Any:
    file = options.results / f"{case.name().replace(' ', '-')}.{options.board}.{backend}.json"
    if not (backend == "rtl" and options.reuse_rtl and file.exists()):
        command = [options.edgemill, "run", *case.arguments(options.data), f"--board={options.board}",
                   f"--backend={backend}", f"--json={file}"]
        done = subprocess.run(command, capture_output=True, text=True)
        if done.returncode != 0:
            file.unlink(missing_ok=True)
            raise RuntimeError(done.stderr.strip())
    return json.loads(file.read_text())


def compare(case: Case, options: argparse.Namespace) -> bool:
    try:
        rtl, model = (report_of(case, backend, options) for backend in ("rtl", "model"))
    except RuntimeError as error:
        print(f"FAILED  {case.name()}: {error}", flush=True)
        return False
    simulated, modelled = rtl["cycles"]["compute"], model["cycles"]["compute"]
    is_full = rtl["mteps"]["per_iteration"] is not None
    passes = bool(abs(modelled / simulated - 1) <= (FULL_SWEEP_LIMIT if is_full else TRAVERSAL_LIMIT))
    print(f"{'ok' if passes else 'FAILED':8}{case.name():36}{simulated:10} simulated{modelled:10} modelled"
          f"{modelled / simulated - 1:+8.2%}"
          f"{rtl['host_seconds']['simulate'] / model['host_seconds']['simulate']:6.0f} times as fast", flush=True)
    return passes


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("edgemill", type=Path)
    parser.add_argument("results", type=Path, help="the folder for the reports")
    parser.add_argument("data", type=Path, help="the folder of the public graphs, which holds snap/ and more/")
    parser.add_argument("--only", default="", help="run the cases whose names hold this text")
    parser.add_argument("--board", default="xcvu9p")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--reuse-rtl", action="store_true", help="keep the RTL's reports, if only the model changed")
    options = parser.parse_args()
    options.results.mkdir(parents=True, exist_ok=True)
    cases = [case for case in all_cases() if options.only in case.name()]
    if not cases:
        parser.error(f"no case's name holds '{options.only}'")
    with ThreadPoolExecutor(options.jobs) as pool:
        return 0 if all(list(pool.map(lambda case: compare(case, options), cases))) else 1


if __name__ == "__main__":
    sys.exit(main())
