// Opens one Verilated part. It is compiled as adapter.cpp is.

#include VERILATED_HEADER

#include "sim/board/model/design.h"

#define JOIN(first, second) first##second
#define OPENER(name) JOIN(Open, name)

namespace edgemill::sim::model {

Model OPENER(VERILATED)(const char* name) {
  auto* part = new VERILATED(name);
  const auto evaluate = [](void* verilated) { static_cast<VERILATED*>(verilated)->eval(); };
  return {part,
          evaluate,
          &part->clk_i,
          &part->load_i,
          &part->pins_i[0],
          &part->pins_o[0],
          sizeof(part->pins_i) / 4,
          sizeof(part->pins_o) / 4};
}

}  // namespace edgemill::sim::model
