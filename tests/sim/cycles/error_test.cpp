// The cycle model against the RTL. The bounds are far tighter than what the docs promise, so that a module which gains
// or loses a cycle fails here. Other suites build these designs too.
#include <doctest/doctest.h>

#include <numeric>

#include "dsl/record.h"
#include "graphs/read.h"
#include "tests/algorithms/awkward.h"
#include "tests/common/fixtures.h"
#include "tests/rtlgen/frontier/programs/bfs_spellings.h"

namespace edgemill::test {
namespace {

constexpr double kFullSweeps = 0.004, kTraversals = 0.01;

const api::Settings kFewIterations{{{"iterations", "5"}, {"tolerance", "0"}}}, kFromZero{{{"source", "0"}}};

api::Run RunModelled(const rtlgen::Design& design, const graphs::Graph& graph, const api::Settings& settings) {
  return api::ModelDesign(design, graph, api::Bind(design.source, graph, settings));
}

double Off(uint64_t modelled, uint64_t simulated) {
  return std::abs(static_cast<double>(modelled) - static_cast<double>(simulated));
}

void CheckAgainstRtl(const rtlgen::Design& design, const graphs::Graph& graph, const api::Settings& settings,
                     double bound) {
  const api::Run rtl = api::SimulateDesign(design, graph, {.settings = settings, .quick_build = true});
  const api::Run model = RunModelled(design, graph, settings);
  REQUIRE(rtl.verified);
  REQUIRE(model.status == api::Status::kOk);
  const host::Counters &simulated = rtl.hardware->counters, &modelled = model.hardware->counters;
  INFO(design.source.name, " on ", graph.out_edges.VertexCount(), " vertices: ", simulated.cycles.compute,
       " cycles, and ", modelled.cycles.compute, " modelled");
  const auto near = [](uint64_t a, uint64_t b, double share, double besides = 0) {
    return Off(a, b) <= share * static_cast<double>(b) + besides;
  };
  // Beyond the chip every sweep ends by waiting for its writes, where one cycle can move a refresh in or out.
  const double refresh =
      rtl.hardware->is_partitioned ? design.board.memory.refresh_ns * design.dataflow.schedule.clock_mhz / 1000 : 0;
  CHECK(near(modelled.cycles.compute, simulated.cycles.compute, bound, refresh));
  CHECK(near(modelled.cycles.total, simulated.cycles.total, kTraversals, refresh));
  CHECK(near(model.results.edges_processed, rtl.results.edges_processed, bound));
  CHECK(modelled.bytes_written == simulated.bytes_written);
  CHECK(model.results.iterations == rtl.results.iterations);
  for (size_t module = 0; module < NumberedModules(ir::EngineKind::kScheduled).size(); ++module) {
    CHECK(Off(modelled.modules[module].busy, simulated.modules[module].busy) <=
          0.05 * static_cast<double>(simulated.cycles.compute));
  }
  CHECK(std::reduce(model.hardware->causes->begin(), model.hardware->causes->end()) == modelled.cycles.compute);
}

TEST_CASE("full sweeps take the RTL's cycles, on the chip and beyond it") {
  const rtlgen::Design& design = DesignOf("pagerank", TwoEngines().schedule);
  for (const uint32_t vertices : {8, 40, 200, 2000})
    CheckAgainstRtl(design, Build(RandomGraph(vertices, 10 * static_cast<int>(vertices), 1)), kFewIterations,
                    kFullSweeps);
  CheckAgainstRtl(design, graphs::ReadGraph("kron:10"), kFewIterations, kFullSweeps);
}

TEST_CASE("so do sweeps that memory holds up, and those with weights and several directions") {
  const Hardware wide =
      Scheduled({{"edge_lanes", 32}, {"vertex_lanes", 2}, {"clock_mhz", 200}, {"port_clock_mhz", 300}});
  CheckAgainstRtl(DesignOf("wcc", wide.schedule, BoardWith(256)), Build(RandomGraph(200, 60'000, 7)), {}, kFullSweeps);
  const Hardware busy = Scheduled(
      {{"channels", 2}, {"edge_lanes", 4}, {"chip_vertices", 256}, {"tile_vertices", 128}, {"port_clock_mhz", 250}});
  for (const uint32_t vertices : {50, 700}) {
    CheckAgainstRtl(DesignOf(SourceRoot() / "tests/rtlgen/scheduled/programs/busy.cpp", busy.schedule),
                    Build(RandomGraph(vertices, 3000, vertices)), {}, kFullSweeps);
  }
}

TEST_CASE("traversals take the RTL's cycles under each rule, and in several windows") {
  for (const EdgeList& list : {Ladder(1000), Path(300)}) {
    CheckAgainstRtl(DesignOf("sssp", Saving().schedule), Build(list), kFromZero, kTraversals);
    CheckAgainstRtl(DesignOf("bfs", Saving({{"chip_vertices", 256}, {"tile_vertices", 256}}).schedule), Build(list),
                    kFromZero, kTraversals);
  }
  for (const char* program : {"mis", "colouring"})
    CheckAgainstRtl(DesignOf(program, Saving().schedule), Build(BothWays(RandomGraph(700, 2500, 3))), {}, kTraversals);
  CheckAgainstRtl(DesignOf("betweenness", Saving().schedule), Build(Ladder(1000)), {{{"sources", "0,7"}}}, kTraversals);
  const ir::Program relaxing = dsl::Record("relaxing", [](Program& program) { Search(program).ByRelaxing(); });
  CheckAgainstRtl(rtlgen::CompileDesign(relaxing, {Saving({{"tile_vertices", 256}}).schedule}), Build(Ladder(1000)),
                  kFromZero, kTraversals);
}

TEST_CASE("the model follows several masters across the dies to HBM") {
  const Hardware three = ThreeOnHbm(), saving = SavingOnHbm();
  for (const uint32_t vertices : {40, 200, 1200}) {
    const graphs::Graph graph = Build(RandomGraph(vertices, 5 * static_cast<int>(vertices), 1));
    CheckAgainstRtl(DesignOf("pagerank", three.schedule, three.board), graph, kFewIterations, kFullSweeps);
    CheckAgainstRtl(DesignOf("sssp", saving.schedule, saving.board), graph, kFromZero, kTraversals);
  }
}

TEST_CASE("the model's own values are right on awkward graphs, at full width") {
  for (const char* program : {"pagerank", "sssp", "wcc", "mis"}) {
    for (const std::vector<ir::Tuning>& tunings :
         {std::vector<ir::Tuning>{}, {{"chip_vertices", 384}, {"tile_vertices", 384}}}) {
      const rtlgen::Design& design = DesignOf(program, {ir::Preset::kFast, tunings});
      for (const auto& [name, list] : AwkwardGraphs(48, {1'500, 6'000, 100})) {
        INFO(std::string(program), " on ", name);
        const api::Run run = RunModelled(design, Build(list), {});
        CHECK(run.problems == std::vector<std::string>{});
      }
    }
  }
}

TEST_CASE("a model that computes other values than the interpreter says so") {
  rtlgen::Design design = DesignOf("sssp", Saving().schedule);
  design.dataflow.facts->edge_identity.front() = 0;
  CHECK(RunModelled(design, Build(Ladder(1000)), kFromZero).status == api::Status::kMismatch);
}

TEST_CASE("the model takes its latencies from the design") {
  rtlgen::Design design = DesignOf("pagerank", TwoEngines().schedule);
  const graphs::Graph graph = Build(RandomGraph(40, 400, 1));
  const uint64_t before = RunModelled(design, graph, kFewIterations).hardware->counters.cycles.compute;
  for (ir::LatencyFacts& engine : design.dataflow.facts->latencies) ++engine.update_to_done;
  // One for each iteration. The sweep before them ends while the first lines are still on their way.
  CHECK(RunModelled(design, graph, kFewIterations).hardware->counters.cycles.compute == before + 5);
}

TEST_CASE("the tiles of a skewed graph skip most of the sources") {
  constexpr uint32_t kLanes = 2, kTile = 2048;
  const rtlgen::Design& design = DesignOf(
      "pagerank", Scheduled({{"edge_lanes", kLanes}, {"chip_vertices", 1024}, {"tile_vertices", kTile}}).schedule);
  const graphs::Graph graph = graphs::ReadGraph("kron:16");
  const api::Run run = RunModelled(design, graph, {{{"iterations", "1"}}});
  REQUIRE(run.status == api::Status::kOk);
  const graphs::Csr in_edges = graphs::Transpose(graph.out_edges);
  uint64_t sources = 0, destinations = 0;
  for (uint32_t vertex = 0; vertex < in_edges.VertexCount(); ++vertex) {
    sources += graph.out_edges.Degree(vertex) > 0 ? 1 : 0;
    destinations += in_edges.Degree(vertex) > 0 ? 1 : 0;
  }
  const uint64_t rows_loaded = run.hardware->counters.modules[static_cast<size_t>(ir::Stage::kSourceLoader) - 1].busy;
  CHECK(10 * rows_loaded < 6 * (sources / kLanes) * (destinations / kTile));
}

}  // namespace
}  // namespace edgemill::test
