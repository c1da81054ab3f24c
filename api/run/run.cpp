#include "api/run/run.h"

#include <fmt/core.h>

#include "api/run/check.h"
#include "api/workbench/simulation.h"
#include "edgemill/support/error.h"
#include "ir/errands.h"
#include "sim/cycles/model.h"

namespace edgemill::api {
namespace {

class BorrowedDevice final : public Venue {
 public:
  explicit BorrowedDevice(host::Device& device) : device_(device) {}

  Opened Open(host::Image& /*image*/, const ir::Results& /*expected*/, const RunOptions& /*options*/,
              Run& /*run*/) override {
    return {device_, true};
  }
  void Close() override {}

 private:
  host::Device& device_;
};

}  // namespace

// A card has met its clock in the vendor's tools, which outrank the estimate.
std::string WhyNoRate(const rtlgen::Design& design, const HardwareRun& run) {
  if (!run.card_clock_mhz) return rtlgen::WhyNoRate(design.dataflow.schedule, run.timing);
  return *run.card_clock_mhz == 0 ? "no rate is quoted: the xclbin does not record its clock" : "";
}

Run RunOnDevice(host::Device& device, const rtlgen::Design& design, const graphs::Graph& graph, ir::Inputs inputs,
                reference::Tolerance tolerance) {
  return Session(design, graph, std::make_unique<BorrowedDevice>(device))
      .Execute(std::move(inputs), {.tolerance = tolerance});
}

Run SimulateDesign(const rtlgen::Design& design, const graphs::Graph& graph, const RunOptions& options) {
  return Session(design, graph, std::make_unique<Simulator>(design, graph))
      .Execute(Bind(design.source, graph, options.settings), options);
}

void RequireModel(const rtlgen::Design& design) {
  if (!design.replaced.empty())
    throw UserError("the cycle model knows only Edgemill's own modules, but " + DescribeReplacements(design) +
                    "; simulate the RTL");
  if (design.dataflow.schedule.IsScheduled()) return;
  if (const std::optional<std::string> why = ir::WhyOnlyPipeline(design.source))
    throw UserError(*why + ", for which there is no cycle model; simulate its RTL");
  throw UserError(
      fmt::format("the cycle model covers only the scheduled engine, and this design is {}; give --preset fast or "
                  "--tune engine=scheduled, or simulate its RTL",
                  design.why_this_engine.empty() ? "the pipeline" : design.why_this_engine));
}

// The interpreter's memory and the image's are never held together, so it must allow for any grouping of terms.
Run ModelDesign(const rtlgen::Design& design, const graphs::Graph& graph, ir::Inputs inputs,
                const RunOptions& options) {
  RequireModel(design);
  Run run{.inputs = std::move(inputs)};
  const reference::InterpretOptions any_order{.tolerance = options.tolerance};
  reference::Reference reference = InterpretWithProgress(design.source, graph, run.inputs, any_order);
  if (NoteFailure(reference, run)) return run;

  host::Image image = LayOut(design, graph, run);
  Profiler profiler(design.dataflow);
  host::Execution execution = Timed(run.seconds.simulate, [&] {
    return sim::cycles::RunModel(design.dataflow, design.board, image, options.simulation.seed,
                                 [&](const sim::Launch& launch) { profiler.See(launch); });
  });
  run.profile = std::move(profiler).Finish(execution.readouts);
  image.arguments.clear();
  Check(design, graph, std::move(execution), image.is_partitioned, reference, any_order, run);
  run.verified = false;
  WarnIfNoRate(design, run);
  if (!run.HasResults()) return run;
  run.results.properties = std::move(reference.results.properties);
  run.results.variables = std::move(reference.results.variables);
  return run;
}

Run RunReference(const ir::Program& program, const graphs::Graph& graph, const Settings& settings) {
  Run run{.inputs = Bind(program, graph, settings)};
  reference::Reference reference =
      Timed(run.seconds.simulate, [&] { return InterpretWithProgress(program, graph, run.inputs); });
  if (NoteFailure(reference, run)) return run;
  run.results = std::move(reference.results);
  NoteOutcome(program, run);
  return run;
}

}  // namespace edgemill::api
