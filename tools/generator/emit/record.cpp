#include "tools/generator/emit/record.h"

#include <deque>

#include "dsl/record.h"
#include "edgemill/support/error.h"
#include "edgemill/vectors.h"

namespace edgemill::generator {
namespace {

using dsl::Handle;
using dsl::Value;
using dsl::Values;
using ir::Op;

constexpr dsl::Place Here(dsl::Place place = dsl::Place::current()) { return place; }

Value Literal(Type type, Bits bits) { return Value(Handle{.type = type, .index = bits}); }

Handle Compare(std::string_view symbol, const Value& a, const Value& b) {
  if (symbol == "==") return (a == b).GetHandle();
  if (symbol == "!=") return (a != b).GetHandle();
  if (symbol == "<") return (a < b).GetHandle();
  if (symbol == "<=") return (a <= b).GetHandle();
  return (symbol == ">" ? a > b : a >= b).GetHandle();
}

Handle Operate(const Expr& expr, const Values& operands) {
  const Operation& operation = FindOperation(expr.name);
  switch (operation.shape) {
    case Shape::kBinary: return dsl::Binary(operation.op, operands.at(0), operands.at(1));
    case Shape::kShift: return dsl::Shift(operation.op, operands.at(0), operands.at(1));
    case Shape::kCompare: return Compare(operation.spelling, operands.at(0), operands.at(1));
    case Shape::kSelect: return dsl::Either(operands.at(0), operands.at(1), operands.at(2));
    case Shape::kCast:
    case Shape::kReinterpret: return dsl::ConvertType(operation.op, expr.type, operands.at(0));
    case Shape::kConcat: return dsl::Join(operands.at(0), operands.at(1), Here());
    default: return dsl::Unary(operation.op, expr.type, operands.at(0), Here(), expr.bits);
  }
}

Op OpOf(Reducer reducer) {
  constexpr std::array kOps{Op::kAdd, Op::kMin, Op::kMax,      Op::kAnd,
                            Op::kOr,  Op::kXor, Op::kMultiply, Op::kSaturatingAdd};
  return kOps.at(static_cast<size_t>(reducer));
}

Values ArgMin(const Values& a, const Values& b) {
  const Bool first = a[0] < b[0] || (a[0] == b[0] && a[1] < b[1]);
  return dsl::Choose({b, a}, first);
}

dsl::LocatedEdge EdgeOf(const Expr& expr) {
  const auto side = static_cast<Side>(expr.bits);
  return side == Side::kEdge ? dsl::LocatedEdge(Edge{}) : CommonEdge{side == Side::kFromNeighbor};
}

// A value that stands for a vector stands for each of its elements in turn.
Handle FoldOver(size_t first, size_t count, const Value& start, const std::function<Handle(const Value&)>& step) {
  const auto on_fields = [&](const Values& total) { return Values{Value(step(total[0]))}; };
  return dsl::FoldElements(first, count, {start}, on_fields, Here()).front().GetHandle();
}

template <typename Entry>
const Entry& Find(const std::map<std::string, Entry>& table, const std::string& name) {
  if (!table.contains(name)) throw UserError("nothing here is named " + name);
  return table.at(name);
}

class Recording {
 public:
  Recording(Program& program, const Case& test) : program_(program), graph_(ReadGraph(program)), test_(test) {}

  void Run(const Block& block) {
    for (const Statement& statement : block) statement.action <= Action::kInput ? Declare(statement) : Run(statement);
  }

 private:
  Handle HandleOfFold(const Expr& fold) {
    const Values operands = Evaluate({fold.operands.at(0), fold.operands.at(1)});
    return FoldOver(0, fold.elements, operands[0], [&](const Value& total) {
      Name(fold.name + "_total", total, false);
      Name(fold.name + "_item", operands[1], false);
      return Evaluate({fold.operands.at(2)}).front().GetHandle();
    });
  }

