#include "edgemill/rtlgen/generate.h"

#include "edgemill/rtlgen/kernel_module.h"
#include "edgemill/rtlgen/register_map.h"
#include "edgemill/rtlgen/template_library.h"
#include "edgemill/rtlgen/top_module.h"

namespace edgemill::rtlgen {

Sources GenerateVerilog(const ir::Dataflow& design) {
  const RegisterMap registers(design.host);  // Refuses a program that the control port cannot hold.
  Sources sources{TopName(design)};
  const auto add = [&](const Module& module) { sources.files["rtl/" + module.name + ".v"] = PrintVerilog(module); };
  add(TopModule(design));
  for (const ir::Pipeline& kernel : design.kernels) add(KernelModule(kernel));
  AddTemplates(sources);
  return sources;
}

}  // namespace edgemill::rtlgen
