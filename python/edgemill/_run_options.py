"""Parameters and inputs, from Python's values to the texts that the library checks against the program's types."""
import os
from typing import Any, Iterable, Mapping

import numpy

from . import _native
from ._graph_data import GraphData
from ._graph_kinds import Array, is_instance
from ._options import filled

DECIMAL_MARKS = {"point": ".", "comma": ","}


def encoded(texts: Iterable[str]) -> list[bytes]:
    return [text.encode("utf-8", "surrogateescape") for text in texts]


def number_text(value: Any) -> str:
    return str(value.item() if isinstance(value, numpy.generic) else value)


def parameter_texts(value: Any, graph: GraphData, holds_vertices: bool) -> list[str]:
    is_one = isinstance(value, str) or not isinstance(value, Iterable) or (holds_vertices and graph._has(value))
    return list(map(graph._text_of if holds_vertices else number_text, [value] if is_one else value))


def by_vertex(name: str, values: Any, graph: GraphData, holds_vertices: bool) -> Array:
    if is_instance(values, "pandas", "Series"):
        values = values.to_dict()
    elif is_instance(values, "pandas", "DataFrame"):
        values = dict(zip(values.index, values.to_numpy()))
    if isinstance(values, Mapping):
        if missing := [vertex for vertex in graph.ids if vertex not in values]:
            raise _native.UserError(f"input {name} has no value for the vertex {missing[0]!r}; give one for each")
        if len(values) > graph.vertex_count:
            stray = next(iter(values.keys() - set(graph.ids)))
            raise _native.UserError(f"input {name} has a value for {stray!r}, which is not a vertex of the graph")
        values = [values[vertex] for vertex in graph.ids]
    # As objects, so that no integer is rounded through a float.
    array: Array = numpy.fromiter(values, dtype=object) if holds_vertices else numpy.asarray(values, dtype=object)
    if array.ndim == 0 or len(array) != graph.vertex_count:
        raise _native.UserError(f"input {name} has the shape {array.shape}, but the graph has {graph.vertex_count} "
                                "vertices; give a value or a row for each, in the order of its ids")
    return graph._to_ranks(array)


def run_options(options: dict[str, Any], graph: GraphData, names: tuple[list[str], list[str]]) -> _native.RunOptions:
    """`names` are those of what holds vertices, and of the matrices."""
    of_vertices, matrices = names
    parameters, inputs = options.pop("set", None) or {}, options.pop("input", None) or {}
    if options.get("input_decimal") in DECIMAL_MARKS:
        options["input_decimal"] = DECIMAL_MARKS[options["input_decimal"]]
    struct = filled(_native.RunOptions(), options)
    for name, value in parameters.items():
        struct.add_parameter(name, encoded(parameter_texts(value, graph, name in of_vertices)))
    for name, values in inputs.items():
        if isinstance(values, (str, os.PathLike)):
            struct.add_input_file(name, values)
            continue
        holds_vertices = name in of_vertices
        array = numpy.asarray(values) if name in matrices else by_vertex(name, values, graph, holds_vertices)
        struct.add_input(name, encoded(map(graph._text_of if holds_vertices else number_text, array.flat)))
    return struct