  Handle HandleOf(const Expr& expr) {
    if (expr.form == Form::kFold) return HandleOfFold(expr);
    const Values operands = Evaluate(expr.operands);
    switch (expr.form) {
      case Form::kConstant: return Literal(expr.type, expr.bits).GetHandle();
      case Form::kNamed: return Find(named_, expr.name);
      case Form::kVertexCount: return graph_.VertexCount().GetHandle();
      case Form::kEdgeCount: return graph_.EdgeCount().GetHandle();
      case Form::kLookUp:
      case Form::kProperty: return dsl::ReadProperty(Find(entries_, expr.name), operands.at(0)).front().GetHandle();
      case Form::kInDegree: return InDegree(operands.at(0)).GetHandle();
      case Form::kOutDegree: return OutDegree(operands.at(0)).GetHandle();
      case Form::kWeight: return dsl::ReadWeight(test_.weight_type, EdgeOf(expr));
      case Form::kEdgeProperty:
        return dsl::ReadEdgeProperty(Find(entries_, expr.name), EdgeOf(expr)).front().GetHandle();
      case Form::kIsRepeat: return IsRepeat({}).GetHandle();
      case Form::kFrequency: return dsl::ReadFrequency(Value(Find(named_, expr.name)), Here());
      case Form::kElementNumber: return dsl::ElementNumber(Here());
      case Form::kMatrixRow: return dsl::EntryOfRow(Find(entries_, expr.name), Here());
      case Form::kProduct: return dsl::TimesMatrix(operands.at(0), Find(entries_, expr.name), Here());
      case Form::kElement:
        return FoldOver(expr.bits, 1, Literal(expr.type, 0), [&](const Value&) { return operands.at(0).GetHandle(); });
      case Form::kDot:
        return FoldOver(0, expr.elements, Literal(expr.type, 0), [&](const Value& total) {
          return dsl::Binary(Op::kAdd, total, Value(dsl::Binary(Op::kMultiply, operands.at(0), operands.at(1))));
        });
      case Form::kListSize: return dsl::ListSize(Find(entries_, expr.name), Here());
      case Form::kListEntry: return dsl::ListEntry(Find(entries_, expr.name), operands.at(0));
      case Form::kListContains: return dsl::ListContains(Find(entries_, expr.name), operands.at(0));
      case Form::kArrayEntry: {
        std::vector<Values> entries;
        for (size_t i = 1; i < operands.size(); ++i) entries.push_back({operands[i]});
        return dsl::Choose(entries, operands.at(0)).front().GetHandle();
      }
      default: return Operate(expr, operands);
    }
  }

  // Copying a variable or a reduction reads it.
  Values Evaluate(const std::vector<Expr>& exprs) {
    Values values;
    for (const Expr& expr : exprs) {
      const Value live(HandleOf(expr));
      values.push_back(live);
    }
    return values;
  }

  Value First(const Statement& statement) { return Evaluate({statement.values.at(0)}).front(); }

  void Declare(const Statement& statement) {
    const std::string& name = statement.name;
    if (statement.action == Action::kSource) {
      named_[name] = program_.Source(name).GetHandle();
    } else if (statement.action == Action::kParameter) {
      const dsl::Entries parameter =
          dsl::DeclareParameter(name, statement.type, Evaluate(statement.values), {}, Here());
      named_[name] = dsl::ReadParameter(parameter, Here());
    } else if (statement.action == Action::kList) {
      entries_[name] = dsl::DeclareParameter(name, statement.type, Evaluate(statement.values), kListCapacity, Here());
    } else if (statement.action == Action::kEdgeProperty) {
      Value initial = First(statement);
      entries_[name] =
          dsl::DeclareEdgeProperty(name, {{"", &initial}}, static_cast<EdgeSet>(statement.direction), Here());
    } else if (statement.action == Action::kMatrix) {
      entries_[name] = dsl::DeclareMatrix(
          name, statement.type, statement.values.size() / statement.elements, statement.elements,
          [](size_t, size_t) { return 0.0; }, Here());
    } else {
      DeclareProperty(statement);
    }
  }

  void DeclareProperty(const Statement& statement) {
    Value zero = Literal(statement.type, 0);
    auto role = statement.action == Action::kDistance ? dsl::PropertyRole::kDistance : dsl::PropertyRole::kPlain;
    if (statement.action == Action::kInput) role = dsl::PropertyRole::kInput;
    const auto initial = [&](const Vertex& vertex) {
      named_[Own().name] = vertex.GetHandle();
      return statement.action == Action::kInput ? Values{zero} : Evaluate(statement.values);
    };
    entries_[statement.name] =
        dsl::DeclareProperty(statement.name, {{"", &zero, statement.elements}}, role, initial, Here());
  }

