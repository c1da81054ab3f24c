#include "tools/generator/make/rounds.h"

#include "tools/generator/make/expressions.h"

namespace edgemill::generator {
namespace {

// Each vertex has a number x and a flag f. It reduces the terms of the neighbours that pass a gate, and fires if a
// guard holds.
enum class Start : uint8_t { kAtSource, kUneven, kScrambled, kDegrees, kCount };
enum class Gate : uint8_t { kOpen, kAtLevel, kUpToLevel, kAtNextLevel, kReached, kFlagged, kUnflagged, kLower, kCount };
enum class Term : uint8_t { kOne, kValue, kStep, kWeighted, kLevel, kCount };
enum class Guard : uint8_t { kAlways, kUnreached, kUnflagged, kFlagged, kAtLevel, kImproves, kCount };
enum class Effect : uint8_t { kNextLevel, kTotal, kLeast, kLess, kTotalButAtSource, kCount };
enum class Flagging : uint8_t { kNever, kWhileFiring, kOnFiring, kUntilFiring, kOnPassing, kCount };
enum class Extra : uint8_t { kNone, kCountsFiring, kSumsValues, kRelays, kResets, kSpreadsFlags, kCount };

struct Recipe {
  Start start;
  Gate gate;
  Term term;
  Reducer reducer;
  Guard guard;
  bool needs_term;  // It fires only if its total is not the identity.
  Effect effect;
  Flagging flagging;
  Extra extra = Extra::kNone;
};

// clang-format off
const std::vector<Recipe> kRecipes{
    // Searches: by level, by a visited flag, by a frontier flag, and by Bellman's equation.
    {Start::kAtSource, Gate::kAtLevel, Term::kOne, Reducer::kOr, Guard::kUnreached, true, Effect::kNextLevel, Flagging::kNever},
    {Start::kAtSource, Gate::kFlagged, Term::kOne, Reducer::kSum, Guard::kUnflagged, true, Effect::kNextLevel, Flagging::kOnFiring},
    {Start::kAtSource, Gate::kFlagged, Term::kStep, Reducer::kMin, Guard::kImproves, false, Effect::kTotal, Flagging::kWhileFiring},
    {Start::kAtSource, Gate::kOpen, Term::kWeighted, Reducer::kMin, Guard::kAlways, false, Effect::kTotalButAtSource, Flagging::kNever},
    {Start::kUneven, Gate::kOpen, Term::kStep, Reducer::kMin, Guard::kAlways, false, Effect::kLeast, Flagging::kNever},
    // Peeling, labels that need not settle, and work for some vertices alone.
    {Start::kDegrees, Gate::kFlagged, Term::kOne, Reducer::kSum, Guard::kAlways, false, Effect::kLess, Flagging::kOnPassing},
    {Start::kScrambled, Gate::kLower, Term::kValue, Reducer::kMax, Guard::kAlways, true, Effect::kTotal, Flagging::kNever},
    {Start::kScrambled, Gate::kUnflagged, Term::kValue, Reducer::kXor, Guard::kUnflagged, true, Effect::kTotal, Flagging::kOnPassing},
    {Start::kDegrees, Gate::kOpen, Term::kValue, Reducer::kSum, Guard::kAtLevel, false, Effect::kTotal, Flagging::kNever}};
// clang-format on

class Rounds {
 public:
  Rounds(const Case& test, std::string suffix, Dice& dice) : test_(test), suffix_(std::move(suffix)), dice_(dice) {
    for (uint32_t changes = dice.Below(3); changes > 0; --changes) ChangeAPart();
    if (dice.Percent(35)) Redraw(recipe_.extra);
    // A total must be read.
    recipe_.needs_term |= recipe_.effect == Effect::kNextLevel;
  }

  Block Make() {
    Block block{{Action::kSource, source_.name, ir::kVertex}, x_, f_};
    block[1].values = {FirstValue()};
    block[2].values = {recipe_.start == Start::kDegrees ? Test("Equal", block[1].values[0], Number(1)) : IsSource()};
    const bool has_total = recipe_.extra == Extra::kCountsFiring || recipe_.extra == Extra::kSumsValues;
    if (has_total) block.push_back({Action::kReduction, total_.name, kWord});
    // The longest outlasts a count of eight bits.
    Statement loop{Action::kStable, trip_.name, kWord,    {Constant(kWord, dice_.Pick<Bits>({12, 40, 40, 300}))},
                   Body(),          {},         {x_.name}};
    if (recipe_.flagging != Flagging::kNever) loop.watched.push_back(f_.name);
    if (dice_.Percent(15)) loop = {Action::kRepeat, loop.name, kWord, {Constant(kWord, 25)}, loop.body};
    block.push_back(dice_.Percent(15) ? Statement{Action::kRepeat,
                                                  "round" + suffix_,
                                                  kWord,
                                                  {Constant(kWord, 2)},
                                                  {SetBack(Constant(ir::kBool, 1)), loop}}
                                      : loop);
    if (has_total) block.push_back({Action::kOutput, "result" + suffix_, kWord, {total_}});
    return block;
  }

