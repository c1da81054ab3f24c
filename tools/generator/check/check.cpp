#include "tools/generator/check/check.h"

#include <fmt/core.h>

#include <algorithm>

#include "api/run/run.h"
#include "api/workbench/simulation.h"
#include "dsl/load_program.h"
#include "ir/errands.h"
#include "ir/program_json.h"
#include "ir/value_text.h"
#include "reference/interpreter.h"
#include "rtlgen/lowering/too_large.h"
#include "rtlgen/netlist/template_library.h"
#include "sim/source_files.h"
#include "support/files.h"
#include "support/process.h"
#include "tools/generator/check/thin_model.h"
#include "tools/generator/emit/record.h"
#include "tools/generator/emit/source.h"

namespace edgemill::generator {
namespace {

// Passes trade a few cycles of latency for area, and these graphs are too small to hide them.
constexpr double kSlowdownAllowed = 1.25;
// The model powers the board up for each graph, and so meets the refreshes elsewhere.
constexpr double kModelErrorAllowed = 0.05;
// From here on, an optimised simulator saves more time than its build takes.
constexpr uint64_t kCyclesWorthOptimising = 120'000;

std::string Undotted(std::string name) {
  const size_t dot = name.find('.');
  return dot == std::string::npos ? name : name.replace(dot, 1, kFieldMark);
}

// Such values lie near 1, and no step of their programs magnifies an error.
bool IsClose(const std::string& name, Bits a, Bits b) {
  for (const auto& [type, tolerance] : {std::pair(ir::kFloat32, 2e-5), {ir::kFloat64, 1e-13}}) {
    if (name.starts_with(InexactStem(type)))
      return std::abs(ir::ToDouble(type, a) - ir::ToDouble(type, b)) <= tolerance;
  }
  return false;
}

Outcome OutcomeOf(const ir::Program& program, const ir::Results& results) {
  Outcome outcome{{kIterations, {results.iterations}}};
  for (const auto& [id, column] : results.properties) outcome[Undotted(program.properties[id].name)] = column;
  for (const auto& [id, bits] : results.variables) {
    const ir::Variable& variable = program.variables[id];
    outcome[variable.is_output ? variable.name : variable.warning] = {bits};
  }
  return outcome;
}

// Random arithmetic overflows all the time, and every level must agree on the bits even then.
ir::Program Unchecked(ir::Program program) {
  program.expressions.DropChecks();
  return program;
}

class Checker {
 public:
  Checker(const Case& test, const CheckOptions& options, Tally& tally)
      : test_(test), options_(options), tally_(tally), joined_(Joined(test)) {
    for (const EdgeList& graph : test.graphs) graphs_.push_back(graphs::GraphFromEdges(graph.vertices, graph.edges));
  }

  std::optional<Failure> Run(const Outcomes& plain) {
    try {
      CheckAll(plain);
      return {};
    } catch (const NoAnswer&) {
      ++tally_.unanswered;
      return {};
    } catch (const Found& found) {
      return Failure{found.kind, level_, found.what()};
    } catch (const std::exception& error) {
      const bool is_parsing = level_ == Level::kSavedIr || level_ == Level::kSource;
      return Failure{is_parsing ? FailureClass::kSyntax : FailureClass::kStaticRule, level_, error.what()};
    }
  }

 private:
  struct NoAnswer : std::exception {};
  struct Found : std::runtime_error {
    Found(FailureClass found, const std::string& detail) : std::runtime_error(detail), kind(found) {}

    FailureClass kind;
  };

  bool Enter(Level level) {
    level_ = level;
    return options_.levels.contains(level);
  }

