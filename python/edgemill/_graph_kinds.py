"""Turns the graphs of NetworkX, SciPy, NumPy and pandas into lists of edges. It imports none of them but NumPy."""
import sys
from dataclasses import dataclass, field
from numbers import Integral, Real
from typing import Any, Hashable, Iterable, Sequence

import numpy
from numpy.typing import NDArray

from ._native import UserError

Array = NDArray[Any]

END_HEADINGS = [("source", "target"), ("src", "dst"), ("from", "to")]
DEFAULT_WEIGHT = "weight"


@dataclass
class Lists:
    """Its edges name their ends by their places in `ids`. A matrix has a shape instead."""
    name: str
    sources: Array
    targets: Array
    weights: Array = field(default_factory=lambda: numpy.empty(0))
    ids: list[Hashable] | None = None
    shape: tuple[int, int] = (0, 0)
    is_undirected: bool = False
    weight_doubt: str = ""


def is_instance(graph: object, module: str, name: str) -> bool:
    return module in sys.modules and isinstance(graph, getattr(sys.modules[module], name))


def is_masked(values: object) -> bool:
    return isinstance(values, numpy.ma.MaskedArray) and bool(numpy.any(values.mask))


def is_missing(end: object) -> bool:
    return end is None or end is getattr(sys.modules.get("pandas"), "NA", None) or end != end


def as_weights(name: str, values: Any) -> Array:
    array = numpy.asarray(values)
    if array.dtype.kind not in "biuf" and not all(isinstance(value, Real) for value in array.flat):
        raise UserError(f"{name}: a weight must be a real number, and these are {array.dtype}")
    # NumPy has already rounded the integers of a list that has floats too.
    given = numpy.asarray(values, dtype=object) if isinstance(values, list) else array
    for large in given[abs(array) >= 2 ** 53].tolist() if given.dtype.kind in "iuO" else []:
        if isinstance(large, Integral) and (int(large).bit_length() > 1023 or int(float(large)) != int(large)):
            raise UserError(f"{name}: a double cannot hold the weight {large} exactly; scale the weights below 2^53, "
                            "or make them floats to accept rounding")
    return array.astype(numpy.float64)


def doubt_about(others: Iterable[object], where: str) -> str:
    names = sorted(map(str, others))
    return (f"no {where} is called '{DEFAULT_WEIGHT}'; give weight={names[0]!r}"
            f"{' or another' if len(names) > 1 else ''}, or weight=None for weights of 1") if names else ""


def from_networkx(graph: Any, weight: Hashable) -> Lists:
    name = "the NetworkX graph"
    place = {vertex: index for index, vertex in enumerate(graph)}
    edges = list(graph.edges(data=True))
    lists = Lists(name, numpy.array([place[edge[0]] for edge in edges]),
                  numpy.array([place[edge[1]] for edge in edges]), ids=list(place),
                  is_undirected=not graph.is_directed())
    if weight is None or not edges:
        return lists
    if any(weight in data for _, _, data in edges):
        weights = [data.get(weight, 1) for _, _, data in edges]
        if all(isinstance(value, Real) for value in weights):
            lists.weights = as_weights(name, weights)
        else:
            lists.weight_doubt = f"some values of {weight!r} are not numbers; convert them, or give weight=None"
    elif weight != DEFAULT_WEIGHT:
        raise UserError(f"{name}: no edge has the attribute {weight!r}")
    else:
        numeric = {key for _, _, data in edges for key, value in data.items() if isinstance(value, Real)}
        lists.weight_doubt = doubt_about(numeric, "attribute of an edge")
    return lists


def from_sparse(matrix: Any) -> Lists:
    name = "the SciPy matrix"
    if len(matrix.shape) != 2:
        raise UserError(f"{name} has the shape {matrix.shape}; give one with rows and columns")
    entries = matrix.tocoo()
    # Blocks are filled out with zeros, which are no edges.
    kept = entries.data != 0 if matrix.format == "bsr" else slice(None)
    return Lists(name, entries.row[kept], entries.col[kept], as_weights(name, entries.data[kept]), shape=matrix.shape)


def as_ids(name: str, values: Any) -> Array:
    # NumPy would make a mixed list all text, one of tuples a matrix, and times integers.
    is_plain = hasattr(values, "dtype") and values.dtype.kind not in "Mm"
    array = numpy.asarray(values) if is_plain else numpy.fromiter(values, dtype=object)
    if array.ndim != 1:
        raise UserError(f"{name}: the sources and the targets must each have one dimension")
    if array.dtype.kind != "f":
        return array
    # pandas and NumPy turn ids into floats, which are exact only so far.
    exact = (numpy.abs(array) < 2.0 ** (numpy.finfo(array.dtype).nmant + 1)) & (array == numpy.floor(array))
    if not exact.all():
        raise UserError(f"{name}: edge {numpy.argmin(exact)} has the end {array[numpy.argmin(exact)]}, "
                        "which is missing or is a float that may have been rounded; give ids as integers or text")
    return array.astype(numpy.int64)


