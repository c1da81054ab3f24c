#include "host/xrt/xrt_device.h"

#include <xrt/xrt_bo.h>
#include <xrt/xrt_device.h>
#include <xrt/xrt_kernel.h>

#include <chrono>
#include <map>
#include <thread>

namespace edgemill::host {
namespace {

using namespace std::chrono_literals;

constexpr uint32_t kControl = 0x00;
constexpr uint32_t kStart = 1;
constexpr uint32_t kDone = 2;  // Cleared by a read.
constexpr uint32_t kIdle = 4;

constexpr auto kSlowestCycle = 10us;
constexpr auto kPollingInterval = 100us;

template <typename Step>
auto Explained(const std::string& failure, const Step& step) {
  try {
    return step();
  } catch (const std::exception& error) {
    throw std::runtime_error(failure + " (XRT: " + error.what() + ")");
  }
}

// Holds the compute unit exclusively and drives its registers, as the simulated board does. It polls, since the
// interrupt belongs to XRT's scheduler.
class XrtDevice final : public Device {
 public:
  XrtDevice(const std::string& xclbin, uint32_t card, const XrtTarget& target) : target_(target) {
    const std::string card_name = "card " + std::to_string(card);
    device_ = Explained("cannot open " + card_name + "; check that 'xbutil examine' lists it",
                        [&] { return xrt::device(card); });
    const xrt::uuid loaded =
        Explained("cannot load " + xclbin + " on " + card_name + "; link it for that card's platform",
                  [&] { return device_.load_xclbin(xclbin); });
    const std::string name = target.kernel + ":{" + target.compute_unit + "}";
    kernel_ = Explained("cannot open " + name + " in " + xclbin +
                            "; it must be linked from the same program, schedule, board and name, and not be in use",
                        [&] { return xrt::kernel(device_, loaded, name, xrt::kernel::cu_access_mode::exclusive); });
    if ((kernel_.read_register(kControl) & kIdle) == 0)
      throw std::runtime_error("an earlier run on " + card_name + " has not ended; wait, or run 'xbutil reset'");
  }

  uint64_t Allocate(uint32_t channel, uint64_t bytes) override {
    const xrt::bo buffer =
        Explained("cannot allocate " + std::to_string(bytes) + " bytes on channel " + std::to_string(channel), [&] {
          return xrt::bo(device_, bytes, xrt::bo::flags::normal,
                         kernel_.group_id(target_.argument_of_channel.at(channel)));
        });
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

  void WriteRegister(uint32_t offset, uint32_t value) override { kernel_.write_register(offset, value); }
  uint32_t ReadRegister(uint32_t offset) override { return kernel_.read_register(offset); }

  void Start() override {
    finished_ = false;
    WriteRegister(kControl, kStart);
  }

  bool Wait(uint64_t cycles) override {
    const auto deadline = std::chrono::steady_clock::now() + static_cast<int64_t>(cycles) * kSlowestCycle;
    while (!finished_) {
      const bool is_late = std::chrono::steady_clock::now() > deadline;
      const uint32_t control = ReadRegister(kControl);
      // What PCIe returns when nothing answers.
      if (control == UINT32_MAX) throw DeviceFault("the card has stopped answering; run 'xbutil reset'");
      finished_ = (control & kDone) != 0;
      if (finished_ || is_late) break;
      std::this_thread::sleep_for(kPollingInterval);
    }
    return finished_;
  }

  std::optional<uint64_t> ObservedCycles() override { return std::nullopt; }

 private:
  const XrtTarget target_;
  xrt::device device_;
  xrt::kernel kernel_;
  std::map<uint64_t, xrt::bo> buffers_;  // By address.
  bool finished_ = false;
};

}  // namespace

Device* EdgemillNewXrtDevice(const std::string& xclbin, uint32_t card, const XrtTarget& target) {
  return new XrtDevice(xclbin, card, target);
}

}  // namespace edgemill::host
