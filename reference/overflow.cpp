#include "reference/overflow.h"

#include <fmt/core.h>

#include <utility>

#include "ir/ops/meanings.h"
#include "reference/failure.h"

namespace edgemill::reference {
using namespace ir;
namespace {

using meanings::Exact;
using meanings::Integer;

// The true value of a sum, from operands that may themselves have wrapped.
class TrueSum {
 public:
  explicit TrueSum(Type type) : type_(type) {}

  void Add(Bits bits, Blame blame, int sign = 1) {
    value_ += sign * Integer(type_).Decode(bits);
    if (blame.cause == 0) return;
    laps_ += sign * blame.laps;
    is_lost_ |= HasWrapped(blame) && blame.laps == 0;
    cause_ = std::max(cause_, blame.cause);
  }

  Bits Wrapped() const { return static_cast<Bits>(value_) & Mask(type_.bits); }

  Blame Verdict(uint32_t own_cause) const {
    if (is_lost_) return {cause_};
    const Exact laps = laps_ + ((value_ - Integer(type_).Decode(Wrapped())) >> type_.bits);
    const bool came_wrapped = HasWrapped({cause_});
    if (laps == 0) return {came_wrapped ? 0 : cause_};
    return {came_wrapped ? cause_ : own_cause, laps == static_cast<int32_t>(laps) ? static_cast<int32_t>(laps) : 0};
  }

 private:
  Type type_;
  Exact value_ = 0;
  int64_t laps_ = 0;
  uint32_t cause_ = 0;
  bool is_lost_ = false;
};

Blame InheritedBlame(const Node& node, Causes causes, std::array<const Column*, 3> operands, std::array<Blame, 3> blame,
                     size_t row, bool wrapped) {
  const auto [a, b, c] = blame;
  const Bits first = operands[0]->bits[row];
  const Bits second = operands[1]->bits[row];
  if (node.op == Op::kSelect) return a.cause == 0 ? (first != 0 ? b : c) : Worse(a, first != 0 ? b : c);
  if (node.type == kBool && (node.op == Op::kAnd || node.op == Op::kOr)) {
    const Bits deciding = node.op == Op::kOr ? 1 : 0;
    if ((a.cause == 0 && first == deciding) || (b.cause == 0 && second == deciding)) return {};
  }
  if (causes.wrap != 0 && (node.op == Op::kAdd || node.op == Op::kSubtract || node.op == Op::kNegate)) {
    TrueSum sum(node.type);
    sum.Add(first, a, node.op == Op::kNegate ? -1 : 1);
    if (node.op != Op::kNegate) sum.Add(second, b, node.op == Op::kSubtract ? -1 : 1);
    return sum.Verdict(causes.wrap);
  }
  const Blame inherited = Worse(a, b);
  return wrapped && !HasWrapped(inherited) ? Worse(inherited, {causes.wrap}) : inherited;
}

// An overflow to infinity stands for some value too large to hold. It is blamed only while its size could matter.
Blame BlameOfRow(const Expressions& expressions, const Node& node, Causes causes, std::array<const Column*, 3> operands,
                 size_t row, bool wrapped) {
  std::array<Blame, 3> blame;
  bool all_infinite = true;
  for (int i = 0; i < 3; ++i) {
    const Type type = expressions[node.operands[i < Arity(node.op) ? i : 0]].type;
    const bool is_infinite = type == kBool || IsInfinite(type, operands[i]->bits[row]);
    if (is_infinite || HasWrapped(operands[i]->blame[row])) blame[i] = operands[i]->blame[row];
    all_infinite &= is_infinite;
  }
  const Blame result = InheritedBlame(node, causes, operands, blame, row, wrapped);
  if (result.cause == 0 || HasWrapped(result)) return result;
  if (node.op == Op::kEqual || node.op == Op::kLess || node.op == Op::kLessEqual)
    return all_infinite ? result : Blame{};
  // A quotient by it looks like any other number, so it is as wrong as a wrap.
  return node.op == Op::kDivide && blame[1].cause != 0 ? Blame{result.cause | kWrapBit} : result;
}

// IsInfinite, in a form that loops over columns can vectorise. `Word` holds the type.
template <typename Word>
struct InfinityTest {
  explicit InfinityTest(Type type)
      : mask(static_cast<Word>(IsFloat(type) ? Largest(type) : ~Bits{0})), value(static_cast<Word>(Largest(type))) {}
  bool operator()(Bits bits) const { return (static_cast<Word>(bits) & mask) == value; }

