#include "host/xrt/xrt_board.h"

#include <dlfcn.h>
#include <fmt/core.h>

#include <algorithm>

#include "edgemill/support/error.h"
#include "host/xrt/card_device.h"
#include "rtlgen/package/compute_unit.h"
#include "support/file_guard.h"
#include "support/installation.h"

namespace edgemill::host {
namespace {

// XRT brings many libraries with it, so only a run on a card loads it. It stays loaded.
decltype(&EdgemillNewXrtDevice) LoadXrtSupport() {
  const std::filesystem::path path = ThisInstallation().libraries / "libedgemill-xrt.so";
  if (!std::filesystem::exists(path)) {
    throw ToolError(
        "this Edgemill was built without XRT; install it (libxrt-dev and uuid-dev on Debian), run "
        "'meson configure build -Dxrt=enabled', and build again");
  }
  void* library = dlopen(path.c_str(), RTLD_LAZY);
  void* function = library == nullptr ? nullptr : dlsym(library, "EdgemillNewXrtDevice");
  if (function == nullptr) throw ToolError(fmt::format("cannot load XRT: {}", dlerror()));
  return reinterpret_cast<decltype(&EdgemillNewXrtDevice)>(function);
}

}  // namespace

XrtTarget XrtTargetOf(const rtlgen::Design& design) {
  XrtTarget target{design.verilog.top, rtlgen::ComputeUnitName(design.verilog)};
  const std::vector<ir::Argument>& arguments = design.dataflow.host.arguments;
  for (uint32_t channel = 0; channel < design.dataflow.schedule.AllMasters(); ++channel) {
    const auto pointer =
        std::ranges::find_if(arguments, [&](const ir::Argument& a) { return a.IsAddress() && a.master == channel; });
    target.argument_of_channel.push_back(static_cast<int>(pointer - arguments.begin()));
  }
  return target;
}

std::unique_ptr<Device> OpenXrtBoard(const std::filesystem::path& xclbin, const rtlgen::Design& design, uint32_t card) {
  if (!std::filesystem::is_regular_file(xclbin)) {
    throw UserError(fmt::format("there is no file {}; 'make xclbin' links one in the folder that 'compile' writes",
                                xclbin.string()));
  }
  NoteInput(xclbin);
  const auto open = LoadXrtSupport();
  try {
    return std::unique_ptr<Device>(open(xclbin, card, XrtTargetOf(design)));
  } catch (const std::runtime_error& error) {
    throw UserError(error.what());
  }
}

}  // namespace edgemill::host
