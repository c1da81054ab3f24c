// The simulator's process: a clock, the memories, and a host that serves the Device at the other end of standard input.

#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <functional>
#include <memory>

#include "sim/board/model/clocks.h"
#include "sim/board/model/control_master.h"
#include "sim/board/model/dram.h"
#include "sim/board/model/memory_port.h"
#include "sim/board/model/power_up.h"
#include "sim/board/model/transaction.h"
#include "sim/board/model/watchdog.h"

namespace edgemill::sim::model {
namespace {

constexpr int kSocket = STDIN_FILENO;
constexpr uint64_t kCyclesBetweenParentChecks = 1024;
constexpr size_t kSampleWordsAtOnce = size_t{1} << 16;
constexpr size_t kCopyBytes = size_t{1} << 18;

[[noreturn]] void End() {
  CloseDesign();
  std::fflush(stdout);
  _exit(0);
}

void EndUnless(bool connected) {
  if (!connected) End();
}

// Null until the design is open.
const Clocks* running_clocks = nullptr;
uint64_t CurrentCycle() { return running_clocks == nullptr ? 0 : running_clocks->EngineCycles(); }

// Time passes only while a request is being served, so there is always one to answer.
[[noreturn]] void Fail(const std::string& message) {
  const Reply reply{.value = CurrentCycle(), .fault_bytes = message.size()};
  if (Send(kSocket, std::span(&reply, 1))) Send(kSocket, std::span(message));
  End();
}

class Board : public sc_core::sc_module {
 public:
  SC_HAS_PROCESS(Board);

  Board(const sc_core::sc_module_name& name, const Settings& settings, Circuit& circuit, SampleSlots& slots)
      : sc_module(name),
        slots_(slots),
        pins_(circuit.DesignPins()),
        clocks_(settings, circuit, taps_),
        period_(sc_core::sc_time::from_value(clocks_.PortPeriodPs())),
        control_(pins_),
        timing_(settings.memory, target::ShareOut(pins_.channels, settings.memory.switched_channels)) {
    for (uint32_t index = 0; index < pins_.channels; ++index) {
      channels_.push_back(std::make_unique<Channel>(settings, pins_, index, traffic_, timing_));
    }
    running_clocks = &clocks_;
    SC_METHOD(Clock);
    SC_THREAD(Host);
  }

 private:
  struct Channel {
    Channel(const Settings& settings, const Pins& pins, uint32_t index, Traffic& traffic, target::MemoryTiming& timing)
        : port(("m_axi_gmem" + std::to_string(index)).c_str(), settings, pins, index, traffic),
          dram(sc_core::sc_gen_unique_name("dram"), settings, timing, index),
          host_link(sc_core::sc_gen_unique_name("host_link")) {
      port.socket.bind(dram.design_socket);
      host_link.bind(dram.host_socket);
    }

    MemoryPort port;
    Dram dram;
    tlm_utils::simple_initiator_socket<Board> host_link;
  };

  // One timed event a cycle of the ports; an sc_clock's two edges and their delta cycles would cost more than the rest
  // of the board.
  void Clock() {
    cycle_ = clocks_.EngineCycles() + 1;
    if (pins_.control_inputs->reset_n != 0) TickPorts();
    pins_.control_inputs->reset_n = cycle_ >= kResetCycles;
    {
      const Watchdog watchdog;
      clocks_.RunPortCycle(sc_core::sc_time_stamp().value());
    }

    const bool interrupt = pins_.control_outputs->interrupt != 0 && cycle_ >= kResetCycles;
    if (!interrupt) interrupt_cycle_ = 0;
    if (interrupt && interrupt_cycle_ == 0) interrupt_cycle_ = cycle_;
    if (taps_.Samples().size() >= kSampleWordsAtOnce) SendSamples();
    if (host_may_resume_()) host_resumes_.notify();
    if (cycle_ % kCyclesBetweenParentChecks == 0 && OtherEndHasGone(kSocket)) End();
    next_trigger(period_);
  }

  void TickPorts() {
    const double now_ns = NowNs();
    const double period_ns = static_cast<double>(period_.value()) / 1000;
    const char* place = "s_axi_control";
    try {
      control_.Tick(cycle_);
      for (const auto& channel : channels_) {
        place = channel->port.basename();
        channel->port.Tick(now_ns, period_ns);
      }
    } catch (const Breach& breach) {
      Fail(std::string(place) + ", cycle " + std::to_string(cycle_) + ": " + breach.what());
    }
  }

  void SendSamples() {
    std::vector<uint32_t>& samples = taps_.Samples();
    if (samples.empty()) return;
    if (samples.size() > SampleSlots::kWords) Fail("the design has more nets than the monitors can watch");
    AwaitSlots(SampleSlots::kCount - 1);
    std::ranges::copy(samples, slots_.words[slots_sent_++ % SampleSlots::kCount]);
    const Reply reply{.sample_words = samples.size()};
    EndUnless(Send(kSocket, std::span(&reply, 1)));
    samples.clear();
  }

  void AwaitSlots(uint64_t most_in_use) {
    for (char freed = 0; slots_sent_ - slots_freed_ > most_in_use; ++slots_freed_)
      EndUnless(Receive(kSocket, std::span(&freed, 1)));
  }

