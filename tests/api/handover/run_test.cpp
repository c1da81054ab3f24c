#include <doctest/doctest.h>

#include "api/handover/make_run_image.h"
#include "api/run/run.h"
#include "graphs/read.h"
#include "sim/board/build/simulator_build.h"
#include "support/files.h"
#include "tests/api/handover/sample.h"
#include "tests/common/fixtures.h"

namespace edgemill::test {
namespace {

// The sample's program on the pipeline. The `scheduled` suite gives the other engine errors from memory.
const rtlgen::Design& OnPipeline() {
  static const rtlgen::Design design =
      rtlgen::CompileDesign(SampleDesign().source, {{ir::Preset::kNarrow, {{"chip_vertices", 256}}}});
  return design;
}

api::Run RunSample(host::Device& device, const graphs::Graph& graph = SampleGraph()) {
  return api::RunOnDevice(device, OnPipeline(), graph, api::Bind(OnPipeline().source, graph, {}), {});
}

std::unique_ptr<host::Device> OpenBoard(const sim::SimulationOptions& options) {
  static const auto simulator = sim::BuildSimulator(OnPipeline().verilog, {.channels = 1, .optimise = false});
  return sim::OpenSimulatedBoard(simulator, OnPipeline().board, options);
}

TEST_CASE("an error from memory at any point ends the run with a status, and the design can run again") {
  // Large enough for many bursts to be in flight.
  const graphs::Graph graph = graphs::ReadGraph("kron:8", {});
  const uint64_t beats = RunSample(*OpenBoard({}), graph).hardware->counters.bytes_read / 64;
  const auto check = [&](const sim::SimulationOptions& options, const std::string& access) {
    const std::unique_ptr<host::Device> board = OpenBoard(options);
    const api::Run failed = RunSample(*board, graph);
    CHECK(failed.status == api::Status::kMemoryError);
    CHECK(failed.problems ==
          std::vector{"memory answered a " + access + " with an error; check the board's memory, and run again"});
    const api::Run again = RunSample(*board, graph);
    CHECK(again.problems == std::vector<std::string>{});
    CHECK(again.verified);
  };
  for (const uint64_t beat : {uint64_t{0}, uint64_t{21}, beats / 4, beats / 4 + 1, beats / 2, beats - 2, beats - 1}) {
    CAPTURE(beat);
    check({.stall_probability = beat % 2 == 0 ? 0 : 0.5, .seed = beat, .failing_read_beat = beat}, "read");
  }
  // Four columns take a burst each, at the least.
  for (const uint64_t burst : {0, 1, 3}) {
    CAPTURE(burst);
    check({.failing_write_burst = burst}, "write");
  }
}

TEST_CASE("memory that never answers is reported as a hang") {
  const api::Run run = RunSample(*OpenBoard({.stall_probability = 1}));
  CHECK(run.status == api::Status::kHung);
  CheckMessage(
      run.problems.at(0),
      "nothing has moved for 20000 cycles at cycle …: no module is blocked in a sweep, so the design stopped in "
      "loading, saving, memory or its controller; 'edgemill run --trace FILE' saves a simulation's waveform");
}

// As in emulation, where only a few cycles pass while the host waits.
class SlowBoard final : public host::Device {
 public:
  explicit SlowBoard(const sim::SimulationOptions& options) : board_(OpenBoard(options)) {}

  uint64_t Allocate(uint32_t channel, uint64_t bytes) override { return board_->Allocate(channel, bytes); }
  void WriteBuffer(uint64_t address, std::span<const std::byte> bytes) override { board_->WriteBuffer(address, bytes); }
  void ReadBuffer(uint64_t address, std::span<std::byte> bytes) override { board_->ReadBuffer(address, bytes); }
  void WriteRegister(uint32_t offset, uint32_t value) override { board_->WriteRegister(offset, value); }
  uint32_t ReadRegister(uint32_t offset) override { return board_->ReadRegister(offset); }
  void Start() override { board_->Start(); }
  bool Wait(uint64_t /*cycles*/) override { return board_->Wait(1); }
  std::optional<uint64_t> ObservedCycles() override { return std::nullopt; }

 private:
  std::unique_ptr<host::Device> board_;
};

TEST_CASE("a hang is judged by the design's cycles, however slowly they pass") {
  SlowBoard waiting({.late_channel = 0}), stuck({.stall_probability = 1});
  CHECK(RunSample(waiting).verified);
  const api::Run run = RunSample(stuck);
  CHECK(run.status == api::Status::kHung);
  CHECK(run.hardware->counters.cycles.total > 20'000);
}

TEST_CASE("stored images keep their expected results") {
  const auto open = [](const std::string& version) {
    return host::DecodeRunImage(ReadFile(SourceRoot() / "tests/cli/stored" / version / "graph.image"));
  };
  const auto expected = [](const host::Output& output) {
    std::vector<ir::Bits> values;
    for (const host::Check& check : output.checks) values.push_back(check.expected);
    return values;
  };
  CHECK(expected(open("1").properties.at(0)) == std::vector<ir::Bits>{0, 1, 1, 2});
  const host::RunImage second = open("2");
  CHECK(second.DescribeEdgeValue(second.edge_properties.at(0), 1) == "member of the edge from ann to \"cy, jr\"");
  CHECK(expected(second.edge_properties.at(0)) == std::vector<ir::Bits>{1, 1, 0, 1, 1, 1, 1, 0});
}

TEST_CASE("an image survives its file, and a damaged or newer file is refused") {
  const std::string bytes = EncodeRunImage(api::MakeRunImage(SampleDesign(), SampleGraph(), {}));
  CHECK(EncodeRunImage(host::DecodeRunImage(bytes)) == bytes);
  const auto error = [](const std::string& file) {
    return ErrorFrom<std::runtime_error>([&] { host::DecodeRunImage(file); });
  };
  const size_t version = bytes.find('\n') + 1;
  CheckMessage(error("0 1\n"), "this is not an image; 'edgemill compile --image' writes one");
  CheckMessage(error(std::string(bytes).replace(version, 1, "\3")),
               "the image is from a newer Edgemill; build the host program that was written with it");
  CheckMessage(error(std::string(bytes).replace(bytes.size() / 2, 1, "?")),
               "the image is cut short or damaged; copy or write it again");
  for (const size_t size : {version, version + 4, bytes.size() - 1})
    CheckMessage(error(bytes.substr(0, size)), "the image is cut short or damaged; copy or write it again");
}

TEST_CASE("a float's margins count neighbouring values, across zero too") {
  constexpr uint32_t kMinusZero = 0x80000000;
  const host::Check zero{.expected = 0, .below = 2, .above = 1};
  for (const uint32_t bits : {0U, 1U, kMinusZero, kMinusZero + 1}) CHECK(Passes(zero, ir::kFloat32, bits));
  for (const uint32_t bits : {2U, kMinusZero + 2, 0x7fc00000U}) CHECK(!Passes(zero, ir::kFloat32, bits));
}

}  // namespace
}  // namespace edgemill::test
