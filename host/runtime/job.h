#pragma once

// The host driver. Like all of runtime/, it is copied into each design's folder, so it uses only the standard library.

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "host/runtime/device.h"

namespace edgemill::host {

// One run of a design, as registers and buffers.
struct Job {
  struct Register {
    std::string name;
    uint32_t offset = 0;
    int words = 1;
  };

  struct Argument {
    enum class Kind : uint8_t { kNumber, kInputBuffer, kResultBuffer, kScratchBuffer };

    Register place;
    Kind kind = Kind::kNumber;
    uint64_t number = 0;
    uint32_t channel = 0;
    std::span<uint32_t> buffer;  // An input is copied to the device before the run, and a result from it afterwards.
    // After an earlier run on the device: where the buffer lies, and whether the device has this value already.
    std::optional<uint64_t> address;
    bool is_sent = false;
  };

  struct Readout {
    // kWork grows while the design makes progress, and kBlocked while its `module` waits for room.
    enum class Use : uint8_t { kResult, kMemoryErrors, kCycles, kIterations, kWork, kBlocked };

    Register place;
    Use use = Use::kResult;
    std::string module;
  };

  std::vector<Argument> arguments;
  std::vector<Readout> readouts;
};

struct Outcome {
  enum class Ending : uint8_t { kFinished, kHung, kMemoryError };

  Ending ending = Ending::kFinished;
  std::string fault;                // Where and why it did not finish.
  std::vector<uint64_t> readouts;   // Parallel to the job's; fewer if the device failed.
  std::vector<uint64_t> addresses;  // Parallel to its arguments, likewise. A number has 0.
};

using ProgressCallback = std::function<void(uint64_t cycles, uint64_t iterations)>;

// Gives the design its arguments and starts it, for a caller that only watches it run.
void StartJob(Device& device, const Job& job);

// Runs the design once, and fills the job's result buffers if it finishes.
Outcome RunJob(Device& device, const Job& job, const ProgressCallback& progress = {});

}  // namespace edgemill::host
