#include "rtlgen/replace/contracts.h"

#include <fmt/format.h>

#include "rtlgen/modules/scheduled_shape.h"

namespace edgemill::rtlgen {
namespace {

std::vector<Passage> AllPassages() {
  using Fixed = ScheduledModule;
  const auto takes = [](int cycles, std::string_view parameter = {}) { return Passage::Latency{cycles, parameter}; };
  return {
      {"vertex_store", "in", "out", {"slots", "last"}},
      {"offset_request", "in", "out", {"slots", "states", "last"}},
      {"offset_receive", "in", "out", {"last"}},
      {"offset_match", "in", "out", {"vertices", "last"}},
      {"edge_tagger", "in", "out", {"vertices", "firsts", "stops", "ends", "continued", "new_line", "last"}},
      {"edge_join", "in", "context", {"vertices", "firsts", "stops", "ends", "continued", "owners", "last"}},
      {"edge_join", "in", "lookup", {"present"}},
      {"neighbor_request", "in", "order"},
      {"neighbor_request", "in", "out", {"slots"}},
      {"bank_scheduler", "in", "out", {"slots"}, {}, {{"present", "granted"}}},
      {"vertex_cache", "in", "out", {}, {}, {{"granted", "present"}}},
      {"neighbor_reorder", "order", "out"},
      {"record_join", "in", "out", {"vertices", "firsts", "stops", "ends", "continued", "owners", "last"}},
      {"offset_preprocess", "in", "out", {"vertices", "ends", "continued", "weights", "owners", "last"}},
      {"edge_process", "context", "out", {"vertices", "picks", "has_edges", "ends", "continued", "heads", "last"}},
      {"edge_process", "values", "out"},
      {"record_split", "in", "out", {"vertices", "picks", "has_edges", "ends", "continued", "heads", "last"}},
      {"parallel_accumulator", "in", "out", {"vertices", "has_edges", "ends", "continued", "last"}},
      {"carry_accumulator", "in", "out", {"vertices", "ends", "last"}},
      {"vertex_update", "in", "state"},
      {"vertex_update", "in", "value"},
      {"vertex_update", "in", "rows", {"ends", "last"}},

      {"line_queue",
       "order",
       "line",
       {"source_row", "destination_row", "half", "own", "buffer", "closes"},
       takes(Fixed::kQueueLatency)},
      {"line_decoder", "line", "reads", {"half"}, takes(Fixed::kDecoderLatency)},
      {"line_decoder", "line", "routes", {}, takes(Fixed::kDecoderLatency)},
      {"line_decoder", "line", "targets", {"own", "buffer", "closes"}, takes(Fixed::kDecoderLatency)},
      {"source_store", "reads", "values", {}, takes(Fixed::kRamLatency)},
      {"butterfly", "in", "out", {}, takes(Fixed::kButterflyLatency)},
      {"line_process", "in", "terms", {}, takes(0, "LATENCY")},
      {"line_process", "targets", "sums", {"rows", "buffer", "closes"}, takes(Fixed::kButterflyLatency, "LATENCY")},
      {"accumulators", "drain", "pieces", {"keeps"}, takes(Fixed::kDrainLatency)},
      {"piece_join", "pieces", "reduced", {}, takes(1, "LATENCY")},
      {"state_store", "in", "out", {"ends", "last", "step", "words"}, takes(Fixed::kRamLatency)},
      {"slot_update", "reduced", "state", {}, takes(0, "LATENCY")},
      {"slot_update", "steps", "state", {"step"}},
      {"slot_update", "steps", "value", {"step"}},
      {"slot_update", "reduced", "rows", {}, takes(0, "LATENCY")},
      {"list_process", "edges", "offers", {}, takes(0, "LATENCY")},
  };
}

std::string DescribeLatency(const std::optional<Passage::Latency>& latency) {
  if (!latency) return "after any delay";
  if (latency->parameter.empty())
    return fmt::format("exactly {} cycle{} later", latency->cycles, latency->cycles == 1 ? "" : "s");
  return fmt::format("exactly {}{} cycles later", latency->parameter,
                     latency->cycles == 0 ? "" : fmt::format(" + {}", latency->cycles));
}

}  // namespace

std::vector<Passage> PassagesOf(std::string_view module) {
  std::vector<Passage> passages = AllPassages();
  std::erase_if(passages, [&](const Passage& passage) { return passage.module != module; });
  return passages;
}

bool MayChange(std::string_view module, std::string_view field) {
  // A lane with no edge shows the answer for a later line, once that arrives.
  if (module == "neighbor_reorder") return field == "data";
  // A pair that is not wanted has no lists, and shows whichever come next.
  return module == "list_intersect" && (field == "near" || field == "far");
}

std::vector<std::string> DescribeContract(std::string_view module) {
  std::vector<std::string> promises;
  for (const Passage& passage : PassagesOf(module)) {
    const std::string items = passage.lanes
                                  ? fmt::format("Each lane that is marked in {}_{}_i is marked once in {}_{}_o",
                                                passage.in, passage.lanes->taken, passage.out, passage.lanes->given)
                                  : fmt::format("Each item taken on `{}` gives one on `{}`", passage.in, passage.out);
    promises.push_back(
        fmt::format("{}, in order, {}{}.", items, DescribeLatency(passage.latency),
                    passage.keeps.empty() ? "" : fmt::format(", with the same {}", fmt::join(passage.keeps, ", "))));
  }
  if (module == Name(ir::Module::kBankScheduler))
    promises.emplace_back("Granted lanes that share a bank have the same slot, and exactly one of them leads.");
  return promises;
}

}  // namespace edgemill::rtlgen
