#include <doctest/doctest.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <tuple>

#include "sim/board/build/simulator_build.h"
#include "sim/board/simulated_board.h"
#include "support/files.h"
#include "target/board_json.h"
#include "tests/common/fixtures.h"
#include "tests/sim/board/traffic_design.h"

namespace edgemill::test {
namespace {

// The result words of one em_traffic.
struct Result {
  uint32_t cycles, checksum, first_read, read_errors, write_errors, never_set;
};

using Words = std::vector<uint32_t>;
constexpr uint32_t kBeatWords = 16;
constexpr uint32_t kPage = 4096;

const sim::BuildOptions kBuild{.channels = kTrafficChannels, .trace = sim::TraceFormat::kVcd, .optimise = false};

const std::filesystem::path& Simulator() {
  static const std::filesystem::path executable = sim::BuildSimulator(TrafficDesign(), kBuild);
  return executable;
}

struct Bench {
  explicit Bench(const sim::SimulationOptions& options = {},
                 const target::Board& board = target::LoadBoard(target::kDefaultBoard),
                 const std::filesystem::path& simulator = Simulator())
      : device(sim::OpenSimulatedBoard(simulator, board, options)) {}

  Result Results(uint32_t channel = 0) const {
    std::array<uint32_t, sizeof(Result) / 4> words{};
    for (uint32_t index = 0; index < words.size(); ++index) {
      words[index] = device->ReadRegister(0x8000 + channel * uint32_t{sizeof(Result)} + 4 * index);
    }
    return std::bit_cast<Result>(words);
  }

  Result Run(const Job& job, uint32_t channel = 0) const {
    LoadJob(*device, job, channel);
    device->Start();
    REQUIRE(device->Wait(1'000'000));
    return Results(channel);
  }

  uint64_t Upload(const Words& words, uint32_t channel = 0) const {
    const uint64_t address = device->Allocate(channel, 4 * words.size());
    device->WriteBuffer(address, std::as_bytes(std::span(words)));
    return address;
  }

  Words Download(uint64_t address, size_t count) const {
    Words words(count);
    device->ReadBuffer(address, std::as_writable_bytes(std::span(words)));
    return words;
  }

  // Beats moved for each cycle, with `job` aimed at a buffer that is large enough.
  double Utilisation(Job job) const {
    const uint32_t bursts = std::max(job.reads, job.writes);
    job.read_start = device->Allocate(0, uint64_t{bursts} * job.stride);
    job.write_start = device->Allocate(0, uint64_t{bursts} * job.stride);
    return static_cast<double>(bursts * job.beats) / Run(job).cycles;
  }

