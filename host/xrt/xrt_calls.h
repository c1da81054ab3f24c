#pragma once

// The calls in which releases of XRT differ. The current ones deprecate all but those with a hardware context, which
// Debian 12's does not have.

#if __has_include(<xrt/experimental/xrt_ip.h>)
#include <xrt/experimental/xrt_ip.h>
#include <xrt/experimental/xrt_xclbin.h>
#else
#include <experimental/xrt_ip.h>
#include <experimental/xrt_xclbin.h>
#endif
#include <xrt/xrt_bo.h>
#include <xrt/xrt_device.h>

namespace edgemill::host {

#if __has_include(<xrt/xrt_hw_context.h>)

// A card with an xclbin loaded.
struct LoadedCard {
  LoadedCard(xrt::device& device, const xrt::xclbin& xclbin)
      : context(device, device.register_xclbin(xclbin), xrt::hw_context::access_mode::exclusive) {}

  xrt::ip Open(const std::string& name) const { return {context, name}; }
  xrt::bo Allocate(size_t bytes, xrt::memory_group bank) const {
    return {context, bytes, xrt::bo::flags::normal, bank};
  }

  xrt::hw_context context;
};

#else

struct LoadedCard {
  LoadedCard(xrt::device& card, const xrt::xclbin& xclbin) : device(card), loaded(card.load_xclbin(xclbin)) {}

  xrt::ip Open(const std::string& name) const { return {device, loaded, name}; }
  xrt::bo Allocate(size_t bytes, xrt::memory_group bank) const { return {device, bytes, xrt::bo::flags::normal, bank}; }

  xrt::device device;
  xrt::uuid loaded;
};

#endif

}  // namespace edgemill::host
