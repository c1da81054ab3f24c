#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "rtlgen/kernels/pipeline.h"
#include "rtlgen/netlist/sources.h"

namespace edgemill::test {

// Each kernel at each clock, renamed after the clock.
std::vector<ir::TimedKernel> ScheduleAll(const std::vector<ir::Kernel>& kernels, const std::vector<int>& clocks_mhz);

// The kernels' modules and their templates, with no top.
rtlgen::Sources KernelSources(const std::vector<ir::TimedKernel>& pipelines);

// Many kernels made with KernelDraft in one cached Verilator build, which fails on any lint warning.
class Bench {
 public:
  // `optimisation` is the C++ compiler's flag.
  Bench(std::vector<ir::TimedKernel> pipelines, const std::string& optimisation);

  // Runs this many test values through each kernel, with gaps and changes of the held inputs. Describes the first
  // difference from the IR's evaluator in each output, if any.
  std::string Mismatches(size_t items, uint64_t seed) const;

  // Processor time, with an item entering on every cycle.
  double NanosecondsPerCycle() const;

 private:
  struct Batch;
  Batch MakeBatch(size_t items, uint64_t seed) const;

  std::vector<ir::TimedKernel> pipelines_;
  size_t input_lanes_ = 0;
  size_t output_lanes_ = 0;
  std::shared_ptr<void> library_;
  void (*run_)(uint64_t rows, const uint64_t* inputs, uint64_t* outputs, uint64_t gap_period) = nullptr;
};

}  // namespace edgemill::test
