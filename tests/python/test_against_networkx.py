import math

import networkx
import numpy
import pytest

import edgemill


def by_id(run, name):
    return dict(zip(run.ids, run.values[name]))


@pytest.fixture
def roads():
    """Directed and weighted, with parallel edges, a loop, an isolated vertex, and ids of several types."""
    graph = networkx.MultiDiGraph(networkx.gnp_random_graph(40, 0.08, seed=5, directed=True))
    graph.add_edges_from([(0, "x"), (0, "x"), ("x", (1, 2)), ((1, 2), "7"), (3, 3)])
    graph.add_node(frozenset())
    for number, (_, _, data) in enumerate(graph.edges(data=True)):
        data["weight"] = 0.25 + number * 7 % 11
    return graph


def test_pagerank_in_rtl(small):
    graph = networkx.karate_club_graph()
    with pytest.warns(edgemill.RunWarning, match="weights"):
        run = edgemill.run("pagerank", graph, set={"tolerance": 1e-8}, quick_build=True, **small)
    assert run.report["verified"]
    assert by_id(run, "rank") == pytest.approx(networkx.pagerank(graph, weight=None, tol=1e-10), rel=1e-4)


def test_depths_in_rtl(bfs, roads):
    run = bfs.simulate(roads, set={"source": 0}, quick_build=True)
    depths = networkx.single_source_shortest_path_length(roads, 0)
    assert list(run.ids) == list(roads)
    assert by_id(run, "depth") == {vertex: depths.get(vertex, math.inf) for vertex in roads}


def test_weights_and_parallel_edges(roads):
    run = edgemill.run("sssp", roads, backend="reference", set={"source": 0})
    lengths = networkx.single_source_dijkstra_path_length(roads, 0)
    assert by_id(run, "distance") == {vertex: lengths.get(vertex, math.inf) for vertex in roads}
    run = edgemill.run("pagerank", roads, backend="reference", weight=None, set={"tolerance": 1e-7})
    assert by_id(run, "rank") == pytest.approx(networkx.pagerank(roads, weight=None, tol=1e-10, max_iter=500), rel=1e-4)


def test_vertices_go_in_and_come_out_as_the_users_objects(roads):
    run = edgemill.run("bfs-tree", roads, backend="reference", set={"source": "x"}, weight=None)
    parent = by_id(run, "parent")
    assert (parent[(1, 2)], parent["7"], parent[7]) == ("x", (1, 2), None)
    run = edgemill.run("bfs", roads, backend="reference", set={"source": (1, 2)}, weight=None)
    assert (by_id(run, "depth")["7"], by_id(run, "depth")[7]) == (1, math.inf)


def test_components(roads):
    groups = {}
    for vertex, label in by_id(edgemill.run("wcc", roads, backend="reference", weight=None), "component").items():
        groups.setdefault(label, set()).add(vertex)
    assert set(map(frozenset, groups.values())) == set(map(frozenset, networkx.weakly_connected_components(roads)))


def test_an_input_follows_the_ids(roads):
    x = numpy.arange(len(roads), dtype=float)
    expected = networkx.to_scipy_sparse_array(roads) @ x
    for given in (x, dict(zip(roads, x))):
        run = edgemill.run("spmv", roads, backend="reference", input={"x": given})
        assert run.values["y"] == pytest.approx(expected)


def test_values_on_edges():
    graph = networkx.les_miserables_graph()
    run = edgemill.run("jaccard", graph, backend="reference", weight=None)
    sources, targets, _ = run.graph.edges()
    (values,) = run.edge_values.values()
    assert values == pytest.approx([it[2] for it in networkx.jaccard_coefficient(graph, zip(sources, targets))])
