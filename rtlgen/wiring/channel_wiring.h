#pragma once

#include "rtlgen/wiring/assembly.h"

namespace edgemill::rtlgen {

// The means by which either engine lays the control wires of one channel's modules.
class ChannelWiring {
 protected:
  using Inputs = std::initializer_list<Input>;
  using State = StateField::Role;

  // `registers` are the fewest between the controller's side and this channel, or between channels.
  ChannelWiring(const Assembly& assembly, const ControlPort& port, const Site& site, uint32_t registers)
      : assembly_(assembly), port_(port), site_(site), registers_(registers) {}

  // With those registers.
  void Send(const Output& from, Inputs to) const;
  // Within the channel.
  void Join(const Output& from, Inputs to) const;
  void Tell(State role, Inputs to, uint32_t pipeline = 0) const { Send(controller_.State({role, pipeline}), to); }
  // One of the host's registers: of this channel, if it has one for each.
  void Give(ir::Argument::Role role, int bits, Inputs to, uint32_t index = 0) const;

  // Every module of the channel that has an input named `reset` gets a leaf of a tree, and every `bus_reset` the
  // host's.
  void Reset() const;
  // Gives each lane of a kernel its invariants. They stand still from well before a sweep's first item reaches the
  // lanes, so filling a tree costs no cycle.
  void Hold(const char* signal, const LaneKernel& lane, int lanes, Input held,
            std::initializer_list<Output> flags = {}) const;

  const Assembly& assembly_;
  const ControlPort& port_;
  const Site site_;
  const uint32_t registers_;
  ir::Dataflow& design_ = site_.design;
  const Controller& controller_ = assembly_.controller;
  const uint32_t number_ = *site_.pipeline;

 private:
  std::vector<Input> InputsNamed(std::string_view name) const;
  Fanout AddTree(uint32_t die, const std::string& signal, const ir::Record& users, uint32_t count,
                 uint32_t loads) const;
};

}  // namespace edgemill::rtlgen
