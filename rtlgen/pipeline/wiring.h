#pragma once

#include "edgemill/ir/lowering/engine_kernels.h"

namespace edgemill::ir {

// Adds the host's control port and the controller to a design that has its pipelines, and lays wires to and from them.
class Wiring {
 public:
  Wiring(Dataflow& design, const EngineKernels& kernels);

  uint32_t Port() const { return port_; }
  uint32_t Controller() const { return controller_; }

  // A node on the controller's die.
  uint32_t Add(Module module, std::string name, std::vector<Setting> settings, std::vector<ControlOutput> outputs);
  // A wire between dies gets its registers whether or not they are asked for.
  void Drive(uint32_t node, std::string port, WireSource from, uint32_t registers = 0);

  WireSource Output(uint32_t node, const std::string& port) const;
  WireSource StateTap(const StateField& field) const;
  WireSource ArgumentTap(const Argument& argument, int width) const;
  WireSource ScalarTap(const Node& leaf) const;
  WireSource PhaseTap(Phase phase) const;

 private:
  Dataflow& design_;
  const EngineKernels& kernels_;
  uint32_t port_ = 0;
  uint32_t controller_ = 0;
};

}  // namespace edgemill::ir
