#include "sim/board/simulated_board.h"

#include <fmt/core.h>

#include <cstring>
#include <map>

#include "edgemill/support/error.h"
#include "sim/board/model/design.h"
#include "sim/board/model/power_up.h"
#include "support/arithmetic.h"
#include "support/descriptor.h"
#include "support/files.h"
#include "support/interrupt.h"
#include "support/process.h"

namespace edgemill::sim {
namespace {

using model::Action;
using model::kPageBytes;

// The registers of ap_ctrl_hs. Start, the global enable and the interrupt for completion are each bit 0.
constexpr uint32_t kControl = 0x00;
constexpr uint32_t kGlobalInterruptEnable = 0x04;
constexpr uint32_t kInterruptEnable = 0x08;
constexpr uint32_t kInterruptStatus = 0x0C;
constexpr uint32_t kRegisterBytes = 0x10000;

struct SocketPair {
  SocketPair() {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
      throw ToolError(fmt::format("cannot start the simulator: {}", std::strerror(errno)));
    ours = Descriptor(ends[0]);
    theirs = Descriptor(ends[1]);
  }

  Descriptor ours;
  Descriptor theirs;
};

struct SharedSlots {
  SharedSlots() {
    if (ftruncate(file.Number(), sizeof(model::SampleSlots)) == 0) slots.reset(model::SampleSlots::Map(file.Number()));
    if (!slots) throw ToolError(fmt::format("cannot start the simulator: {}", std::strerror(errno)));
  }

  struct Unmap {
    void operator()(model::SampleSlots* mapped) const { munmap(mapped, sizeof(*mapped)); }
  };

  Descriptor file{memfd_create("edgemill-samples", MFD_CLOEXEC)};
  std::unique_ptr<model::SampleSlots, Unmap> slots;
};

class BoardProcess final : public SimulatedBoard {
 public:
  BoardProcess(const std::filesystem::path& executable, const target::Board& board, const SimulationOptions& options)
      : board_(board),
        process_({{executable, options.trace_file}},
                 {.input = socket_.theirs.Number(), .output = shared_.file.Number()}) {
    socket_.theirs = Descriptor();
    const model::Settings settings{target::MemorySystem::Of(board), options.clock_mhz,    options.port_clock_mhz,
                                   options.stall_probability,       options.seed,         options.failing_read_beat,
                                   options.failing_write_burst,     options.late_channel, options.traced};
    Expect(model::Send(socket_.ours.Number(), std::span(&settings, 1)));
    const uint64_t channels = Reset();
    if (channels > board.channels.size()) {
      throw UserError(
          fmt::format("the design uses {} memory channels, but the board {} has {}; use fewer or another board",
                      channels, board.name, board.channels.size()));
    }
    if (!fault_.empty()) return;
    for (const target::Reach reach : board.Reaches(static_cast<uint32_t>(channels)))
      channels_.push_back({model::WindowOf(channels_.size()), board.BytesOf(reach)});
  }

  ~BoardProcess() override {
    if (ended_) return;
    // Left to end by itself, the board completes its trace.
    shutdown(socket_.ours.Number(), SHUT_RDWR);
    process_.Wait();
  }

  uint64_t Allocate(uint32_t channel, uint64_t bytes) override {
    if (!fault_.empty()) throw host::DeviceFault(fault_);
    if (channel >= channels_.size()) throw InternalError(fmt::format("the design has no memory channel {}", channel));
    if (bytes >= host::kBufferLimit)
      throw UserError(fmt::format("a buffer of {} bytes is not under 4 GiB; use more channels", bytes));
    Channel& space = channels_[channel];
    const uint64_t taken = RoundUp(bytes, kPageBytes);
    if (taken > space.free_bytes) {
      throw UserError(fmt::format("{} bytes do not fit in the {} left on channel {} of {}; use a larger board", bytes,
                                  space.free_bytes, channel, board_.name));
    }
    const uint64_t address = space.next_address;
    space.free_bytes -= taken;
    space.next_address += taken + kPageBytes;  // With a gap, so that an overrun never lands in the next buffer.
    buffer_bytes_[address] = bytes;
    Ask({Action::kAllocate, address, RoundUp(bytes, board_.beat.Bytes())});
    return address;
  }

  void WriteBuffer(uint64_t address, std::span<const std::byte> bytes) override {
    CheckCopy(address, bytes.size());
    Ask({Action::kWriteBuffer, address, bytes.size()}, bytes);
  }

  void ReadBuffer(uint64_t address, std::span<std::byte> bytes) override {
    CheckCopy(address, bytes.size());
    Ask({Action::kReadBuffer, address, bytes.size()}, {}, bytes);
  }

  void WriteRegister(uint32_t offset, uint32_t value) override {
    Ask({Action::kWriteRegister, CheckedOffset(offset), value});
  }

  uint32_t ReadRegister(uint32_t offset) override {
    return static_cast<uint32_t>(Ask({Action::kReadRegister, CheckedOffset(offset)}));
  }

  void Start() override {
    observed_cycles_.reset();
    WriteRegister(kGlobalInterruptEnable, 1);
    WriteRegister(kInterruptEnable, 1);
    start_cycle_ = Ask({Action::kWriteRegister, kControl, 1});
  }

  bool Wait(uint64_t cycles) override {
    if (observed_cycles_) return true;
    const uint64_t interrupt_cycle = Ask({Action::kWait, 0, cycles});
    if (interrupt_cycle == 0) return false;
    if (interrupt_cycle <= start_cycle_)
      throw host::DeviceFault("the design raised its interrupt before it was started");
    observed_cycles_ = interrupt_cycle - start_cycle_;
    ReadRegister(kControl);  // Clears the done bit.
    WriteRegister(kInterruptStatus, ReadRegister(kInterruptStatus));
    return true;
  }

