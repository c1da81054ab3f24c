#pragma once

#include <set>
#include <string>

#include "edgemill/ir/board_json.h"
#include "edgemill/ir/dataflow/dataflow.h"
#include "edgemill/ir/passes/optimise.h"
#include "edgemill/rtlgen/sources.h"

namespace edgemill::sim {

struct DesignOptions {
  ir::ScheduleRequest schedule;
  std::string board = ir::kDefaultBoard;
  std::set<std::string> disabled_passes;
};

// A program, compiled all the way to Verilog.
struct Design {
  ir::Program source;  // As the user wrote it: what the hardware is checked against.
  ir::Board board;     // With the schedule's memory latency.
  std::set<std::string> disabled_passes;
  std::vector<ir::Remark> remarks;
  ir::Dataflow dataflow;
  rtlgen::Sources verilog;
};

// What DesignOptions::disabled_passes may name.
std::vector<std::string> PassNames();

// Returns the board. Throws UserError for an unknown pass or board, or an impossible schedule. Compiles nothing.
ir::Board CheckOptions(const ir::Program& program, const DesignOptions& options);

Design CompileDesign(const ir::Program& program, const DesignOptions& options = {});

}  // namespace edgemill::sim