  void Host() {
    for (Request request; Receive(kSocket, std::span(&request, 1));) {
      const Reply reply{Serve(request)};
      SendSamples();
      AwaitSlots(0);
      EndUnless(Send(kSocket, std::span(&reply, 1)));
    }
    End();
  }

  uint64_t Serve(const Request& request) {
    const auto offset = static_cast<uint32_t>(request.address);
    switch (request.action) {
      case Action::kReset: RunUntil([&] { return cycle_ >= kResetCycles + kCyclesAfterReset; }); return pins_.channels;
      case Action::kAllocate:
        channels_.at(ChannelOf(request.address))->dram.Allocate(request.address, request.value);
        return 0;
      case Action::kWriteBuffer: return Copy(tlm::TLM_WRITE_COMMAND, request.address, request.value);
      case Action::kReadBuffer: return Copy(tlm::TLM_READ_COMMAND, request.address, request.value);
      case Action::kWriteRegister:
        control_.BeginWrite(offset, static_cast<uint32_t>(request.value));
        return FinishAccess();
      case Action::kReadRegister: control_.BeginRead(offset); return FinishAccess();
      case Action::kWait:
        RunUntil([&, first = cycle_] { return interrupt_cycle_ != 0 || cycle_ - first >= request.value; });
        return interrupt_cycle_;
      case Action::kFindNet: {
        std::string name(request.value, '\0');
        EndUnless(Receive(kSocket, std::span(name)));
        return taps_.Find(name.c_str(), offset);
      }
      case Action::kAddTap: {
        std::vector<uint32_t> nets(request.value);
        EndUnless(Receive(kSocket, std::span(nets)));
        taps_.Add(static_cast<Trigger>(offset), nets);
        return 0;
      }
    }
    return 0;
  }

  uint64_t FinishAccess() {
    RunUntil([&] { return !control_.Busy(); });
    return control_.Result();
  }

  void RunUntil(std::function<bool()> condition) {
    if (condition()) return;
    host_may_resume_ = std::move(condition);
    wait(host_resumes_);
  }

  uint64_t Copy(tlm::tlm_command command, uint64_t address, uint64_t bytes) {
    std::vector<unsigned char> staging(std::min<uint64_t>(bytes, kCopyBytes));
    tlm::tlm_generic_payload payload;
    uint64_t copied = 0;
    for (uint64_t offset = 0; offset < bytes; offset += staging.size()) {
      const auto part = std::span(staging).first(std::min<uint64_t>(staging.size(), bytes - offset));
      Describe(payload, command, address + offset, part);
      if (payload.is_write()) EndUnless(Receive(kSocket, part));
      copied += channels_.at(ChannelOf(address))->host_link->transport_dbg(payload);
      if (payload.is_read()) EndUnless(Send(kSocket, part));
    }
    return copied;
  }

  SampleSlots& slots_;
  uint64_t slots_sent_ = 0, slots_freed_ = 0;
  const Pins pins_;
  Taps taps_;
  Clocks clocks_;
  const sc_core::sc_time period_;  // Of the ports.
  ControlMaster control_;
  target::MemoryTiming timing_;
  Traffic traffic_;
  std::vector<std::unique_ptr<Channel>> channels_;
  uint64_t cycle_ = 0;            // Of the engine.
  uint64_t interrupt_cycle_ = 0;  // 0 while the interrupt is low.
  std::function<bool()> host_may_resume_ = [] { return false; };
  sc_core::sc_event host_resumes_;
};

}  // namespace

void Abandon(const char* file, int line, const char* why) {
  const std::string place = file == nullptr || *file == '\0' ? "" : file + (":" + std::to_string(line) + ", ");
  Fail(place + "cycle " + std::to_string(CurrentCycle()) + ": " + why);
}

}  // namespace edgemill::sim::model

// The one argument is the trace file's name, or empty.
int sc_main(int argc, char* argv[]) {
  using namespace edgemill::sim::model;
  Settings settings;
  SampleSlots* slots = SampleSlots::Map(STDOUT_FILENO);
  // What the Verilog displays is no result of a run.
  dup2(STDERR_FILENO, STDOUT_FILENO);
  if (argc != 2 || slots == nullptr || !Receive(kSocket, std::span(&settings, 1))) {
    std::fputs("This simulator is started by Edgemill; use `edgemill run`.\n", stderr);
    return 2;
  }
  const char* trace_file = argv[1];
  Watchdog::Install();
  Circuit circuit = [&] {
    const Watchdog watchdog;
    return Circuit(settings.seed, settings.port_clock_mhz.has_value());
  }();
  if (*trace_file != '\0' && !OpenTrace(trace_file)) {
    std::fputs("This simulator was built without tracing.\n", stderr);
    return 2;
  }
  Board board("board", settings, circuit, *slots);
  sc_core::sc_start();
  return 0;
}

int main(int argc, char* argv[]) {
  setenv("SYSTEMC_DISABLE_COPYRIGHT_MESSAGE", "1", /*replace=*/1);
  return sc_core::sc_elab_and_sim(argc, argv);
}
