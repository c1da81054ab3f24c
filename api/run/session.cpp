#include "api/run/session.h"

#include <fmt/core.h>

#include <cmath>

#include "api/run/check.h"
#include "host/layout/input_values.h"
#include "host/xrt/xrt_board.h"

namespace edgemill::api {
namespace {

void NoteCardClocks(const ir::Schedule& schedule, host::CardClocks clocks, Run& run) {
  run.hardware->card_clock_mhz = schedule.HasPortClock() ? clocks.ap_clk_2 : clocks.ap_clk;
  const auto warn = [&](const char* clock, double wanted, double given) {
    if (given == 0 || given >= std::floor(wanted)) return;
    run.warnings.push_back(
        fmt::format("the linker lowered {} from {} to {} MHz, and the rates are at that", clock, wanted, given));
  };
  warn("the clock", schedule.clock_mhz, run.hardware->ClockMhz(schedule));
  if (schedule.HasPortClock()) warn("the ports' clock", schedule.port_clock_mhz, clocks.ap_clk);
}

class Card final : public Venue {
 public:
  explicit Card(std::function<std::unique_ptr<host::Device>()> open) : open_(std::move(open)) {}

  Opened Open(host::Image& /*image*/, const ir::Results& /*expected*/, const RunOptions& /*options*/,
              Run& /*run*/) override {
    const bool is_new = !device_;
    if (is_new) device_ = open_();
    return {*device_, is_new};
  }
  void Close() override { device_.reset(); }

 private:
  const std::function<std::unique_ptr<host::Device>()> open_;
  std::unique_ptr<host::Device> device_ = open_();
};

}  // namespace

std::unique_ptr<Venue> OpenCard(const rtlgen::Design& design, const std::filesystem::path& xclbin, uint32_t card) {
  return std::make_unique<Card>([&design, xclbin, card] { return host::OpenXrtBoard(xclbin, design, card); });
}

// The interpreter goes first, so that a failure costs no build, and a wrapped count no endless run.
Run Session::Execute(ir::Inputs inputs, const RunOptions& options) {
  Run run{.inputs = std::move(inputs)};
  for (const rtlgen::Replacement& replacement : design_.replaced)
    std::ranges::copy(replacement.warnings, std::back_inserter(run.warnings));
  if (image_) {
    for (const size_t argument : host::ChangeInputs(design_.dataflow, run.inputs, *image_))
      residence_.changed.insert(argument);
  } else {
    image_ = LayOut(design_, graph_, run);
  }
  const reference::InterpretOptions interpreted{.tolerance = options.tolerance, .grouping = image_->grouping};
  reference::Reference reference = InterpretWithProgress(design_.source, graph_, run.inputs, interpreted);
  if (NoteFailure(reference, run)) return run;
  try {
    RunOnVenue(reference, interpreted, options, run);
  } catch (...) {
    venue_->Close();
    throw;
  }
  return run;
}

void Session::RunOnVenue(reference::Reference& reference, const reference::InterpretOptions& interpreted,
                         const RunOptions& options, Run& run) {
  const Venue::Opened opened = venue_->Open(*image_, reference.results, options, run);
  if (opened.is_new) residence_ = {};
  host::Execution execution =
      Timed(run.seconds.simulate, [&] { return host::Execute(opened.device, design_.dataflow, *image_, residence_); });
  residence_ = {execution.addresses};
  const std::vector<uint64_t> readouts = execution.readouts;
  Check(design_, graph_, std::move(execution), image_->is_partitioned, reference, interpreted, run);
  if (const std::optional<host::CardClocks> clocks = opened.device.Clocks())
    NoteCardClocks(design_.dataflow.schedule, *clocks, run);
  WarnIfNoRate(design_, run);
  venue_->Conclude(*image_, readouts, interpreted, run);
  // A design that has gone wrong may have written over the graph.
  if (run.status != Status::kOk && run.status != Status::kNotConverged && run.status != Status::kFailed)
    venue_->Close();
}

}  // namespace edgemill::api
