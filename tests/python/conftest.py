import pytest

import edgemill


def pytest_configure(config):
    for warning in ("data exchange took longer", "the graph has weights", "networkx.pagerank_scipy"):
        config.addinivalue_line("filterwarnings", f"ignore:{warning}")


@pytest.fixture(scope="session")
def small():
    """The design that the other suites build too."""
    return {"preset": "narrow", "tune": {"chip_vertices": 4096}}


@pytest.fixture(scope="session")
def bfs(small):
    return edgemill.Accelerator("bfs", **small)
