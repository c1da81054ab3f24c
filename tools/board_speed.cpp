// Measures the simulated board's own speed, around the tests' small traffic generator.

#include <fmt/core.h>
#include <sys/resource.h>

#include <chrono>

#include "sim/board/build/simulator_build.h"
#include "sim/board/simulated_board.h"
#include "target/board_json.h"
#include "tests/sim/board/traffic_design.h"

namespace edgemill {
namespace {

using test::Job;

double ChildrenSeconds() {
  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  const auto seconds = [](timeval time) {
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
  };
  return seconds(usage.ru_utime) + seconds(usage.ru_stime);
}

void Measure(const std::filesystem::path& simulator, const char* traffic, Job job) {
  constexpr uint64_t kCycles = 3'000'000;
  const double before = ChildrenSeconds();
  {
    const auto device = sim::OpenSimulatedBoard(simulator, target::LoadBoard(target::kDefaultBoard), {});
    job.read_start = job.write_start = device->Allocate(0, 4096);
    job.stride = 0;
    test::LoadJob(*device, job, 0);
    if (job.reads + job.writes > 0) device->Start();
    device->Wait(kCycles);
  }
  fmt::print("{}: {:.0f} ns of CPU a cycle\n", traffic, (ChildrenSeconds() - before) * 1e9 / kCycles);
}

void Run() {
  const rtlgen::Sources design = test::TrafficDesign();
  const auto simulator = sim::BuildSimulator(design, {.channels = test::kTrafficChannels});
  fmt::print("build: {:.1f} s of CPU\n", ChildrenSeconds());
  const auto start = std::chrono::steady_clock::now();
  sim::BuildSimulator(design, {.channels = test::kTrafficChannels});
  fmt::print("cache hit: {:.1f} ms\n",
             std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
  Measure(simulator, "idle", {});
  Measure(simulator, "long reads", {.reads = UINT32_MAX, .beats = 64});
  Measure(simulator, "long writes", {.writes = UINT32_MAX, .beats = 64});
  Measure(simulator, "single-beat reads", {.reads = UINT32_MAX});
}

}  // namespace
}  // namespace edgemill

int main() { edgemill::Run(); }
