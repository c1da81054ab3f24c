#include "rtlgen/generate.h"

#include "rtlgen/kernels/kernel_module.h"
#include "rtlgen/netlist/template_library.h"
#include "rtlgen/netlist/top_module.h"
#include "rtlgen/package/register_map.h"

namespace edgemill::rtlgen {

Sources GenerateVerilog(const ir::Dataflow& design, const std::vector<UserModule>& replacements) {
  CheckRegisterSpace(design.host);
  Sources sources{TopName(design)};
  const auto add = [&](const Module& module) { sources.files["rtl/" + module.name + ".v"] = PrintVerilog(module); };
  add(TopModule(design));
  for (const ir::TimedKernel& kernel : design.kernels) add(KernelModule(kernel));
  for (const UserModule& module : replacements) sources.files[module.replacement.path] = module.verilog;
  AddTemplates(sources);
  return WithOwnNames(sources);
}

}  // namespace edgemill::rtlgen
