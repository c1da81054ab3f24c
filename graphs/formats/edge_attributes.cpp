#include "graphs/formats/edge_attributes.h"

#include <cstdlib>
#include <utility>

#include "graphs/formats/fields.h"
#include "graphs/text/headings.h"
#include "graphs/text/sample.h"
#include "graphs/text/words.h"

namespace edgemill::graphs {
namespace {

// graph-tool writes 3 as 0x1.8p+1.
std::string InDecimal(std::string_view value) {
  const std::string text(value);
  if (text.find("0x") > 1 || text.find('p') == text.npos) return text;
  char* end = nullptr;
  const double number = std::strtod(text.c_str(), &end);
  return *end == '\0' ? fmt::format("{:.17e}", number) : text;
}

}  // namespace

void RequireColumnsKeepEnds(const std::string& file, const ReadOptions& options) {
  const std::vector<std::string>& columns = options.columns;
  if (columns.empty()) return;
  if (columns.size() < 2 || columns.size() > 3 || !IsAmong(Lowercase(columns[0]), "1 source") ||
      !IsAmong(Lowercase(columns[1]), "2 target"))
    RefuseAt(file, "in this format --columns only chooses the weight; write 1,2,ATTRIBUTE, or 1,2 for none");
}

WeightDoubt EdgeAttributes::Doubt(std::string_view cause, std::string_view name) const {
  const bool is_word = name.find_first_of(" \"$&()*;<>?`|\\") == std::string_view::npos;
  return {at_.Place(), fmt::format("{}; pass --columns 1,2,{} to take it for the weight, or {}", cause,
                                   is_word ? Printable(name) : Quote(name), kNoWeights)};
}

WeightDoubt EdgeAttributes::Unsettled(std::string_view cause) const {
  return {at_.Place(), fmt::format("{}, or pass {}", cause, kNoWeights)};
}

void EdgeAttributes::Add(std::string_view name, std::string_view text) {
  const std::string value = InDecimal(Trim(text));
  if (value.empty()) return;
  if (!options_.columns.empty()) {
    if (options_.columns.size() < 3 || Lowercase(name) != Lowercase(options_.columns[2])) return;
    if (best_) at_.Fail("this edge has two values for {}; keep one", Quote(name));
    best_ = {std::string(name), 0, ParseWeight(value, at_, options_)};
  } else if (const std::optional<size_t> rank = RankAs(Role::kWeight, name)) {
    if (IsNumber(value)) return Offer({std::string(name), *rank, ParseWeight(value, at_, options_)});
    if (!doubt_)
      doubt_ = Unsettled(
          fmt::format("this edge's {} is {}, which is not a plain number; correct it", Quote(name), Quote(value)));
  } else if (!unnamed_numbers_ && MayWeigh(KindOf(value)) && !RankAs(Role::kRowNumber, name)) {
    unnamed_numbers_ =
        Doubt(fmt::format("the edges' {} holds numbers but is not named as a weight", Quote(name)), name);
  }
}

void EdgeAttributes::Offer(Candidate candidate) {
  if (best_ && best_->rank == candidate.rank && best_->weight == candidate.weight) return;
  if (best_ && !doubt_ && best_->rank == candidate.rank) {
    doubt_ = Unsettled(fmt::format("this edge has two values for {}; keep one", Quote(candidate.name)));
  } else if (best_ && !doubt_ && best_->rank != 0 && candidate.rank != 0) {
    doubt_ =
        Doubt(fmt::format("this edge has both {} and {}", Quote(best_->name), Quote(candidate.name)), candidate.name);
  }
  if (!best_ || candidate.rank < best_->rank) best_ = std::move(candidate);
}

double EdgeAttributes::TakeWeight() {
  const std::optional<Candidate> best = std::exchange(best_, {});
  if (!best) ++unweighted_edges_;
  if (!used_) used_ = best;
  // Only "weight" is known to be left out where it is 1.
  const bool differs = best && best->rank != used_->rank;
  if (!doubt_ && (differs || (used_ && used_->rank != 0 && unweighted_edges_ != 0))) {
    const std::string& name = best && best->rank < used_->rank ? best->name : used_->name;
    doubt_ = Doubt(fmt::format("only some edges have {}, and the rest would weigh 1", Quote(name)), name);
  }
  return best ? best->weight : 1;
}

void EdgeAttributes::Finish(Graph& graph) const {
  if (options_.columns.size() == 3 && !used_)
    RefuseAt(at_.File(), "no edge has the attribute {}; correct --columns", Quote(options_.columns[2]));
  graph.reading += used_ ? "; weights from " + Quote(used_->name) : "; no weights";
  if (used_ && unweighted_edges_ != 0) graph.reading += fmt::format("; edges given weight 1: {}", unweighted_edges_);
  graph.weight_doubt = doubt_ || used_ ? doubt_ : unnamed_numbers_;
}

}  // namespace edgemill::graphs
