#include "tools/generator/make/propagation.h"

#include "tools/generator/make/expressions.h"

namespace edgemill::generator {
namespace {

enum class Family : uint8_t { kLevels, kDistances, kFloatDistances, kLabels, kReach, kMasks, kWidest, kCount };

enum class Twist : uint8_t {
  kUnequalStarts,
  kUnevenSteps,
  kReadsIteration,
  kScrambles,
  kWraps,
  kFirstArrival,
  kNotesTrip,
  kCountsChanges,
  kGlobalSum,
  kBounded,
  kPartialSweep,
  kChangingFilter,
  kCount
};

class Propagation {
 public:
  Propagation(const Case& test, std::string suffix, Dice& dice)
      : test_(test), suffix_(std::move(suffix)), dice_(dice) {}

  Block Monotone() {
    Start(static_cast<Family>(dice_.Below(static_cast<size_t>(Family::kCount))));
    if (dice_.Percent(20)) filters_.push_back(Apply("Unequal", ir::kBool, {LowBits(Neighbor()), LowBits(Own())}));
    if (ValueType().kind == ir::Kind::kUInt && dice_.Percent(15)) term_ = Combine("ShiftRight", term_, Number(1));
    if (dice_.Percent(20)) AddFollower();
    return Finish();
  }

  Block NearMiss() {
    Start(dice_.Percent(60) ? Family::kLevels : Family::kDistances);
    Add(static_cast<Twist>(dice_.Below(static_cast<size_t>(Twist::kCount))));
    return Finish();
  }

 private:
  static Expr LowBits(const Expr& vertex) { return Cast(vertex, ir::UIntType(2)); }
  static Statement Update(const Statement& property, Expr value) {
    return {Action::kUpdate, property.name, property.type, {std::move(value)}};
  }

  Type ValueType() const { return value_.type; }
  Expr Mine() const { return Read(value_, Own()); }
  Expr Theirs() const { return Read(value_, Neighbor()); }
  Expr Best() const { return Named("best" + suffix_, ValueType()); }
  Expr Trip() const { return Named("trip" + suffix_, kWord); }
  Expr Number(Bits bits) const { return Constant(ValueType(), bits); }
  Expr Top() const { return Number(ir::Largest(ValueType())); }
  Expr Weight() const { return Cast({Form::kWeight, test_.weight_type}, ValueType()); }
  Expr Scrambled(const Expr& vertex) const { return Cast(Apply("Hash", kWord, {vertex}), ValueType()); }
  Expr Combine(const std::string& operation, Expr left, Expr right) const {
    return Apply(operation, ValueType(), {std::move(left), std::move(right)});
  }

  Expr IsSource() {
    if (dice_.Percent(25))
      return Apply("Equal", ir::kBool, {Cast(Own(), ir::UIntType(4)), Constant(ir::UIntType(4), 1)});
    before_.push_back({Action::kSource, "source" + suffix_, ir::kVertex});
    return Apply("Equal", ir::kBool, {Own(), Named(before_.back().name, ir::kVertex)});
  }

  void StartFromSource(Expr at_source, Expr elsewhere) {
    value_.values = {Apply("Select", ValueType(), {IsSource(), std::move(at_source), std::move(elsewhere)})};
  }

  void Start(Family family) {
    value_ = {Action::kProperty, "x" + suffix_, ir::UIntType(dice_.Pick<int>({4, 8, 16, 32}))};
    if (family == Family::kFloatDistances && !test_.negative_weights) value_.type = ir::kFloat32;
    if (family == Family::kLabels && dice_.Percent(50)) value_.type = ir::kVertex;
    if (family == Family::kReach) value_.type = ir::kBool;
    term_ = Theirs();
    if (family <= Family::kFloatDistances) {
      if (dice_.Percent(70)) value_.action = Action::kDistance;
      StartFromSource(Number(0), Top());
      const Expr step = family == Family::kLevels ? Number(dice_.Pick<Bits>({1, 1, 2, 3})) : Weight();
      term_ = Combine(ValueType() == ir::kFloat32 ? "Add" : "SaturatingAdd", Theirs(), step);
    } else if (family == Family::kWidest) {
      reducer_ = Reducer::kMax;
      StartFromSource(Top(), Number(0));
      term_ = Combine("Min", Theirs(), Weight());
    } else if (family == Family::kReach) {
      reducer_ = Reducer::kOr;
      value_.values = {IsSource()};
    } else {
      reducer_ = family == Family::kLabels ? dice_.Pick<Reducer>({Reducer::kMin, Reducer::kMax})
                                           : dice_.Pick<Reducer>({Reducer::kAnd, Reducer::kOr});
      value_.values = {ValueType() == ir::kVertex ? Own() : Scrambled(Own())};
    }
  }

  // A second property in the same loop, which gathers the neighbours' values of the first.
  void AddFollower() {
    Statement follower = value_;
    follower.name = "y" + suffix_;
    const Expr gathered = Named("gathered" + suffix_, ValueType());
    before_.push_back(follower);
    watched_.push_back(follower.name);
    always_ = {{.action = Action::kReduction, .name = gathered.name, .type = ValueType(), .reducer = reducer_},
               {.action = Action::kEdges,
                .body = {{Action::kReduce, gathered.name, ValueType(), {Theirs()}}},
                .direction = direction_},
               Update(follower, Combine(NameOf(reducer_), Read(follower, Own()), gathered))};
  }

