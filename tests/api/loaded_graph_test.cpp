#include <doctest/doctest.h>
#include <sys/wait.h>

#include <csignal>
#include <fstream>
#include <nlohmann/json.hpp>

#include "edgemill/edgemill.h"
#include "support/files.h"

namespace edgemill::test {
namespace {

nlohmann::json ReportOf(const Result& run) { return nlohmann::json::parse(run.Report()); }
uint64_t BytesSent(const Result& run) { return ReportOf(run)["transfers"]["bytes_sent"]; }

const HardwareOptions kPipeline{.preset = Preset::kNarrow, .tune = {{"chip_vertices", 4096}}};

RunOptions From(int source) { return {.set = {{"source", source}}, .quick_build = true}; }

TEST_CASE("a loaded graph is laid out and sent once, and each search is as if it were the first") {
  const Accelerator bfs(Algorithm::Load("bfs"), kPipeline);
  // The second does not fit the chip, so its state lies in DRAM.
  for (const char* name : {"grid:12", "kron:13"}) {
    const GraphData graph = GraphData::Load(name);
    const LoadedGraph loaded = bfs.Load(graph);
    CHECK(BytesSent(loaded.Run(From(0))) >= graph.EdgeCount());
    const TimedResult later = loaded.Run(From(77));
    CHECK(BytesSent(later) == 0);
    CHECK(ReportOf(later)["host_seconds"]["layout"] == 0);
    const Simulation alone = bfs.Simulate(graph, From(77));
    CHECK(later.Values<uint32_t>("depth") == alone.Values<uint32_t>("depth"));
    CHECK(later.Iterations() == alone.Iterations());
  }
}

TEST_CASE("an input is sent again only if it has changed, and none outlasts its run") {
  const GraphData graph(3, {{0, 1, 2}, {1, 2, 3}, {2, 0, 4}});
  const LoadedGraph loaded = Accelerator(Algorithm::Load("spmv"), kPipeline).Load(graph);
  const RunOptions given{.inputs = {{"x", std::vector<float>{1, 10, 100}}}, .quick_build = true};
  const TimedResult first = loaded.Run({.quick_build = true}), changed = loaded.Run(given);
  CHECK(changed.Values<float>("y") == std::vector<float>{20, 300, 4});
  CHECK(BytesSent(changed) > 0);
  CHECK(BytesSent(changed) < BytesSent(first));
  CHECK(BytesSent(loaded.Run(given)) == 0);
  CHECK(loaded.Run({.quick_build = true}).Values<float>("y") == first.Values<float>("y"));
}

TEST_CASE("a failed run leaves a loaded graph usable") {
  const LoadedGraph loaded = Accelerator(Algorithm::Load("bfs"), kPipeline).Load(GraphData::Load("grid:12"));
  const auto depths = loaded.Run(From(5)).Values<uint32_t>("depth");
  CHECK_THROWS_AS(loaded.Run(From(1000)), UserError);
  RunOptions cut_short = From(0);
  cut_short.max_iterations = 2;
  CHECK_THROWS_AS(loaded.Run(cut_short), RunError);
  const TimedResult after = loaded.Run(From(5));
  CHECK(after.Values<uint32_t>("depth") == depths);
  CHECK(BytesSent(after) == 0);

  pid_t simulator = 0;
  REQUIRE((std::ifstream("/proc/thread-self/children") >> simulator).good());
  kill(simulator, SIGKILL);
  siginfo_t ending{};
  waitid(P_PID, simulator, &ending, WEXITED | WNOWAIT);
  CHECK(loaded.Run(From(5)).Values<uint32_t>("depth") == depths);
}

TEST_CASE("an accelerator opens from the folder that it wrote") {
  const TemporaryDirectory folder;
  const Accelerator written(Algorithm::Load("spmv"), kPipeline);
  written.Write(folder.Path() / "design");
  const Accelerator opened = Accelerator::Open(folder.Path() / "design");
  CHECK(opened.Setting("chip_vertices") == 4096);
  const GraphData graph(2, {{0, 1, 2}, {1, 0, 3}});
  CHECK(opened.Load(graph).Run({.quick_build = true}).Values<float>("y") == std::vector<float>{2, 3});
}

}  // namespace
}  // namespace edgemill::test
