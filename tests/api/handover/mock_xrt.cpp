// Defines as much of XRT as Edgemill uses, against XRT's own headers. Like the real one, it keeps a buffer's host copy
// apart from the card's until a sync, and opens registers only to an exclusive owner.

#include "mock_xrt.h"

#include <xrt/xrt_kernel.h>

#include <algorithm>
#include <fstream>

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
  out << simulator << '\n' << compute_unit << '\n';
  for (const int channel : channel_of) out << channel << '\n';
}

class xrt_core::device {
 public:
  edgemill::test::MockXclbin xclbin;
  std::unique_ptr<edgemill::host::Device> board;
};

class xrt::kernel_impl {
 public:
  std::shared_ptr<xrt_core::device> card;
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

uuid device::load_xclbin(const std::string& file) {
  std::ifstream in(file);
  edgemill::test::MockXclbin& loaded = handle->xclbin;
  Require(std::getline(in, loaded.simulator) && std::getline(in, loaded.compute_unit), "invalid xclbin");
  for (int channel = 0; in >> channel;) loaded.channel_of.push_back(channel);
  handle->board = edgemill::sim::OpenSimulatedBoard(loaded.simulator, edgemill::target::LoadBoard("u200"), {});
  return {};
}

kernel::kernel(const device& card, const uuid&, const std::string& name, cu_access_mode mode)
    : handle(std::make_shared<kernel_impl>(kernel_impl{card.get_handle()})) {
  Require(name == handle->card->xclbin.compute_unit, "no such compute unit");
  Require(mode == cu_access_mode::exclusive, "shared access");
}

int kernel::group_id(int argument) const {
  const int channel = handle->card->xclbin.channel_of.at(argument);
  Require(channel >= 0, "the argument is not connected to memory");
  return kFirstGroup + channel;
}

void kernel::write_register(uint32_t offset, uint32_t data) { handle->card->board->WriteRegister(offset, data); }

uint32_t kernel::read_register(uint32_t offset) const {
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
