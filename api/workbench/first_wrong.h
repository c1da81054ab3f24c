#pragma once

#include "api/workbench/fault.h"
#include "api/workbench/witness.h"
#include "reference/interpreter.h"

namespace edgemill::api {

struct Diagnosis {
  Fault fault;
  std::vector<std::string> lines;  // The same in words.
};

// Runs the interpreter beside the witness, on the program as the design has it, up to the first sweep in which they
// part. Nothing if they never do.
std::optional<Diagnosis> FindFirstWrong(const ir::Dataflow& design, const graphs::Graph& graph,
                                        const ir::Inputs& inputs, const reference::InterpretOptions& options,
                                        std::span<const host::Home> homes, Witness& witness);

}  // namespace edgemill::api
