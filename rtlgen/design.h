#pragma once

#include <set>
#include <string>

#include "ir/dataflow/dataflow.h"
#include "ir/passes/optimise.h"
#include "rtlgen/netlist/sources.h"
#include "rtlgen/replace/user_module.h"
#include "target/board_json.h"

namespace edgemill::rtlgen {

struct DesignOptions {
  ir::ScheduleRequest schedule;
  std::string board = target::kDefaultBoard;
  std::set<std::string> disabled_passes;
  std::string name;                      // What the Verilog's modules are named after; empty for the program's name.
  std::vector<UserModule> replacements;  // They change no other choice.
};

// A program, compiled all the way to Verilog.
struct Design {
  ir::Program source;   // As the user wrote it: what the hardware is checked against.
  target::Board board;  // With the schedule's memory latency.
  std::set<std::string> disabled_passes;
  std::vector<ir::Remark> remarks;
  ir::Dataflow dataflow;
  Sources verilog;
  std::string why_this_engine;  // Where the request was migrated, or engine=auto took the pipeline.
  std::vector<Replacement> replaced;
};

// What DesignOptions::disabled_passes may name.
std::vector<std::string> PassNames();

// Returns the board. Throws UserError for an unknown pass or board, or an impossible schedule. Compiles nothing.
target::Board CheckOptions(const ir::Program& program, const DesignOptions& options);

// Throws UserError for a replacement that the design has no place for.
Design CompileDesign(const ir::Program& program, const DesignOptions& options = {});

// Such as "carry_accumulator is mine.v"; empty if all the Verilog is Edgemill's own.
std::string DescribeReplacements(const Design& design);

}  // namespace edgemill::rtlgen
