#include "rtlgen/frontier/prover.h"

#include <mutex>
#include <random>

#include "ir/evaluate.h"
#include "rtlgen/frontier/solver.h"
#include "support/hash.h"

namespace edgemill::rtlgen {
using namespace ir;
namespace {

// Z3 does not count the work of taking a claim in, and each unit of the rest takes longer in a large one.
constexpr size_t kMostNodes = 500;
constexpr uint64_t kWorkOfNode = 300, kNodesThatDoubleWork = 200;

// The claim's nodes alone, with its leaves renumbered, so that claims of one form become the same.
Expressions Isolated(const Expressions& nodes, const std::vector<NodeId>& cone) {
  Expressions isolated;
  std::map<NodeId, NodeId> copies;
  std::map<std::tuple<Op, Type, uint64_t, uint32_t>, uint64_t> leaves;
  for (const NodeId id : cone) {
    const Node& node = nodes[id];
    Node copy{.op = node.op, .type = node.type, .index = node.index};
    for (int i = 0; i < Arity(node.op); ++i) copy.operands[i] = copies.at(node.operands[i]);
    if (Arity(node.op) == 0 && node.op != Op::kConstant) {
      copy.op = Op::kPort;
      copy.index = leaves.try_emplace({node.op, node.type, node.index, node.element}, leaves.size()).first->second;
    }
    copies[id] = isolated.Append(copy);
  }
  return isolated;
}

std::string HashOfClaim(const Expressions& claim) {
  std::vector<uint64_t> words;
  for (const Node& node : claim.Nodes()) {
    words.insert(words.end(),
                 {static_cast<uint64_t>(node.op), static_cast<uint64_t>(node.type.kind),
                  static_cast<uint64_t>(node.type.bits), static_cast<uint64_t>(node.type.fraction), node.index});
    for (const NodeId operand : node.Operands()) words.push_back(Index(operand));
  }
  return Sha256().Add(std::as_bytes(std::span(words))).Finish();
}

// Most claims are guesses, and false. A few values show that far sooner than the solver does.
bool HasCounterexample(const Expressions& claim) {
  constexpr int kTries = 24;
  std::mt19937_64 random(1);
  std::vector<Bits> values;
  for (int tried = 0; tried < kTries; ++tried) {
    values.clear();
    for (const Node& node : claim.Nodes()) {
      std::array<Bits, 3> operands{};
      for (int i = 0; i < Arity(node.op); ++i) operands[i] = values[Index(node.operands[i])];
      if (node.op == Op::kPort) {
        const std::array<Bits, 4> samples{random(), random() % 4, Largest(node.type), 0};
        values.push_back(samples[random() % samples.size()] & Mask(node.type.bits));
      } else {
        values.push_back(node.op == Op::kConstant ? node.index : EvaluateOp(claim, node, operands));
      }
    }
    if (values.back() == 0) return true;
  }
  return false;
}

// A compilation may lower a program for dozens of schedules before one fits, and each meets the same claims.
Attempt SolveOnce(const std::string& hash, const Expressions& claim) {
  constexpr size_t kMostRemembered = 1 << 16;
  static std::mutex mutex;
  static std::map<std::string, Attempt> attempts;
  {
    const std::lock_guard lock(mutex);
    if (const auto known = attempts.find(hash); known != attempts.end()) return known->second;
  }
  const Attempt attempt = HasCounterexample(claim) ? Attempt() : Solve(claim);
  const std::lock_guard lock(mutex);
  if (attempts.size() == kMostRemembered) attempts.clear();
  return attempts[hash] = attempt;
}

}  // namespace

bool Prover::Holds(NodeId claim) {
  if (IsSpent()) return false;
  const std::vector<NodeId> cone = nodes_.Cone({&claim, 1});
  uint64_t work = kWorkOfNode * cone.size();
  bool holds = false;
  if (cone.size() <= kMostNodes) {
    const Expressions isolated = Isolated(nodes_, cone);
    const auto [verdict, is_new] = verdicts_.try_emplace(HashOfClaim(isolated));
    if (!is_new) return verdict->second;
    // What was remembered is paid for all the same, so that a design does not depend on what was compiled before it.
    const Attempt attempt = SolveOnce(verdict->first, isolated);
    work += attempt.work + attempt.work * cone.size() / kNodesThatDoubleWork;
    holds = verdict->second = attempt.is_proof;
  }
  budget_ -= std::min(work, budget_);
  return holds;
}

}  // namespace edgemill::rtlgen