  std::unique_ptr<host::Device> device;
};

constexpr target::Beat kNarrowBeat{256};
constexpr uint32_t kNarrowChannels = 6;

target::Board NarrowBoard() {
  target::Board board = target::LoadBoard(target::kDefaultBoard);
  board.beat = kNarrowBeat;
  board.channels.resize(kNarrowChannels, board.channels.front());
  return board;
}

Bench NarrowBench(const sim::SimulationOptions& options = {}) {
  static const std::filesystem::path executable = sim::BuildSimulator(TrafficDesign(kNarrowChannels, kNarrowBeat),
                                                                      {.channels = kNarrowChannels, .optimise = false});
  return Bench(options, NarrowBoard(), executable);
}

Words Counting(size_t count) {
  Words words(count);
  std::iota(words.begin(), words.end(), 1);
  return words;
}

uint32_t Checksum(const Words& words, size_t beat_words = kBeatWords) {
  uint32_t sum = 0;
  for (size_t beat = 0; beat < words.size(); beat += beat_words)
    sum = 3 * sum + words[beat] + words[beat + beat_words - 1];
  return sum;
}

TEST_CASE("data crosses both channels intact, with and without stalls, run after run") {
  constexpr uint32_t kBursts = 100;
  const Words source = Counting(size_t{kBursts} * 8 * kBeatWords);
  Words expected(source.size());
  for (uint32_t index = 0; index < expected.size(); ++index) expected[index] = index / kBeatWords;

  std::vector<uint32_t> cycles;
  for (const double stalls : {0.0, 0.8}) {
    const Bench bench({.stall_probability = stalls});
    for (const uint32_t channel : {0, 1}) {
      const uint64_t target = bench.device->Allocate(channel, 4 * source.size());
      const Quirk quirk = channel == 0 ? Quirk::kNone : Quirk::kSlowReady;
      const Result result =
          bench.Run({bench.Upload(source, channel), target, kBursts, kBursts, 8, 512, UINT32_MAX, quirk}, channel);
      CHECK(result.checksum == Checksum(source));
      CHECK(result.read_errors + result.write_errors == 0);
      CHECK(bench.Download(target, source.size()) == expected);
      // One cycle to start the generator, one for the done pulse, and one more to the interrupt.
      CHECK(bench.device->ObservedCycles() == result.cycles + 3);
      if (channel == 0) cycles.push_back(result.cycles);
    }
  }
  CHECK(cycles[1] > 3 * cycles[0] / 2);
}

TEST_CASE("strobes choose the bytes written") {
  const Bench bench;
  const uint64_t buffer = bench.Upload(Words(kBeatWords, UINT32_MAX));
  bench.Run({.write_start = buffer, .writes = 1, .strobes = 0x800000F1});
  Words expected(kBeatWords, UINT32_MAX);
  expected[0] = expected[8] = 0xFFFFFF00;
  expected[1] = expected[9] = 0;
  expected[7] = expected[15] = 0x00FFFFFF;
  CHECK(bench.Download(buffer, kBeatWords) == expected);
}

TEST_CASE("a read that does not wait for a write's response sees the old data") {
  const Bench bench;
  const Words old = Counting(kBeatWords);
  const uint64_t buffer = bench.Upload(old);
  Words eight_times;
  for (int read = 0; read < 8; ++read) eight_times.insert(eight_times.end(), old.begin(), old.end());
  CHECK(bench.Run({buffer, buffer, 8, 1, 1, 0}).checksum == Checksum(eight_times));
  CHECK(bench.Download(buffer, kBeatWords) == Words(kBeatWords, 0));
}

TEST_CASE("a lone read takes the board's latency at any clock") {
  for (const auto& [mhz, latency_ns, cycles] : {std::tuple{200, 320, 64}, {150, 320, 48}, {200, 1000, 200}}) {
    target::Board board = target::LoadBoard(target::kDefaultBoard);
    board.memory.read_latency_ns = latency_ns;
    const Bench bench({.clock_mhz = static_cast<double>(mhz)}, board);
    CHECK(bench.Run({.read_start = bench.device->Allocate(0, 64), .reads = 1}).first_read == cycles);
  }
}

TEST_CASE("bandwidth follows the access pattern") {
  const auto measure = [](const char* pattern, double mhz, const Job& job) {
    const double share = Bench({.clock_mhz = mhz}).Utilisation(job);
    MESSAGE(fmt::format("{} at {} MHz: {:.1f}% of the port", pattern, mhz, 100 * share));
    return share;
  };
  CHECK(measure("long reads", 200, {.reads = 200, .beats = 64}) > 0.9);
  CHECK(measure("long writes", 200, {.writes = 200, .beats = 64}) > 0.9);
  CHECK(measure("scattered beats", 200, {.reads = 4000, .stride = 3 * 8192 + 64}) ==
        doctest::Approx(0.45).epsilon(0.035));
  // A row cycle is nine clock cycles.
  CHECK(measure("scattered beats in one bank", 200, {.reads = 1000, .stride = 16 * 8192}) ==
        doctest::Approx(0.106).epsilon(0.005));
  // The DRAM is the limit here: 19.2 GB/s less refresh, against 25.6 in each direction.
  CHECK(measure("long reads", 400, {.reads = 400, .beats = 64}) == doctest::Approx(0.716).epsilon(0.01));
  const double mixed = measure("long reads and writes together", 200, {.reads = 400, .writes = 400, .beats = 64});
  CHECK(mixed < 0.716);
  CHECK(mixed > 0.6);
}

TEST_CASE("the checker names the rule, the port, the cycle and the address") {
  struct Case {
    Job job;                // Its addresses are offsets into a buffer of 64 pages.
    const char* complaint;  // {} is the buffer's address without its last five digits.
    double stalls = 0;
  };
  const std::vector<Case> cases = {
      {{.reads = 1, .quirk = Quirk::kNarrow}, "1-beat read burst at {}00000 is not full-width: its size must be 6"},
      {{.writes = 1, .quirk = Quirk::kWrapping}, "1-beat write burst at {}00000 is not INCR"},
      {{.read_start = 32, .reads = 1}, "1-beat read burst at {}00020 is not aligned to 64 bytes"},
      {{.read_start = kPage - 64, .reads = 1, .beats = 2}, "2-beat read burst at {}00fc0 crosses a 4 KiB boundary"},
      {{.writes = 1, .beats = 65}, "65-beat write burst at {}00000 crosses a 4 KiB boundary"},
      {{.writes = 1, .beats = 4, .quirk = Quirk::kEarlyLast}, "4-beat write burst at {}00000 has wlast on beat 1"},
      {{.writes = 1, .beats = 4, .quirk = Quirk::kNoLast},
       "4-beat write burst at {}00000 has no wlast on its last beat"},
      {{.reads = 65}, "1-beat read burst at {}40000 reaches outside the buffers of this channel"},
      {{.writes = 65}, "1-beat write burst at {}40000 reaches outside the buffers of this channel"},
      {{.reads = 64, .quirk = Quirk::kWithdrawRead}, "1-beat read burst at {}… was withdrawn before it was accepted"},
      {{.reads = 64, .quirk = Quirk::kChangeRead}, "1-beat read burst at {}… changed before it was accepted"},
      {{.writes = 64, .quirk = Quirk::kWithdrawWrite},
       "1-beat write burst at {}… was withdrawn before it was accepted",
       0.5},
      {{.writes = 64, .beats = 64, .quirk = Quirk::kChangeData},
       "64-beat write burst at {}… has data that changed before it was accepted",
       0.02},
  };
  for (Case breach : cases) {
    const Bench bench({.stall_probability = breach.stalls});
    const uint64_t buffer = bench.device->Allocate(1, uint64_t{64} * kPage);
    bench.device->Allocate(1, kPage);
    breach.job.read_start += buffer;
    breach.job.write_start += buffer;
    const std::string message = ErrorFrom<host::DeviceFault>([&] { bench.Run(breach.job, 1); });
    CheckMessage(message, "m_axi_gmem1, cycle …: the " +
                              fmt::format(fmt::runtime(breach.complaint), fmt::format("{:#x}", buffer >> 20)));
    CHECK(ErrorFrom<host::DeviceFault>([&] { bench.device->ReadRegister(0); }) == message);
  }
}

TEST_CASE("a buffer ends with its last beat, and belongs to one channel") {
  const auto read = [](uint32_t channel, uint32_t beats) {
    const Bench bench;
    const uint64_t buffer = bench.device->Allocate(0, 65);
    return ErrorFrom<host::DeviceFault>(
        [&] { bench.Run({.read_start = buffer, .reads = 1, .beats = beats}, channel); });
  };
  CHECK(read(0, 2) == "no error");
  CheckMessage(
      read(0, 3),
      "m_axi_gmem0, cycle …: the 3-beat read burst at 0x10000000000 reaches outside the buffers of this channel");
  CheckMessage(
      read(1, 1),
      "m_axi_gmem1, cycle …: the 1-beat read burst at 0x10000000000 reaches outside the buffers of this channel");
}

TEST_CASE("six ports of 256 bits carry data intact, a page in 128 beats, under their strobes") {
  constexpr uint32_t kBursts = 3;
  const Words source = Counting(kBursts * kPage / 4);
  Words expected(source.size());
  for (uint32_t index = 0; index < expected.size(); ++index) expected[index] = index / 8;
  const Bench bench = NarrowBench({.stall_probability = 0.3});
  for (uint32_t channel = 0; channel < kNarrowChannels; ++channel) {
    const uint64_t target = bench.device->Allocate(channel, 4 * source.size());
    const Result result = bench.Run({bench.Upload(source, channel), target, kBursts, kBursts, 128}, channel);
    CHECK(result.checksum == Checksum(source, 8));
    CHECK(bench.Download(target, source.size()) == expected);
  }
  const uint64_t buffer = bench.Upload(Words(24, UINT32_MAX));
  bench.Run({.write_start = buffer + 32, .writes = 1, .strobes = 0x800000F1});
  Words written(24, UINT32_MAX);
  written[8] = 0xFFFFFF00;
  written[9] = 0;
  written[15] = 0x00FFFFFF;
  CHECK(bench.Download(buffer, 24) == written);
}

TEST_CASE("behind a port of 256 bits the DRAM has the same latency, rows and bytes a second") {
  const Bench lone = NarrowBench();
  CHECK(lone.Run({.read_start = lone.device->Allocate(0, kPage), .reads = 1, .beats = 128}).first_read == 64);
  CHECK(NarrowBench().Utilisation({.reads = 100, .beats = 128}) > 0.98);
  CHECK(NarrowBench().Utilisation({.reads = 1000, .stride = 16 * 8192}) == doctest::Approx(0.106).epsilon(0.005));
  // At this clock the DRAM limits either port, so the same pages take the same time.
  const sim::SimulationOptions fast{.clock_mhz = 800};
  CHECK(NarrowBench(fast).Utilisation({.reads = 200, .beats = 128}) ==
        doctest::Approx(2 * Bench(fast).Utilisation({.reads = 200, .beats = 64})).epsilon(0.001));
}

TEST_CASE("the checker and the buffers follow a port of 256 bits") {
  const auto complaint = [](const Bench& bench, uint64_t bytes, Job job) {
    job.read_start += bench.device->Allocate(0, bytes);
    job.reads = 1;
    return ErrorFrom<host::DeviceFault>([&] { bench.Run(job); });
  };
  CHECK(complaint(NarrowBench(), kPage, {.read_start = kPage - 32}) == "no error");
  CheckMessage(complaint(NarrowBench(), kPage, {.read_start = 16}),
               "m_axi_gmem0, cycle …: the 1-beat read burst at 0x10000000010 is not aligned to 32 bytes");
  CheckMessage(complaint(NarrowBench(), kPage, {.quirk = Quirk::kNarrow}),
               "m_axi_gmem0, cycle …: the 1-beat read burst at 0x10000000000 is not full-width: its size must be 5");
  CheckMessage(complaint(NarrowBench(), uint64_t{2} * kPage, {.beats = 129}),
               "m_axi_gmem0, cycle …: the 129-beat read burst at 0x10000000000 crosses a 4 KiB boundary");
  CHECK(complaint(NarrowBench(), 65, {.beats = 3}) == "no error");
  CheckMessage(
      complaint(NarrowBench(), 65, {.beats = 4}),
      "m_axi_gmem0, cycle …: the 4-beat read burst at 0x10000000000 reaches outside the buffers of this channel");
  // A design for wider ports.
  CheckMessage(complaint(Bench({}, NarrowBoard()), kPage, {}),
               "m_axi_gmem0, cycle …: the 1-beat read burst at 0x10000000000 is not full-width: its size must be 5");
}

TEST_CASE("the chosen beat and burst are answered with errors") {
  const Bench bench({.failing_read_beat = 7, .failing_write_burst = 1});
  const uint64_t buffer = bench.Upload(Words(size_t{8} * kBeatWords, 99));
  const Result result = bench.Run({buffer, buffer, 4, 4, 2, 128});
  CHECK(result.read_errors == 1);
  CHECK(result.write_errors == 1);
  const Words stored = bench.Download(buffer, size_t{8} * kBeatWords);
  CHECK(Words{stored[16], stored[32], stored[48], stored[64]} == Words{1, 99, 99, 4});
}

TEST_CASE("registers and buffers start as junk that the seed decides") {
  const auto junk = [](uint64_t seed) {
    const Bench bench({.seed = seed});
    return std::pair(bench.Results().never_set, bench.Download(bench.device->Allocate(0, 64), kBeatWords));
  };
  const auto first = junk(0);
  const auto second = junk(2);
  CHECK(first == junk(0));
  CHECK(first.first != second.first);
  CHECK(first.second != second.second);
}

TEST_CASE("memory is refused beyond the board's, and costs nothing until it is touched") {
  unsetenv("MALLOC_PERTURB_");  // Meson sets it, and the simulator's malloc would then touch all 16 GiB.
  const Bench bench;
  constexpr uint64_t kFourGiB = uint64_t{1} << 32;
  CheckMessage(ErrorFrom([&] { bench.device->Allocate(0, kFourGiB); }),
               "a buffer of 4294967296 bytes is not under 4 GiB; use more channels");
  for (int buffer = 0; buffer < 16; ++buffer) CHECK(bench.device->Allocate(0, kFourGiB / 4 - 1) % kPage == 0);
  CheckMessage(ErrorFrom([&] { bench.device->Allocate(0, 1); }),
               "1 bytes do not fit in the 0 left on channel 0 of xcvu9p; use a larger board");
  CHECK_CONTAINS(ErrorFrom<InternalError>([&] { bench.Download(bench.device->Allocate(1, 4), 2); }),
                 "no buffer of 8 bytes");
  const Words large = Counting(300'001);
  CHECK(bench.Download(bench.Upload(large, 1), large.size()) == large);
  CHECK(bench.Download(bench.Upload({}, 1), 0).empty());

  target::Board small = target::LoadBoard(target::kDefaultBoard);
  small.channels.resize(1);
  CheckMessage(ErrorFrom([&] { Bench({}, small); }),
               "the design uses 2 memory channels, but the board xcvu9p has 1; use fewer or another board");
}

TEST_CASE("the control port maps arguments and results, and nothing else") {
  const Bench bench;
  host::Device& device = *bench.device;
  for (uint32_t word = 0; word < 21; ++word) {
    CHECK(device.ReadRegister(0x10 + 4 * word) == 0);
    device.WriteRegister(0x10 + 4 * word, ~word);
  }
  device.WriteRegister(0x8010, 5);
  for (uint32_t word = 0; word < 21; ++word) CHECK(device.ReadRegister(0x10 + 4 * word) == (word < 20 ? ~word : 0));
  for (uint32_t word = 12; word < 70; ++word)
    CHECK(device.ReadRegister(0x8000 + 4 * word) == (word < kTrafficResultWords ? word : 0));
  CheckMessage(ErrorFrom<host::DeviceFault>([&] { device.ReadRegister(kDeafRegister); }),
               "s_axi_control, cycle …: the read of register 0x7ffc was not answered");
}

TEST_CASE("the control port follows ap_ctrl_hs") {
  constexpr uint32_t kStart = 1, kDone = 2, kIdle = 4, kReady = 8, kAutoRestart = 0x80, kInterrupt = 0x200;
  const Bench bench;
  host::Device& device = *bench.device;
  LoadJob(device, {.read_start = device.Allocate(0, 64), .reads = 1}, 0);
  CHECK(device.ReadRegister(0) == kIdle);

  device.WriteRegister(0x08, 3);
  device.WriteRegister(0, kStart);
  CHECK(device.ReadRegister(0) == kStart);
  CHECK_FALSE(device.Wait(200));  // The global enable is off.
  CHECK_FALSE(device.ObservedCycles().has_value());
  CHECK(device.ReadRegister(0) == (kDone | kIdle | kReady));
  CHECK(device.ReadRegister(0) == kIdle);

  device.WriteRegister(0x04, 1);
  CHECK(device.ReadRegister(0) == (kIdle | kInterrupt));
  CHECK(device.ReadRegister(0x0C) == 3);
  device.WriteRegister(0x0C, 1);
  CHECK(device.ReadRegister(0x0C) == 2);
  device.WriteRegister(0x0C, 2);
  CHECK(device.ReadRegister(0) == kIdle);

  device.WriteRegister(0x04, 0);
  device.WriteRegister(0, kStart | kAutoRestart);
  device.Wait(500);
  CHECK(device.ReadRegister(0) == (kStart | kDone | kReady | kAutoRestart));
  device.WriteRegister(0, 0);
  device.Wait(200);
  CHECK((device.ReadRegister(0) & kIdle) != 0);
}

TEST_CASE("the trace is complete after a run or a fault") {
  const TemporaryDirectory folder;
  const auto file = folder.Path() / "a wave.vcd";
  for (const uint32_t reads : {1, 2}) {
    ErrorFrom<host::DeviceFault>([&] {
      const Bench bench({.trace_file = file});
      bench.Run({.read_start = bench.device->Allocate(0, 64), .reads = reads});
    });
    const std::string trace = ReadFile(file);
    CHECK(trace.find("m_axi_gmem1_araddr") != std::string::npos);
    CHECK(trace.find("\n#402500\n") != std::string::npos);
  }
  CheckMessage(ErrorFrom([&] { Bench({.trace_file = folder.Path() / "absent/wave.vcd"}); }),
               "cannot write absent/wave.vcd: No such file or directory");
}

TEST_CASE("the cache keeps only the executable and its seal, and a changed design is built anew") {
  CHECK(sim::BuildSimulator(TrafficDesign(), kBuild) == Simulator());
  CHECK(std::distance(std::filesystem::directory_iterator(Simulator().parent_path()), {}) == 2);
  rtlgen::Sources broken = TrafficDesign();
  broken.files["rtl/em_traffic.v"] += "not Verilog";
  CheckMessage(FirstLines(ErrorFrom<ToolError>([&] { sim::BuildSimulator(broken, kBuild); }), 2),
               "verilator failed with status 1:\n%Error: rtl/em_traffic.v:…");
}

}  // namespace
}  // namespace edgemill::test