  void CheckAll(const Outcomes& plain) {
    // In one design, a pass also works across programs. Their iteration counts do not simply add up.
    std::vector<Outcome> together(graphs_.size());
    for (size_t i = 0; i < test_.programs.size(); ++i) {
      if (test_.programs.size() > 1) CheckSoftware(test_.programs[i], plain.empty() ? together : plain[i]);
      for (size_t graph = 0; !plain.empty() && graph < graphs_.size(); ++graph) {
        together[graph].insert(plain[i][graph].begin(), plain[i][graph].end());
        if (test_.programs.size() > 1) together[graph].erase(kIterations);
      }
    }
    CheckSoftware(joined_, together);
    if (Enter(Level::kSource)) CheckSource();
    if (!options_.levels.empty() && *options_.levels.rbegin() >= Level::kDesign) CheckHardware();
  }

  ir::Inputs InputsFor(const ir::Program& program, const graphs::Graph& graph) const {
    ir::Inputs inputs = api::Bind(program, graph, {.max_iterations = kMaxIterations});
    const auto fill = [&](const std::string& name, std::vector<Bits>& values) {
      const std::vector<Expr>& pattern = std::ranges::find(joined_, name, &Statement::name)->values;
      for (size_t i = 0; i < values.size(); ++i) values[i] = pattern[i % pattern.size()].bits;
    };
    for (auto& [id, column] : inputs.columns) fill(program.properties[id].name, column);
    for (size_t id = 0; id < inputs.matrices.size(); ++id) fill(program.matrices[id].name, inputs.matrices[id]);
    return inputs;
  }

  std::vector<Outcome> Interpret(const ir::Program& program) const {
    std::vector<Outcome> outcomes;
    for (const graphs::Graph& graph : graphs_) {
      const reference::Reference run = reference::Interpret(program, graph, InputsFor(program, graph));
      // This check of the outputs cannot be dropped, as those of the operations are.
      if (run.failure && run.failure->find("rounds whole numbers") != std::string::npos) throw NoAnswer();
      if (run.failure) throw Found(FailureClass::kResults, *run.failure);
      const ir::Results& results = run.results;
      if (results.unconverged_loop) throw Found(FailureClass::kResults, "a loop does not end");
      outcomes.push_back(OutcomeOf(program, results));
    }
    return outcomes;
  }

  static void Expect(const std::vector<Outcome>& expected, const std::vector<Outcome>& actual,
                     Rounding rounding = Rounding::kSame) {
    for (size_t graph = 0; graph < actual.size(); ++graph) {
      const std::string difference = Difference(expected[graph], actual[graph], rounding);
      if (!difference.empty()) throw Found(FailureClass::kResults, fmt::format("on graph {}, {}", graph, difference));
    }
  }

  void CheckSoftware(const Block& statements, const std::vector<Outcome>& plain) {
    Enter(Level::kRecorder);
    program_ = Unchecked(Record(statements, test_));
    const bool has_plain = Enter(Level::kInterpreter);
    expected_ = Interpret(program_);
    if (has_plain) Expect(plain, expected_, Rounding::kMayDiffer);
    if (Enter(Level::kSavedIr))
      Expect(expected_, Interpret(ir::ProgramFromJson(ir::ProgramToJson(program_), "saved IR")));
    if (Enter(Level::kFrontiers) && (&statements != &joined_ || test_.programs.size() == 1)) CheckFrontiers();
    if (!Enter(Level::kOptimiser)) return;
    Expect(expected_, Interpret(ir::Optimise(program_).program));
    if (!test_.disabled_passes.empty())
      Expect(expected_, Interpret(ir::Optimise(program_, {test_.disabled_passes}).program));
  }

