"""Parameters and inputs, from Python's values to the texts that the library checks against the program's types."""
import os
from typing import Any, Iterable, Mapping

import numpy

from . import _native
from ._graph_data import GraphData
from ._graph_kinds import Array, is_instance, is_masked
from ._options import filled

Names = tuple[list[str], dict[str, tuple[int, int]]]

DECIMAL_MARKS = {"point": ".", "comma": ","}


def encoded(texts: Iterable[str]) -> list[bytes]:
    return [text.encode("utf-8", "surrogateescape") for text in texts]


def number_text(value: Any) -> str:
    plain = value.item() if isinstance(value, numpy.generic) else value
    return str(int(plain) if isinstance(plain, bool) else plain)


def parameter_texts(name: str, value: Any, graph: GraphData, holds_vertices: bool) -> list[str]:
    if isinstance(value, Mapping):
        raise _native.UserError(f"{name} takes a value or a list, and could not use the values of a dictionary")
    if isinstance(value, numpy.ndarray) and value.ndim == 0:
        value = value.item()
    is_one = isinstance(value, str) or not isinstance(value, Iterable) or (holds_vertices and graph._has(value))
    if holds_vertices and isinstance(value, tuple) and not all(map(graph._has, value)):
        is_one |= any(isinstance(vertex, tuple) for vertex in graph.ids)
    return list(map(graph._text_of if holds_vertices else number_text, [value] if is_one else value))


def by_vertex(name: str, values: Any, graph: GraphData, holds_vertices: bool) -> Array:
    if not getattr(getattr(values, "index", None), "is_unique", True):
        raise _native.UserError(f"input {name} has several values for {values.index[values.index.duplicated()][0]!r}")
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


def as_matrix(name: str, values: Any, shape: tuple[int, int]) -> Array:
    array: Array = numpy.asarray(values)
    if array.shape != shape and (1 not in shape or array.shape != (max(shape),)):
        raise _native.UserError(f"input {name} has the shape {array.shape}, but the program's is {shape}")
    return array


def run_options(options: dict[str, Any], graph: GraphData, names: Names) -> _native.RunOptions:
    """`names` are those of what holds vertices, and the shapes of the matrices."""
    of_vertices, matrices = names
    parameters, inputs = options.pop("set", None) or {}, options.pop("input", None) or {}
    if options.get("input_decimal") in DECIMAL_MARKS:
        options["input_decimal"] = DECIMAL_MARKS[options["input_decimal"]]
    struct = filled(_native.RunOptions(), options)
    for name, value in parameters.items():
        struct.add_parameter(name, encoded(parameter_texts(name, value, graph, name in of_vertices)))
    for name, values in inputs.items():
        if isinstance(values, (str, os.PathLike)):
            struct.add_input_file(name, values)
            continue
        if is_masked(values):
            raise _native.UserError(f"input {name} has masked values; fill them")
        holds_vertices = name in of_vertices
        array = (as_matrix(name, values, matrices[name]) if name in matrices
                 else by_vertex(name, values, graph, holds_vertices))
        struct.add_input(name, encoded(map(graph._text_of if holds_vertices else number_text, array.flat)))
    return struct
