#include "api/handover/make_run_image.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "api/values/user_value.h"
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
    return ir::OrderOf(type, ir::ToDouble(type, bits) == 0 ? ir::RoundToFloat(type, zero) : bits);
  };
  const ir::Bits order = ir::OrderOf(type, check.expected);
  check.below = order - order_at(wanted - slack, -0.0);
  check.above = order_at(wanted + slack, 0.0) - order;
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
    ExpectProperties();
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

  host::Check CheckOf(ir::PropertyId id, size_t position, ir::Bits place) const {
    const ir::Type type = design_.source.properties.at(id).type;
    const host::Check exact{place & UINT32_MAX, place >> 32, reference_.results.properties.at(id)[position]};
    const bool is_tolerant = IsFloat(type) && inexact_.properties.contains(id);
    return is_tolerant ? Tolerant(exact, type, reference_.SlackOf(id, position), reference_) : exact;
  }

  void ExpectProperties() {
    // Each value becomes the index of its check, so that the outputs come out as those of a run do.
    ir::Results indices{host::SavedProperties(design_.dataflow, layout_)};
    std::vector<host::Check> checks;
    for (auto& [id, places] : indices.properties) {
      for (size_t position = 0; position < places.size(); ++position)
        checks.push_back(CheckOf(id, position, std::exchange(places[position], checks.size())));
    }
    const auto add = [](std::vector<host::Output>& outputs, const Output& output) -> std::vector<host::Check>& {
      outputs.push_back({graphs::CsvCell(output.name), output.type, output.is_distance});
      return outputs.back().checks;
    };
    for (const Output& output : PropertyOutputs(design_.source, indices)) {
      auto& its = add(image_.properties, output);
      for (const ir::Bits index : output.values) its.push_back(checks[index]);
    }
    for (const Output& output : EdgeOutputs(design_.source, indices)) {
      auto& its = add(image_.edge_properties, output);
      for (const uint32_t position : EdgePositions(graph_, output.is_of_in_edges))
        its.push_back(checks[output.values[position]]);
    }
    if (image_.edge_properties.empty()) return;
    for (graphs::VertexRank source = 0; source < graph_.out_edges.VertexCount(); ++source) {
      for (uint32_t edge = graph_.out_edges.offsets[source]; edge < graph_.out_edges.offsets[source + 1]; ++edge)
        image_.edges.push_back({source, graph_.out_edges.neighbors[edge]});
    }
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