  // Runs the loop twice, with some vertices set back to their start before each time.
  Statement Twice(const Statement& loop) const {
    const Expr some = Apply("Equal", ir::kBool, {LowBits(Own()), Constant(ir::UIntType(2), 2)});
    const Statement set_back{.action = Action::kIf, .values = {some}, .body = {Update(value_, value_.values[0])}};
    return {Action::kRepeat,
            "round" + suffix_,
            kWord,
            {Constant(kWord, 2)},
            {{.action = Action::kSweep, .body = {set_back}}, loop}};
  }

  // Each leaves the values falling, so the loop ends.
  void Add(Twist twist) {
    const Statement note{Action::kProperty, "note" + suffix_, kWord, {Constant(kWord, 0)}};
    const Statement total{Action::kReduction, "total" + suffix_, kWord};
    const Expr bit = Number(1);
    switch (twist) {
      case Twist::kUnequalStarts: value_.values[0].operands[dice_.Between(1, 2)] = Scrambled(Own()); break;
      case Twist::kUnevenSteps: term_.operands[1] = Cast(LowBits(Neighbor()), ValueType()); break;
      case Twist::kReadsIteration: term_.operands[1] = Cast(Trip(), ValueType()); break;
      case Twist::kScrambles: term_.operands[0] = Combine("Xor", Theirs(), Number(dice_.Between(1, 7))); break;
      case Twist::kWraps:
        // Around a cycle of negative weights, a wrapping sum would fall for billions of trips.
        term_ = Combine("Add", Theirs(), test_.negative_weights ? bit : term_.operands[1]);
        break;
      case Twist::kFirstArrival:
        term_.operands[1] = Weight();
        condition_ = {Apply("Equal", ir::kBool, {Mine(), Top()})};
        break;
      case Twist::kNotesTrip:
      case Twist::kCountsChanges:
        before_.push_back(note);
        on_change_ = {Update(
            note, Apply("Add", kWord, {twist == Twist::kNotesTrip ? Trip() : Read(note, Own()), Constant(kWord, 1)}))};
        break;
      case Twist::kGlobalSum:
        before_.push_back(total);
        always_ = {{Action::kReduce, total.name, kWord, {Cast(Mine(), kWord)}}};
        after_ = {{Action::kOutput, "result" + suffix_, kWord, {Named(total.name, kWord)}}};
        break;
      case Twist::kPartialSweep:
        range_ = {Constant(kWord, dice_.Below(3)), Constant(kWord, dice_.Between(8, 30))};
        break;
      case Twist::kBounded: count_ = {Constant(kWord, dice_.Between(1, 3))}; break;
      default:
        filters_.push_back(Apply("Unequal", ir::kBool, {Combine("And", Mine(), bit), Combine("And", Theirs(), bit)}));
    }
  }

  Statement Improve() {
    const bool is_ordered = reducer_ == Reducer::kMin || reducer_ == Reducer::kMax;
    if (condition_.empty() && on_change_.empty() && (!is_ordered || dice_.Percent(60))) {
      return Update(value_, Combine(NameOf(reducer_), Mine(), Best()));
    }
    if (condition_.empty())
      condition_ = {Apply(reducer_ == Reducer::kMin ? "Less" : "Greater", ir::kBool, {Best(), Mine()})};
    on_change_.push_back(Update(value_, Best()));
    return {.action = Action::kIf, .values = condition_, .body = on_change_};
  }

  Block Finish() {
    const Statement best{.action = Action::kReduction, .name = Best().name, .type = ValueType(), .reducer = reducer_};
    Statement feed = best;
    feed.action = Action::kReduce;
    feed.values = {term_};
    for (const Expr& filter : filters_) feed = {.action = Action::kIf, .values = {filter}, .body = {feed}};
    Statement sweep{.action = Action::kSweep, .values = range_, .body = always_};
    sweep.body.insert(sweep.body.end(),
                      {best, {.action = Action::kEdges, .body = {feed}, .direction = direction_}, Improve()});

    Block block = before_;
    block.push_back(value_);
    watched_.push_back(value_.name);
    const Statement loop{Action::kStable, Trip().name, kWord, count_, {sweep}, {}, watched_};
    block.push_back(dice_.Percent(15) ? Twice(loop) : loop);
    block.insert(block.end(), after_.begin(), after_.end());
    return block;
  }

  const Case& test_;
  std::string suffix_;
  Dice& dice_;
  Direction direction_ = dice_.Pick<Direction>({Direction::kIn, Direction::kIn, Direction::kOut, Direction::kAll});
  Statement value_;
  std::vector<std::string> watched_;
  Reducer reducer_ = Reducer::kMin;
  Expr term_;
  std::vector<Expr> filters_;    // Of edges.
  std::vector<Expr> condition_;  // Of the update, if it is not that the value improves.
  std::vector<Expr> count_;
  std::vector<Expr> range_;
  Block before_;
  Block always_;
  Block on_change_;
  Block after_;
};

}  // namespace

Block MakePropagation(bool near_miss, const Case& test, const std::string& suffix, Dice& dice) {
  Propagation propagation(test, suffix, dice);
  return near_miss ? propagation.NearMiss() : propagation.Monotone();
}

}  // namespace edgemill::generator
