#include "host/runtime/job.h"

#include <algorithm>
#include <utility>

namespace edgemill::host {
namespace {

using Ending = Outcome::Ending;
using Kind = Job::Argument::Kind;
using Use = Job::Readout::Use;

// Far longer than any wait for memory, so a design that moves nothing for this long never will.
constexpr uint64_t kWatchCycles = 20000;
// Reading a register takes cycles, so a counter that reads the same so many times has stopped.
constexpr int kMostStops = 3;

class Driver {
 public:
  Driver(Device& device, const Job& job) : device_(device), job_(job) {}

  void Start() {
    for (const Job::Argument& argument : job_.arguments) Write(argument);
    device_.Start();
  }

  Outcome Run(const ProgressCallback& progress) && {
    try {
      Start();
      AwaitEnd(progress);
      ReadRegisters();
      if (outcome_.ending == Ending::kFinished) ReadBuffers();
    } catch (const DeviceFault& fault) {
      Fail(Ending::kHung, fault.what());
    }
    return std::move(outcome_);
  }

 private:
  void Fail(Ending ending, std::string fault) {
    if (outcome_.ending != Ending::kFinished) return;
    outcome_.ending = ending;
    outcome_.fault = std::move(fault);
  }

  void Write(const Job::Argument& argument) {
    uint64_t& address = outcome_.addresses.emplace_back(argument.address.value_or(0));
    // XRT has no empty buffers.
    if (argument.kind != Kind::kNumber && !argument.address)
      address = device_.Allocate(argument.channel, std::max<uint64_t>(argument.buffer.size_bytes(), 1));
    if (argument.kind == Kind::kResultBuffer) results_.emplace_back(address, argument.buffer);
    if (argument.is_sent) return;
    if (argument.kind == Kind::kInputBuffer) device_.WriteBuffer(address, std::as_bytes(argument.buffer));
    const uint64_t value = argument.kind == Kind::kNumber ? argument.number : address;
    for (int word = 0; word < argument.place.words; ++word)
      device_.WriteRegister(argument.place.offset + 4 * word, static_cast<uint32_t>(value >> 32 * word));
  }

  uint64_t Read(const Job::Readout& readout) {
    uint64_t value = 0;
    for (int word = 0; word < readout.place.words; ++word)
      value |= uint64_t{device_.ReadRegister(readout.place.offset + 4 * word)} << 32 * word;
    return value;
  }

  std::vector<uint64_t> ReadAll(Use use) {
    std::vector<uint64_t> values;
    for (const Job::Readout& readout : job_.readouts) {
      if (readout.use == use) values.push_back(Read(readout));
    }
    return values;
  }

  void AwaitEnd(const ProgressCallback& progress) {
    std::vector<uint64_t> earlier;
    uint64_t moved_at = 0, last_cycle = 0;
    for (int stops = 0; !device_.Wait(kWatchCycles);) {
      // Only the design's own counter can tell how long it has been, since an emulation may be very slow. The work is
      // read between two readings of it, so that the time without any is never overstated.
      const uint64_t cycle = ReadAll(Use::kCycles).at(0);
      const std::vector<uint64_t> work = ReadAll(Use::kWork);
      stops = cycle == std::exchange(last_cycle, cycle) ? stops + 1 : 0;
      if (work != earlier) {
        earlier = work;
        moved_at = ReadAll(Use::kCycles).at(0);
      } else if (cycle >= moved_at + kWatchCycles || stops == kMostStops) {
        return Fail(Ending::kHung, "nothing has moved for " + std::to_string(kWatchCycles) + " cycles at cycle " +
                                       std::to_string(cycle) + ": " + FindStall() +
                                       "; 'edgemill run --trace FILE' saves a simulation's waveform");
      }
      if (progress) progress(cycle, ReadAll(Use::kIterations).at(0));
    }
  }

  // Stalls spread upstream, so the last module that is still blocked stands just before the cause.
  std::string FindStall() {
    std::string place =
        "no module is blocked in a sweep, so the design stopped in loading, saving, memory or its controller";
    for (const Job::Readout& readout : job_.readouts) {
      if (readout.use != Use::kBlocked) continue;
      const uint64_t before = Read(readout);
      if (Read(readout) != before) place = "the last blocked module is " + readout.module;
    }
    return place;
  }

  void ReadRegisters() {
    for (const Job::Readout& readout : job_.readouts) {
      const uint64_t value = outcome_.readouts.emplace_back(Read(readout));
      if (readout.use != Use::kMemoryErrors || value == 0) continue;
      Fail(Ending::kMemoryError, std::string("memory answered a ") + (value % 2 == 1 ? "read" : "write") +
                                     " with an error; check the board's memory, and run again");
    }
  }

  void ReadBuffers() {
    for (const auto& [address, buffer] : results_) device_.ReadBuffer(address, std::as_writable_bytes(buffer));
  }

  Device& device_;
  const Job& job_;
  std::vector<std::pair<uint64_t, std::span<uint32_t>>> results_;  // With their addresses.
  Outcome outcome_;
};

}  // namespace

void StartJob(Device& device, const Job& job) { Driver(device, job).Start(); }

Outcome RunJob(Device& device, const Job& job, const ProgressCallback& progress) {
  return Driver(device, job).Run(progress);
}

}  // namespace edgemill::host