 private:
  template <typename Part>
  void Redraw(Part& part) {
    part = static_cast<Part>(dice_.Below(static_cast<size_t>(Part::kCount)));
  }

  void ChangeAPart() {
    switch (dice_.Below(8)) {
      case 0: return Redraw(recipe_.start);
      case 1: return Redraw(recipe_.gate);
      case 2: return Redraw(recipe_.term);
      case 3: return Redraw(recipe_.guard);
      case 4: return Redraw(recipe_.effect);
      case 5: return Redraw(recipe_.flagging);
      case 6: recipe_.needs_term = !recipe_.needs_term; return;
      default: recipe_.reducer = dice_.Pick<Reducer>({Reducer::kMin, Reducer::kMax, Reducer::kOr, Reducer::kSum});
    }
  }

  static Expr Test(const char* operation, Expr left, Expr right) {
    return Apply(operation, ir::kBool, {std::move(left), std::move(right)});
  }
  static Expr Not(Expr value) { return Apply("Not", ir::kBool, {std::move(value)}); }
  static Statement If(Expr condition, Block body) {
    return {.action = Action::kIf, .values = {std::move(condition)}, .body = std::move(body)};
  }
  static Statement Set(const Statement& property, Expr value) {
    return {Action::kUpdate, property.name, property.type, {std::move(value)}};
  }
  Expr Combine(const char* operation, Expr left, Expr right) const {
    return Apply(operation, x_.type, {std::move(left), std::move(right)});
  }
  Expr Choose(Expr condition, Expr yes, Expr no) const {
    return Apply("Select", x_.type, {std::move(condition), std::move(yes), std::move(no)});
  }
  Expr Number(Bits bits) const { return Constant(x_.type, bits); }
  Expr Top() const { return Number(Largest(x_.type)); }
  Expr Level(Bits ahead = 0) const { return Combine("Add", Cast(trip_, x_.type), Number(ahead)); }
  Expr Mine() const { return Read(x_, Own()); }
  Expr Theirs() const { return Read(x_, Neighbor()); }
  Expr IsSource() const { return Test("Equal", Own(), source_); }
  Expr IsOneOfFew() const { return Test("Equal", Cast(Own(), ir::UIntType(4)), Constant(ir::UIntType(4), 3)); }

  Expr FirstValue() const {
    switch (recipe_.start) {
      case Start::kAtSource: return Choose(IsSource(), Number(0), Top());
      case Start::kUneven: return Choose(IsSource(), Number(0), Choose(IsOneOfFew(), Number(3), Top()));
      case Start::kScrambled: return Cast(Apply("Hash", kWord, {Own()}), x_.type);
      default: return Cast({Form::kInDegree, kWord, "", {Own()}}, x_.type);
    }
  }

  Expr Passes() const {
    const std::array gates{Constant(ir::kBool, 1),
                           Test("Equal", Theirs(), Level()),
                           Test("LessEqual", Theirs(), Level()),
                           Test("Equal", Theirs(), Level(1)),
                           Test("Unequal", Theirs(), Top()),
                           Read(f_, Neighbor()),
                           Not(Read(f_, Neighbor())),
                           Test("Less", Theirs(), Mine())};
    return gates.at(static_cast<size_t>(recipe_.gate));
  }

  Expr Given() const {
    const std::array terms{Number(1), Theirs(), Combine("SaturatingAdd", Theirs(), Number(1)),
                           Combine("SaturatingAdd", Theirs(), Cast({Form::kWeight, test_.weight_type}, x_.type)),
                           Level(1)};
    return terms.at(static_cast<size_t>(recipe_.term));
  }

  Expr MayFire() const {
    const std::array guards{Constant(ir::kBool, 1), Test("Equal", Mine(), Top()),   Not(Read(f_, Own())),
                            Read(f_, Own()),        Test("Equal", Mine(), Level()), Test("Less", best_, Mine())};
    return guards.at(static_cast<size_t>(recipe_.guard));
  }

