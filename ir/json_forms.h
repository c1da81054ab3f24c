#pragma once

// The saved forms of what both IRs are made of.

#include "ir/program.h"
#include "support/json.h"

namespace edgemill::ir {

Type ReadType(const JsonPlace& place);
SourceLine ReadSourceLine(const JsonPlace& place);
// Keeps every node's id, and verifies the nodes.
Expressions ReadExpressions(const JsonPlace& place);

// Decimal text where that is exact, else the bits in hexadecimal.
std::string ValueForm(Type type, Bits bits);
Bits ReadValue(Type type, const JsonPlace& place);

void to_json(Json& json, const Type& type);
void to_json(Json& json, const SourceLine& where);
void to_json(Json& json, const Expressions& expressions);
// A whole document, with its format and version: a dataflow document's "program" member.
void to_json(Json& json, const Program& program);

}  // namespace edgemill::ir
