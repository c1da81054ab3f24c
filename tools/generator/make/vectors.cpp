#include "tools/generator/make/vectors.h"

namespace edgemill::generator {
namespace {

Leaves OfLength(uint32_t length, const Leaves& vectors) {
  Leaves found{{.form = Form::kElementNumber, .type = kWord, .elements = length}};
  std::ranges::copy_if(vectors, std::back_inserter(found), [&](const Expr& leaf) { return leaf.elements == length; });
  return found;
}

}  // namespace

Expr VectorMaker::Using(const Expr& vector, Leaves scalars, const Leaves& vectors, Type type) {
  std::ranges::copy(OfLength(vector.elements, vectors), std::back_inserter(scalars));
  return make_.Using(vector, scalars, type);
}

Expr VectorMaker::Any(uint32_t length, const Leaves& scalars, const Leaves& vectors, Type type) {
  const Leaves candidates = OfLength(length, vectors);
  return Using(candidates[std::max({dice_.Below(candidates.size()), dice_.Below(candidates.size())})], scalars, vectors,
               type);
}

Expr VectorMaker::ToScalar(Form form, const std::string& name, Leaves scalars, const Leaves& vectors, Type type) {
  const Expr read = dice_.Pick(vectors);
  if (form == Form::kDot && !IsNumber(type)) type = kWord;
  const Expr vector = Using(read, scalars, vectors, form == Form::kFold ? read.type : type);
  if (form == Form::kElement) return {form, type, "", {vector}, dice_.Below(read.elements), read.elements};
  if (form == Form::kDot)
    return {form, type, "", {vector, Any(read.elements, scalars, vectors, type)}, 0, read.elements};

  const Expr start = make_.Any(scalars, type);
  // A Fold's function cannot itself read an edge.
  std::erase_if(scalars,
                [](const Expr& leaf) { return leaf.form == Form::kWeight || leaf.form == Form::kEdgeProperty; });
  const Expr total = Named(name + "_total", type);
  scalars.push_back(total);
  Expr step = make_.Using(Named(name + "_item", vector.type), scalars, type);
  // A step that forgot its total would hide all elements but the last.
  if (dice_.Percent(70))
    step = Apply(type == ir::kBool ? "Xor" : type == ir::kVertex ? "Min" : "Subtract", type, {std::move(step), total});
  return {form, type, name, {start, vector, std::move(step)}, 0, read.elements};
}

}  // namespace edgemill::generator
