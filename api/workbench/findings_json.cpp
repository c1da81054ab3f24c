#include "api/workbench/findings_json.h"

namespace edgemill::api {
namespace {

Json TextOrNull(const std::string& text) { return text.empty() ? Json() : Json(text); }

Json WrongValueJson(const WrongValue& value) {
  Json reductions = Json::array();
  for (const WrongValue::Reduction& reduction : value.reductions) {
    Json terms = Json::array();
    for (const WrongValue::Term& term : reduction.terms)
      terms.push_back({{"neighbor", term.neighbor}, {"value", term.value}});
    reductions.push_back({{"line", ToString(reduction.where)},
                          {"edges", reduction.edges},
                          {"terms", terms},
                          {"more_terms", reduction.more_terms}});
  }
  return {{"line", ToString(value.where)},
          {"name", value.name},
          {"vertex", value.vertex ? Json(*value.vertex) : Json()},
          {"actual", value.actual},
          {"expected", value.expected},
          {"reductions", reductions}};
}

}  // namespace

Json ReplacementsJson(const rtlgen::Design& design) {
  Json list = Json::array();
  for (const rtlgen::Replacement& replacement : design.replaced)
    list.push_back({{"module", replacement.module}, {"file", replacement.file}, {"sha256", replacement.sha256}});
  return list;
}

Json BottleneckJson(const Bottleneck& bottleneck) {
  return {{"module", bottleneck.module}, {"reason", bottleneck.reason}, {"setting", TextOrNull(bottleneck.setting)}};
}

Json FaultJson(const Fault& fault) {
  return {{"first_cycle", fault.cycles.first},
          {"cycle", fault.cycles.last},
          {"module", TextOrNull(fault.instance)},
          {"link", TextOrNull(fault.link)},
          {"sweep", fault.sweep ? Json(*fault.sweep) : Json()},
          {"value", fault.value ? WrongValueJson(*fault.value) : Json()}};
}

Json ProfileJson(const rtlgen::Design& design, const Profile& profile) {
  Json loops = Json::array(), iterations = Json::array();
  for (const Profile::Loop& loop : profile.loops) {
    const std::optional<Bottleneck> bottleneck = FindBottleneck(design, loop);
    loops.push_back({{"line", ToString(loop.where)},
                     {"kind", Name(loop.kind)},
                     {"depth", loop.depth},
                     {"runs", loop.runs},
                     {"cycles", loop.counters.cycles.compute},
                     {"edges", loop.edges},
                     {"bytes", loop.Bytes()},
                     {"bottleneck", bottleneck ? BottleneckJson(*bottleneck) : Json()}});
  }
  for (uint64_t first = 1; const Profile::Stretch& stretch : profile.stretches) {
    iterations.push_back({{"first", first},
                          {"count", stretch.iterations},
                          {"cycles", stretch.cycles},
                          {"edges", stretch.edges},
                          {"frontier", profile.has_frontier ? Json(stretch.frontier) : Json()}});
    first += profile.stride;
  }
  return {{"loops", loops}, {"iterations", iterations}};
}

}  // namespace edgemill::api