  Expr NewValue() const {
    const std::array effects{Level(1), best_, Combine("Min", Mine(), best_),
                             Combine("SaturatingSubtract", Mine(), best_), Choose(IsSource(), Number(0), best_)};
    return effects.at(static_cast<size_t>(recipe_.effect));
  }

  Statement SetBack(Expr when) const {
    return {.action = Action::kSweep,
            .body = {If(Test("And", std::move(when), IsOneOfFew()), {Set(x_, FirstValue()), Set(f_, IsSource())})}};
  }

  Statement SpreadFlags() const {
    const Statement any{
        .action = Action::kReduction, .name = "any" + suffix_, .type = ir::kBool, .reducer = Reducer::kOr};
    const Statement edges{.action = Action::kEdges,
                          .body = {{Action::kReduce, any.name, ir::kBool, {Test("Equal", Theirs(), Number(2))}}}};
    return {.action = Action::kSweep,
            .body = {any, edges, If(Named(any.name, ir::kBool), {Set(f_, Constant(ir::kBool, 1))})}};
  }

  Block Body() {
    const Statement best{.action = Action::kReduction, .name = best_.name, .type = x_.type, .reducer = recipe_.reducer};
    const Statement feed{.action = Action::kReduce,
                         .name = best_.name,
                         .type = x_.type,
                         .values = {Given()},
                         .reducer = recipe_.reducer};
    const Statement edges{.action = Action::kEdges,
                          .body = {If(Passes(), {feed})},
                          .direction = dice_.Pick<Direction>({Direction::kIn, Direction::kOut, Direction::kAll})};
    const Expr heard = Test("Unequal", best_, recipe_.reducer == Reducer::kMin ? Top() : Number(0));
    const Expr fires = recipe_.needs_term ? Test("And", MayFire(), heard) : MayFire();
    const bool relays = recipe_.extra == Extra::kRelays;
    Block sweep{best, edges, If(fires, {Set(x_, NewValue())})};
    if (recipe_.flagging == Flagging::kWhileFiring) sweep.push_back(Set(f_, fires));
    if (recipe_.flagging == Flagging::kOnFiring || recipe_.flagging == Flagging::kUntilFiring)
      sweep.push_back(If(fires, {Set(f_, Constant(ir::kBool, recipe_.flagging == Flagging::kOnFiring ? 1 : 0))}));
    if (recipe_.flagging == Flagging::kOnPassing)
      sweep.push_back(Set(f_, Test("And", Test("Less", NewValue(), Number(2)), Test("Less", Number(1), Mine()))));
    if (recipe_.extra == Extra::kCountsFiring)
      sweep.push_back(If(fires, {{Action::kReduce, total_.name, kWord, {Constant(kWord, 1)}}}));
    if (recipe_.extra == Extra::kSumsValues)
      sweep.push_back(If(Read(f_, Own()), {{Action::kReduce, total_.name, kWord, {Cast(Mine(), kWord)}}}));

    Block body{{.action = Action::kSweep, .body = sweep, .hint = Hint::kNoFuse}};
    const auto anywhere = [&] { return dice_.Percent(50) ? body.begin() : body.end(); };
    if (relays) body.insert(anywhere(), {.action = Action::kSweep, .body = {Set(f_, Test("Equal", Mine(), Level(1)))}});
    if (recipe_.extra == Extra::kResets)
      body.insert(anywhere(), SetBack(dice_.Percent(50) ? Test("Equal", trip_, Constant(kWord, 3))
                                                        : Test("Equal", Mine(), Number(3))));
    if (recipe_.extra == Extra::kSpreadsFlags) body.insert(anywhere(), SpreadFlags());
    return body;
  }

  const Case& test_;
  const std::string suffix_;
  Dice& dice_;
  Recipe recipe_ = dice_.Pick(kRecipes);
  const Statement x_{Action::kProperty, "x" + suffix_, ir::UIntType(dice_.Pick<int>({4, 8, 16, 32}))};
  const Statement f_{Action::kProperty, "f" + suffix_, ir::kBool};
  const Expr source_ = Named("source" + suffix_, ir::kVertex), trip_ = Named("trip" + suffix_, kWord);
  const Expr best_ = Named("best" + suffix_, x_.type), total_ = Named("total" + suffix_, kWord);
};

}  // namespace

Block MakeRounds(const Case& test, const std::string& suffix, Dice& dice) { return Rounds(test, suffix, dice).Make(); }

}  // namespace edgemill::generator
