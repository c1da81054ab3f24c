#pragma once

#include <map>

#include "edgemill/ir/lowering/control_kernel.h"

namespace edgemill::ir {

// Records the controller's steps symbolically: each holds the fields that it assigns, in terms of the state before it.
class ControlSteps {
 public:
  ControlSteps(const EngineProgram& plan, const Accumulators& accumulators, const std::vector<Argument>& arguments,
               uint32_t pipelines);

  Expressions& Nodes() { return control_.kernel.expressions; }

  NodeId Read(const StateField& field);
  void Write(const StateField& field, NodeId value);
  void Increment(const StateField& field);

  NodeId Given(const Argument& wanted);
  // One of the program's scalar expressions, as it stands at this point of the step.
  NodeId Scalar(NodeId root);
  // Every pipeline's global reductions, one pipeline after another.
  std::vector<NodeId> Totals();
  NodeId IsPartitioned();

  NodeId Constant(const StateField& field, Bits bits);
  NodeId Flag(bool on);
  NodeId StepNumber(uint32_t step);
  NodeId Select(NodeId condition, NodeId yes, NodeId no);
  NodeId Test(Op op, NodeId left, NodeId right = {});

  // A new step has the phase of the current one.
  uint32_t NewStep();
  void SetPhase(Phase phase) { steps_[current_].phase = phase; }
  // Ends the current step with a jump, and goes on recording in `continue_in`.
  void GoTo(NodeId target, uint32_t continue_in, bool launches = false);

  // Joins the steps by a multiplexer.
  ControlKernel Finish() &&;

 private:
  struct Step {
    Phase phase = Phase::kLoad;
    std::map<StateField, NodeId> assigned;
  };

  Field Describe(const StateField& field) const;
  // A field as it stood when the step began. The state grows as fields are first used.
  NodeId Before(const StateField& field);
  void NoteWhatSettles(const std::vector<std::map<uint32_t, NodeId>>& arms, size_t first_select);

  const EngineProgram& plan_;
  const std::vector<Argument>& arguments_;
  const uint32_t most_steps_;
  ControlKernel control_;
  std::vector<Step> steps_{1};
  uint32_t current_ = 0;
};

}  // namespace edgemill::ir
