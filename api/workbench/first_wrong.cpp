#include "api/workbench/first_wrong.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "ir/passes/edit.h"
#include "ir/value_text.h"
#include "ir/walk.h"
#include "reference/compare.h"
#include "reference/terms.h"

namespace edgemill::api {
namespace {

using graphs::VertexRank;
using reference::State;

constexpr size_t kTermsKept = 1000, kTermsShown = 8;

class Detective {
 public:
  Detective(const ir::Dataflow& design, const graphs::Graph& graph, const ir::Inputs& inputs,
            const reference::InterpretOptions& options, std::span<const host::Home> homes, Witness& witness)
      : design_(design), graph_(graph), inputs_(inputs), options_(options), homes_(homes), witness_(witness) {}

  std::optional<Diagnosis> Run() {
    if (design_.host.in_place) Interpret(&Detective::NoteFixedPoint);
    Interpret(&Detective::Follow);
    if (!found_ && witness_.Upcoming() != nullptr) ReportExtraSweep();
    if (suspect_) Interpret(&Detective::ListTerms);
    return found_;
  }

 private:
  struct Suspect {
    ir::Position position;
    VertexRank vertex;
  };
  // Each step says whether to stop.
  using Step = bool (Detective::*)(const ir::Sweep&, const ir::Position&, State&, bool has_run);

  void Interpret(Step step) {
    struct Stop : std::exception {};
    reference::InterpretOptions options = options_;
    options.on_sweep = [&](const ir::Sweep& sweep, State& state, bool has_run) {
      const auto value_of = [&](ir::VariableId id) { return state.variables[id].bits[0]; };
      if ((this->*step)(sweep, itinerary_.PositionOf(itinerary_.StopOf(sweep), value_of), state, has_run)) throw Stop();
    };
    try {
      reference::Interpret(program_, graph_, inputs_, options);
    } catch (const Stop&) {
      return;
    }
  }

  bool IsInPlace(const ir::Position& position) const {
    return std::ranges::any_of(
        design_.run.tasks, [&](const ir::TaskFacts& task) { return task.serves == position.back() && task.in_place; });
  }
  // Less the trip of the innermost loop.
  static ir::Position EntryOf(const ir::Position& position) { return {position.begin(), position.end() - 2}; }

  bool NoteFixedPoint(const ir::Sweep& sweep, const ir::Position& position, State& state, bool has_run) {
    if (!has_run || !IsInPlace(position)) return false;
    for (const ir::Update& update : sweep.updates)
      fixed_points_[{EntryOf(position), update.property}] = state.properties[update.property].bits;
    return false;
  }

  bool Follow(const ir::Sweep& sweep, const ir::Position& position, State& state, bool has_run) {
    if (has_run) {
      if (launch_) witness_.RunSweep();
      for (const ir::Update& update : sweep.updates) CompareProperty(update.property, update.where, position, state);
      last_sweep_ended_ = checked_until_ = witness_.Cycle();
      return found_.has_value();
    }
    const sim::Launch* launch = witness_.Upcoming();
    if (std::exchange(is_first_, false)) CompareFirstValues(state);
    if (!found_ && launch != nullptr && witness_.Counter().Position() < position) ReportExtraSweep();
    if (found_) return true;
    launch_.reset();
    if (launch == nullptr || witness_.Counter().Position() != position) return false;
    launch_ = *launch;
    number_ = witness_.Counter().Number();
    if (!IsInPlace(position)) CompareVariables(sweep, state);
    last_launch_ = launch_->cycle;
    return found_.has_value();
  }

  bool Agrees(ir::Type type, const reference::Stored& stored, size_t place, bool order_dependent,
              ir::Bits actual) const {
    const reference::Expected expected{type, stored.bits[place], stored.slack.empty() ? 0 : stored.slack[place],
                                       order_dependent};
    // Rounding may have decided any other value that has slack.
    return expected.Agrees(actual, options_.tolerance) || (!IsFloat(type) && expected.slack > 0);
  }

  void CompareFirstValues(State& state) {
    std::set<ir::PropertyId> of_errands;
    for (const ir::Errand* errand : ir::Errands(program_))
      of_errands.insert(errand->targets.begin(), errand->targets.end());
    for (const auto& [id, values] : witness_.Values()) {
      if (!of_errands.contains(id)) CompareProperty(id, program_.properties[id].where, {}, state);
    }
    checked_until_ = witness_.Cycle();
  }