  // Without pushes, the same loops try the gathers.
  void CheckFrontiers() {
    const ir::Program optimised = ir::Optimise(program_, {test_.disabled_passes}).program;
    if (ir::WhyOnlyPipeline(optimised)) return;  // That engine has no thin sweeps.
    Dice dice(test_.seed);
    for (const ir::Mode push : {Auto, Off}) {
      const rtlgen::TrackedProgram tracked =
          rtlgen::TrackFrontiers(optimised, {.skip_blocks = Auto, .push = push, .skip_settled = Auto});
      if (!tracked.state) return;
      for (const rtlgen::TrackedProgram::Savings& sweep : tracked.sweeps) {
        if (sweep.frontier.rule != rtlgen::Rule::kNone) ++tally_.rules[sweep.frontier.rule];
        if (sweep.frontier.settling != rtlgen::Settling::kNever) ++tally_.settlings[sweep.frontier.settling];
      }
      std::vector<Outcome> outcomes;
      for (const graphs::Graph& graph : graphs_)
        outcomes.push_back(OutcomeOf(optimised, RunThinly(tracked, graph, InputsFor(optimised, graph), dice)));
      Expect(expected_, outcomes, Rounding::kMayDiffer);
    }
  }

  void CheckSource() const {
    const TemporaryDirectory folder;
    WriteFile(folder.Path() / "generated.cpp", DslSource(test_));
    Expect(expected_, Interpret(Unchecked(dsl::LoadProgram(folder.Path() / "generated.cpp"))));
  }

  rtlgen::Design Compile(const std::set<std::string>& disabled) const {
    rtlgen::Design design = rtlgen::CompileDesign(
        program_, {.schedule = RequestFor(test_.knobs), .board = test_.board, .disabled_passes = disabled});
    if (options_.templates.empty()) return design;
    rtlgen::Sources replacements{design.verilog.top};
    for (const std::filesystem::path& file : std::filesystem::directory_iterator(options_.templates)) {
      if (file.extension() == ".v") replacements.files["rtl" / file.filename()] = ReadFile(file);
    }
    for (const auto& [path, text] : WithOwnNames(replacements).files) {
      if (design.verilog.files.contains(path)) design.verilog.files[path] = text;
    }
    return design;
  }

  static void Lint(const rtlgen::Sources& sources) {
    const TemporaryDirectory folder;
    Command lint{{"verilator", "--lint-only", "-Wall", "--top-module", sources.top}, folder.Path(), "verilator"};
    for (const std::string& file : sim::WriteSources(sources, folder.Path())) lint.arguments.push_back(file);
    const Completion completion = RunCommand(lint);
    if (completion.status == 0) return;
    const bool parses = completion.errors.find("syntax error") == std::string::npos;
    throw Found(parses ? FailureClass::kStaticRule : FailureClass::kSyntax, completion.errors.substr(0, 1000));
  }

  // Returns the cycles of all graphs.
  uint64_t Model(const rtlgen::Design& design) const {
    uint64_t total = 0;
    for (size_t index = 0; const graphs::Graph& graph : graphs_) {
      const api::Run run =
          api::ModelDesign(design, graph, InputsFor(program_, graph), {.simulation = {.seed = test_.seed}});
      if (run.status != api::Status::kOk)
        throw Found(FailureClass::kResults, fmt::format("on graph {}, {}", index, run.problems.front()));
      total += run.hardware->counters.cycles.total;
      ++index;
    }
    return total;
  }

  // Runs every graph on one board, which starts in a random state and is not reset between them. Returns the cycles.
  uint64_t Simulate(const rtlgen::Design& design, std::optional<uint32_t> late_channel = {}) {
    const auto device = api::OpenSimulator(
        design,
        {.simulation = {.stall_probability = test_.stall_probability, .seed = test_.seed, .late_channel = late_channel},
         .quick_build = modelled_ < kCyclesWorthOptimising});
    std::vector<Outcome> expected = expected_;
    std::vector<Outcome> outcomes;
    uint64_t total = 0;
    for (const graphs::Graph& graph : graphs_) {
      const api::Run run = api::RunOnDevice(*device, design, graph, InputsFor(program_, graph), {});
      if (run.status != api::Status::kOk) {
        throw Found(FailureClass::kResults, fmt::format("on graph {}, {}", outcomes.size(), run.problems.front()));
      }
      // The run's own check knows when a schedule may change the count. Unlike it, ours takes no slack from Edgemill.
      expected[outcomes.size()].erase(kIterations);
      outcomes.push_back(OutcomeOf(program_, run.results));
      const host::Cycles& cycles = run.hardware->counters.cycles;
      total += cycles.total;
      ++tally_.rtl_runs;
      tally_.exchange_warnings += cycles.load + cycles.store > cycles.compute ? 1 : 0;
    }
    Expect(expected, outcomes, Rounding::kMayDiffer);
    tally_.cycles += total;
    return total;
  }