def from_ends(name: str, columns: Sequence[Any], vertices: int | Iterable[Hashable] | None) -> Lists:
    """The ids are `vertices`, or else those that occur: in numeric order if all are integers, else as they come."""
    if any(map(is_masked, columns)):
        raise UserError(f"{name}: some entries are masked; leave their edges out")
    sources, targets = as_ids(name, columns[0]), as_ids(name, columns[1])
    weights = as_weights(name, columns[2]) if len(columns) > 2 else numpy.empty(0)
    if len(targets) != len(sources) or (len(columns) > 2 and weights.shape != sources.shape):
        raise UserError(f"{name}: the sources, the targets and any weights must be equally many")
    if vertices is None and numpy.result_type(sources, targets).kind in "iu":
        found, places = numpy.unique(numpy.concatenate([sources, targets]), return_inverse=True)
        return Lists(name, places[:len(sources)], places[len(sources):], weights, found.tolist())
    ends = [end for pair in zip(sources.tolist(), targets.tolist()) for end in pair]
    for index, end in enumerate(ends):
        if is_missing(end):
            raise UserError(f"{name}: edge {index // 2} has a missing end")
    ids: list[Hashable]
    if vertices is None:
        ids = sorted(set(ends)) if all(isinstance(end, Integral) for end in ends) else list(dict.fromkeys(ends))
    else:
        ids = list(range(vertices)) if isinstance(vertices, (int, numpy.integer)) else list(dict.fromkeys(vertices))
    place = {vertex: index for index, vertex in enumerate(ids)}
    try:
        places = numpy.array([place[end] for end in ends], dtype=numpy.int64)
    except KeyError as error:
        raise UserError(f"{name}: {error} is the end of an edge, but is not among the vertices") from None
    return Lists(name, places[0::2], places[1::2], weights, ids)


def from_table(table: Any, columns: Sequence[Hashable] | None, weight: Hashable,
               vertices: int | Iterable[Hashable] | None) -> Lists:
    name = "the pandas table"
    by_lower = {str(heading).strip().lower(): heading for heading in table.columns}
    known = [[by_lower[end] for end in pair] for pair in END_HEADINGS if set(pair) <= set(by_lower)]
    roles = [next((place for pair in END_HEADINGS for place, end in enumerate(pair) if end == heading), None)
             for heading in by_lower]
    is_plain_pair = len(roles) == 2 and roles[0] != 1 and roles[1] != 0 and DEFAULT_WEIGHT not in by_lower
    if columns is None and len(known) != 1 and not is_plain_pair:
        raise UserError(f"{name} has the columns {list(table.columns)}; say which hold the edges, as in "
                        "columns=('source', 'target', 'weight'), or give an adjacency matrix as table.to_numpy()")
    chosen = list(columns if columns is not None else known[0] if known else table.columns)
    if len(chosen) == 3 and weight != DEFAULT_WEIGHT:
        chosen.pop()
    if len(chosen) == 2 and weight is not None and (weight != DEFAULT_WEIGHT or weight in by_lower):
        chosen.append(by_lower[DEFAULT_WEIGHT] if weight == DEFAULT_WEIGHT else weight)
    if len(chosen) not in (2, 3) or any(list(table.columns).count(heading) != 1 for heading in chosen):
        raise UserError(f"{name} has the columns {list(table.columns)}, and not just one each of {chosen}")
    for heading in chosen:
        if table[heading].isna().any():
            raise UserError(f"{name}: row {table[heading].isna().idxmax()} has no {heading!r}")
    lists = from_ends(name, [table[heading] for heading in chosen], vertices)
    if len(chosen) == 2 and columns is None and weight is not None:
        lists.weight_doubt = doubt_about(set(table.select_dtypes("number").columns) - set(chosen), "column")
    return lists


def from_array(array: Array, vertices: int | Iterable[Hashable] | None) -> Lists:
    name = "the NumPy array"
    rows, columns = array.shape if array.ndim == 2 else (0, 0)
    if rows == columns > 3:
        # As in scipy.sparse.csgraph, a mask says where no edge is, and so a zero may be one.
        is_edge = ~numpy.broadcast_to(array.mask, array.shape) if hasattr(array, "mask") else array != 0
        sources, targets = numpy.nonzero(is_edge)
        return Lists(name, sources, targets, as_weights(name, array[sources, targets]), shape=(rows, columns))
    if (rows in (2, 3)) == (columns in (2, 3)):
        raise UserError(f"{name} has the shape {array.shape}, which does not say where its edges are; "
                        "give (sources, targets) or (sources, targets, weights), or a SciPy matrix")
    return from_ends(name, list(array.T if columns in (2, 3) else array), vertices)


def lists_of(graph: Any, columns: Sequence[Hashable] | None, weight: Hashable,
             vertices: int | Iterable[Hashable] | None) -> Lists:
    if is_instance(graph, "pandas", "DataFrame"):
        return from_table(graph, columns, weight, vertices)
    if is_instance(graph, "networkx", "Graph"):
        lists = from_networkx(graph, weight)
    elif "scipy.sparse" in sys.modules and sys.modules["scipy.sparse"].issparse(graph):
        lists = from_sparse(graph)
    elif isinstance(graph, numpy.ndarray):
        lists = from_array(graph if isinstance(graph, numpy.ma.MaskedArray) else numpy.asarray(graph), vertices)
    elif isinstance(graph, tuple) and len(graph) in (2, 3) and not any(isinstance(it, tuple) for it in graph):
        lists = from_ends("the arrays", graph, vertices)
    else:
        raise TypeError("a graph is a file's name, a NetworkX graph, a SciPy matrix, a pandas table, a NumPy array or "
                        f"a tuple (sources, targets[, weights]) of arrays or lists, not this {type(graph).__name__}")
    has_own_vertices = lists.ids is None or is_instance(graph, "networkx", "Graph")
    if columns is not None or (vertices is not None and has_own_vertices):
        raise UserError(f"{lists.name} takes no {'vertices' if columns is None else 'columns'}")
    if weight is None:
        lists.weights = numpy.empty(0)
    elif weight != DEFAULT_WEIGHT and not is_instance(graph, "networkx", "Graph"):
        raise UserError(f"{lists.name} has no attribute {weight!r} to take weights from")
    return lists
