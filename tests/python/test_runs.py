"""Errors, loaded graphs, notebooks, and what a long run leaves to the rest of the process."""
import json
import multiprocessing
import os
import re
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import networkx
import numpy
import pandas
import pytest

import edgemill

ENDLESS = "grid:300"  # On the small design, its search takes minutes.


def command(*arguments):
    return subprocess.run([sys.executable, "-m", "edgemill", *arguments], capture_output=True, text=True)


def test_messages_and_reports_are_the_commands(tmp_path):
    with pytest.raises(edgemill.UserError) as error:
        edgemill.run("bfs", "grid:3", backend="reference", set={"sauce": 1})
    assert str(error.value) in command("run", "bfs", "grid:3", "--backend", "reference", "--set", "sauce=1").stderr
    command("run", "bfs", "grid:3", "--backend", "model", "--preset", "fast", "--json", tmp_path / "report.json")
    theirs = json.loads((tmp_path / "report.json").read_text())
    ours = edgemill.run("bfs", "grid:3", backend="model", preset="fast").report
    assert (ours.keys(), ours["cycles"], ours["mteps"]) == (theirs.keys(), theirs["cycles"], theirs["mteps"])


def test_a_failed_run_raises_with_its_report():
    with pytest.raises(edgemill.RunError) as error:
        edgemill.run("bfs", "grid:9", backend="reference", max_iterations=2)
    assert error.value.report["status"] == "not_converged"


def test_a_misspelt_option_is_refused():
    with pytest.raises(TypeError, match="no option 'presets'"):
        edgemill.run("bfs", "grid:3", presets="fast")


@pytest.mark.parametrize("program, options, message", [
    ("gcn", {"input": {"weights1": numpy.ones((16, 64))}}, r"shape \(16, 64\), but the program's is \(64, 16\)"),
    ("personalised-pagerank", {"set": {"sources": {0: 1.0, 3: 0.0}}}, "could not use the values of a dictionary"),
    ("spmv", {"input": {"x": pandas.Series(range(5), index=[0, 1, 2, 3, 3])}}, "several values for"),
    ("spmv", {"input": {"x": numpy.ma.masked_equal(range(4), 2)}}, "masked"),
    ("bfs", {"tune": {"junk": 4}}, "junk"),
])
def test_what_would_be_misread_is_refused(program, options, message):
    with pytest.raises(edgemill.UserError, match=message):
        edgemill.run(program, networkx.path_graph(4), backend="reference", **options)


def test_a_forked_child_has_a_board_of_its_own(bfs):
    loaded = bfs.load("grid:4")
    loaded.run(quick_build=True)
    child = multiprocessing.get_context("fork").Process(
        target=lambda: sys.exit(loaded.run(quick_build=True).report["transfers"]["bytes_sent"] == 0))
    child.start()
    child.join()
    assert child.exitcode == 0
    assert loaded.run(quick_build=True).report["transfers"]["bytes_sent"] == 0


def test_python_may_exit_while_a_daemon_thread_is_in_a_run():
    script = """import edgemill, threading, time
pagerank, graph = edgemill.Algorithm("pagerank"), edgemill.GraphData("kron:12")
edgemill.show_progress(False)
endless = {"tolerance": 0, "iterations": 90000}
threading.Thread(daemon=True, target=lambda: pagerank.interpret(graph, set=endless)).start()
time.sleep(0.3)"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


def test_a_missing_verilator_is_named(bfs, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("EDGEMILL_CACHE", str(tmp_path))
    done = subprocess.run([sys.executable, "-c", "import edgemill; edgemill.run('bfs', 'grid:3')"],
                          capture_output=True, text=True)
    assert "ToolError" in done.stderr and "install" in done.stderr


def test_a_loaded_graph_is_sent_once(bfs):
    graph = networkx.les_miserables_graph()
    loaded = bfs.load(edgemill.GraphData(graph, weight=None))
    for number, source in enumerate(["Cosette", "Javert", "Napoleon"]):
        run = loaded.run(set={"source": source}, quick_build=True)
        assert dict(zip(run.ids, run.values["depth"])) == networkx.single_source_shortest_path_length(graph, source)
        assert (run.report["transfers"]["bytes_sent"] == 0) == (number > 0)


def test_a_notebook_shows_the_summary_and_the_plots_with_ids_as_text():
    run = edgemill.run("bfs", networkx.Graph([("<script>", "b")]), backend="model", preset="fast")
    assert "MTEPS" in repr(run)
    assert "&lt;svg" in run._repr_html_() and "<script>" not in run._repr_html_() + run.html()


def children():
    return [pid for listing in Path("/proc/self/task").glob("*/children") for pid in listing.read_text().split()]


def test_other_threads_go_on_and_ctrl_c_leaves_no_process(bfs, capsys):
    bfs.simulate("grid:2", quick_build=True)
    loaded = bfs.load(ENDLESS)

    def interrupt_once_it_shows_progress():
        while "Running the design" not in capsys.readouterr().err:
            time.sleep(0.05)
        os.kill(os.getpid(), signal.SIGINT)

    edgemill.show_progress(True)
    threading.Thread(target=interrupt_once_it_shows_progress, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        loaded.run(quick_build=True)
    assert children() == []
    assert bfs.simulate("grid:2", quick_build=True).report["verified"]


def test_the_manuals_examples_run():
    manual = (Path(__file__).parents[2] / "docs/python.md").read_text()
    examples = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    assert len(examples) == 2
    for example in examples:
        exec(example, {})
