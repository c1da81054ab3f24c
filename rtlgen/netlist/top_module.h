#pragma once

#include <map>

#include "ir/dataflow/dataflow.h"
#include "rtlgen/netlist/netlist.h"

namespace edgemill::rtlgen {

std::string TopName(const ir::Dataflow& design);

// An instance for each node of the design, a buffer for each link that has one, and the ports of a Vitis kernel.
Module TopModule(const ir::Dataflow& design);

// One lane of a stream.
struct StreamNets {
  std::string valid;
  std::string ready;  // Empty if the stream cannot stall.
  std::vector<std::string> fields;
};

// What the top module calls the design's connections.
struct TopNets {
  // The two differ where a buffer or registers lie between.
  struct Link {
    StreamNets source, sink;
  };

  std::vector<Link> links;
  std::vector<std::string> wires;                            // At their inputs. Some are expressions.
  std::map<ir::Endpoint, std::vector<std::string>> outputs;  // Each control output's fields.
};

TopNets NetsOf(const ir::Dataflow& design);

}  // namespace edgemill::rtlgen
