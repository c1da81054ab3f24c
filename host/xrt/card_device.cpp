#include "host/xrt/card_device.h"

#include <algorithm>
#include <chrono>
#include <map>
#include <thread>

#include "host/xrt/xrt_calls.h"

namespace edgemill::host {
namespace {

using namespace std::chrono_literals;

constexpr uint32_t kControl = 0x00;
constexpr uint32_t kStart = 1;
constexpr uint32_t kDone = 2;  // Cleared by a read.
constexpr uint32_t kIdle = 4;

constexpr auto kPollingInterval = 100us, kLongestWait = 200'000us;

template <typename Step>
auto Explained(const std::string& failure, const Step& step) {
  try {
    return step();
  } catch (const std::exception& error) {
    throw std::runtime_error(failure + " (XRT: " + error.what() + ")");
  }
}

std::string CardTool(const std::string& command) { return "'xrt-smi " + command + "' (formerly 'xbutil')"; }

// Vitis lowers a clock until the design meets it, and records the result. Its data clock is the kernel's first.
CardClocks ClocksOf(const xrt::xclbin& xclbin) {
  const clock_freq_topology* topology = nullptr;
  try {
    topology = xclbin.get_axlf_section<const clock_freq_topology*>(CLOCK_FREQ_TOPOLOGY);
  } catch (const std::runtime_error&) {
    return {};  // The platform's clocks are fixed.
  }
  CardClocks clocks;
  for (const clock_freq& clock : std::span(+topology->m_clock_freq, topology->m_count)) {
    if (clock.m_type == CT_DATA) clocks.ap_clk = clock.m_freq_Mhz;
    if (clock.m_type == CT_KERNEL) clocks.ap_clk_2 = clock.m_freq_Mhz;
  }
  return clocks;
}

// An argument that reaches several of HBM's channels is connected to each, and to a group that spans them.
xrt::memory_group LargestBank(const xrt::xclbin::arg& argument) {
  const std::vector<xrt::xclbin::mem> banks = argument.get_mems();
  if (banks.empty()) throw std::runtime_error("an argument is connected to no memory");
  return std::ranges::max(banks, {}, &xrt::xclbin::mem::get_size_kb).get_index();
}

// Holds the compute unit exclusively and drives its registers, as the simulated board does. It polls, since the
// interrupt belongs to XRT's scheduler.
class XrtDevice final : public Device {
 public:
  XrtDevice(const std::string& file, uint32_t card, const XrtTarget& target) {
    const std::string card_name = "card " + std::to_string(card);
    device_ = Explained("cannot open " + card_name + "; check that " + CardTool("examine") + " lists it",
                        [&] { return xrt::device(card); });
    const xrt::xclbin xclbin =
        Explained("cannot read " + file + "; 'make xclbin' links one", [&] { return xrt::xclbin(file); });
    const std::string name = target.kernel + ":" + target.compute_unit;
    const xrt::xclbin::ip described = xclbin.get_ip(name);
    if (!described) {
      throw std::runtime_error(file + " does not hold " + name +
                               "; it must be linked from the same program, schedule, board and name");
    }
    for (const int argument : target.argument_of_channel) banks_.push_back(LargestBank(described.get_arg(argument)));
    clocks_ = ClocksOf(xclbin);
    card_ = Explained("cannot load " + file + " on " + card_name + "; link it for that card's platform",
                      [&] { return LoadedCard(device_, xclbin); });
    unit_ = Explained("cannot open " + name + " on " + card_name + "; it must not be in use",
                      [&] { return card_->Open(target.kernel + ":{" + target.compute_unit + "}"); });
    if ((unit_.read_register(kControl) & kIdle) == 0)
      throw std::runtime_error("an earlier run on " + card_name + " has not ended; wait, or run " + CardTool("reset"));
  }

  uint64_t Allocate(uint32_t channel, uint64_t bytes) override {
    const xrt::bo buffer =
        Explained("cannot allocate " + std::to_string(bytes) + " bytes on channel " + std::to_string(channel),
                  [&] { return card_->Allocate(bytes, banks_.at(channel)); });
    return buffers_.emplace(buffer.address(), buffer).first->first;
  }

  void WriteBuffer(uint64_t address, std::span<const std::byte> bytes) override {
    if (bytes.empty()) return;
    xrt::bo& buffer = buffers_.at(address);
    buffer.write(bytes.data(), bytes.size(), 0);
    buffer.sync(XCL_BO_SYNC_BO_TO_DEVICE, bytes.size(), 0);
  }

  void ReadBuffer(uint64_t address, std::span<std::byte> bytes) override {
    if (bytes.empty()) return;
    xrt::bo& buffer = buffers_.at(address);
    buffer.sync(XCL_BO_SYNC_BO_FROM_DEVICE, bytes.size(), 0);
    buffer.read(bytes.data(), bytes.size(), 0);
  }

  void WriteRegister(uint32_t offset, uint32_t value) override { unit_.write_register(offset, value); }
  uint32_t ReadRegister(uint32_t offset) override { return unit_.read_register(offset); }

  void Start() override {
    finished_ = false;
    WriteRegister(kControl, kStart);
  }

  bool Wait(uint64_t /*cycles*/) override {
    const auto deadline = std::chrono::steady_clock::now() + kLongestWait;
    while (!finished_) {
      const bool is_late = std::chrono::steady_clock::now() > deadline;
      const uint32_t control = ReadRegister(kControl);
      // What PCIe returns when nothing answers.
      if (control == UINT32_MAX) throw DeviceFault("the card has stopped answering; run " + CardTool("reset"));
      finished_ = (control & kDone) != 0;
      if (finished_ || is_late) break;
      std::this_thread::sleep_for(kPollingInterval);
    }
    return finished_;
  }

  std::optional<uint64_t> ObservedCycles() override { return std::nullopt; }
  std::optional<CardClocks> Clocks() override { return clocks_; }

 private:
  xrt::device device_;
  std::optional<LoadedCard> card_;
  xrt::ip unit_;
  std::vector<xrt::memory_group> banks_;  // By channel.
  CardClocks clocks_;
  std::map<uint64_t, xrt::bo> buffers_;  // By address.
  bool finished_ = false;
};

}  // namespace

Device* EdgemillNewXrtDevice(const std::string& xclbin, uint32_t card, const XrtTarget& target) {
  return new XrtDevice(xclbin, card, target);
}

}  // namespace edgemill::host
