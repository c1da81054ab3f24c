// The steps that runs on every backend share.
#pragma once

#include <chrono>

#include "api/run/run.h"
#include "reference/interpreter.h"

namespace edgemill::api {

template <typename Work>
auto Timed(double& seconds, const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  auto result = work();
  seconds += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return result;
}

// For the run's inputs, and charged to its time.
host::Image LayOut(const rtlgen::Design& design, const graphs::Graph& graph, Run& run);

reference::Reference InterpretWithProgress(const ir::Program& program, const graphs::Graph& graph,
                                           const ir::Inputs& inputs, const reference::InterpretOptions& options = {});

// Fails the run if the interpreter has failed, and says whether it has.
bool NoteFailure(const reference::Reference& reference, Run& run);
// Gives the run its program's own warnings and failures.
void NoteOutcome(const ir::Program& program, Run& run);

// Gives the run the execution's results and counters, and compares those results with the reference, which it may
// replace.
void Check(const rtlgen::Design& design, const graphs::Graph& graph, host::Execution execution, bool is_partitioned,
           reference::Reference& reference, const reference::InterpretOptions& options, Run& run);
void WarnIfNoRate(const rtlgen::Design& design, Run& run);

}  // namespace edgemill::api
