#pragma once

#include <optional>

#include "graphs/graph.h"
#include "graphs/options.h"
#include "graphs/text/position.h"

namespace edgemill::graphs {

inline constexpr std::string_view kNoWeights = "--columns 1,2 for every edge to weigh 1";

// Throws unless --columns, if it is given, does no more than choose the weight.
void RequireColumnsKeepEnds(const std::string& file, const ReadOptions& options);

// Finds the weights among edges' named attributes: the third of --columns, or else one that is named as a weight.
class EdgeAttributes {
 public:
  EdgeAttributes(const Position& at, const ReadOptions& options) : at_(at), options_(options) {}

  // An attribute of the current edge.
  void Add(std::string_view name, std::string_view text);
  // Ends the edge. One without a weight weighs 1.
  double TakeWeight();

  // Adds to the graph's reading, and gives it any doubt.
  void Finish(Graph& graph) const;

 private:
  struct Candidate {
    std::string name;
    size_t rank = 0;
    double weight = 1;
  };

  // The first offers an attribute for the weight; the second has none to offer.
  WeightDoubt Doubt(std::string_view cause, std::string_view name) const;
  WeightDoubt Unsettled(std::string_view cause) const;
  void Offer(Candidate candidate);

  const Position& at_;
  const ReadOptions& options_;
  std::optional<Candidate> best_;  // Of the current edge.
  std::optional<Candidate> used_;  // By the first edge that had a weight.
  uint64_t unweighted_edges_ = 0;
  std::optional<WeightDoubt> doubt_;
  std::optional<WeightDoubt> unnamed_numbers_;
};

}  // namespace edgemill::graphs
