// Measures each stage's CPU time, and the peak memory, at a usual size and at ten times it. Exits with 1 if one grows
// faster than the job, or passes a cap. A program at the limits of size must stay under the caps too.
//
//   measure-costs [JOB [SIZE...]]
#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cmath>
#include <ctime>
#include <optional>

#include "dsl/record.h"
#include "edgemill/support/error.h"
#include "tools/costs/shapes.h"
#include "tools/costs/stages.h"

namespace edgemill::costs {
namespace {

constexpr rlim_t kMostSeconds = 120;
constexpr rlim_t kMostBytes = rlim_t{8} << 30;
// Sorting and caches make honest work a little more than linear, and a short time is mostly noise.
constexpr double kLeeway = 2.5;
constexpr double kNegligibleSeconds = 0.5;

struct Job {
  std::string name;
  std::vector<int> sizes;
  std::function<std::vector<Stage>(int size)> stages;
  std::optional<int> largest_size;
};

struct Costs {
  std::array<double, 8> seconds{};
  std::array<double, 8> bounded_seconds{};
  double megabytes = 0;
  bool is_complete = false;
};

double CpuSeconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

void RunStages(const std::vector<Stage>& stages, Costs& costs) {
  std::string refusal;
  for (size_t i = 0; i < stages.size() && (i != 1 || refusal.empty()); ++i) {
    const double start = CpuSeconds();
    bool is_refused = false;
    try {
      stages[i].run();
    } catch (const UserError& error) {
      is_refused = true;
      refusal = error.what();
    }
    costs.seconds.at(i) = CpuSeconds() - start;
    costs.bounded_seconds[i] = stages[i].bounded_seconds;
    fmt::print("  {} {:.2f}{}", stages[i].name, costs.seconds[i], is_refused ? " (refused)" : "");
    std::fflush(stdout);
  }
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  costs.megabytes = static_cast<double>(usage.ru_maxrss) / 1024;
  costs.is_complete = true;
  fmt::print("  {:.0f} MB\n{}", costs.megabytes, refusal.empty() ? "" : "    " + refusal + "\n");
}

// In a child process, which has caps and a peak of its own.
Costs Measure(const Job& job, int size) {
  void* const page = mmap(nullptr, sizeof(Costs), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  Costs& shared = *new (page) Costs;
  fmt::print("{:<18}{:>9}", job.name, size);
  std::fflush(stdout);
  const pid_t child = fork();
  if (child == 0) {
    const rlimit time{kMostSeconds, kMostSeconds}, memory{kMostBytes, kMostBytes};
    setrlimit(RLIMIT_CPU, &time);
    setrlimit(RLIMIT_DATA, &memory);
    RunStages(job.stages(size), shared);
    std::fflush(stdout);
    _exit(0);
  }
  waitpid(child, nullptr, 0);
  const Costs costs = shared;
  munmap(page, sizeof(Costs));
  if (!costs.is_complete) fmt::print("  STOPPED\n");
  return costs;
}

bool GrowsWithTheJob(const Job& job) {
  bool holds = true;
  Costs before;
  for (size_t i = 0; i < job.sizes.size(); ++i) {
    const Costs now = Measure(job, job.sizes[i]);
    holds &= now.is_complete;
    if (i > 0) {
      const double allowed = kLeeway * job.sizes[i] / job.sizes[i - 1];
      holds &= now.megabytes <= allowed * before.megabytes;
      for (size_t stage = 0; stage < now.seconds.size(); ++stage)
        holds &= now.seconds[stage] <=
                 std::max({allowed * before.seconds[stage], kNegligibleSeconds, now.bounded_seconds[stage]});
    }
    before = now;
  }
  if (!holds) fmt::print("{} grows too fast\n", job.name);
  return holds && (!job.largest_size || Measure(job, *job.largest_size).is_complete);
}

std::vector<Job> Jobs() {
  std::vector<Job> jobs;
  for (const Shape& shape : Shapes()) {
    const auto stages = [&shape](int size) {
      return StagesOfProgram(
          [&shape, size] { return dsl::Record("shape", [&](Program& program) { shape.describe(program, size); }); });
    };
    jobs.push_back({std::string(shape.name), {shape.usual_size, 10 * shape.usual_size}, stages, shape.largest_size});
  }
  const auto grid = [](int vertices) { return fmt::format("grid:{:.0f}", std::sqrt(vertices)); };
  const auto kronecker = [](int edges) { return fmt::format("kron:{:.0f}", std::log2(edges / 16)); };
  jobs.push_back({"vertices", {200'000, 2'000'000}, [=](int size) { return StagesOfGraph("spmv", grid(size)); }});
  jobs.push_back({"edges", {1 << 22, 1 << 26}, [=](int size) { return StagesOfGraph("bfs", kronecker(size)); }});
  return jobs;
}

}  // namespace
}  // namespace edgemill::costs

int main(int argc, char** argv) {
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  int measured = 0, failed = 0;
  for (edgemill::costs::Job job : edgemill::costs::Jobs()) {
    if (!arguments.empty() && job.name != arguments[0]) continue;
    if (arguments.size() > 1) job = {job.name, {}, job.stages};
    for (size_t i = 1; i < arguments.size(); ++i) job.sizes.push_back(std::stoi(arguments[i]));
    ++measured;
    failed += edgemill::costs::GrowsWithTheJob(job) ? 0 : 1;
  }
  fmt::print("{} of {} jobs cost no more than they should\n", measured - failed, measured);
  return measured > 0 && failed == 0 ? 0 : 1;
}
