#include "ir/errands.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "ir/walk.h"
#include "support/overloaded.h"

namespace edgemill::ir {

void ForEachRoot(Errand& errand, const VisitRoot& visit) {
  const Level of_item = errand.edges ? Level::kOfEdge : Level::kOfVertex;
  std::visit(Overloaded{[&](Lookup& lookup) {
                          visit(lookup.at, of_item);
                          visit(lookup.value, Level::kOfVertex);
                        },
                        [&](Scatter& scatter) {
                          visit(scatter.at, of_item);
                          for (NodeId& term : scatter.terms) visit(term, of_item);
                        },
                        [&](Tally& tally) {
                          visit(tally.term, of_item);
                          visit(tally.counts, of_item);
                        },
                        [&](Intersection& intersection) {
                          visit(intersection.wanted, of_item);
                          for (EdgeReduction& reduction : intersection.reductions) {
                            for (NodeId& term : reduction.terms) visit(term, Level::kOfCommon);
                          }
                        },
                        [](Repeats&) {}, [&](LoadElement& load) { visit(load.element, Level::kScalar); },
                        [&](StoreElement& store) {
                          visit(store.element, Level::kScalar);
                          visit(store.value, of_item);
                        },
                        [&](FetchEntry& fetch) { visit(fetch.entry, Level::kScalar); }},
             errand.kind);
}

void ForEachCombine(Errand& errand, const std::function<void(NodeId&)>& visit) {
  if (auto* scatter = std::get_if<Scatter>(&errand.kind)) std::ranges::for_each(scatter->reducer.combine, visit);
  if (auto* intersection = std::get_if<Intersection>(&errand.kind)) {
    for (EdgeReduction& reduction : intersection->reductions) std::ranges::for_each(reduction.reducer.combine, visit);
  }
}

std::string_view Purpose(const Errand& errand) {
  // In the order of Errand::kind.
  static constexpr std::array kPurposes{"reads a computed vertex",
                                        "reduces into a computed vertex",
                                        "finds the most frequent term",
                                        "loops over common neighbours",
                                        "finds repeated edges",
                                        "reads a Vector",
                                        "writes a Vector",
                                        "reads constants from memory"};
  return kPurposes.at(errand.kind.index());
}

std::string Describe(const Errand& errand) { return fmt::format("{} {}", ToString(errand.where), Purpose(errand)); }

std::optional<std::string> WhyOnlyPipeline(const Program& program) {
  if (const std::vector<const Errand*> errands = Errands(program); !errands.empty()) return Describe(*errands[0]);
  const auto off_chip = std::ranges::find_if_not(program.properties, &Property::IsOnChip);
  if (off_chip == program.properties.end()) return std::nullopt;
  return ToString(off_chip->where) + (off_chip->edges ? " keeps values on edges" : " declares a Vector");
}

bool ComparesLists(const Program& program) {
  return std::ranges::any_of(Errands(program), [](const Errand* errand) {
    return std::holds_alternative<Intersection>(errand->kind) || std::holds_alternative<Repeats>(errand->kind);
  });
}

bool HasVectors(const Program& program) {
  return std::ranges::any_of(program.properties, [](const Property& property) { return property.elements != 0; });
}

}  // namespace edgemill::ir
