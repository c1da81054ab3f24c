#pragma once

#include <cmath>
#include <span>
#include <vector>

#include "ir/program.h"
#include "reference/evaluator.h"

namespace edgemill::reference {

// Runs one reduction for a block of totals: one for each vertex, or a single one.
class Accumulator {
 public:
  Accumulator(Context& context, const ir::EdgeReduction& reduction);
  Accumulator(Context& context, const ir::GlobalReduction& reduction);

  // Each total will get as many terms as lie between two of the offsets.
  void Start(std::span<const uint32_t> offsets);
  // Takes the evaluated terms as consecutive runs that stop at `ends`, and adds them to the totals from `first` on.
  void Add(const Evaluator& terms, std::span<const uint32_t> ends, size_t first);
  void Finish();

  // Whether each field is a float sum, or is so far an exact total by one plain operation.
  bool Folds() const;
  // Whether these terms may be left out of a single total, as long as it Folds: all are exactly the identity.
  bool AddsNothing(const Evaluator& terms, size_t rows) const;

  const Column& Total(size_t field) const { return fields_[field].total; }

 private:
  // By total.
  struct FloatSums {
    std::vector<double> values;
    std::vector<double> scaled;  // Down so far that they are finite if every term is.
    std::vector<double> magnitudes;
    std::vector<double> terms;  // How many may not be zero; the others round nothing.
  };

  struct Field {
    ir::NodeId term;
    ir::NodeId combine;
    ir::Type type;
    ir::Bits identity;
    bool is_float_sum;
    bool can_fold;  // Its function is one plain operation on this field alone.
    int roundings;  // The most that one use of its function makes.
    Causes causes;
    Column total;
    FloatSums sums;
    Column pending;  // What the tree has yet to combine.
  };

  Accumulator(Context& context, const ir::Reducer& reducer, const std::vector<ir::NodeId>& terms,
              const ir::SourceLine& where, Grouping grouping);

  double Depth(size_t total) const;
  void FinishSums(Field& field) const;
  void AddFloats(Field& field, const Column& terms, std::span<const uint32_t> ends, size_t first) const;
  void Fold(Field& field, const Column& terms, std::span<const uint32_t> ends, size_t first);
  void AddByTree(const Evaluator& terms, std::span<const uint32_t> ends, size_t first);
  bool HalveRuns(std::vector<uint32_t>& lengths);

  Context* context_;
  std::vector<Field> fields_;
  Evaluator combine_;
  double fixed_depth_ = 0;  // Of the tree within a line, and of joining partitions.
  double line_share_ = 0;   // What each term adds to that, where lines too are joined in binary32.
  double most_depth_ = INFINITY;
  std::vector<uint32_t> counts_;  // Of each total's terms.
};

}  // namespace edgemill::reference
