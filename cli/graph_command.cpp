#include "cli/graph_command.h"

#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "api/run/report.h"
#include "cli/graph_flags.h"
#include "cli/output_files.h"
#include "edgemill/support/error.h"
#include "graphs/datasets.h"
#include "graphs/formats/writers.h"
#include "graphs/options_json.h"
#include "graphs/read.h"
#include "graphs/statistics.h"
#include "graphs/text/words.h"
#include "support/files.h"
#include "support/installation.h"
#include "support/json.h"
#include "support/progress.h"

namespace edgemill::cli {
namespace {

struct Arguments {
  std::string graph;
  graphs::ReadOptions options;
  std::string output;
  std::string json;
};

graphs::Graph Read(const Arguments& arguments) {
  const Progress progress("Reading " + arguments.graph);
  return graphs::ReadGraph(arguments.graph, arguments.options);
}

// What the three reports share.
Json Report(const Arguments& arguments, const graphs::Graph& graph) {
  return {{"schema", api::kReportSchema},
          {"version", Version()},
          {"graph", arguments.graph},
          {"options", graphs::ToJson(arguments.options)},
          {"reading", graph.reading},
          {"vertices", graph.out_edges.VertexCount()},
          {"edges", graph.out_edges.EdgeCount()},
          {"undirected", graph.undirected},
          {"checksum", graphs::Checksum(graph)}};
}

void Save(const Json& report, const Arguments& arguments) {
  if (!arguments.json.empty()) WriteFile(arguments.json, PrintJson(report));
}

Json ToJson(const graphs::DegreeStatistics& degree, const graphs::Graph& graph) {
  return {{"median", degree.median},
          {"max", degree.max},
          {"busiest", graph.names.Name(degree.busiest)},
          {"vertices_with_none", degree.vertices_with_none}};
}

void PrintInfo(const graphs::Graph& graph, const graphs::Statistics& statistics, const std::string& checksum) {
  const graphs::Csr& edges = graph.out_edges;
  const auto line = [](std::string_view label, const auto& value) { fmt::print("{:<12}{}\n", label, value); };
  const auto degrees = [&](const graphs::DegreeStatistics& degree) {
    return fmt::format("mean {:.2f}, median {}, max {} at vertex {}, vertices with none {}",
                       static_cast<double>(edges.EdgeCount()) / edges.VertexCount(), degree.median, degree.max,
                       graphs::Printable(graph.names.Name(degree.busiest)), degree.vertices_with_none);
  };
  line("read as", graph.reading);
  line("vertices", fmt::format("{} ({} isolated)", edges.VertexCount(), statistics.isolated));
  line("edges", fmt::format("{} ({})", edges.EdgeCount(),
                            graph.undirected ? "undirected, both directions counted" : "directed"));
  line("self-loops", statistics.self_loops);
  line("duplicates", statistics.duplicates);
  line("out-degree", degrees(statistics.out_degree));
  line("in-degree", degrees(statistics.in_degree));
  line("weights",
       edges.weights.empty() ? "all 1" : fmt::format("{} to {}", statistics.min_weight, statistics.max_weight));
  line("checksum", checksum);
}

void Info(const Arguments& arguments) {
  const graphs::Graph graph = Read(arguments);
  const graphs::Statistics statistics = graphs::Measure(graph);
  Json report = Report(arguments, graph);
  report.update({{"self_loops", statistics.self_loops},
                 {"duplicates", statistics.duplicates},
                 {"isolated", statistics.isolated},
                 {"out_degree", ToJson(statistics.out_degree, graph)},
                 {"in_degree", ToJson(statistics.in_degree, graph)},
                 {"weights", graph.out_edges.weights.empty()
                                 ? Json()
                                 : Json{{"min", statistics.min_weight}, {"max", statistics.max_weight}}}});
  Save(report, arguments);
  PrintInfo(graph, statistics, report["checksum"]);
}

void Convert(const Arguments& arguments) {
  graphs::CheckOutputPath(arguments.output);
  const graphs::Graph graph = Read(arguments);
  graphs::WriteGraph(graph, arguments.output);
  fmt::print("Read as {}\nWrote {} vertices and {} edges to {}\n", graph.reading, graph.out_edges.VertexCount(),
             graph.out_edges.EdgeCount(), arguments.output);
  if (arguments.json.empty()) return;
  Json report = Report(arguments, graph);
  report["file"] = arguments.output;
  Save(report, arguments);
}

void Fetch(const Arguments& arguments) {
  const std::string file = graphs::FetchDataset(arguments.graph, arguments.options.snap_url);
  fmt::print("{}\n", file);
  if (arguments.json.empty()) return;
  Json report = Report(arguments, graphs::ReadGraph(file));
  report["file"] = file;
  Save(report, arguments);
}

}  // namespace

void AddGraphCommand(CLI::App& app, Action& action) {
  CLI::App* const parent = app.add_subcommand("graph", "Describe, convert or download a graph")->require_subcommand(1);
  parent->footer(
      "Examples:\n"
      "  edgemill graph info edges.csv --undirected\n"
      "  edgemill graph convert edges.txt.gz -o edges.csr\n"
      "  edgemill graph fetch snap:wiki-Vote");
  const auto arguments = std::make_shared<Arguments>();
  const auto add = [&](const char* name, const char* help, const char* graph_help, void (*perform)(const Arguments&)) {
    CLI::App* const command = parent->add_subcommand(name, help);
    command->add_option("GRAPH", arguments->graph, graph_help)->required();
    command->add_option("--json", arguments->json, "Write a report to this file");
    command->callback([&action, arguments, perform] {
      action = [arguments, perform] {
        Paths outputs = graphs::FilesWritten(arguments->output);
        outputs.emplace_back(arguments->json);
        const FileGuard guard = GuardOutputs(outputs);
        perform(*arguments);
        return ExitStatus::kSuccess;
      };
    });
    return command;
  };
  const char* const any_graph = "A file, - for standard input, snap:NAME, kron:SCALE, uniform:SCALE or grid:SIDE";
  AddGraphFlags(*add("info", "Count a graph's vertices, edges, degrees, self-loops and duplicates", any_graph, Info),
                arguments->options);
  CLI::App* const convert = add("convert", "Save a graph as compressed sparse rows", any_graph, Convert);
  convert->add_option("OUTPUT,-o,--output", arguments->output, "NAME.csr, or NAME.offsets for offset and edge files")
      ->required();
  AddGraphFlags(*convert, arguments->options);
  AddSnapUrlFlag(*add("fetch", "Download a data set into the cache and print its path", "snap:NAME", Fetch),
                 arguments->options);
}

}  // namespace edgemill::cli
