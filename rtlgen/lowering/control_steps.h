#pragma once

#include <functional>
#include <map>

#include "rtlgen/lowering/control_kernel.h"

namespace edgemill::rtlgen {

// Records the controller's steps symbolically: each holds the fields that it assigns, in terms of the state before it.
class ControlSteps {
 public:
  ControlSteps(const EngineProgram& plan, const Accumulators& accumulators, const std::vector<ir::Argument>& arguments,
               uint32_t pipelines, target::Beat of_memory);

  const target::Beat beat;

  ir::Expressions& Nodes() { return control_.kernel.expressions; }

  ir::NodeId Read(const StateField& field);
  void Write(const StateField& field, ir::NodeId value);
  void Increment(const StateField& field);

  ir::NodeId Given(const ir::Argument& wanted);
  // The buffers among which each pipeline's neighbours or lines are dealt.
  uint32_t SharesOfEdges() const;
  // One of the program's scalar expressions, as it stands at this point of the step.
  ir::NodeId Scalar(ir::NodeId root);
  // Every pipeline's global reductions and, with frontiers, whether its list overflowed; one pipeline after another.
  std::vector<ir::NodeId> Totals();
  ir::NodeId IsPartitioned();

  ir::NodeId Constant(const StateField& field, ir::Bits bits);
  ir::NodeId Flag(bool on);
  ir::NodeId StepNumber(uint32_t step);
  ir::NodeId Select(ir::NodeId condition, ir::NodeId yes, ir::NodeId no);
  ir::NodeId Test(ir::Op op, ir::NodeId left, ir::NodeId right = {});

  // A new step has the phase of the current one.
  uint32_t NewStep();
  void SetPhase(Phase phase) { steps_[current_].phase = phase; }
  // Ends the current step with a jump, and goes on recording in `continue_in`.
  void GoTo(ir::NodeId target, uint32_t continue_in, bool launches = false);
  // If the condition holds, the current step ends as `record` ends it, and not as it goes on.
  void Branch(ir::NodeId condition, const std::function<void()>& record);

  // Joins the steps by a multiplexer.
  ControlKernel Finish() &&;

 private:
  using Assigned = std::map<StateField, ir::NodeId>;

  struct Step {
    Phase phase = Phase::kLoad;
    Assigned assigned;
    std::vector<std::pair<ir::NodeId, Assigned>> branches;
  };

  ir::Field Describe(const StateField& field) const;
  // A field as it stood when the step began. The state grows as fields are first used.
  ir::NodeId Before(const StateField& field);
  void MergeBranches(Step& step);
  void NoteWhatSettles(const std::vector<std::map<uint32_t, ir::NodeId>>& arms, size_t first_select);

  const EngineProgram& plan_;
  const std::vector<ir::Argument>& arguments_;
  const uint32_t most_steps_;
  ControlKernel control_;
  std::vector<Step> steps_{1};
  uint32_t current_ = 0;
};

}  // namespace edgemill::rtlgen
