import html
import json
import os
import warnings
from functools import cached_property
from typing import Any, Hashable, Iterable, Sequence

import numpy

from . import _native
from ._graph_data import GraphData
from ._graph_kinds import Array


class RunWarning(UserWarning):
    """What the command line prints as a warning."""


class Result:
    """What a program computed. Printed, it is the command line's summary; a notebook shows its plots too."""

    graph: GraphData
    report: dict[str, Any]
    """As --json writes it."""

    def __init__(self, native: _native.Result, graph: GraphData) -> None:
        self._native = native
        self.graph = graph
        self.report = json.loads(native.report())
        for warning in self.report["warnings"]:
            warnings.warn(warning, RunWarning, stacklevel=3)
        # The command says so in its summary, which a script never shows.
        if why := native.why_weights_are_ignored():
            warnings.warn(why, RunWarning, stacklevel=3)

    @property
    def ids(self) -> Sequence[Hashable]:
        """The vertices, in the order of `values`."""
        return self.graph.ids

    @cached_property
    def values(self) -> dict[str, Array]:
        """Each output of the vertices. A vector has a row for each, and an unreached distance is infinite."""
        elements: dict[str, list[Array]] = {}
        values = {}
        for name, array in self._arrays(self._native.values()).items():
            vector, _, element = name.rpartition(".")
            if vector and element.isdigit():
                elements.setdefault(vector, []).append(self.graph._from_ranks(array))
            else:
                values[name] = self.graph._from_ranks(array)
        return values | {name: numpy.stack(columns, axis=1) for name, columns in elements.items()}

    @cached_property
    def edge_values(self) -> dict[str, Array]:
        """Each output of the edges, in the order of `graph.edges()`."""
        return self._arrays(self._native.edge_values())

    @cached_property
    def results(self) -> dict[str, Any]:
        """Each output of the whole program."""
        return {name: array.item(0) for name, array in self._arrays(self._native.scalars()).items()}

    @property
    def iterations(self) -> int:
        return int(self.report["iterations"])

    def write_values(self, file: str | os.PathLike[str]) -> None:
        self._native.write_values(file)

    def write_edge_values(self, file: str | os.PathLike[str]) -> None:
        self._native.write_edge_values(file)

    def html(self) -> str:
        """The page that --html writes."""
        return self._native.page()

    def __repr__(self) -> str:
        return self._native.summary().rstrip()

    def _repr_html_(self) -> str:
        opening = repr(self).split("\n\n")[0]
        summary = f"<pre>{html.escape(opening)}</pre>"
        if self.report["schedule"] is None:
            return summary
        # In a frame, so that the page's styles stay its own.
        return (f'{summary}<iframe sandbox title="Plots of the run" style="width: 100%; height: 45em; border: 0" '
                f'srcdoc="{html.escape(self.html())}"></iframe>')

    def _arrays(self, outputs: Iterable[tuple[str, str, bytearray]]) -> dict[str, Array]:
        return {name: self.graph._vertices_at(numpy.frombuffer(data, numpy.uint32)) if kind == "vertex"
                else numpy.frombuffer(data, kind) for name, kind, data in outputs}
