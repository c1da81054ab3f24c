#include <doctest/doctest.h>

#include <sstream>

#include "api/handover/design_folder.h"
#include "api/handover/make_run_image.h"
#include "api/run/metrics.h"
#include "api/run/session.h"
#include "api/values/values_csv.h"
#include "host/xrt/xrt_board.h"
#include "support/files.h"
#include "support/installation.h"
#include "tests/api/handover/mock_xrt.h"
#include "tests/api/handover/sample.h"
#include "tests/common/fixtures.h"

namespace edgemill::test {
namespace {
namespace fs = std::filesystem;

// The sample's folder, and an xclbin made from its kernel.xml and link.cfg.
struct LinkedSample {
  explicit LinkedSample(const rtlgen::Design& linked = SampleDesign()) : design(linked) {
    api::WriteDesignFolder(design, folder, {.host = api::MakeRunImage(design, graph, {})});
    const std::string link = ReadFile(folder / "vitis/link.cfg");
    const size_t unit = link.find(":1:") + 3;
    mock = {SampleSimulator(design),
            XmlValues(folder / "kernel.xml", "//kernel/@name").at(0) + ":" +
                link.substr(unit, link.find('\n', unit) - unit),
            150, 500};
    for (const std::string& port : XmlValues(folder / "kernel.xml", "//arg/@port"))
      mock.channel_of.push_back(port.starts_with("m_axi") ? port.back() - '0' : -1);
    mock.Write(xclbin);
  }

  api::Run RunOnCard() const {
    return api::RunOnDevice(*host::OpenXrtBoard(xclbin, design), design, graph, api::Bind(design.source, graph, {}),
                            {});
  }

  // With the mock first on the path, so that nothing can reach a real card.
  Completion RunOnMock(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), {"env", "LD_LIBRARY_PATH=" + mock_folder, "EDGEMILL_CARD=0"});
    return RunCommand({arguments, folder});
  }

  const std::string mock_folder = ThisInstallation().libraries / "tests/api/handover";
  const rtlgen::Design& design;
  const graphs::Graph& graph = SampleGraph();
  const TemporaryDirectory temporary;
  const fs::path folder = temporary.Path();
  const fs::path xclbin = folder / "kernel.xclbin";
  MockXclbin mock;
};

TEST_CASE_FIXTURE(LinkedSample, "a run through XRT is verified, and has the design's counters") {
  const api::Run run = RunOnCard();
  CHECK(run.problems == std::vector<std::string>{});
  CHECK(run.verified);
  CHECK(run.results.edges_processed == graph.out_edges.EdgeCount());
}

TEST_CASE_FIXTURE(LinkedSample, "a graph stays loaded on a card") {
  api::Session session(design, graph, api::OpenCard(design, xclbin, 0));
  for (const bool is_first : {true, false, false}) {
    const api::Run run = session.Execute(api::Bind(design.source, graph, {}), {});
    CHECK(run.verified);
    CHECK((run.hardware->transfers.bytes_sent > 0) == is_first);
  }
}

TEST_CASE_FIXTURE(LinkedSample, "rates on a card are at the clock that the linker gave the design") {
  const auto run_at = [&](int mhz) {
    mock.data_mhz = mhz;
    mock.Write(xclbin);
    return RunOnCard();
  };
  const api::Run lowered = run_at(120);
  CHECK(api::MtepsOf(design, graph, lowered)->per_run ==
        doctest::Approx(120.0 * graph.out_edges.EdgeCount() /
                        static_cast<double>(lowered.hardware->counters.cycles.compute)));
  CHECK(lowered.warnings.back() == "the linker lowered the clock from 150 to 120 MHz, and the rates are at that");
  CHECK(run_at(150).warnings.size() == lowered.warnings.size() - 1);
  const api::Run unknown = run_at(0);
  CHECK(unknown.verified);
  CHECK_FALSE(api::MtepsOf(design, graph, unknown));
  CHECK(unknown.warnings.back() == "no rate is quoted: the xclbin does not record its clock");
}

