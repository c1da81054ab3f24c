import networkx
import numpy
import pandas
import pytest
import scipy.sparse

import edgemill

SOURCES, TARGETS, WEIGHTS = [0, 0, 2, 2, 1], [1, 1, 0, 2, 3], [0.5, 2.0, 3.0, 4.0, 1.0]
EDGES = sorted(zip(SOURCES, TARGETS, WEIGHTS))


def edges_of(graph, **options):
    return sorted(zip(*(part.tolist() for part in edgemill.GraphData(graph, **options).edges())))


@pytest.mark.parametrize("graph, options", [
    (scipy.sparse.coo_matrix((WEIGHTS, (SOURCES, TARGETS)), shape=(5, 5)), {}),
    ((numpy.array(SOURCES), numpy.array(TARGETS), numpy.array(WEIGHTS)), {"vertices": 5}),
    ((SOURCES, TARGETS, WEIGHTS), {"vertices": range(5)}),
    (numpy.array(EDGES), {"vertices": 5}),
    (pandas.DataFrame({"Weight": WEIGHTS, "Target": TARGETS, "Source": SOURCES}), {"vertices": 5}),
    (pandas.DataFrame({"a": SOURCES, "b": TARGETS, "km": WEIGHTS}), {"vertices": 5, "columns": ("a", "b", "km")}),
])
def test_each_kind_keeps_direction_weights_parallel_edges_and_isolated_vertices(graph, options):
    assert edges_of(graph, **options) == EDGES
    assert list(edgemill.GraphData(graph, **options).ids) == [0, 1, 2, 3, 4]


def test_a_file_and_a_generator_are_read_as_the_command_reads_them(tmp_path):
    file = tmp_path / "my edges.csv"
    file.write_text("\ufeffsource;target\r\nAsh;Fir\r\n")
    assert edges_of(file, undirected=True) == [("Ash", "Fir", 1), ("Fir", "Ash", 1)]
    assert edgemill.GraphData("grid:3").vertex_count == 9


def test_an_undirected_graph_has_both_directions_and_each_loop_once():
    assert edges_of(networkx.Graph([(10, 9), (9, 9)])) == [(9, 9, 1), (9, 10, 1), (10, 9, 1)]


def test_weights_under_another_name_are_not_silently_lost():
    graph = networkx.DiGraph([(0, 1, {"km": 5})])
    with pytest.raises(edgemill.UserError, match="give weight='km'"):
        edgemill.run("sssp", graph, backend="reference")
    assert edgemill.run("sssp", graph, backend="reference", weight="km").values["distance"].tolist() == [0, 5]


@pytest.mark.parametrize("graph, message", [
    (pandas.DataFrame({"source": [1, None], "target": [2, 3]}), "row 1 has no 'source'"),
    (pandas.DataFrame({"a": [1], "b": [2], "c": [3]}), "say which hold the edges"),
    (pandas.DataFrame({"target": [0], "src": [4]}), "say which hold the edges"),
    (pandas.DataFrame({"source": [0], "weight": [4]}), "say which hold the edges"),
    (([0], [1], numpy.array([2 ** 53 + 1])), "cannot hold the weight 9007199254740993"),
    (([0, 0], [1, 1], [0.5, 2 ** 53 + 1]), "cannot hold the weight 9007199254740993"),
    (([0], [1], [10 ** 400]), "cannot hold the weight"),
    (([0, pandas.NA], [1, 2]), "edge 1 has a missing end"),
    (numpy.ma.masked_equal([[0, 1], [1, 2], [2, 9], [1, 1]], 9), "masked"),
    (numpy.array([[2 ** 24 + 1, 1]], dtype=numpy.float32), "may have been rounded"),
    (numpy.eye(3), "does not say where its edges are"),
    (([0, 1], [1]), "must be equally many"),
    (([0], [1], [float("nan")]), "weight"),
    ((numpy.array([2.0 ** 60]), numpy.array([1.0])), "may have been rounded"),
    (networkx.Graph(), "at least one vertex"),
])
def test_a_doubtful_graph_is_refused_with_the_cause(graph, message):
    with pytest.raises(edgemill.UserError, match=message):
        edgemill.GraphData(graph)


def test_ids_that_are_times_stay_times():
    days = pandas.to_datetime(["2020-01-01", "2020-01-02"])
    assert list(edgemill.GraphData(pandas.DataFrame({"source": days[:1], "target": days[1:]})).ids) == list(days)


def test_numpys_integers_are_in_numeric_order_too():
    assert edgemill.GraphData((list(numpy.array([5, 1])), list(numpy.array([3, 2])))).ids == (1, 2, 3, 5)


def test_a_mask_says_where_no_edge_is():
    matrix = numpy.full((4, 4), 9.0)
    matrix[1, 2], matrix[3, 0] = 0, 2
    assert edges_of(numpy.ma.masked_equal(matrix, 9)) == [(1, 2, 0), (3, 0, 2)]


def test_weight_overrules_a_third_column():
    table = pandas.DataFrame({"a": [0], "b": [1], "km": [5], "hours": [2]})
    assert edges_of(table, columns=("a", "b", "km"), weight=None) == [(0, 1, 1)]
    assert edges_of(table, columns=("a", "b", "km"), weight="hours") == [(0, 1, 2)]


def test_a_matrix_that_is_not_square_joins_its_rows_to_its_columns():
    ratings = scipy.sparse.coo_matrix(([5.0, 3.0], ([0, 1], [2, 0])), shape=(2, 3))
    with pytest.raises(edgemill.UserError, match="it is 2 by 3, not square"):
        edgemill.GraphData(ratings)
    assert edges_of(ratings, bipartite=True) == [("left:0", "right:2", 5.0), ("left:1", "right:0", 3.0)]