  void CheckHardware() {
    Enter(Level::kDesign);
    try {
      CheckDesign(Compile(test_.disabled_passes));
    } catch (const rtlgen::TooLarge&) {
      ++tally_.too_large;
    }
  }

  void CheckDesign(const rtlgen::Design& design) {
    modelled_ = design.dataflow.schedule.IsScheduled() && Enter(Level::kModel) ? Model(design) : 0;
    if (Enter(Level::kLint)) Lint(design.verilog);
    if (!Enter(Level::kRtl) && !options_.levels.contains(Level::kSpeed)) return;
    const uint64_t cycles = Simulate(design);
    const double error = static_cast<double>(modelled_) / static_cast<double>(cycles) - 1;
    if (modelled_ > 0 && test_.stall_probability == 0 && std::abs(error) > kModelErrorAllowed)
      throw Found(FailureClass::kResults, fmt::format("{} cycles, but {} in the cycle model", cycles, modelled_));
    // On like channels, small graphs keep the engines within a few cycles of each other, which hides races between
    // them.
    const uint32_t channels = design.dataflow.schedule.AllMasters();
    if (channels > 1) Simulate(design, test_.seed % channels);
    if (!Enter(Level::kSpeed)) return;
    const std::vector<std::string> passes = ir::PassNames();
    const uint64_t unoptimised = Simulate(Compile({passes.begin(), passes.end()}));
    if (static_cast<double>(cycles) <= kSlowdownAllowed * static_cast<double>(unoptimised)) return;
    throw Found(FailureClass::kSlower, fmt::format("{} cycles, but {} with no pass", cycles, unoptimised));
  }

  const Case& test_;
  const CheckOptions& options_;
  Tally& tally_;
  Block joined_;
  std::vector<graphs::Graph> graphs_;
  Level level_ = Level::kRecorder;
  ir::Program program_;            // The last one recorded.
  std::vector<Outcome> expected_;  // What the interpreter makes of it, by graph.
  uint64_t modelled_ = 0;          // The cycles of all graphs, if the design has a model.
};

}  // namespace

std::string_view Describe(Level level) {
  constexpr std::array kNames{"recorder", "interpreter", "saved IR", "optimiser", "frontiers", "DSL source",
                              "design",   "model",       "lint",     "RTL",       "speed"};
  return kNames.at(static_cast<size_t>(level));
}

std::string_view Describe(FailureClass kind) {
  constexpr std::array kNames{"output does not parse", "output breaks a static rule", "different results",
                              "slower than unoptimised"};
  return kNames.at(static_cast<size_t>(kind));
}

std::optional<Failure> Check(const Case& test, const Outcomes& plain, const CheckOptions& options, Tally& tally) {
  return Checker(test, options, tally).Run(plain);
}

std::string Difference(const Outcome& expected, const Outcome& actual, Rounding rounding) {
  for (const auto& [name, values] : expected) {
    if (!actual.contains(name) || actual.at(name).size() != values.size())
      return name + " is missing or has the wrong length";
    const auto agrees = [&, &of = name](Bits a, Bits b) {
      return a == b || (rounding == Rounding::kMayDiffer && IsClose(of, a, b));
    };
    const auto [wanted, given] = std::ranges::mismatch(values, actual.at(name), agrees);
    if (wanted != values.end())
      return fmt::format("{}[{}] has bits {:#x}, not {:#x}", name, wanted - values.begin(), *given, *wanted);
  }
  return "";
}

}  // namespace edgemill::generator
