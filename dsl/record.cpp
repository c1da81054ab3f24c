#include "dsl/record.h"

#include <algorithm>

#include "dsl/recording/accumulators.h"
#include "dsl/recording/finish.h"
#include "edgemill/support/error.h"
#include "ir/verify.h"

namespace edgemill::dsl {
namespace {

void ChooseOutputs(ir::Program& program) {
  if (std::ranges::any_of(program.properties, &ir::Property::is_output)) return;
  for (ir::Property& property : program.properties) property.is_output = !IsDegree(property);
  if (std::ranges::all_of(program.properties, IsDegree) &&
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
  ChooseOutputs(recorder.draft.program);
  ir::Program program = Finish(recorder.draft);
  ir::Verify(program);
  return program;
}

}  // namespace edgemill::dsl
