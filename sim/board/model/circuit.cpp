#include "sim/board/model/circuit.h"

#include <algorithm>
#include <string>

namespace edgemill::sim::model {
namespace {

constexpr int kMostRounds = 100;

void Evaluate(const Model& model) { model.evaluate(model.verilated); }

void Load(const Model& model) {
  *model.load ^= 1;
  Evaluate(model);
}

bool CopyIfChanged(const uint32_t* from, uint32_t words, uint32_t* to) {
  if (std::equal(from, from + words, to)) return false;
  std::copy_n(from, words, to);
  return true;
}

}  // namespace

bool Circuit::Part::TakeInputs() const { return CopyIfChanged(from_root, input_words, inputs); }
bool Circuit::Part::GiveOutputs() const { return CopyIfChanged(outputs, output_words, to_root); }

Circuit::Circuit(uint64_t seed, bool has_two_clocks)
    : root_(OpenRoot(seed)), engine_clock_(has_two_clocks ? root_.engine_clock : root_.clock) {
  *root_.clock = *root_.engine_clock = *root_.load = 0;
  Evaluate(root_);
  const uint32_t* from_root = root_.outputs;
  uint32_t* to_root = root_.inputs;
  for (const OpenPart* open = kParts; *open != nullptr; ++open) {
    // Verilator keeps a copy of the name.
    const Part& part =
        parts_.emplace_back(Part{(*open)(("part" + std::to_string(parts_.size())).c_str()), from_root, to_root});
    from_root += part.input_words;
    to_root += part.output_words;
    *part.clock = *part.load = 0;
    Evaluate(part);
    part.TakeInputs();
    Load(part);
    part.GiveOutputs();
  }
  Settle(true);
}

void Circuit::SetEngineClock(bool level) {
  bool has_news = false;
  for (const Part& part : parts_) {
    *part.clock = level;
    Evaluate(part);
    has_news |= part.GiveOutputs();
  }
  *engine_clock_ = level;
  Evaluate(root_);
  Settle(has_news && !level);
}

void Circuit::SetPortClock(bool level) {
  *root_.clock = level;
  Evaluate(root_);
}

void Circuit::Settle(bool root_has_news) {
  for (int round = 0; round < kMostRounds; ++round) {
    if (root_has_news) Load(root_);
    root_has_news = false;
    for (const Part& part : parts_) {
      if (!part.TakeInputs()) continue;
      Load(part);
      root_has_news |= part.GiveOutputs();
    }
    if (!root_has_news) return;
  }
  Abandon("", 0, "a combinational loop did not converge");
}

}  // namespace edgemill::sim::model