  // Of the wrong vertices, the first is the one that the design updated soonest. The position is empty before any
  // sweep.
  void CompareProperty(ir::PropertyId id, const ir::SourceLine& where, const ir::Position& position, State& state) {
    const auto held = witness_.Values().find(id);
    if (found_ || held == witness_.Values().end()) return;
    const ir::Property& property = program_.properties[id];
    const reference::Stored& stored = state.properties[id];
    // Updates in place may be ahead of the interpreter, but never beyond where it ends.
    const std::vector<ir::Bits>* ends =
        !position.empty() && IsInPlace(position) ? &fixed_points_.at({EntryOf(position), id}) : nullptr;
    const auto is_on_its_way = [&](VertexRank vertex) {
      const auto number = [&](ir::Bits bits) { return ir::ToLongDouble(property.type, bits); };
      const auto [low, high] = std::minmax({number(stored.bits[vertex]), number((*ends)[vertex])});
      return low <= number(held->second[vertex]) && number(held->second[vertex]) <= high;
    };
    std::vector<VertexRank> wrong;
    for (VertexRank vertex = 0; vertex < state.VertexCount(); ++vertex) {
      if (!Agrees(property.type, stored, vertex, inexact_.properties.contains(id), held->second[vertex]) &&
          (ends == nullptr || !is_on_its_way(vertex)))
        wrong.push_back(vertex);
    }
    if (wrong.empty()) return;
    const uint64_t began = launch_ ? launch_->cycle : checked_until_;
    const VertexRank vertex =
        std::ranges::min(wrong, {}, [&](VertexRank it) { return witness_.LastVisit(it).updated - began; });
    const WrongValue value{where.file.empty() && !position.empty() ? StopAt(position).where : where, property.name,
                           graph_.names.Name(vertex), Show(property.type, held->second[vertex]),
                           Show(property.type, stored.bits[vertex])};
    ReportVertex(value, vertex, position, wrong.size(), began);
  }

  void ReportVertex(const WrongValue& value, VertexRank vertex, const ir::Position& position, size_t wrong,
                    uint64_t began) {
    const auto [set_out, updated] = witness_.LastVisit(vertex);
    const bool was_updated = updated > began;
    const bool after_errand =
        !position.empty() && position.back() > 0 && itinerary_.Stops()[position.back() - 1].sweep == nullptr;
    Fault fault{
        {after_errand ? last_sweep_ended_ : std::max(began, set_out), was_updated ? updated : witness_.Cycle()}};
    fault.cycles.first = std::min(fault.cycles.first, fault.cycles.last);
    fault.value = value;
    fault.channel = homes_[vertex].channel;
    const auto is_before = [&](uint32_t other) { return host::WordOfSlot(design_, other) < homes_[vertex].word; };
    const uint32_t slot = *std::ranges::partition_point(std::views::iota(0U, homes_[vertex].word + 1), is_before);
    if (launch_) fault.sweep = number_;
    const std::string when = position.empty() ? "before any sweep"
                             : launch_        ? "in " + SweepName()
                                              : "in a sweep that the design left out";
    found_ = {fault,
              {fmt::format("{}: the first wrong value is {}: {} of vertex {} {} {}, but should be {}{}",
                           ToString(value.where), when, value.name, *value.vertex,
                           was_updated ? "became" : "was left at", value.actual, value.expected,
                           wrong == 1 ? "" : fmt::format("; {} vertices are wrong there", wrong))}};
    if (!position.empty() && !launch_) {
      found_->fault.cycles.first = std::min(last_launch_, fault.cycles.last);
      found_->lines.emplace_back("so a total that ends a loop, or the controller, is wrong");
      return;
    }
    found_->lines.push_back(
        fmt::format("the design holds that vertex in slot {}{}, and so in vertex lane {}", slot,
                    design_.schedule.channels > 1 ? fmt::format(" of engine {}", fault.channel) : "",
                    slot % design_.schedule.vertex_lanes));
    if (after_errand)
      found_->lines.push_back(ToString(itinerary_.Stops()[position.back() - 1].where) +
                              ": this errand ran just before, and may be the cause");
    if (!position.empty()) suspect_ = {position, vertex};
  }

  void CompareVariables(const ir::Sweep& sweep, State& state) {
    ir::Statement statement{sweep};
    for (const ir::VariableId id : ir::passes::ReadsOf(program_.expressions, {&statement, 1}).variables) {
      const ir::Variable& variable = program_.variables[id];
      const ir::Bits actual = launch_->variables[id];
      if (Agrees(variable.type, state.variables[id], 0, inexact_.variables.contains(id), actual)) continue;
      const WrongValue value{variable.where.file.empty() ? sweep.where : variable.where, variable.name, std::nullopt,
                             Show(variable.type, actual), Show(variable.type, state.variables[id].bits[0])};
      found_ = {{.cycles = {last_launch_, launch_->cycle}, .sweep = number_, .value = value},
                {fmt::format("{}: every vertex is right until {}, but that begins with {} at {}, which should be {}; "
                             "so an earlier total, or "
                             "the controller, is wrong",
                             ToString(value.where), SweepName(), value.name, value.actual, value.expected)}};
      return;
    }
  }

