// An expression of Vectors is recorded once, for any element. Here it becomes a loop over them.
#pragma once

#include "dsl/recording/recorder.h"

namespace edgemill::dsl {

// A leaf of the kind Op::kPort is one of these, by its `element`. No program keeps any.
enum class ElementLeaf : uint8_t { kNumber, kEntryOfMatrix };

// Adds the steps of a loop over so many elements from `first` on, which ends with the call of End.
class ElementLoop {
 public:
  ElementLoop(Recorder& recorder, size_t first, size_t count);

  ir::NodeId Element() const { return element_; }
  ir::NodeId IsFirst() const;

  // Each runs for the trip's element, after loading that element of the Vectors that it reads.
  void AddSweep(ir::Sweep stage);
  void AddStores(std::vector<ir::Update> updates);
  void End();

 private:
  ir::NodeId Instantiate(ir::NodeId root);
  void AddLoads();

  Recorder& recorder_;
  ir::VariableId counter_;
  ir::NodeId element_{};
  std::set<uint64_t> read_by_neighbors_;
  std::map<ir::PropertyId, ir::PropertyId> loaded_;  // By vector.
  std::vector<ir::Errand> loads_;                    // Not yet added.
  std::vector<ir::PropertyId> borrowed_;
};

// Entry `position` of a matrix.
ir::NodeId Fetch(Recorder& recorder, ir::MatrixId matrix, ir::NodeId position);

// Adds the loops that make these updates of Vectors.
void StoreVectors(Recorder& recorder, const std::vector<ir::Update>& updates);

// Refuses a draft in which some statement still reads each element in turn.
void CheckNoElementsLeft(const Recorder& recorder);

}  // namespace edgemill::dsl
