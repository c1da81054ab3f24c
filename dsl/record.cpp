#include "dsl/record.h"

#include <algorithm>

#include "dsl/recording/accumulators.h"
#include "dsl/recording/elements.h"
#include "dsl/recording/finish.h"
#include "dsl/recording/type_rules.h"
#include "edgemill/support/error.h"
#include "ir/size_limits.h"
#include "ir/verify.h"

namespace edgemill::dsl {
namespace {

void ChooseOutputs(Draft& draft) {
  ir::Program& program = draft.program;
  if (std::ranges::any_of(program.properties, &ir::Property::is_output)) return;
  for (ir::Property& property : program.properties)
    property.is_output = !property.is_temporary && !IsDegree(property) && !WhyNoOutput(property);
  if (std::ranges::none_of(program.properties, &ir::Property::is_output) &&
      std::ranges::none_of(program.variables, &ir::Variable::is_output)) {
    throw UserError(program.name +
                    ": the program has no output; declare a property with graph.Property, or report a "
                    "value with program.Output(name, value)");
  }
}

}  // namespace

ir::Program Record(std::string name, const std::function<void(edgemill::Program&)>& describe) {
  Recorder recorder(std::move(name));
  describe(recorder.GetProgram());
  CheckAccumulatorsUsed(recorder);
  CheckNoElementsLeft(recorder);
  ChooseOutputs(recorder.draft);
  ir::Program program = Finish(recorder.draft);
  ir::RequireWithinLimits(program);
  ir::Verify(program);
  return program;
}

}  // namespace edgemill::dsl
