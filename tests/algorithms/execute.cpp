#include "execute.h"

#include <doctest/doctest.h>
#include <fmt/core.h>

#include <cmath>
#include <stdexcept>

#include "api/values/user_value.h"
#include "dsl/load_program.h"
#include "ir/value_text.h"
#include "tests/common/fixtures.h"

namespace edgemill::test {

Hardware SmallHardware(const std::vector<ir::Tuning>& tunings) {
  Hardware hardware{{ir::Preset::kNarrow, {{"chip_vertices", 4096}}}, /*quick_build=*/true};
  hardware.schedule.tunings.insert(hardware.schedule.tunings.end(), tunings.begin(), tunings.end());
  return hardware;
}

Hardware Scheduled(std::vector<ir::Tuning> tunings) {
  tunings.push_back({"engine", static_cast<double>(ir::EngineKind::kScheduled)});
  return SmallHardware(tunings);
}

Hardware TwoEngines() {
  return Scheduled({{"channels", 2},
                    {"edge_lanes", 6},
                    {"vertex_lanes", 3},
                    {"chip_vertices", 96},
                    {"tile_vertices", 72},
                    {"sum_bits", 36},
                    {"port_clock_mhz", 300},
                    {"clock_mhz", 200}});
}

Hardware Saving(const std::vector<ir::Tuning>& more, double stalls) {
  ir::ScheduleRequest request{
      ir::Preset::kNarrow,
      {{"channels", 2}, {"vertex_lanes", 2}, {"edge_lanes", 4}, {"chip_vertices", 2048}, {"tile_vertices", 2048}}};
  for (const char* knob : ir::kSavingKnobs) request.tunings.push_back({knob, Auto});
  request.tunings.insert(request.tunings.end(), more.begin(), more.end());
  return {request, true, stalls};
}

Hardware ThreeOnHbm() {
  Hardware hardware = Scheduled({{"channels", 3},
                                 {"masters", 2},
                                 {"edge_lanes", 3},
                                 {"chip_vertices", 96},
                                 {"tile_vertices", 72},
                                 {"clock_mhz", 200}});
  hardware.board = AwkwardHbmBoard();
  return hardware;
}

Hardware SavingOnHbm() {
  Hardware hardware = Saving({{"masters", 4}, {"chip_vertices", 256}, {"tile_vertices", 256}, {"port_clock_mhz", 250}});
  hardware.board = AwkwardHbmBoard();
  return hardware;
}

const rtlgen::Design& DesignOf(const std::string& algorithm, const ir::ScheduleRequest& schedule,
                               const std::string& board) {
  static std::map<std::string, rtlgen::Design> designs;
  std::string key = fmt::format("{} {} {}", algorithm, board, Name(schedule.preset));
  for (const ir::Tuning& tuning : schedule.tunings) key += fmt::format(" {}={}", tuning.name, tuning.value);
  if (!designs.contains(key))
    designs.emplace(key, rtlgen::CompileDesign(dsl::LoadProgram(algorithm), {schedule, board}));
  return designs.at(key);
}

Outcome::Outcome(const std::string& algorithm, const graphs::Graph& graph, const api::Settings& settings,
                 const std::optional<Hardware>& hardware) {
  INFO(algorithm);
  api::Run run;
  if (hardware) {
    const rtlgen::Design& design = DesignOf(algorithm, hardware->schedule, hardware->board);
    program_ = design.source;
    run = api::SimulateDesign(design, graph,
                              {.settings = settings,
                               .simulation = {.stall_probability = hardware->stall_probability},
                               .quick_build = hardware->quick_build});
    CHECK(run.verified);
    for (const std::string& warning : run.warnings) CHECK_MESSAGE(!warning.starts_with("a rule was broken"), warning);
  } else {
    program_ = dsl::LoadProgram(algorithm);
    run = api::RunReference(program_, graph, settings);
  }
  for (const std::string& problem : run.problems) FAIL_CHECK(problem);
  REQUIRE(run.status == api::Status::kOk);
  results_ = std::move(run.results);
  const auto number = [](const api::Output& output, ir::Bits bits) {
    const bool has_gaps = output.is_distance || output.type == ir::kVertex;
    return has_gaps && bits == ir::Largest(output.type) ? INFINITY : ir::ToDouble(output.type, bits);
  };
  for (const api::Output& output : api::PropertyOutputs(program_, results_)) {
    for (const ir::Bits bits : output.values) columns_[output.name].push_back(number(output, bits));
  }
  for (const api::Output& output : api::EdgeOutputs(program_, results_)) {
    Column& column = columns_[output.name];
    for (const uint32_t position : api::EdgePositions(graph, output.is_of_in_edges))
      column.push_back(number(output, output.values[position]));
  }
}

Column Outcome::operator[](const std::string& name) const {
  if (!columns_.contains(name)) throw std::out_of_range("no output column " + name);
  return columns_.at(name);
}

std::vector<Column> Outcome::Elements(const std::string& name) const {
  std::vector<Column> elements;
  for (auto found = columns_.end();
       (found = columns_.find(fmt::format("{}.{}", name, elements.size()))) != columns_.end();)
    elements.push_back(found->second);
  return elements;
}

double Outcome::Result(const std::string& name) const {
  for (const auto& [id, bits] : results_.variables) {
    if (program_.variables[id].name == name) return ir::ToDouble(program_.variables[id].type, bits);
  }
  throw std::out_of_range("no result " + name);
}

std::string Outcome::Warnings() const {
  std::string raised;
  for (const auto& [id, bits] : results_.variables) {
    if (bits != 0 && !program_.variables[id].warning.empty()) raised += program_.variables[id].warning + "\n";
  }
  return raised;
}

void CheckColumn(const Column& actual, const Column& expected, double relative, double absolute) {
  REQUIRE(actual.size() == expected.size());
  for (size_t v = 0; v < actual.size(); ++v) {
    const double allowed = std::isinf(expected[v]) ? 0 : relative * std::abs(expected[v]) + absolute;
    if (actual[v] == expected[v] || std::abs(actual[v] - expected[v]) <= allowed) continue;
    FAIL_CHECK("position ", v, " has ", actual[v], ", not ", expected[v]);
    return;
  }
}

void CheckColumns(const std::vector<Column>& actual, const std::vector<Column>& expected, double relative,
                  double absolute) {
  REQUIRE(actual.size() == expected.size());
  for (size_t element = 0; element < actual.size(); ++element) {
    CAPTURE(element);
    CheckColumn(actual[element], expected[element], relative, absolute);
  }
}

}  // namespace edgemill::test