TEST_CASE_FIXTURE(LinkedSample, "run --backend xrt gives the report of a run") {
  const Completion completion = RunOnMock({ThisInstallation().libraries / "edgemill", "run", "program.json", "kron:4",
                                           "--preset=narrow", "--tune=channels=2", "--tune=chip_vertices=256",
                                           "--backend=xrt", "--xclbin=kernel.xclbin", "--json=report.json"});
  REQUIRE_MESSAGE(completion.status == 0, completion.errors);
  CHECK_CONTAINS(ReadFile(folder / "report.json"), "\"backend\": \"xrt\"");
  CHECK_CONTAINS(ReadFile(folder / "report.json"), "\"verified\": true");
  CHECK(completion.output.find("simulated") == std::string::npos);
}

TEST_CASE_FIXTURE(LinkedSample, "a missing card, a bad xclbin and another design's xclbin are explained") {
  CheckMessage(ErrorFrom([&] { host::OpenXrtBoard(folder / "absent", design); }),
               "there is no file absent; 'make xclbin' links one in the folder that 'compile' writes");
  CheckMessage(ErrorFrom([&] { host::OpenXrtBoard(xclbin, design, 1); }),
               "cannot open card 1; check that 'xrt-smi examine' (formerly 'xbutil') lists it (XRT: no such device)");
  const rtlgen::Design other = rtlgen::CompileDesign(design.source, {{ir::Preset::kNarrow}});
  CheckMessage(ErrorFrom([&] { host::OpenXrtBoard(xclbin, other); }),
               "kernel.xclbin does not hold edgemill_a_sample_top:" + host::XrtTargetOf(other).compute_unit +
                   "; it must be linked from the same program, schedule, board and name");
  mock.simulator = "absent";
  mock.Write(xclbin);
  CheckMessage(ErrorFrom([&] { host::OpenXrtBoard(xclbin, design); }),
               "cannot load kernel.xclbin on card 0; link it for that card's platform (XRT: another platform)");
  WriteFile(xclbin, "");
  CheckMessage(ErrorFrom([&] { host::OpenXrtBoard(xclbin, design); }),
               "cannot read kernel.xclbin; 'make xclbin' links one (XRT: invalid xclbin)");
}

TEST_CASE_FIXTURE(LinkedSample, "the folder's host program builds alone, checks a run and saves its values") {
  const Completion build = Make(folder, {"host", "CXXFLAGS=-O0", "XILINX_XRT=" EDGEMILL_XRT_PREFIX});
  REQUIRE_MESSAGE(build.status == 0, build.errors);
  const auto host = [&](const std::string& image) { return RunOnMock({"build/host", xclbin, image, "values.csv"}); };
  const Completion passed = host("host/graph.image");
  CHECK(passed.status == 0);
  CHECK_CONTAINS(passed.output, "result_total 288\n");
  CHECK_CONTAINS(passed.output, "ap_clk_mhz 150\n");
  CHECK_CONTAINS(passed.output, "PASS");
  const ir::Results results = RunOnCard().results;
  api::InputColumns outputs;
  for (const auto& [id, values] : results.properties) outputs[id].resize(values.size());
  CHECK(api::ReadValues(folder / "values.csv", design.source, graph, outputs) == results.properties);

  host::RunImage altered = api::MakeRunImage(design, graph, {});
  altered.properties.at(1).checks.at(3).expected ^= uint64_t{1} << 35;
  WriteFile(folder / "altered.image", EncodeRunImage(altered));
  const Completion failed = host("altered.image");
  CHECK(failed.status == 1);
  CheckMessage(failed.errors, "wide of vertex 3 is -4999999988, but the reference has -39359738356\n");
  const Completion refused = host("README.md");
  CHECK(refused.status == 2);
  CheckMessage(refused.errors, "host: README.md: this is not an image; 'edgemill compile --image' writes one\n");

  const LinkedSample edges(EdgeSampleDesign());
  CHECK_CONTAINS(edges.RunOnMock({folder / "build/host", edges.xclbin, "host/graph.image", "v.csv", "e.csv"}).output,
                 "PASS");
  const ir::Results wanted = edges.RunOnCard().results;
  std::ostringstream values, edge_values;
  api::WriteValues(values, edges.design.source, graph, wanted);
  api::WriteEdgeValues(edge_values, edges.design.source, graph, wanted);
  CHECK(ReadFile(edges.folder / "v.csv") == values.str());
  CHECK(ReadFile(edges.folder / "e.csv") == edge_values.str());
  CheckMessage(RunOnMock({"build/host", xclbin, "host/graph.image", "v.csv", "e.csv"}).errors,
               "host: host/graph.image has no values on its edges to write to e.csv\n");
}

}  // namespace
}  // namespace edgemill::test
