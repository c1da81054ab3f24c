#include "tools/generator/make/program_maker.h"

namespace edgemill::generator {

void ProgramMaker::DeclareRecord(const Scope& scope, Block& block) {
  const bool is_array = dice_.Percent(50);
  Statement record{Action::kRecord, Fresh(is_array ? "array" : "record")};
  const Type usual = AnyType();
  for (uint32_t i = 0, count = dice_.Between(1, 3); i < count; ++i) {
    const Type type = is_array ? usual : AnyType();
    const std::string field = (is_array ? "" : "f") + std::to_string(i);
    record.body.push_back({Action::kProperty,
                           record.name + std::string(kFieldMark) + field,
                           type,
                           {make_.Using(Own(), WithVertex(scope.leaves, Own()), type)}});
  }
  block.push_back(record);
  records_.push_back(record);
  Append(properties_, record.body);
}

// Each field reads one of `needed`, if there are any. A second update must be conditional.
Statement ProgramMaker::RecordUpdate(const Statement& record, const Scope& scope, const Leaves& needed) {
  Statement update{Action::kRecord, record.name};
  bool is_first = true;
  for (const Statement& field : record.body) {
    const Expr* const total = needed.empty() ? nullptr : &needed[update.body.size()];
    update.body.push_back({Action::kUpdate, field.name, field.type, {ValueFor(field, field.type, scope, total)}});
    is_first &= updated_.insert(field.name).second;
  }
  return is_first || scope.is_conditional ? update : UnderIf(std::move(update), scope);
}

void ProgramMaker::AddRecordUpdate(const Scope& scope, Block& block) {
  if (!records_.empty()) block.push_back(RecordUpdate(dice_.Pick(records_), scope, {}));
}

// A built-in reduction of whole records, over the edges.
void ProgramMaker::AddRecordReduction(Scope& scope, Block& block) {
  const Statement record = dice_.Pick(records_);
  const std::vector<Reducer> reducers = Those(config_.reducers, [&](Reducer reducer) {
    return reducer <= Reducer::kOr &&
           std::ranges::all_of(record.body, [&](const Statement& field) { return Suits(reducer, field.type); });
  });
  if (reducers.empty()) return;
  const Reducer reducer = dice_.Pick(reducers);
  Statement total{Action::kRecord, Fresh("r")}, feed = total;
  const Scope inner{.context = Context::kEdges, .leaves = WithVertex(scope.leaves, Neighbor())};
  Leaves totals;
  for (const Statement& field : record.body) {
    total.body.push_back({.action = Action::kReduction,
                          .name = total.name + std::string(kFieldMark) + FieldOf(field.name),
                          .type = field.type,
                          .reducer = reducer});
    const Expr theirs = Read(field, Neighbor());
    feed.body.push_back(Feed(total.body.back(), inner, &theirs));
    totals.push_back(ValueOf(total.body.back()));
  }
  const Statement edges{
      .action = Action::kEdges, .body = {dice_.Percent(30) ? UnderIf(feed, inner) : feed}, .direction = AnyDirection()};
  Append(block, {total, edges});
  Offer(totals, scope);
  block.push_back(RecordUpdate(record, scope, totals));
}

// The index may lie past the end.
Expr ProgramMaker::ArrayEntry(const Scope& scope) {
  Expr entry{Form::kArrayEntry,
             AnyType(),
             "",
             {make_.Using(scope.leaves.back(), scope.leaves, ir::UIntType(dice_.Pick<int>({1, 2, 3, 32})))}};
  for (uint32_t left = dice_.Between(1, 5); left > 0; --left)
    entry.operands.push_back(make_.Any(scope.leaves, entry.type));
  return entry;
}

}  // namespace edgemill::generator
