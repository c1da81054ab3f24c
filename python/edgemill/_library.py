"""The library's classes. Wherever one takes a graph, that is a GraphData or anything of which one can be made."""
import os
from pathlib import Path
from typing import Any, Literal, Mapping

from . import _native
from ._graph_data import GraphData
from ._options import filled, has_member
from ._result import Result
from ._run_options import Names, run_options

PathName = str | os.PathLike[str]


def as_graph_data(graph: object, options: Mapping[str, Any] = {}) -> GraphData:
    if not isinstance(graph, GraphData):
        return GraphData(graph, **options)
    if options:
        raise _native.UserError(f"this graph has been read already; give {min(options)} to GraphData")
    return graph


class Algorithm:
    """A program, apart from any hardware: a shipped algorithm's name, a .cpp file, or saved IR."""

    def __init__(self, program: PathName) -> None:
        self._native = _native.Algorithm(os.fsencode(program))

    def interpret(self, graph: object, **options: Any) -> Result:
        """Runs it on the reference interpreter. It takes `set`, `input` and `max_iterations`."""
        data = as_graph_data(graph)
        return Result(self._native.interpret(data._native, run_options(options, data, self._native.names())), data)


class LoadedGraph:
    """A graph in an accelerator's memory. Only its first run lays it out and sends it there."""

    graph: GraphData

    def __init__(self, native: _native.LoadedGraph, graph: GraphData, names: Names) -> None:
        self._native, self.graph, self._names = native, graph, names

    def run(self, **options: Any) -> Result:
        """As Accelerator.simulate. No run sees anything of an earlier one, even of one that failed."""
        return Result(self._native.run(run_options(options, self.graph, self._names)), self.graph)


class Accelerator:
    """An algorithm compiled to Verilog. It takes `schedule`, `board`, `no_pass`, `name` and `replace`."""

    def __init__(self, algorithm: Algorithm | PathName, *, preset: Literal["paper", "narrow", "fast"] | None = None,
                 tune: Mapping[str, float | str] = {}, **options: Any) -> None:
        if preset is not None and preset not in _native.Preset.__members__:
            raise _native.UserError(f"there is no preset {preset!r}; choose from paper, narrow, fast")
        if isinstance(options.get("no_pass"), str):
            options["no_pass"] = [options["no_pass"]]
        hardware = filled(_native.HardwareOptions(), options | {"preset": preset and getattr(_native.Preset, preset)})
        for name, value in tune.items():
            hardware.add_tuning(name, str(int(value) if isinstance(value, bool) else value))
        program = algorithm if isinstance(algorithm, Algorithm) else Algorithm(algorithm)
        self._native = _native.Accelerator(program._native, hardware)

    @staticmethod
    def open(folder: PathName) -> "Accelerator":
        """The design in a compiled folder, with its Verilog as it stands now."""
        accelerator = Accelerator.__new__(Accelerator)
        accelerator._native = _native.Accelerator.open(folder)
        return accelerator

    def setting(self, name: str) -> float:
        """The value chosen for a name that `tune` takes."""
        return self._native.setting(name)

    def simulate(self, graph: object, **options: Any) -> Result:
        """Simulates the RTL, and verifies its results. It takes `set`, `input`, and the flags of a simulation."""
        data = as_graph_data(graph)
        return Result(self._native.simulate(data._native, run_options(options, data, self._native.names())), data)

    def model(self, graph: object, **options: Any) -> Result:
        """Takes the cycles from the cycle model, and the values from the interpreter."""
        data = as_graph_data(graph)
        return Result(self._native.model(data._native, run_options(options, data, self._native.names())), data)

    def load(self, graph: object, *, xclbin: PathName | None = None, card: int = 0) -> LoadedGraph:
        """For many runs on one graph: on the simulated board or, given an xclbin, on a card."""
        data = as_graph_data(graph)
        return LoadedGraph(self._native.load(data._native, xclbin, card), data, self._native.names())

    def write(self, folder: PathName) -> list[Path]:
        """Writes the folder of `edgemill compile`. Returns the new names of an earlier design's edited files."""
        return self._native.write(folder)


def run(program: Algorithm | PathName, graph: object, *, backend: Literal["rtl", "model", "reference", "xrt"] = "rtl",
        xclbin: PathName | None = None, card: int = 0, **options: Any) -> Result:
    """Does what `edgemill run` does, with the options of GraphData, of Accelerator and of its runs."""
    def take(struct: type, *more: str) -> dict[str, Any]:
        return {name: options.pop(name) for name in list(options) if has_member(struct, name) or name in more}

    reading, hardware = take(_native.GraphOptions, "weight", "vertices"), take(_native.HardwareOptions, "tune")
    running = take(_native.RunOptions, "set", "input")
    if options:
        raise TypeError(f"there is no option '{min(options)}'; a program's own parameters go in set={{...}}")
    if backend not in ("rtl", "model", "reference", "xrt"):
        raise _native.UserError(f"there is no backend {backend!r}; choose from rtl, model, reference, xrt")
    if (backend == "xrt") != (xclbin is not None):
        raise _native.UserError("backend='xrt' and xclbin go together")
    if backend == "reference" and hardware.get("replace"):
        raise _native.UserError("replace needs hardware, and backend='reference' has none")
    algorithm = program if isinstance(program, Algorithm) else Algorithm(program)
    if backend == "reference":
        if hardware:
            Accelerator(algorithm, **hardware)  # So that a bad choice is refused under every backend.
        return algorithm.interpret(as_graph_data(graph, reading), **running)
    accelerator = Accelerator(algorithm, **hardware)
    if backend == "model":
        return accelerator.model(as_graph_data(graph, reading), **running)
    return accelerator.load(as_graph_data(graph, reading), xclbin=xclbin, card=card).run(**running)
