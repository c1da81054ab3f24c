#include "rtlgen/lowering/records.h"

#include <fmt/core.h>

#include <algorithm>

#include "ir/passes/edit.h"
#include "rtlgen/lowering/too_large.h"

namespace edgemill::rtlgen {
using namespace ir;
namespace {

constexpr int kWidestRecord = 512;

// An edge's properties that the tasks use: all of them, and those that they read of a list.
std::pair<std::set<PropertyId>, std::set<PropertyId>> UsedOfEdges(const Program& program,
                                                                  const std::vector<Task>& tasks) {
  std::set<PropertyId> used, listed;
  std::vector<NodeId> roots;
  for (Task task : tasks) {
    passes::ForEachRoot(task.sweep, [&](NodeId root, Level) { roots.push_back(root); });
    for (const Update& update : task.sweep.edge_updates) used.insert(update.property);
    if (!task.order) continue;
    for (const auto& [field, term] : task.order->terms) roots.push_back(term);
  }
  for (const NodeId id : program.expressions.Cone(roots)) {
    const Node& node = program.expressions[id];
    if (node.op != Op::kEdgeProperty) continue;
    used.insert(static_cast<PropertyId>(node.index));
    if (static_cast<Side>(node.element) != Side::kItem) listed.insert(static_cast<PropertyId>(node.index));
  }
  return {used, listed};
}

}  // namespace

RecordLayout LayOutRecords(Program& program, const std::vector<PropertyId>& operands, const std::vector<Task>& tasks) {
  auto [used, listed] = UsedOfEdges(program, tasks);
  RecordLayout record;
  const auto add = [&](PropertyId id) {
    record.fields.push_back(id);
    record.bits += program.properties[id].type.bits;
    used.erase(id);
  };
  const auto pad = [&] {
    if (record.bits % kWord.bits == 0) return;
    add(passes::AddProperty(program, "padding", UIntType(kWord.bits - record.bits % kWord.bits), {}));
  };
  std::ranges::for_each(operands, add);
  for (PropertyId id = 0; id < program.properties.size(); ++id) {
    if (!program.properties[id].edges || !program.properties[id].is_output) continue;
    pad();
    record.saved.push_back({id, record.bits / kWord.bits});
    add(record.kept.emplace_back(id));
    pad();
  }
  std::vector rest(used.begin(), used.end());
  std::ranges::stable_partition(rest, [&](PropertyId id) { return listed.contains(id); });
  for (const PropertyId id : rest) add(record.kept.emplace_back(id));

  for (size_t field = 0; field < record.fields.size(); ++field) {
    if (!listed.contains(record.fields[field])) continue;
    if (record.listed == 0) record.first_listed = field;
    record.listed = field + 1 - record.first_listed;
  }
  if (record.bits <= kWidestRecord) return record;
  const PropertyId last = record.kept.empty() ? record.fields.back() : record.kept.back();
  throw TooLarge(fmt::format(
      "{}: the values on each edge of {} take {} bits, with the results of its Folds and inner loops, and "
      "an edge holds {}; use fewer or narrower ones, and Concat narrow outputs, since each takes a whole word",
      ToString(program.properties[last].where), program.name, record.bits, kWidestRecord));
}

}  // namespace edgemill::rtlgen
