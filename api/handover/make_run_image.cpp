#include "api/handover/make_run_image.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "edgemill/support/error.h"
#include "graphs/text/table.h"
#include "host/driver.h"
#include "host/xrt/xrt_board.h"
#include "ir/value_text.h"
#include "ir/walk.h"
#include "reference/interpreter.h"
#include "support/progress.h"

namespace edgemill::api {
namespace {

// Lets a float that the order of a reduction can reach be off by `slack`. An image cannot follow the design's count
// of iterations, so where that is in doubt it allows the whole tolerance.
host::Check Tolerant(host::Check check, ir::Type type, double slack, const reference::Reference& reference) {
  const double wanted = ir::ToDouble(type, check.expected), most = ir::ToDouble(type, Largest(type) - 1);
  if (!std::isfinite(wanted)) return check;
  if (reference.has_close_ending) slack = std::max(slack, reference.tolerance.relative * std::abs(wanted));
  const auto order_at = [&](double bound, double zero) {
    const ir::Bits bits = ir::RoundToFloat(type, std::clamp(bound, -most, most));
    return host::FloatOrder(type, ir::ToDouble(type, bits) == 0 ? ir::RoundToFloat(type, zero) : bits);
  };
  const ir::Bits order = host::FloatOrder(type, check.expected);
  check.below = static_cast<uint32_t>(std::min<ir::Bits>(order - order_at(wanted - slack, -0.0), UINT32_MAX));
  check.above = static_cast<uint32_t>(std::min<ir::Bits>(order_at(wanted + slack, 0.0) - order, UINT32_MAX));
  return check;
}

class Maker {
 public:
  Maker(const rtlgen::Design& design, const graphs::Graph& graph, const ir::Inputs& inputs)
      : design_(design),
        graph_(graph),
        layout_(host::BuildImage(design.dataflow, design.board, graph, inputs)),
        reference_(reference::Interpret(design.source, graph, inputs, {.grouping = layout_.grouping})),
        inexact_(ir::FindOrderDependent(design.source)) {}

  host::RunImage Make() && {
    if (reference_.failure) throw UserError(*reference_.failure);
    if (const auto counter = reference_.results.unconverged_loop)
      throw UserError(fmt::format("{}: the loop does not end on this graph; raise --max-iterations if it should",
                                  ToString(design_.source.variables.at(*counter).where)));
    image_.target = host::XrtTargetOf(design_);
    image_.job = host::MakeJob(design_.dataflow, layout_);
    for (graphs::VertexRank vertex = 0; vertex < graph_.out_edges.VertexCount(); ++vertex)
      image_.vertices.push_back(graphs::CsvCell(graph_.names.Name(vertex)));
    GatherBuffers();
    for (size_t index = 0; index < design_.dataflow.host.readouts.size(); ++index) ExpectReadout(index);
    for (const auto& [id, places] : host::SavedProperties(design_.dataflow, layout_)) ExpectProperty(id, places);
    return std::move(image_);
  }

 private:
  // Leaves in each of the layout's result words its index in the image, so that unpacking results yields their places.
  void GatherBuffers() {
    uint64_t words = 0;
    for (const host::Job::Argument& argument : image_.job.arguments) words += argument.buffer.size();
    if (words > UINT32_MAX) throw UserError("an image holds under 16 GiB; give this graph to 'run --backend xrt'");
    image_.memory.resize(words);
    uint32_t first = 0;
    for (host::Job::Argument& argument : image_.job.arguments) {
      const std::span<uint32_t> gathered = std::span(image_.memory).subspan(first, argument.buffer.size());
      std::ranges::copy(argument.buffer, gathered.begin());
      if (argument.kind == host::Job::Argument::Kind::kResultBuffer)
        std::iota(argument.buffer.begin(), argument.buffer.end(), first);
      argument.buffer = gathered;
      first += static_cast<uint32_t>(gathered.size());
    }
  }

  void ExpectReadout(size_t index) {
    using enum ir::Readout::Role;
    const ir::Readout& readout = design_.dataflow.host.readouts[index];
    host::Output scalar{image_.job.readouts[index].place.name, ir::UIntType(32), false, {{.low_word = index}}};
    if (readout.role == kVariable) {
      const ir::Variable& variable = design_.source.variables.at(readout.index);
      const double slack = reference_.variable_slack.at(readout.index);
      // A warning is no result: rounding may decide it either way.
      if (!variable.is_output && slack > 0) return;
      scalar.type = variable.type;
      scalar.checks[0].expected = reference_.results.variables.at(readout.index);
      if (IsFloat(variable.type) && inexact_.variables.contains(readout.index))
        scalar.checks[0] = Tolerant(scalar.checks[0], variable.type, slack, reference_);
    } else if (readout.role != kMemoryErrors && readout.role != kUnconvergedLoop) {
      return;
    }
    image_.scalars.push_back(std::move(scalar));
  }

  void ExpectProperty(ir::PropertyId id, const std::vector<ir::Bits>& places) {
    const ir::Property& property = design_.source.properties.at(id);
    const bool is_tolerant = IsFloat(property.type) && inexact_.properties.contains(id);
    host::Output output{graphs::CsvCell(property.name), property.type, property.is_distance};
    for (size_t vertex = 0; vertex < places.size(); ++vertex) {
      const host::Check exact{places[vertex] & UINT32_MAX, places[vertex] >> 32,
                              reference_.results.properties.at(id)[vertex]};
      output.checks.push_back(is_tolerant ? Tolerant(exact, property.type, reference_.SlackOf(id, vertex), reference_)
                                          : exact);
    }
    image_.properties.push_back(std::move(output));
  }

  const rtlgen::Design& design_;
  const graphs::Graph& graph_;
  host::Image layout_;
  const reference::Reference reference_;
  const ir::StateSet inexact_;
  host::RunImage image_;
};

}  // namespace

host::RunImage MakeRunImage(const rtlgen::Design& design, const graphs::Graph& graph, const Settings& settings) {
  const Progress progress("Laying out the graph and interpreting");
  return Maker(design, graph, Bind(design.source, graph, settings)).Make();
}

}  // namespace edgemill::api
