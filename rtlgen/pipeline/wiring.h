#pragma once

#include "rtlgen/lowering/engine_kernels.h"

namespace edgemill::rtlgen {

// Adds the host's control port and the controller to a design that has its pipelines, and lays wires to and from them.
class Wiring {
 public:
  Wiring(ir::Dataflow& design, const EngineKernels& kernels);

  uint32_t Port() const { return port_; }
  uint32_t Controller() const { return controller_; }

  // A node on the controller's die.
  uint32_t Add(ir::Module module, std::string name, std::vector<ir::Setting> settings,
               std::vector<ir::ControlOutput> outputs);
  // A wire between dies gets its registers whether or not they are asked for.
  void Drive(uint32_t node, std::string port, ir::WireSource from, uint32_t registers = 0);

  ir::WireSource Output(uint32_t node, const std::string& port) const;
  ir::WireSource StateTap(const StateField& field) const;
  ir::WireSource ArgumentTap(const ir::Argument& argument, int width) const;
  ir::WireSource ScalarTap(const ir::Node& leaf) const;
  ir::WireSource PhaseTap(Phase phase) const;

 private:
  ir::Dataflow& design_;
  const EngineKernels& kernels_;
  uint32_t port_ = 0;
  uint32_t controller_ = 0;
};

}  // namespace edgemill::rtlgen