  void DeclareReduction(const Statement& statement) {
    const Type type = statement.type;
    Value key = Literal(type, 0);
    if (statement.reducer == Reducer::kArgMin) {
      Vertex at;
      dsl::DeclareReduction({{".key", &key}, {".at", &at}}, {Literal(type, ir::Largest(type)), at}, ArgMin, Here());
      named_[statement.name + ".key"] = key.GetHandle();
      named_[statement.name + ".at"] = at.GetHandle();
      return;
    }
    BindReduction(statement, key);
    named_[statement.name] = key.GetHandle();
  }

  static void BindReduction(const Statement& statement, Value& total) {
    if (statement.reducer == Reducer::kMostFrequent) return dsl::DeclareTally(total, Here());
    const Op op = OpOf(statement.reducer);
    if (statement.reducer <= Reducer::kOr) return dsl::DeclareReduction({{"", &total, statement.elements}}, op, Here());
    const auto combine = [op](const Values& a, const Values& b) { return Values{Value(dsl::Binary(op, a[0], b[0]))}; };
    dsl::DeclareReduction({{"", &total}}, {Literal(statement.type, op == Op::kMultiply ? 1 : 0)}, combine, Here());
  }

  void Send(const Statement& statement) {
    const Values values = Evaluate(statement.values);
    Value function = Literal(statement.type, 0);
    BindReduction(statement, function);
    dsl::RecordReduceInto(Find(entries_, statement.name), values.at(0), {values.at(1)}, {{"", &function}});
  }

  void Feed(const Statement& statement) {
    const Values terms = Evaluate(statement.values);
    if (statement.reducer != Reducer::kArgMin) {
      Value target(Find(named_, statement.name));
      return dsl::RecordReduce(terms, {{"", &target}}, {}, Here());
    }
    Value key(Find(named_, statement.name + ".key"));
    Value at(Find(named_, statement.name + ".at"));
    dsl::RecordReduce(terms, {{".key", &key}, {".at", &at}}, {}, Here());
  }

  void RunOnRecord(const Statement& whole) {
    const Statement& first = whole.body.front();
    std::deque<Value> members;
    dsl::Fields fields;
    std::vector<Expr> values, places;
    for (const Statement& field : whole.body) {
      members.emplace_back(first.action == Action::kReduce ? Find(named_, field.name) : Handle{.type = field.type});
      fields.push_back({"." + FieldOf(field.name), &members.back()});
      std::ranges::copy(field.values, std::back_inserter(values));
      places.push_back(Read(field, Own()));
    }
    if (first.action == Action::kUpdate) return dsl::RecordUpdate(Evaluate(places), Evaluate(values), {}, Here());
    if (first.action == Action::kReduce) return dsl::RecordReduce(Evaluate(values), fields, {}, Here());
    if (first.action == Action::kOutputProperty) return dsl::OutputProperty(Find(entries_, whole.name), Here());
    if (first.action == Action::kReduction) {
      dsl::DeclareReduction(fields, OpOf(first.reducer), Here());
      for (size_t i = 0; i < members.size(); ++i) named_[whole.body[i].name] = members[i].GetHandle();
      return;
    }
    const auto initial = [&](const Vertex& vertex) {
      named_[Own().name] = vertex.GetHandle();
      return Evaluate(values);
    };
    const dsl::Entries all = dsl::DeclareProperty(whole.name, fields, dsl::PropertyRole::kPlain, initial, Here());
    entries_[whole.name] = all;
    for (uint32_t i = 0; i < all.count; ++i) entries_[whole.body[i].name] = {all.recording, all.first + i, 1};
  }

