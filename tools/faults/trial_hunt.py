"""Hunts a template's fault by planting it in the compiled folder of its trial."""

import json
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from fault import Fault
from graph import Graph
from trials import MODULE_PREFIX, TRIALS, Trial

# With few stalls items follow each other closely, and with many the queues fill.
STALL_PROBABILITIES = (0.2, 0.9)
TESTBENCH_GRAPH = Graph(6, 12)  # Icarus is slow.


@dataclass(frozen=True)
class Outcome:
    failure: str | None = None
    doubted_links: tuple[str, ...] = ()  # Where the monitors saw a breach, though the run passed.


def planted_folder(edgemill: Path, trial: Trial, fault: Fault | None, scratch: Path, testbench: Graph | None) -> Path:
    folder = scratch / "design"
    trial.compile(edgemill, folder, testbench)
    if fault:
        copy = next(folder.glob(f"*/{MODULE_PREFIX}{Path(fault.file).name}"), None)
        if copy is None:
            sys.exit(f"{fault.name}: the trial '{fault.trial}' does not use {fault.file}")
        with_kernels = re.sub(r"\bedgemill_", f"{MODULE_PREFIX}kernel_", fault.planted())
        copy.write_text(re.sub(r"\bem_", f"{MODULE_PREFIX}em_", with_kernels))
    return folder


@dataclass(frozen=True)
class BoardRun:
    graph: Graph
    stall_probability: float

    def __str__(self) -> str:
        return f"{self.graph}, stalls {self.stall_probability}"

    def failure(self, edgemill: Path, trial: Trial, fault: Fault | None, scratch: Path) -> Outcome:
        folder = planted_folder(edgemill, trial, fault, scratch, None)
        report_file = scratch / "report.json"
        done = subprocess.run([edgemill, "run", folder, self.graph.write(scratch), "--json", report_file,
                               "--quick-build", "--stall-probability", str(self.stall_probability)],
                              capture_output=True, text=True)
        if done.returncode not in (0, 1) or not report_file.is_file():
            sys.exit(f"the design did not run:\n{done.stderr}")
        report = json.loads(report_file.read_text())
        if done.returncode == 1:
            return Outcome(f"{report['status']}: {report['problems'][0]}")
        return Outcome(doubted_links=tuple(re.findall(r"link \S+ -> \S+:", " ".join(report["warnings"]))))


def make_test(folder: Path) -> str | None:
    done = subprocess.run(["make", "test"], cwd=folder, capture_output=True, text=True)
    verdict = re.search(r"\b(PASS|FAIL): .*", done.stdout)
    if verdict is None:
        sys.exit(f"the testbench gave no verdict:\n{done.stdout}{done.stderr}")
    return None if done.returncode == 0 else verdict[0]


@dataclass(frozen=True)
class TestbenchRun:
    """The folder's own testbench must pass the right results, and fail a wrong one."""

    def __str__(self) -> str:
        return "its testbench"

    def failure(self, edgemill: Path, trial: Trial, fault: Fault | None, scratch: Path) -> Outcome:
        folder = planted_folder(edgemill, trial, fault, scratch, TESTBENCH_GRAPH)
        if failure := make_test(folder):
            return Outcome(failure)
        expected = folder / "testbench/expected.hex"
        first, *others = expected.read_text().splitlines()
        expected.write_text("\n".join([f"{int(first.split()[0], 16) ^ 1 << 30:x}", *others, ""]))
        return Outcome(None if make_test(folder) else "it passes a wrong result")


@cache
def attempt(edgemill: Path, trial: Trial, run: BoardRun | TestbenchRun, fault: Fault | None) -> Outcome:
    """A folder that does not build has no outcome, and ends the hunt."""
    with tempfile.TemporaryDirectory() as scratch:
        return run.failure(edgemill, trial, fault, Path(scratch))


def hunt_with_trial(fault: Fault, build: Path) -> str | None:
    """Returns how the fault showed, if it did."""
    trial = TRIALS[fault.trial]
    runs: list[BoardRun | TestbenchRun] = []
    if not fault.file.startswith("templates/testbench/"):
        runs += [BoardRun(graph, stalls) for stalls in STALL_PROBABILITIES for graph in trial.graphs]
    for run in [*runs, TestbenchRun()]:
        sound = attempt(build / "edgemill", trial, run, None)
        if sound.failure:
            sys.exit(f"the trial '{fault.trial}' fails on {run} with no fault planted:\n{sound.failure}")
        failure = attempt(build / "edgemill", trial, run, fault).failure
        # Any edit of a module, however harmless, turns the warning of its breach into a failure.
        if failure and not (failure.startswith("breach") and any(link in failure for link in sound.doubted_links)):
            return f"{fault.trial} on {run}: {failure}"
    return None
