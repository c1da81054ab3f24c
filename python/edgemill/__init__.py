"""Compiles graph algorithms to FPGA hardware, simulates it, and verifies the results.

    run = edgemill.run("pagerank", networkx.karate_club_graph(), set={"tolerance": 1e-8})
    dict(zip(run.ids, run.values["rank"]))

Options have the names of the command line's flags, with _ for -.
"""
from ._graph_data import GraphData
from ._library import Accelerator, Algorithm, LoadedGraph, run
from ._native import InternalError, RunError, ToolError, UserError, show_progress
from ._native import version as _version
from ._result import Result, RunWarning

__version__ = _version
__all__ = ["Accelerator", "Algorithm", "GraphData", "InternalError", "LoadedGraph", "Result", "RunError", "RunWarning",
           "ToolError", "UserError", "run", "show_progress"]
