// Measures the CPU time and peak memory of loading graphs, and exits with 1 if a target is missed.
//
//   graph-benchmark [MILLIONS_OF_EDGES...]    default: 1 4 16 64. Needs 48 bytes an edge in the temporary folder.
#include <fmt/core.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <ostream>
#include <random>

#include "edgemill/support/error.h"
#include "graphs/formats/writers.h"
#include "graphs/read.h"
#include "support/files.h"

namespace edgemill {
namespace {

constexpr double kTargetEdgesPerSecond = 10e6;
constexpr double kTargetBytesPerEdge = 24;

struct Cost {
  double seconds = 0;
  double peak_bytes = 0;
};

// In a child process, so that each piece of work has a peak of its own.
Cost CostOf(const std::function<void()>& work) {
  std::fflush(stdout);
  const pid_t child = fork();
  if (child == 0) {
    work();
    _exit(0);
  }
  int status = 0;
  rusage usage{};
  if (child < 0 || wait4(child, &status, 0, &usage) < 0 || status != 0) throw ToolError("a measurement failed");
  const auto seconds = [](timeval time) {
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
  };
  return {seconds(usage.ru_utime) + seconds(usage.ru_stime), static_cast<double>(usage.ru_maxrss) * 1024};
}

// A text file of random edges in random order, 16 to a vertex.
struct TextForm {
  std::string_view label;
  const char* header;  // {0}: vertices; {1}: edges.
  const char* row;     // {0} and {1}: the ends; {2} and {3}: two digits and one.
  uint64_t id_step = 1;
  bool has_target = true;
};

constexpr std::array<TextForm, 6> kForms{{
    {"edge list", "", "{0}\t{1}\n", 2},
    {"weighted", "", "{0}\t{1}\t{2}.{3}\n", 2},
    {"Matrix Market", "%%MatrixMarket matrix coordinate pattern general\n{0} {0} {1}\n", "{0} {1}\n"},
    {"DIMACS", "p sp {0} {1}\n", "a {0} {1} {2}{3}\n"},
    {"64-bit ids", "", "{0}\t{1}\n", 0x9e3779b97f4a7c15, false},
    {"names", "source,target\n", "user{0},user{1}\n", 1, false},
}};

void WriteEdges(const std::filesystem::path& path, uint64_t edges, const TextForm& form) {
  WriteFile(path, [&](std::ostream& out) {
    std::mt19937_64 random(1);
    const uint64_t vertices = edges / 16;
    const auto id = [&] { return random() % vertices * form.id_step + 1; };
    out << fmt::format(fmt::runtime(form.header), vertices, edges);
    for (uint64_t i = 0; i < edges; ++i)
      out << fmt::format(fmt::runtime(form.row), id(), id(), random() % 100, random() % 10);
  });
}

// Prints the median of three loads, and returns whether it is within the targets.
bool Measure(std::string_view label, const std::string& graph, uint64_t edges) {
  const Cost idle = CostOf([] {});
  const auto load = [&] {
    if (graphs::ReadGraph(graph).out_edges.EdgeCount() != edges) _exit(1);
  };
  std::array costs{CostOf(load), CostOf(load), CostOf(load)};
  std::ranges::sort(costs, {}, &Cost::seconds);
  const Cost cost = costs[1];
  const double rate = static_cast<double>(edges) / cost.seconds;
  const double bytes = (cost.peak_bytes - idle.peak_bytes) / static_cast<double>(edges);
  fmt::print("{:<16}{:>10}{:>10.2f}{:>12.1f}{:>12.1f}\n", label, edges, cost.seconds, rate / 1e6, bytes);
  return rate >= kTargetEdgesPerSecond && bytes <= kTargetBytesPerEdge;
}

bool MeasureSize(uint64_t edges) {
  const TemporaryDirectory folder;
  const std::string text = folder.Path() / "edges.txt";
  const std::string binary = folder.Path() / "edges.csr";
  bool met = true;
  for (const TextForm& form : kForms) {
    WriteEdges(text, edges, form);
    met &= Measure(form.label, text, edges) || !form.has_target;
    if (&form == kForms.data()) CostOf([&] { graphs::WriteGraph(graphs::ReadGraph(text), binary); });
    std::filesystem::remove(text);
  }
  met &= Measure(".csr", binary, edges);
  const std::string kronecker = fmt::format("kron:{}", std::bit_width(edges / 16) - 1);
  Measure(kronecker, kronecker, std::bit_floor(edges));
  return met;
}

}  // namespace
}  // namespace edgemill

int main(int argc, char** argv) {
  std::vector<uint64_t> millions;
  for (int i = 1; i < argc; ++i) millions.push_back(std::max(1UL, std::strtoul(argv[i], nullptr, 10)));
  if (millions.empty()) millions = {1, 4, 16, 64};
  fmt::print("{:<16}{:>10}{:>10}{:>12}{:>12}\n", "input", "edges", "CPU s", "M edges/s", "bytes/edge");
  bool met = true;
  for (const uint64_t size : millions) met &= edgemill::MeasureSize(size << 20);
  fmt::print("targets (10 M edges/s, 24 bytes/edge), 64-bit ids and names aside: {}\n", met ? "met" : "MISSED");
  return met ? 0 : 1;
}