  void Loop(const Statement& loop) {
    std::optional<dsl::Operand> count;
    if (!loop.values.empty()) count.emplace(First(loop));
    dsl::PropertySet watched;
    for (const std::string& name : WatchedWholes(loop)) watched.properties.push_back(Find(entries_, name));
    const auto trip = [&](const UInt<32>& iteration) -> std::optional<Bool> {
      named_[loop.name] = iteration.GetHandle();
      Run(loop.body);
      if (loop.action != Action::kUntil) return {};
      return Bool(Evaluate({loop.values.at(1)}).front());
    };
    const Bool met = dsl::RecordLoop(count, watched, trip, Here());
    named_[loop.name + "_met"] = met.GetHandle();
  }

  VertexRange RangeOf(const Statement& sweep) {
    if (sweep.values.size() == 1) {
      return ActiveVertex(graph_, [this, &sweep](const Vertex& vertex) {
        Name(Own().name, vertex, false);
        return First(sweep);
      });
    }
    const Values ends = Evaluate(sweep.values);
    return ends.empty() ? ActiveVertex(graph_) : ActiveVertex(graph_, ends.at(0), ends.at(1));
  }

  VertexRange VerticesOf(const Statement& sweep) {
    const VertexRange range = RangeOf(sweep);
    if (sweep.hint == Hint::kFuse) return Fuse(range);
    if (sweep.hint == Hint::kNoFuse) return NoFuse(range);
    return sweep.hint == Hint::kIndependent ? Independent(range) : range;
  }

  void Name(const std::string& name, Value value, bool is_variable) {
    if (is_variable) dsl::DeclareVariable({{"", &value}}, Here());
    named_[name] = value.GetHandle();
  }

  void Output(const std::string& name, Value value) { dsl::OutputValue(name, {{"", &value}}, Here()); }

  void Run(const Statement& statement) {
    const std::string& name = statement.name;
    switch (statement.action) {
      case Action::kLet: return Name(name, First(statement), false);
      case Action::kVariable: return Name(name, First(statement), true);
      case Action::kAssign: Value(Find(named_, name)) = First(statement); return;
      case Action::kReduction: return DeclareReduction(statement);
      case Action::kReduce: return Feed(statement);
      case Action::kUpdate:
        return dsl::RecordUpdate(Evaluate({Read(statement, Own())}), Evaluate(statement.values), {}, Here());
      case Action::kUpdateEdge:
        return dsl::RecordEdgeUpdate(Evaluate({Read(statement, Side::kEdge)}), Evaluate(statement.values), Here());
      case Action::kReduceInto: return Send(statement);
      case Action::kIf:
        return If(
            First(statement), [&] { Run(statement.body); }, [&] { Run(statement.otherwise); });
      case Action::kSweep:
        return Foreach(VerticesOf(statement), [&](VertexIndex i) {
          Name(Own().name, GetVertex(i), false);
          Run(statement.body);
        });
      case Action::kEdges:
        return Foreach(GetOffset(Value(HandleOf(Own())), static_cast<EdgeSet>(statement.direction)), [&](EdgeIndex j) {
          Name(Neighbor().name, GetNeighbor(GetEdge(j)), false);
          Run(statement.body);
        });
      case Action::kCommon:
        return Foreach(statement.direction == Direction::kSame
                           ? CommonNeighbors({})
                           : CommonNeighbors({}, static_cast<EdgeSet>(statement.direction)),
                       [&](const CommonNeighbor& third) {
                         Name(Third().name, third.vertex, false);
                         Run(statement.body);
                       });
      case Action::kWarn: return program_.WarnIf(First(statement), name);
      case Action::kOutput: return Output(name, First(statement));
      case Action::kOutputProperty: return dsl::OutputProperty(Find(entries_, name), Here());
      case Action::kRecord: return RunOnRecord(statement);
      default: return Loop(statement);
    }
  }

  Program& program_;
  Graph graph_;
  const Case& test_;
  std::map<std::string, Handle> named_;
  std::map<std::string, dsl::Entries> entries_;
};

}  // namespace

ir::Program Record(const Block& statements, const Case& test) {
  return dsl::Record("generated", [&](Program& program) {
    if (ReadsWeights(statements)) dsl::DeclareWeights(test.weight_type, !test.negative_weights, Here());
    Recording(program, test).Run(statements);
  });
}

}  // namespace edgemill::generator