  std::optional<uint64_t> ObservedCycles() override { return observed_cycles_; }

  bool HasFailed() const override { return !fault_.empty() || model::OtherEndHasGone(socket_.ours.Number()); }
  uint64_t Cycle() const override { return cycle_; }

  std::optional<Net> FindNet(const std::string& name, int width) override {
    if (!fault_.empty()) return std::nullopt;
    const auto words = static_cast<uint32_t>(CeilDivide(width, 32));
    const auto number =
        static_cast<uint32_t>(Ask({Action::kFindNet, words, name.size()}, std::as_bytes(std::span(name))));
    return number == 0 ? std::nullopt : std::optional(Net{number, words});
  }

  void AddTap(model::Trigger trigger, std::span<const Net> nets, Listener listener) override {
    Tap& tap = taps_.emplace_back(std::move(listener));
    std::vector<uint32_t> numbers;
    for (const Net& net : nets) {
      numbers.push_back(net.number);
      tap.words += net.words;
    }
    Ask({Action::kAddTap, static_cast<uint64_t>(trigger), numbers.size()}, std::as_bytes(std::span(numbers)));
  }

 private:
  struct Tap {
    Listener listener;
    uint32_t words = 0;
  };

  struct Channel {
    uint64_t next_address;
    uint64_t free_bytes;
  };

  // Returns the design's channels. A fault as it powers up is kept for its first job, which then fails as any other.
  uint64_t Reset() try { return Ask({Action::kReset}); } catch (const host::DeviceFault&) {
    return 0;
  }

  static uint32_t CheckedOffset(uint32_t offset) {
    if (offset % 4 != 0 || offset >= kRegisterBytes)
      throw InternalError(fmt::format("no register lies at {:#x}", offset));
    return offset;
  }

  void CheckCopy(uint64_t address, uint64_t bytes) const {
    const auto buffer = buffer_bytes_.find(address);
    if (buffer == buffer_bytes_.end() || bytes > buffer->second) {
      throw InternalError(fmt::format("no buffer of {} bytes or more starts at {:#x}", bytes, address));
    }
  }

  uint64_t Ask(const model::Request& request, std::span<const std::byte> sent = {},
               std::span<std::byte> received = {}) {
    if (!fault_.empty()) throw host::DeviceFault(fault_);
    const AwaitedGroup awaited(process_.Group());
    const int socket = socket_.ours.Number();
    model::Reply reply;
    // A board that has failed is gone, but its last reply is still to be read.
    if (model::Send(socket, std::span(&request, 1))) model::Send(socket, sent);
    Expect(model::Receive(socket, received) && model::Receive(socket, std::span(&reply, 1)));
    while (reply.sample_words != 0) {
      TellListeners({shared_.slots->words[slots_read_++ % model::SampleSlots::kCount], reply.sample_words});
      model::Send(socket, std::span("", 1));
      Expect(model::Receive(socket, std::span(&reply, 1)));
    }
    if (reply.fault_bytes == 0) return reply.value;
    cycle_ = reply.value;
    fault_.resize(reply.fault_bytes);
    Expect(model::Receive(socket, std::span(fault_)));
    throw host::DeviceFault(fault_);
  }

  void TellListeners(std::span<const uint32_t> samples) try {
    for (const uint32_t* word = samples.data(); word != samples.data() + samples.size();) {
      if (*word == model::kCycleMark) {
        cycle_ = uint64_t{word[2]} << 32 | word[1];
        word += 3;
      } else {
        const Tap& tap = taps_[*word++];
        tap.listener(cycle_, word);
        word += tap.words;
      }
    }
  } catch (const host::DeviceFault& fault) {
    fault_ = fault.what();
    throw;
  }

  void Expect(bool connected) {
    if (connected) return;
    ThrowIfInterrupted();
    ended_ = true;
    fault_ = fmt::format("the simulator ended early with status {}", process_.Wait());
    throw ToolError(fault_);
  }

  const target::Board board_;
  SocketPair socket_;
  SharedSlots shared_;
  ChildProcess process_;
  bool ended_ = false;
  std::string fault_;
  std::vector<Channel> channels_;
  std::map<uint64_t, uint64_t> buffer_bytes_;
  std::vector<Tap> taps_;
  uint64_t slots_read_ = 0;
  uint64_t cycle_ = 0;
  uint64_t start_cycle_ = 0;
  std::optional<uint64_t> observed_cycles_;
};

}  // namespace

uint64_t StartOfCyclePs(uint64_t cycle, const SimulationOptions& options) {
  const uint64_t edges_before = std::max<uint64_t>(cycle, 1) - 1;
  if (!options.port_clock_mhz) return edges_before * model::PeriodPs(options.clock_mhz);
  return static_cast<uint64_t>((static_cast<double>(edges_before) + model::EnginePhase(options.seed)) * 1e6 /
                               options.clock_mhz);
}

std::unique_ptr<SimulatedBoard> OpenSimulatedBoard(const std::filesystem::path& executable, const target::Board& board,
                                                   const SimulationOptions& options) {
  if (!(options.clock_mhz >= 1 && options.clock_mhz <= 10'000)) {
    throw UserError(fmt::format("cannot simulate a clock of {} MHz; give 1 to 10000", options.clock_mhz));
  }
  if (!(options.stall_probability >= 0 && options.stall_probability <= 1)) {
    throw UserError(fmt::format("the stall probability is {}; give 0 to 1", options.stall_probability));
  }
  // Verilator says nothing of a trace that it cannot open.
  if (!options.trace_file.empty()) WriteFile(options.trace_file, "");
  return std::make_unique<BoardProcess>(executable, board, options);
}

}  // namespace edgemill::sim
