#include <fmt/core.h>

#include "api/graph_flow.h"
#include "cli/flags.h"
#include "graphs/text/words.h"

namespace edgemill::cli {
namespace {

struct GraphFlags {
  api::GraphRequest request;
  std::string output;
};

void PrintInfo(const api::GraphSummary& summary) {
  const graphs::Graph& graph = summary.graph;
  const graphs::Statistics& statistics = summary.statistics;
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
  line("checksum", summary.checksum);
}

void PrintConverted(const graphs::Graph& graph, const std::string& output) {
  fmt::print("Read as {}\nWrote {} vertices and {} edges to {}\n", graph.reading, graph.out_edges.VertexCount(),
             graph.out_edges.EdgeCount(), output);
}

}  // namespace

Action DeclareGraph(CLI::App& command) {
  command.require_subcommand(1)->footer(
      "Examples:\n"
      "  edgemill graph info edges.csv --undirected\n"
      "  edgemill graph convert edges.txt.gz -o edges.csr\n"
      "  edgemill graph fetch snap:wiki-Vote");
  const auto flags = std::make_shared<GraphFlags>();
  const auto add = [&](const char* name, const char* help, const char* graph_help) {
    CLI::App* const task = command.add_subcommand(name, help);
    task->add_option("GRAPH", flags->request.graph, graph_help)->required();
    task->add_option("--json", flags->request.report_file, "Write a report to this file");
    return task;
  };
  const char* const any_graph = "A file, - for standard input, snap:NAME, kron:SCALE, uniform:SCALE or grid:SIDE";
  CLI::App* const info = add("info", "Count a graph's vertices, edges, degrees, self-loops and duplicates", any_graph);
  CLI::App* const convert = add("convert", "Save a graph as compressed sparse rows", any_graph);
  CLI::App* const fetch = add("fetch", "Download a data set into the cache and print its path", "snap:NAME");
  convert->add_option("OUTPUT,-o,--output", flags->output, "NAME.csr, or NAME.offsets for offset and edge files")
      ->required();
  for (CLI::App* const task : {info, convert}) AddGraphFlags(*task, flags->request.reading);
  AddSnapUrlFlag(*fetch, flags->request.reading);
  return [=] {
    if (info->parsed()) PrintInfo(api::DescribeGraph(flags->request));
    if (convert->parsed()) PrintConverted(api::ConvertGraph(flags->request, flags->output), flags->output);
    if (fetch->parsed()) fmt::print("{}\n", api::FetchGraph(flags->request));
    return ExitStatus::kSuccess;
  };
}

}  // namespace edgemill::cli
