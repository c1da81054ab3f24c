#include <doctest/doctest.h>
#include <fmt/core.h>

#include <algorithm>

#include "dsl/load_program.h"
#include "dsl/record.h"
#include "ir/schedule/resolve.h"
#include "ir/schedule/schedule_json.h"
#include "rtlgen/design.h"
#include "support/json.h"
#include "tests/common/fixtures.h"

namespace edgemill::test {
namespace {

struct Asked {
  Directives vertex, offset, edge, neighbor, process, reduce, update;
};

ir::Program Directed(const Asked& asked = {}) {
  return dsl::Record("directed", [&](Program& program) {
    Graph graph = ReadGraph(program);
    auto x = graph.Property<Float32>("x", 1);
    Foreach(ActiveVertex(graph), [&](VertexIndex i) {
      Vertex v = GetVertex(i, asked.vertex);
      auto sum = SumOf<Float32>();
      Foreach(GetOffset(v, asked.offset), [&](EdgeIndex j) {
        Edge e = GetEdge(j, asked.edge);  // @edge
        Vertex u = GetNeighbor(e, asked.neighbor);
        const auto term = [&](Vertex, Edge, Vertex from) { return x[from]; };
        Reduce(Process(v, e, u, term, asked.process), sum, asked.reduce);  // @reduce
      });
      UpdateVertex(x[v], sum, asked.update);  // @update
    });
  });
}

ir::Schedule Chosen(const ir::Program& program, const ir::ScheduleRequest& request = {}) {
  return ir::Resolve(request, program, target::LoadBoard(target::kDefaultBoard));
}

rtlgen::Design Narrow(const ir::Program& program, const std::vector<ir::Tuning>& tunings,
                      const std::string& board = target::kDefaultBoard) {
  return rtlgen::CompileDesign(program, {{ir::Preset::kNarrow, tunings}, board});
}

TEST_CASE("the presets are as promised") {
  const ir::Schedule paper = rtlgen::CompileDesign(dsl::LoadProgram("pagerank")).dataflow.schedule;
  CHECK(std::tuple(paper.vertex_lanes, paper.edge_lanes, paper.channels) == std::tuple(4, 16, 1));
  CHECK(std::tuple(paper.id_bits, paper.reorder, paper.clock_mhz) == std::tuple(32, 0, 200));
  CHECK(paper.chip_vertices >= 500'000);
  const ir::Schedule narrow = Chosen(Directed(), {ir::Preset::kNarrow});
  CHECK(std::tuple(narrow.vertex_lanes, narrow.edge_lanes, narrow.clock_mhz) == std::tuple(1, 2, 150));
  CHECK(Chosen(Directed(), {ir::Preset::kFast}).clock_mhz == 200);
}

TEST_CASE("each directive sets its own knob, and changes the Verilog") {
  const std::vector<std::pair<Asked, ir::Tuning>> cases{{{.vertex = {.parallelism = 2}}, {"vertex_lanes", 2}},
                                                        {{.vertex = {.width = 12}}, {"chip_vertices", 4096}},
                                                        {{.vertex = {.buffer_depth = 16}}, {"vertex_buffer", 16}},
                                                        {{.offset = {.parallelism = 2}}, {"vertex_lanes", 2}},
                                                        {{.offset = {.width = 20}}, {"offset_bits", 20}},
                                                        {{.offset = {.buffer_depth = 16}}, {"offset_buffer", 16}},
                                                        {{.edge = {.parallelism = 3}}, {"edge_lanes", 3}},
                                                        {{.edge = {.width = 24}}, {"id_bits", 24}},
                                                        {{.edge = {.buffer_depth = 16}}, {"edge_buffer", 16}},
                                                        {{.neighbor = {.parallelism = 2}}, {"banks", 2}},
                                                        {{.neighbor = {.buffer_depth = 8}}, {"neighbor_buffer", 8}},
                                                        {{.process = {.parallelism = 4}}, {"edge_lanes", 4}},
                                                        {{.process = {.buffer_depth = 8}}, {"process_buffer", 8}},
                                                        {{.reduce = {.parallelism = 4}}, {"edge_lanes", 4}},
                                                        {{.reduce = {.width = 32}}, {"sum_bits", 32}},
                                                        {{.update = {.parallelism = 2}}, {"vertex_lanes", 2}},
                                                        {{.update = {.buffer_depth = 8}}, {"update_buffer", 8}}};
  const rtlgen::Design plain = Narrow(Directed(), {});
  for (const auto& entry : cases) {
    INFO(entry.second.name);
    const rtlgen::Design directed = Narrow(Directed(entry.first), {});
    CHECK(directed.dataflow.schedule == Narrow(Directed(), {entry.second}).dataflow.schedule);
    CHECK(directed.verilog.files != plain.verilog.files);
  }
}

TEST_CASE("a directive overrides the preset, and later tunings override both") {
  const ir::Program program = Directed({.vertex = {.parallelism = 2}, .edge = {.parallelism = 8}});
  CHECK(Chosen(program).edge_lanes == 8);
  const ir::Schedule tuned = Chosen(program, {.tunings = {{"edge_lanes", 4}, {"edge_lanes", 6}}});
  CHECK(tuned.edge_lanes == 6);
  CHECK(tuned.vertex_lanes == 2);
}

TEST_CASE("a bad directive is refused with its line") {
  const std::vector<std::pair<Asked, std::string>> cases{
      {{.edge = {.parallelism = 64}},
       "@edge: edge_lanes=64 is impossible: it takes a whole number from 2 to 32. The nearest is edge_lanes=32"},
      {{.edge = {.parallelism = 8}, .reduce = {.parallelism = 4}},
       "@reduce: this asks for edge_lanes=4, but @edge asks for 8; these operations share it, so give one value"},
      {{.process = {.width = 8}},
       "@reduce: this operation is as wide as its values; change the property's type instead"},
      {{.reduce = {.buffer_depth = 8}},
       "@reduce: Reduce never stalls, so it has no buffer; give the depth to Process instead"}};
  for (const auto& entry : cases) {
    const std::string message = ErrorFrom([&] { Chosen(Directed(entry.first)); });
    CheckMessage(message, entry.second);
  }
}

// Checks the refusal, and that what it offers is itself accepted.
void CheckOffer(std::vector<ir::Tuning> tunings, const std::string& refusal,
                const std::string& board = target::kDefaultBoard) {
  const std::string message = ErrorFrom([&] { Narrow(Directed(), tunings, board); });
  CheckMessage(message, refusal);
  const std::string offer = message.substr(message.rfind(' ') + 1);
  const std::string name = offer.substr(0, offer.find('='));
  const auto tuning = std::ranges::find(tunings, name, &ir::Tuning::name);
  REQUIRE(tuning != tunings.end());
  tuning->value = std::stod(offer.substr(name.size() + 1));
  CHECK(ErrorFrom([&] { Narrow(Directed(), tunings, board); }) == "no error");
}

TEST_CASE("an impossible schedule is refused with the nearest possible one") {
  CheckOffer(
      {{"vertex_lanes", 7}},
      "--tune: vertex_lanes=7 is impossible: it takes a power of two from 1 to 16. The nearest is vertex_lanes=8");
  CheckOffer({{"edge_lanes", 1}},
             "--tune: edge_lanes=1 is impossible: it takes a whole number from 2 to 32. The nearest is edge_lanes=2");
  CheckOffer({{"edge_lanes", 4.2}},
             "--tune: edge_lanes=4.2 is impossible: it takes a whole number from 2 to 32. The nearest is edge_lanes=4");
  CheckOffer({{"banks", -1}},
             "--tune: banks=-1 is impossible: it takes a power of two from 2 to 128. The nearest is banks=2");
  CheckOffer({{"vertex_lanes", 8}, {"banks", 4}},
             "banks=4 is impossible: each of the 8 vertex lanes writes to banks of its own. The nearest is banks=8");
  CheckOffer({{"chip_vertices", 4096}, {"id_bits", 8}},
             "id_bits=8 is impossible: ids must tell 4096 vertices apart. The nearest is id_bits=12");
  CheckOffer({{"channels", 4}}, "channels=4 is impossible: the board vcu118 has 2. The nearest is channels=2",
             "vcu118");
  CheckOffer({{"channels", 8}}, "channels=8 is impossible: the board xcvu9p has 4. The nearest is channels=4");
  CheckOffer(
      {{"vertex_lanes", 16}},
      "vertex_lanes=16 is impossible: a beat of xcvu9p holds the offsets of 8 vertices. The nearest is vertex_lanes=8",
      BoardWith(256));
  CheckOffer({{"clock_mhz", 1000}},
             "--tune: clock_mhz=1000 is impossible: it takes a number from 10 to 250. The nearest is clock_mhz=250");
  CheckOffer({{"chip_vertices", 1 << 24}},
             "chip_vertices=16777216 is impossible: the state of directed would not fit the RAM of a die of xcvu9p. "
             "The nearest is chip_vertices=…");
  CheckMessage(ErrorFrom([] {
                 Narrow(Directed(), {{"lanes", 4}});
               }),
               "--tune: there is no setting 'lanes'; choose from engine, channels, masters, …");
}

TEST_CASE("a schedule file restores every knob") {
  for (const ir::EngineKind engine : {ir::EngineKind::kPipeline, ir::EngineKind::kScheduled}) {
    ir::Schedule unusual{.preset = ir::Preset::kNarrow};
    for (const ir::Knob& knob : ir::Knobs(engine)) {
      if (knob.AppliesTo(engine)) knob.Set(unusual, knob.most);
    }
    unusual.engine = engine;
    const ir::ScheduleRequest file = ir::ReadSchedule(ToJson(unusual), "s.json");
    CHECK(file.MakesEveryChoice());
    ir::Schedule restored{.preset = file.preset};
    for (const ir::Tuning& tuning : file.tunings) ir::Apply(tuning, restored);
    CHECK(restored == unusual);
  }
}

TEST_CASE("fast takes the scheduled engine, unless a choice needs the pipeline") {
  const auto chosen = [](const char* algorithm, const std::vector<ir::Tuning>& tunings,
                         const std::set<std::string>& disabled = {}) {
    const ir::Schedule s = rtlgen::CompileDesign(dsl::LoadProgram(algorithm), {.schedule = {ir::Preset::kFast, tunings},
                                                                               .disabled_passes = disabled})
                               .dataflow.schedule;
    return fmt::format("{} {}x({}, {}) ports {} sums {}", s.IsScheduled() ? "scheduled" : "pipeline", s.channels,
                       s.vertex_lanes, s.edge_lanes, s.PortMhz(), s.sum_bits);
  };
  CHECK(chosen("pagerank", {}) == "scheduled 4x(6, 48) ports 300 sums 36");
  CHECK(chosen("pagerank", {{"edge_lanes", 16}, {"port_clock_mhz", 200}}) == "scheduled 4x(4, 16) ports 200 sums 36");
  CHECK(chosen("pagerank", {{"vertex_lanes", 8}, {"sum_bits", 64}}) == "scheduled 4x(8, 32) ports 300 sums 64");
  CHECK(chosen("pagerank", {{"channels", 1}, {"edge_lanes", 26}}) == "pipeline 1x(8, 26) ports 200 sums 64");
  CHECK(chosen("pagerank", {{"banks", 64}}) == "pipeline 1x(8, 26) ports 200 sums 64");
  CHECK(chosen("pagerank", {{"reorder", 1}}) == "scheduled 4x(6, 48) ports 300 sums 36");
  CHECK(chosen("pagerank", {{"chip_vertices", 1 << 19}}) == "scheduled 2x(6, 48) ports 300 sums 36");
  CHECK(chosen("bfs", {{"edge_lanes", 48}}) == "scheduled 4x(6, 48) ports 300 sums 36");
  CHECK(chosen("bfs", {}) == "scheduled 4x(6, 48) ports 300 sums 36");
  CHECK(chosen("bfs", {}, {"traversal"}) == "scheduled 4x(6, 48) ports 300 sums 36");
  CHECK(chosen("bfs", {{"engine", 0}}) == "pipeline 1x(8, 26) ports 200 sums 64");
}

std::string Migrated(const ir::ScheduleRequest& request, const Asked& asked = {}) {
  const rtlgen::Design design = rtlgen::CompileDesign(Directed(asked), {request});
  const ir::Schedule& s = design.dataflow.schedule;
  CHECK(s.IsScheduled());
  CHECK(Chosen(Directed(asked), request).edge_lanes == s.edge_lanes);
  return fmt::format("{}x({}, {}) {}", s.channels, s.vertex_lanes, s.edge_lanes, design.why_this_engine);
}

TEST_CASE("a request for more than the pipeline has goes to the scheduled engine, and says what became of it") {
  using enum ir::Preset;
  const std::string why = "the scheduled engine, as only it has ";
  CHECK(Migrated({kPaper, {{"channels", 2}}}) == "2x(4, 16) " + why + "channels=2");
  CHECK(Migrated({kNarrow, {{"channels", 4}}}) == "4x(1, 4) " + why + "channels=4");
  CHECK(Migrated({kNarrow, {{"engine", 0}, {"skip_blocks", Auto}, {"reorder", On}}}) ==
        "1x(1, 2) " + why + "skip_blocks=auto");
  CHECK(Migrated({kNarrow, {{"push", On}, {"edge_lanes", 13}, {"banks", 8}, {"reorder", Off}}}) ==
        "1x(1, 12) " + why + "push=on; edge_lanes=13 became 12; dropped banks, reorder");
  CHECK(Migrated({kNarrow}, {.edge = {.parallelism = 5, .width = 24}, .update = {.in_place = Auto}}) ==
        "1x(1, 6) " + why + "in_place=auto; edge_lanes=5 became 6; dropped id_bits");
  CHECK(Migrated({kNarrow, {{"channels", 4}, {"vertex_lanes", 4}, {"edge_lanes", 8}}}) ==
        "4x(2, 8) " + why + "channels=4; vertex_lanes=4 became 2");
  CHECK(Migrated({kNarrow, {{"channels", 2}, {"chip_vertices", 1 << 19}}}) ==
        "2x(1, 2) " + why + "channels=2; chip_vertices was dropped, as it does not fit");
  CHECK(Migrated({kFast, {{"channels", 2}, {"edge_lanes", 26}}}) ==
        "2x(6, 24) " + why + "channels=2; edge_lanes=26 became 24");
  CHECK(Migrated({kFast, {{"channels", 1}, {"push", On}}}) == "1x(6, 48) ");
  CHECK(Chosen(Directed(), {kNarrow, {{"channels", 2}, {"chip_vertices", 64}}}).chip_vertices == 64);
  CHECK(Chosen(Directed(), {kNarrow, {{"engine", 1}, {"push", On}}}).push == On);
  CheckMessage(ErrorFrom([] {
                 Chosen(Directed(), {kPaper, {{"channels", 2}, {"banks", 3}}});
               }),
               "--tune: banks=3 is impossible: it takes a power of two from 2 to 128. The nearest is banks=4");
}

TEST_CASE("a request that takes back what the pipeline lacks keeps the pipeline") {
  const ir::Program pushing = Directed({.update = {.push = Auto}});
  CHECK_FALSE(Chosen(pushing, {.tunings = {{"channels", 2}, {"channels", 1}, {"push", Off}}}).IsScheduled());
  const rtlgen::DesignOptions no_pass{.schedule = {ir::Preset::kNarrow}, .disabled_passes = {"traversal"}};
  CHECK_FALSE(rtlgen::CompileDesign(pushing, no_pass).dataflow.schedule.IsScheduled());
}

TEST_CASE("a choice that an engine cannot take is refused with the nearest, or with the engine that can") {
  const auto error = [](const std::vector<ir::Tuning>& tunings) {
    return ErrorFrom([&] { rtlgen::CompileDesign(Directed(), {{ir::Preset::kFast, tunings}}); });
  };
  const std::string rule =
      " is impossible: the scheduled engine's edge lanes must be a multiple of channels times vertex_lanes, and a "
      "product "
      "of three numbers up to 4. The nearest is ";
  CheckMessage(error({{"edge_lanes", 40}}), "edge_lanes=40" + rule + "edge_lanes=36");
  CheckMessage(error({{"vertex_lanes", 5}}), "vertex_lanes=5" + rule + "vertex_lanes=4");
  CheckMessage(error({{"sum_bits", 40}}),
               "sum_bits=40 is impossible: sums have 32, 36 or 64 bits. The nearest is sum_bits=36");
  CheckMessage(
      error({{"engine", 1}, {"banks", 64}}),
      "--tune: banks=64 needs engine=pipeline, and this design has the other; leave it out, or change the engine");
  CheckMessage(error({{"engine", 0}, {"tile_vertices", 64}}),
               "--tune: tile_vertices=64 needs engine=scheduled, and this design has the other; leave it out, or "
               "change the engine");
  CheckMessage(
      error({{"port_clock_mhz", 333}}),
      "--tune: port_clock_mhz=333 is impossible: it takes a number from 200 to 300. The nearest is port_clock_mhz=300");
  CheckMessage(error({{"clock_mhz", 250}, {"port_clock_mhz", 210}}),
               "port_clock_mhz=210 is impossible: a clock of the ports' own must be faster than clock_mhz=250. Give "
               "200 for one clock");
  CheckMessage(error({{"channels", 4}, {"edge_lanes", 48}, {"chip_vertices", 2'000'000}}),
               "the RAMs that were asked for would not fit xcvu9p; with the state of directed, it has room for "
               "chip_vertices=393216 and tile_vertices=1572864");
}

TEST_CASE("a switch takes a word or its number, and is saved as the number") {
  const auto tuned = [](const std::string& name, const std::string& text) {
    return Chosen(Directed(), {.tunings = {ir::ParseTuning(name, text, "--tune")}});
  };
  const auto from_file = [](const char* text) {
    return Chosen(Directed(), ir::ReadSchedule(ParseJson(text, "s.json"), "s.json"));
  };
  for (const auto& [word, number, mode] : {std::tuple{"off", "0", Off}, {"on", "1", On}, {"auto", "2", Auto}}) {
    CHECK(tuned("push", word).push == mode);
    CHECK(tuned("push", number).push == mode);
    CHECK(Chosen(Directed({.update = {.push = mode}})).push == mode);
    CHECK(Chosen(Directed({.update = {.push = std::stoi(number)}})).push == mode);
    CHECK(ToJson(tuned("push", word))["push"].dump() == number);
  }
  const ir::Schedule truths = Chosen(Directed({.update = {.in_place = true, .push = false}}), {ir::Preset::kFast});
  CHECK((truths.in_place == On && truths.push == Off));
  const ir::Schedule file = from_file(R"({"reorder": "on", "in_place": "auto", "push": 1})");
  CHECK((file.reorder == On && file.in_place == Auto && file.push == On));

  CHECK(ErrorFrom([&] { tuned("push", "yes"); }) ==
        "--tune: 'yes' is not a choice; push takes off, on or auto (0, 1 or 2)");
  CHECK(ErrorFrom([&] { tuned("reorder", "auto"); }) ==
        "--tune: 'auto' is not a choice; reorder takes off or on (0 or 1)");
  CheckMessage(ErrorFrom([&] { tuned("push", "3"); }),
               "--tune: push=3 is impossible: it takes off, on or auto (0, 1 or 2). The nearest is push=2");
  CheckMessage(ErrorFrom([&] { tuned("channels", "on"); }),
               "--tune: 'on' is not a number; channels takes a whole number from 1 to 32");
  CheckMessage(ErrorFrom([&] { from_file(R"({"push": "yes"})"); }),
               "s.json: 'yes' is not a choice; push takes off, on or auto (0, 1 or 2)");
  CheckMessage(ErrorFrom([] { Directed({.update = {.push = 3}}); }),
               "@update: a traversal's saving cannot be 3; write Off, On or Auto");
}

TEST_CASE("a bad schedule file is refused by name") {
  const auto error = [](const char* text) {
    return ErrorFrom(
        [&] { Chosen(Directed(), {.tunings = ir::ReadSchedule(ParseJson(text, "s.json"), "s.json").tunings}); });
  };
  CheckMessage(error("{"), "s.json: not valid JSON: parse error at line 1, column 2: …");
  CheckMessage(error("[8]"), "s.json: a schedule is an object such as {\"edge_lanes\": 8}");
  CheckMessage(error(R"({"edge_lanes": "8"})"),
               R"(s.json: edge_lanes: expected a number, or for a switch "off", "on" or "auto")");
  CheckMessage(
      error(R"({"edge_lanes": 99})"),
      "s.json: edge_lanes=99 is impossible: it takes a whole number from 2 to 32. The nearest is edge_lanes=32");
  CheckMessage(error(R"({"lanes": 8})"),
               "s.json: there is no setting 'lanes'; choose from engine, channels, masters, …");
  CheckMessage(error(R"({"version": 4})"), "s.json: version: expected a whole number from 0 to 3");
  CheckMessage(error(R"({"format": "edgemill-program", "version": 1})"),
               "s.json: expected \"format\": \"edgemill-schedule\", as in the IR that `edgemill compile` saves");
}

TEST_CASE("a lower clock gives fewer stages, and a higher one more") {
  const ir::Program program = dsl::LoadProgram("pagerank");
  int earlier = 0;
  for (const double clock_mhz : {25, 100, 200, 250}) {
    const rtlgen::Design design = Narrow(program, {{"clock_mhz", clock_mhz}});
    int stages = 0;
    for (const ir::TimedKernel& kernel : design.dataflow.kernels) stages += kernel.latency;
    CHECK(stages > earlier);
    earlier = stages;
  }
}

}  // namespace
}  // namespace edgemill::test
