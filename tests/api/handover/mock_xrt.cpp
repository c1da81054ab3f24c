// Defines as much of XRT as Edgemill uses, against XRT's own headers. Like the real one, it keeps a buffer's host copy
// apart from the card's until a sync, and lists each of HBM's channels before the group that spans them.

#include "mock_xrt.h"

#include <algorithm>
#include <cstring>
#include <fstream>

#include "host/xrt/xrt_calls.h"
#include "sim/board/simulated_board.h"
#include "target/board_json.h"

namespace {

// The bank numbers of a real platform need not be the channels' either.
constexpr int kFirstGroup = 5;

void Require(bool condition, const char* problem) {
  if (!condition) throw std::runtime_error(problem);
}

}  // namespace

void edgemill::test::MockXclbin::Write(const std::filesystem::path& file) const {
  std::ofstream out(file);
  out << simulator << '\n' << compute_unit << '\n' << data_mhz << ' ' << kernel_mhz << '\n';
  for (const int channel : channel_of) out << channel << '\n';
}

class xrt_core::device {
 public:
  edgemill::test::MockXclbin xclbin;
  std::unique_ptr<edgemill::host::Device> board;
};

class xrt::ip_impl {
 public:
  std::shared_ptr<xrt_core::device> card;
};

class xrt::xclbin_impl {
 public:
  edgemill::test::MockXclbin contents;
  std::vector<char> clocks;
};

class xrt::xclbin::ip_impl {
 public:
  std::vector<int> channel_of;
};

class xrt::xclbin::arg_impl {
 public:
  int channel;
};

class xrt::xclbin::mem_impl {
 public:
  int index;
  uint64_t size_kb;
};

class xrt::bo_impl {
 public:
  edgemill::host::Device& board;
  uint64_t address = 0;
  std::vector<std::byte> host;

  std::span<std::byte> Part(size_t size, size_t offset) {
    Require(size != 0 && offset + size <= host.size(), "invalid size");
    return std::span(host).subspan(offset, size);
  }
};

namespace xrt {

device::device(unsigned int index) : handle(std::make_shared<xrt_core::device>()) {
  Require(index == 0, "no such device");
}

device::operator xclDeviceHandle() const { return handle.get(); }

xclbin::xclbin(const std::string& filename) : pimpl(std::make_shared<xclbin_impl>()) {
  std::ifstream in(filename);
  edgemill::test::MockXclbin& read = handle->contents;
  Require(std::getline(in, read.simulator) && in >> read.compute_unit >> read.data_mhz >> read.kernel_mhz,
          "invalid xclbin");
  for (int channel = 0; in >> channel;) read.channel_of.push_back(channel);
  if (read.data_mhz == 0) return;
  // In the order of a U55C's.
  const std::array<clock_freq, 3> clocks{{{450, CT_SYSTEM},
                                          {static_cast<uint16_t>(read.kernel_mhz), CT_KERNEL},
                                          {static_cast<uint16_t>(read.data_mhz), CT_DATA}}};
  handle->clocks = {clocks.size(), 0};
  handle->clocks.resize(offsetof(clock_freq_topology, m_clock_freq) + sizeof(clocks));
  std::memcpy(&handle->clocks[offsetof(clock_freq_topology, m_clock_freq)], clocks.data(), sizeof(clocks));
}

std::pair<const char*, size_t> xclbin::get_axlf_section(axlf_section_kind section) const {
  Require(section == CLOCK_FREQ_TOPOLOGY && !handle->clocks.empty(), "no such section");
  return {handle->clocks.data(), handle->clocks.size()};
}

xclbin::ip xclbin::get_ip(const std::string& name) const {
  if (name != handle->contents.compute_unit) return {};
  return ip(std::make_shared<ip_impl>(ip_impl{handle->contents.channel_of}));
}

xclbin::arg xclbin::ip::get_arg(int32_t index) const {
  return arg(std::make_shared<arg_impl>(arg_impl{handle->channel_of.at(index)}));
}

std::vector<xclbin::mem> xclbin::arg::get_mems() const {
  if (handle->channel < 0) return {};
  const auto bank = [](int index, uint64_t size_kb) {
    return mem(std::make_shared<mem_impl>(mem_impl{index, size_kb}));
  };
  return {bank(0, 1), bank(1, 1), bank(kFirstGroup + handle->channel, 2)};
}

uint64_t xclbin::mem::get_size_kb() const { return handle->size_kb; }
int32_t xclbin::mem::get_index() const { return handle->index; }

uuid device::load_xclbin(const xclbin& xclbin) {
  handle->xclbin = xclbin.get_handle()->contents;
  Require(std::filesystem::exists(handle->xclbin.simulator), "another platform");
  handle->board = edgemill::sim::OpenSimulatedBoard(handle->xclbin.simulator, edgemill::target::LoadBoard("u200"), {});
  return {};
}

ip::ip(const device& device, const uuid&, const std::string& name)
    : pimpl(std::make_shared<ip_impl>(ip_impl{device.get_handle()})) {
  std::string wanted = handle->card->xclbin.compute_unit;
  Require(name == wanted.insert(wanted.find(':') + 1, "{") + "}", "no such compute unit");
}

void ip::write_register(uint32_t offset, uint32_t data) { handle->card->board->WriteRegister(offset, data); }

uint32_t ip::read_register(uint32_t offset) const {
  // A card runs on between polls.
  if (offset == 0) handle->card->board->Wait(100);
  return handle->card->board->ReadRegister(offset);
}

bo::bo(xclDeviceHandle card, size_t size, flags, memory_group group) {
  edgemill::host::Device& board = *static_cast<xrt_core::device*>(card)->board;
  handle = std::make_shared<bo_impl>(
      bo_impl{board, board.Allocate(group - kFirstGroup, size), std::vector<std::byte>(size)});
}

uint64_t bo::address() const { return handle->address; }

void bo::write(const void* from, size_t size, size_t offset) {
  std::copy_n(static_cast<const std::byte*>(from), size, handle->Part(size, offset).begin());
}

void bo::read(void* to, size_t size, size_t offset) {
  std::ranges::copy(handle->Part(size, offset), static_cast<std::byte*>(to));
}

void bo::sync(xclBOSyncDirection direction, size_t size, size_t offset) {
  if (direction == XCL_BO_SYNC_BO_TO_DEVICE) {
    handle->board.WriteBuffer(handle->address + offset, handle->Part(size, offset));
  } else {
    handle->board.ReadBuffer(handle->address + offset, handle->Part(size, offset));
  }
}

}  // namespace xrt
