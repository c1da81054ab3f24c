// edgemill._native: the classes of edgemill.h as they are. The Python files beside it add only what is particular to
// Python.
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include "bench/page.h"
#include "bench/run_summary.h"
#include "python/conversions.h"
#include "python/waiting.h"
#include "support/installation.h"
#include "support/interrupt.h"
#include "support/progress.h"

namespace edgemill::python {
namespace py = pybind11;
namespace {

using api::Access;
using Texts = std::vector<std::string>;

void BindErrors(py::module_& module) {
  const auto add = [&](const char* name, PyObject* base, const char* meaning) {
    module.attr(name) = py::reinterpret_steal<py::object>(
        PyErr_NewExceptionWithDoc((std::string("edgemill.") + name).c_str(), meaning, base, nullptr));
  };
  add("UserError", PyExc_ValueError, "A bad program, graph, option or name.");
  add("ToolError", PyExc_RuntimeError, "Verilator, Yosys or the C++ compiler is missing, or has failed.");
  add("InternalError", PyExc_RuntimeError, "A bug in Edgemill.");
  add("RunError", PyExc_RuntimeError, "A run that ended with no results to trust. Its `report` says more.");
  py::register_local_exception_translator([](std::exception_ptr thrown) {
    const auto raise = [](const char* name, const std::exception& error, const std::string* report = nullptr) {
      const py::object type = py::module_::import("edgemill._native").attr(name), raised = type(TextOf(error.what()));
      if (report != nullptr) raised.attr("report") = py::module_::import("json").attr("loads")(TextOf(*report));
      PyErr_SetObject(type.ptr(), raised.ptr());
    };
    try {
      std::rethrow_exception(std::move(thrown));
    } catch (const Interrupted&) {
      PyErr_SetNone(PyExc_KeyboardInterrupt);
    } catch (const RunError& error) {
      raise("RunError", error, &error.report);
    } catch (const UserError& error) {
      raise("UserError", error);
    } catch (const std::filesystem::filesystem_error& error) {
      raise("UserError", error);
    } catch (const ToolError& error) {
      raise("ToolError", error);
    } catch (const InternalError& error) {
      raise("InternalError", error);
    }
  });
}

void BindOptions(py::module_& module) {
  py::class_<GraphOptions>(module, "GraphOptions")
      .def(py::init())
      .def_readwrite("undirected", &GraphOptions::undirected)
      .def_readwrite("drop_self_loops", &GraphOptions::drop_self_loops)
      .def_readwrite("drop_duplicates", &GraphOptions::drop_duplicates)
      .def_readwrite("seed", &GraphOptions::seed)
      .def_readwrite("format", &GraphOptions::format)
      .def_readwrite("columns", &GraphOptions::columns)
      .def_readwrite("reverse", &GraphOptions::reverse)
      .def_readwrite("delimiter", &GraphOptions::delimiter)
      .def_readwrite("header", &GraphOptions::header)
      .def_readwrite("named_ids", &GraphOptions::named_ids)
      .def_readwrite("decimal_comma", &GraphOptions::decimal_comma)
      .def_readwrite("encoding", &GraphOptions::encoding)
      .def_readwrite("member", &GraphOptions::member)
      .def_readwrite("edge_file", &GraphOptions::edge_file)
      .def_readwrite("snap_url", &GraphOptions::snap_url)
      .def_readwrite("directed", &GraphOptions::directed)
      .def_readwrite("bipartite", &GraphOptions::bipartite)
      .def_readwrite("skip_lines", &GraphOptions::skip_lines);
  py::enum_<Preset>(module, "Preset")
      .value("paper", Preset::kPaper)
      .value("narrow", Preset::kNarrow)
      .value("fast", Preset::kFast);
  py::class_<HardwareOptions>(module, "HardwareOptions")
      .def(py::init())
      .def_readwrite("preset", &HardwareOptions::preset)
      .def_readwrite("schedule", &HardwareOptions::schedule)
      .def_readwrite("board", &HardwareOptions::board)
      .def_readwrite("no_pass", &HardwareOptions::no_pass)
      .def_readwrite("name", &HardwareOptions::name)
      .def_readwrite("replace", &HardwareOptions::replace)
      .def("add_tuning", [](HardwareOptions& options, const std::string& name, const std::string& value) {
        options.tune[name] = ir::ParseTuning(name, value, "tune").value;
      });
  py::class_<RunOptions>(module, "RunOptions")
      .def(py::init())
      .def_readwrite("max_iterations", &RunOptions::max_iterations)
      .def_readwrite("quick_build", &RunOptions::quick_build)
      .def_readwrite("stall_probability", &RunOptions::stall_probability)
      .def_readwrite("trace", &RunOptions::trace)
      .def_readwrite("trace_cycles", &RunOptions::trace_cycles)
      .def_readwrite("trace_sweep", &RunOptions::trace_sweep)
      .def_readwrite("rtol", &RunOptions::rtol)
      .def_readwrite("atol", &RunOptions::atol)
      .def_readwrite("input_decimal", &RunOptions::input_decimal)
      .def("add_parameter",
           [](RunOptions& options, const std::string& name, const Texts& items) { options.set.emplace(name, items); })
      .def("add_input", [](RunOptions& options, const std::string& name,
                           const Texts& items) { options.inputs.emplace(name, items); })
      .def("add_input_file", [](RunOptions& options, const std::string& name, const std::filesystem::path& file) {
        options.input_files[name] = file;
      });
}

GraphData FromLists(const std::string& name, Texts ids, std::pair<uint64_t, uint64_t> shape, const py::buffer& sources,
                    const py::buffer& targets, const py::buffer& weights, bool is_undirected,
                    const std::string& weight_doubt, const GraphOptions& options) {
  const std::array buffers{sources.request(), targets.request(), weights.request()};
  const graphs::ListedGraph listed{name,
                                   std::move(ids),
                                   shape.first,
                                   shape.second,
                                   ItemsOf<uint32_t>(buffers[0]),
                                   ItemsOf<uint32_t>(buffers[1]),
                                   ItemsOf<double>(buffers[2]),
                                   is_undirected,
                                   weight_doubt};
  if (listed.targets.size() != listed.sources.size() ||
      (!listed.weights.empty() && listed.weights.size() != listed.sources.size()))
    throw UserError(name + ": the sources, the targets and any weights must be equally many");
  return Awaited([&] { return api::GraphDataOf(listed, options); });
}

void BindGraph(py::module_& module) {
  const auto graph_of = [](const GraphData& data) -> const graphs::Graph& { return Access::State(data)->graph; };
  py::class_<GraphData>(module, "GraphData")
      .def_static("load",
                  [](const std::string& source, const GraphOptions& options) {
                    return Awaited([&] { return GraphData::Load(source, options); });
                  })
      .def_static("from_lists", FromLists)
      .def("vertex_count", &GraphData::VertexCount)
      .def("edge_count", &GraphData::EdgeCount)
      .def("first_id", [=](const GraphData& data) { return graph_of(data).names.ConsecutiveFrom(); })
      .def("ids",
           [](const GraphData& data) {
             py::list ids;
             for (uint32_t rank = 0; rank < data.VertexCount(); ++rank) ids.append(TextOf(data.Id(rank)));
             return ids;
           })
      .def("ranks",
           [](const GraphData& data, const Texts& ids) {
             std::vector<uint32_t> ranks;
             for (const std::string& id : ids) ranks.push_back(data.Rank(id));
             return BytesOf(ranks);
           })
      .def("csr", [=](const GraphData& data) {
        const graphs::Csr& edges = graph_of(data).out_edges;
        return py::make_tuple(BytesOf(edges.offsets), BytesOf(edges.neighbors), BytesOf(edges.weights));
      });
}

void BindResults(py::module_& module) {
  py::class_<Result>(module, "Result")
      .def("values", [](const Result& result) { return OutputsOf(result, Owner::kVertex); })
      .def("edge_values", [](const Result& result) { return OutputsOf(result, Owner::kEdge); })
      .def("scalars", [](const Result& result) { return OutputsOf(result, Owner::kProgram); })
      .def("report", [](const Result& result) { return TextOf(Awaited([&] { return result.Report(); })); })
      .def("summary", [](const Result& result) { return TextOf(bench::RunSummary(Access::State(result)->record)); })
      .def("why_weights_are_ignored",
           [](const Result& result) { return bench::WhyWeightsAreIgnored(Access::State(result)->record); })
      .def("page", [](const Result& result) { return TextOf(bench::RunPage(Access::State(result)->record)); })
      .def("write_values",
           [](const Result& result, const std::filesystem::path& file) { Await([&] { result.WriteValues(file); }); })
      .def("write_edge_values", [](const Result& result, const std::filesystem::path& file) {
        Await([&] { result.WriteEdgeValues(file); });
      });
}

// The names of the parameters and of the inputs that hold vertices, and the shapes of the matrices.
py::tuple NamesIn(const ir::Program& program) {
  Texts vertices;
  std::map<std::string, std::pair<uint32_t, uint32_t>> matrices;
  for (const ir::Parameter& parameter : program.parameters) {
    if (parameter.type == ir::kVertex) vertices.push_back(parameter.name);
  }
  for (const ir::Property& property : program.properties) {
    if (property.type == ir::kVertex) vertices.push_back(property.name);
  }
  for (const ir::Matrix& matrix : program.matrices) matrices[matrix.name] = {matrix.rows, matrix.columns};
  return py::make_tuple(vertices, matrices);
}

template <typename Runner, typename Outcome>
auto Running(Outcome (Runner::*run)(const GraphData&, const RunOptions&) const) {
  return [run](const Runner& runner, const GraphData& graph, const RunOptions& options) -> Result {
    return Awaited([&] { return (runner.*run)(graph, options); });
  };
}

void BindDesigns(py::module_& module) {
  using Path = std::filesystem::path;
  py::class_<Algorithm>(module, "Algorithm")
      .def(py::init([](const std::string& program) { return Awaited([&] { return Algorithm::Load(program); }); }))
      .def("names", [](const Algorithm& algorithm) { return NamesIn(Access::State(algorithm)->program); })
      .def("interpret", Running(&Algorithm::Interpret));
  py::class_<LoadedGraph>(module, "LoadedGraph")
      .def("run", [](const LoadedGraph& loaded, const RunOptions& options) -> Result {
        return Awaited([&] { return loaded.Run(options); });
      });
  py::class_<Accelerator>(module, "Accelerator")
      .def(py::init([](const Algorithm& algorithm, const HardwareOptions& options) {
        return Awaited([&] { return Accelerator(algorithm, options); });
      }))
      .def_static("open", [](const Path& folder) { return Awaited([&] { return Accelerator::Open(folder); }); })
      .def("names", [](const Accelerator& accelerator) { return NamesIn(Access::State(accelerator)->program); })
      .def("setting", &Accelerator::Setting)
      .def("simulate", Running(&Accelerator::Simulate))
      .def("model", Running(&Accelerator::Model))
      .def(
          "load",
          [](const Accelerator& accelerator, const GraphData& graph, const std::optional<Path>& xclbin, uint32_t card) {
            return xclbin ? accelerator.Load(graph, {*xclbin, card}) : accelerator.Load(graph);
          })
      .def("write", [](const Accelerator& accelerator, const Path& folder) {
        return Awaited([&] { return accelerator.Write(folder); });
      });
}

}  // namespace

PYBIND11_MODULE(_native, module) {
  module.attr("version") = std::string(Version());
  module.def("command", [] { return ThisInstallation().libraries / "edgemill"; });
  module.def("show_progress", ShowProgress);
  ShowProgress(true);
  py::module_::import("atexit").attr("register")(py::cpp_function(EndAllWork));
  py::module_::import("os").attr("register_at_fork")(py::arg("after_in_child") = py::cpp_function(ForgetAllWork));
  BindErrors(module);
  BindOptions(module);
  BindGraph(module);
  BindResults(module);
  BindDesigns(module);
}

}  // namespace edgemill::python