  Word mask;
  Word value;
};

template <typename Word>
void BlameInfinities(const Expressions& expressions, const Node& node, uint32_t cause,
                     std::array<const Column*, 3> operands, size_t rows, Column& result) {
  const InfinityTest<Word> is_infinite(node.type);
  const auto test_of = [&](NodeId id) {
    const Node& operand = expressions[id];
    InfinityTest<Word> test(operand.type);
    // A truth or a whole weight is never meant as Infinity.
    if (operand.type == kBool || (operand.op == Op::kWeight && !IsFloat(operand.type))) test.mask = 0;
    return test;
  };
  const InfinityTest<Word> first_is = test_of(node.Operands().front());
  const InfinityTest<Word> second_is = test_of(node.Operands().back());
  const Bits* const a = operands[0]->bits.data();
  const Bits* const b = operands[1]->bits.data();
  const Bits* const results = result.bits.data();
  // Dividing by zero is a way to ask for Infinity.
  const bool divides = node.op == Op::kDivide;
  const auto magnitude = static_cast<Word>(IsFloat(node.type) ? Mask(node.type.bits - 1) : ~Bits{0});
  const auto overflowed = [=](size_t row) {
    const bool by_zero = divides & ((static_cast<Word>(b[row]) & magnitude) == 0);
    const bool was_infinite = first_is(a[row]) || second_is(b[row]);
    return is_infinite(results[row]) & !was_infinite & !by_zero;
  };
  int any = 0;
  for (size_t row = 0; row < rows; ++row) any |= is_infinite(results[row]) ? 1 : 0;
  if (std::exchange(any, 0) == 0) return;
  for (size_t row = 0; row < rows; ++row) any |= overflowed(row);
  if (any == 0) return;
  result.SetBlamed(true);
  for (size_t row = 0; row < rows; ++row) {
    if (overflowed(row) && result.blame[row].cause == 0) result.blame[row] = {cause};
  }
}

const char* FloatRemedy(Op op) {
  return op == Op::kExp ? "bound its operand with Min"
                        : "scale the weights or inputs down, or see whether a loop diverges";
}

}  // namespace

OverflowLog::OverflowLog(const Program& program) {
  for (const Property& property : program.properties) {
    if (property.is_distance && property.is_output) distance_types_.insert(property.type);
  }
}

std::string OverflowLog::Entry::Event() const {
  return fmt::format("{} overflowed {}", Info(op).overflow.noun, ToString(type));
}

Causes OverflowLog::Register(const Node& node, const SourceLine& statement, bool is_reduction) {
  if (!node.checked) return {};
  const auto entry = static_cast<uint32_t>(entries_.size());
  entries_.push_back({is_reduction || node.where.line == 0 ? statement : node.where, node.op, node.type, is_reduction});
  if (!IsFloat(node.type)) return {entry | kWrapBit, distance_types_.contains(node.type) ? entry : 0};
  return {0, entry};
}

void OverflowLog::Keep(std::span<const Blame> blame) const {
  const auto wrapped = std::ranges::find_if(blame, HasWrapped);
  if (wrapped == blame.end()) return;
  const Entry& entry = entries_[wrapped->cause & ~kWrapBit];
  if (IsFloat(entry.type)) throw Failure(entry.where, entry.Event() + " on this graph; " + FloatRemedy(entry.op));
  const bool is_total = entry.is_reduction && entry.op == Op::kAdd;
  throw Failure(entry.where, fmt::format("{} on this graph; use a wider type, or {} if that is what you mean",
                                         entry.Event(), is_total ? "WrappingSumOf" : Info(entry.op).overflow.remedy));
}

void OverflowLog::FailInfinite(Blame blame, const std::string& output, bool is_distance) const {
  const Entry& entry = entries_[blame.cause];
  throw Failure(entry.where, fmt::format("{}, so {} would read as {}; {}", entry.Event(), output,
                                         is_distance ? "unreached" : "infinite or NaN",
                                         IsFloat(entry.type) ? FloatRemedy(entry.op) : "use a wider type"));
}

bool IsInfinite(Type type, Bits bits) { return InfinityTest<Bits>(type)(bits); }

void PropagateBlame(const Expressions& expressions, const Node& node, Causes causes,
                    std::array<const Column*, 3> operands, const uint8_t* wrapped, size_t rows, Column& result) {
  uint32_t any = 0;
  if (std::ranges::any_of(operands, &Column::blamed) || (wrapped != nullptr && causes.wrap != 0)) {
    result.blamed = true;
    for (size_t row = 0; row < rows; ++row) {
      result.blame[row] = BlameOfRow(expressions, node, causes, operands, row, wrapped != nullptr && wrapped[row] != 0);
      any |= result.blame[row].cause;
    }
  }
  result.SetBlamed(any != 0);
  if (causes.infinity == 0) return;
  const bool is_narrow = std::max(node.type.bits, expressions[node.operands[0]].type.bits) <= 32;
  (is_narrow ? BlameInfinities<uint32_t> : BlameInfinities<Bits>)(expressions, node, causes.infinity, operands, rows,
                                                                  result);
}

void AddExactly(Type type, Causes causes, const Column& terms, std::span<const uint32_t> ends, size_t first,
                Column& totals) {
  for (size_t run = 0, term = 0; run < ends.size(); ++run) {
    TrueSum sum(type);
    sum.Add(totals.bits[first + run], totals.blame[first + run]);
    for (const size_t end = ends[run]; term < end; ++term) sum.Add(terms.bits[term], terms.blame[term]);
    totals.bits[first + run] = sum.Wrapped();
    totals.blame[first + run] = sum.Verdict(causes.wrap);
    totals.blamed |= totals.blame[first + run].cause != 0;
  }
}

}  // namespace edgemill::reference
