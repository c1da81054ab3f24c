#include "tools/generator/make/rounding.h"

#include "ir/value_text.h"

namespace edgemill::generator {
namespace {

class RoundingMaker {
 public:
  RoundingMaker(const Case& test, const std::string& suffix, Dice& dice)
      : test_(test),
        dice_(dice),
        type_(dice.Percent(80) ? ir::kFloat32 : ir::kFloat64),
        stem_(InexactStem(type_) + suffix) {
    const Expr scrambled =
        Cast(Apply("Multiply", kWord, {Cast(Own(), kWord), Constant(kWord, 2654435761)}), ir::IntType(12));
    const Expr start = Of("Divide", Cast(scrambled, type_), Real(2051));
    x_ = {Action::kProperty, stem_ + "x", type_, {dice.Percent(50) ? start : Apply("Abs", type_, {start})}};
  }

  Block Make(const Expr& condition) {
    const Statement sum = Sum("sum"), total = Sum("total");
    const auto direction = dice_.Pick<Direction>({Direction::kIn, Direction::kIn, Direction::kOut, Direction::kAll});
    Statement feed = Give(sum, Term());
    if (dice_.Percent(30)) feed = {.action = Action::kIf, .values = {condition}, .body = {feed}};
    const Expr mean = Of("Divide", Named(sum.name, type_), Degree(direction));
    const Statement next{Action::kLet,
                         stem_ + "next",
                         type_,
                         {Of("Add", Of("Multiply", mean, Real(0.6)), Real(dice_.Pick<double>({0, 0.15, -0.3})))}};
    const Expr value = Named(next.name, type_), change = Apply("Abs", type_, {Of("Subtract", value, Read(x_, Own()))});
    const bool is_decided = dice_.Percent(25);
    const Statement sweep{.action = Action::kSweep,
                          .body = {sum,
                                   {.action = Action::kEdges, .body = {feed}, .direction = direction},
                                   next,
                                   {Action::kUpdate, x_.name, type_, {value}},
                                   Give(total, is_decided ? change : value)}};
    const Expr overall = Of("Divide", Named(total.name, type_), Cast({Form::kVertexCount, kWord}, type_));
    const Statement kept{Action::kVariable, stem_ + "kept", type_, {Real(0)}};
    Statement loop{Action::kRepeat,
                   stem_ + "trip",
                   kWord,
                   {Constant(kWord, dice_.Between(1, 4))},
                   {total, sweep, {Action::kAssign, kept.name, type_, {overall}}}};
    if (is_decided) {
      loop.action = Action::kUntil;
      loop.values = {Constant(kWord, 6), Apply("Less", ir::kBool, {overall, Real(0.0317)})};
    }
    return {x_,
            kept,
            loop,
            {Action::kOutputProperty, x_.name},
            {Action::kOutput, stem_ + "result", type_, {Named(kept.name, type_)}}};
  }

 private:
  Expr Real(double value) const { return Constant(type_, ir::FromDouble(type_, value).value()); }
  Expr Of(const char* operation, Expr a, Expr b) const { return Apply(operation, type_, {std::move(a), std::move(b)}); }
  Statement Sum(const char* name) const { return {Action::kReduction, stem_ + name, type_}; }
  Statement Give(const Statement& sum, Expr term) const {
    return {Action::kReduce, sum.name, type_, {std::move(term)}};
  }

  // At least 1.
  Expr Degree(Direction direction) const {
    Expr degree = Constant(kWord, 1);
    if (direction != Direction::kOut) degree = Apply("Add", kWord, {degree, {Form::kInDegree, kWord, "", {Own()}}});
    if (direction != Direction::kIn) degree = Apply("Add", kWord, {degree, {Form::kOutDegree, kWord, "", {Own()}}});
    return Cast(degree, type_);
  }

  Expr Term() {
    const Expr theirs = Read(x_, Neighbor()), own = Read(x_, Own());
    const Expr weight = Of("Divide", Cast({Form::kWeight, test_.weight_type}, type_), Real(7));
    return dice_.Pick<Expr>({theirs, theirs, Of("Multiply", theirs, weight),
                             Of("Multiply", Of("Subtract", theirs, own), Real(0.5)), Of("Max", theirs, own),
                             Of("Add", Of("Multiply", theirs, Real(0.7)), Of("Multiply", weight, Real(0.3)))});
  }

  const Case& test_;
  Dice& dice_;
  const Type type_;
  const std::string stem_;
  Statement x_;
};

}  // namespace

Block MakeRoundingSums(const Case& test, const Leaves& exact, const std::string& suffix, ExpressionMaker& make,
                       Dice& dice) {
  const Expr condition = make.Any(exact, ir::kBool);
  return RoundingMaker(test, suffix, dice).Make(condition);
}

}  // namespace edgemill::generator