  void ReportExtraSweep() {
    const sim::SweepCounter& counter = witness_.Counter();
    found_ = {{.cycles = {launch_ ? launch_->cycle : 0, witness_.Cycle()}, .sweep = counter.Number()},
              {fmt::format(
                  "{}: every vertex is right until sweep {}, but the program does not run that sweep; so a total that "
                  "ends a loop, or the controller, is wrong",
                  ToString(StopAt(counter.Position()).where), counter.Number())}};
  }

  bool ListTerms(const ir::Sweep& sweep, const ir::Position& position, State& state, bool /*has_run*/) {
    if (position != suspect_->position) return false;
    for (const ir::EdgeReduction& reduction : sweep.edge_reductions) {
      const std::vector<reference::EdgeTerm> terms = reference::TermsOf(state, sweep, reduction, suspect_->vertex);
      WrongValue::Reduction& listed = found_->fault.value->reductions.emplace_back(reduction.where, terms.size());
      for (const auto& [neighbor, fields] : terms) {
        if (fields == reduction.reducer.identity) continue;
        std::vector<std::string> values;
        for (const ir::NodeId term : reduction.terms)
          values.push_back(Show(program_.expressions[term].type, fields[values.size()]));
        if (listed.terms.size() < kTermsKept) {
          listed.terms.push_back({graph_.names.Name(neighbor), fmt::to_string(fmt::join(values, "/"))});
        } else {
          ++listed.more_terms;
        }
      }
      found_->lines.push_back(DescribeTerms(listed));
    }
    return true;
  }

  static std::string DescribeTerms(const WrongValue::Reduction& reduction) {
    const std::string start = ToString(reduction.where) + ": ";
    if (reduction.edges == 0) return start + "the vertex has no edges, so it should have had no terms";
    if (reduction.terms.empty()) return start + "none of its terms should have changed anything";
    std::vector<std::string> parts;
    const auto first = reduction.terms.begin(), end = reduction.terms.end();
    auto term = first;
    while (term != end && parts.size() < kTermsShown) {
      const auto next = std::find_if(term, end, [&](const WrongValue::Term& other) { return other != *term; });
      parts.push_back(fmt::format("{} from vertex {}{}", term->value, term->neighbor,
                                  next - term > 1 ? fmt::format(" ({} times)", next - term) : ""));
      term = next;
    }
    const uint64_t terms = reduction.terms.size() + reduction.more_terms, shown = term - first;
    if (terms > shown) parts.push_back(fmt::format("{} more", terms - shown));
    if (terms < reduction.edges) parts.push_back(fmt::format("{} that change nothing", reduction.edges - terms));
    return fmt::format("{}its terms should have been {}", start, fmt::join(parts, ", "));
  }

  const ir::Itinerary::Stop& StopAt(const ir::Position& position) const { return itinerary_.Stops()[position.back()]; }
  std::string SweepName() const { return fmt::format("sweep {}", number_); }
  std::string Show(ir::Type type, ir::Bits bits) const { return reference::ShowValue(type, bits, graph_); }

  const ir::Dataflow& design_;
  const graphs::Graph& graph_;
  const ir::Inputs& inputs_;
  const reference::InterpretOptions& options_;
  const std::span<const host::Home> homes_;
  Witness& witness_;
  const ir::Program& program_ = design_.program;
  const ir::Itinerary& itinerary_ = witness_.Counter().Itinerary();
  const ir::StateSet inexact_ = ir::FindOrderDependent(program_);

  std::map<std::pair<ir::Position, ir::PropertyId>, std::vector<ir::Bits>> fixed_points_;
  bool is_first_ = true;
  std::optional<sim::Launch> launch_;  // Of the interpreter's current sweep, unless the design leaves it out.
  uint64_t number_ = 0, last_launch_ = 0, checked_until_ = 0, last_sweep_ended_ = 0;
  std::optional<Suspect> suspect_;
  std::optional<Diagnosis> found_;
};

}  // namespace

std::optional<Diagnosis> FindFirstWrong(const ir::Dataflow& design, const graphs::Graph& graph,
                                        const ir::Inputs& inputs, const reference::InterpretOptions& options,
                                        std::span<const host::Home> homes, Witness& witness) {
  return Detective(design, graph, inputs, options, homes, witness).Run();
}

}  // namespace edgemill::api
