"""A graph in the library's memory, with the way between its vertices and the user's own objects."""
import os
import re
from functools import cached_property
from typing import Any, Hashable, Iterable, Sequence

import numpy

from . import _native
from ._graph_kinds import DEFAULT_WEIGHT, Array, lists_of
from ._options import filled

# The rest say how to read a file.
OPTIONS_OF_ANY_GRAPH = {"undirected", "directed", "reverse", "bipartite", "drop_self_loops", "drop_duplicates", "seed"}
DELIMITERS = {"space": " ", "tab": "\t", "comma": ",", "semicolon": ";", "bar": "|", "double-colon": ":"}
NO_VERTEX = 2 ** 32 - 1


def distinct_texts(ids: Sequence[Hashable]) -> list[str]:
    """What the library calls each vertex, in its messages too."""
    for form in ("{!s}", "{!a}"):
        texts = [form.format(vertex) for vertex in ids]
        if len(set(texts)) == len(texts) and all(text and text.isprintable() for text in texts):
            return texts
    return [f"{vertex!a} #{index}" for index, vertex in enumerate(ids)]


class GraphData:
    """A graph that has been read once, for any number of runs.

    `graph` is a NetworkX graph, a SciPy sparse matrix, a pandas table, a NumPy array, a tuple (sources, targets) or
    (sources, targets, weights), or whatever the command line takes. `weight` names the attribute or the column that
    holds the weights, or is None for weights of 1. `vertices`, a count or a list of ids, gives a list of edges its
    isolated vertices and their order. The other options are those of the command line for reading a graph.
    """

    ids: Sequence[Hashable]
    """The vertices, in the order of every array of values."""

    def __init__(self, graph: object, *, weight: Hashable = DEFAULT_WEIGHT,
                 vertices: int | Iterable[Hashable] | None = None, **options: Any) -> None:
        self._ranks: Array | None = None  # Of each of `ids`, unless that is its place there.
        self._texts: list[str] | None = None
        if isinstance(options.get("columns"), str):
            options["columns"] = options["columns"].split(",")
        if isinstance(graph, (str, os.PathLike)):
            if weight != DEFAULT_WEIGHT or vertices is not None:
                raise _native.UserError("a file takes neither weight nor vertices; give it columns")
            self._read(os.fsencode(graph), options)
        else:
            self._convert(graph, weight, vertices, options)

    def _read(self, source: bytes, options: dict[str, Any]) -> None:
        if (columns := options.get("columns")) is not None:
            options["columns"] = list(map(str, columns))
        options["delimiter"] = DELIMITERS.get(options.get("delimiter", ""), options.get("delimiter"))
        self._native = _native.GraphData.load(source, filled(_native.GraphOptions(), options))
        self._take_ids_from_library()

    def _convert(self, graph: object, weight: Hashable, vertices: int | Iterable[Hashable] | None,
                 options: dict[str, Any]) -> None:
        columns = options.pop("columns", None)
        reading = filled(_native.GraphOptions(), options)
        lists = lists_of(graph, columns, weight, vertices)
        if of_files := options.keys() - OPTIONS_OF_ANY_GRAPH:
            raise _native.UserError(f"{min(of_files)} is for files, and not for {lists.name}")
        texts = [] if lists.ids is None else distinct_texts(lists.ids)
        self._native = _native.GraphData.from_lists(
            lists.name, texts, lists.shape, numpy.ascontiguousarray(lists.sources, numpy.uint32),
            numpy.ascontiguousarray(lists.targets, numpy.uint32), numpy.ascontiguousarray(lists.weights),
            lists.is_undirected, lists.weight_doubt, reading)
        if lists.ids is None or options.get("bipartite"):
            self._take_ids_from_library()
        else:
            self.ids, self._texts = tuple(lists.ids), texts
            self._ranks = numpy.frombuffer(self._native.ranks(texts), numpy.uint32)

    def _take_ids_from_library(self) -> None:
        if (first := self._native.first_id()) is not None:
            self.ids = range(first, first + self.vertex_count)
            return
        texts = self._native.ids()
        is_integer = re.compile(r"0|-?[1-9][0-9]*").fullmatch
        self.ids = tuple(texts)
        if all(map(is_integer, texts)):
            self.ids = tuple(map(int, texts))

    @property
    def vertex_count(self) -> int:
        return self._native.vertex_count()

    @property
    def edge_count(self) -> int:
        """An undirected edge counts in both its directions."""
        return self._native.edge_count()

    def edges(self) -> tuple[Array, Array, Array]:
        """The sources, the targets and the weights, in the order of a result's `edge_values`."""
        offsets, targets, weights = self._native.csr()
        sources = numpy.repeat(numpy.arange(self.vertex_count), numpy.diff(numpy.frombuffer(offsets, numpy.uint32)))
        return (self._vertices_at(sources), self._vertices_at(numpy.frombuffer(targets, numpy.uint32)),
                numpy.frombuffer(weights) if weights else numpy.ones(self.edge_count))

    def __repr__(self) -> str:
        return f"<edgemill.GraphData: {self.vertex_count} vertices, {self.edge_count} edges>"

    def _from_ranks(self, by_rank: Array) -> Array:
        return by_rank if self._ranks is None else by_rank[self._ranks]

    def _to_ranks(self, in_order: Array) -> Array:
        return in_order if self._ranks is None else in_order[numpy.argsort(self._ranks)]

    @cached_property
    def _ids_by_rank(self) -> Array:
        are_numbers = all(type(vertex) is int and abs(vertex) < 2 ** 63 for vertex in self.ids)
        return self._to_ranks(numpy.fromiter(self.ids, numpy.int64 if are_numbers else object, self.vertex_count))

    def _vertices_at(self, ranks: Array) -> Array:
        is_absent = ranks == NO_VERTEX
        vertices: Array = self._ids_by_rank[numpy.where(is_absent, 0, ranks)]
        if is_absent.any():
            vertices = vertices.astype(object)
            vertices[is_absent] = None
        return vertices

    @cached_property
    def _text_by_id(self) -> dict[Hashable, str]:
        return dict(zip(self.ids, self._texts or []))

    def _has(self, vertex: object) -> bool:
        try:
            return vertex in self._text_by_id
        except TypeError:
            return False

    def _text_of(self, vertex: Any) -> str:
        """That of something else than a vertex is left for the library to refuse, or to take as a keyword."""
        return self._text_by_id[vertex] if self._has(vertex) else "" if vertex is None else str(vertex)
