// Compiled with the Verilated bench into a shared library, not by Meson.
#include <cstdint>
#include <cstring>
#include <memory>

#include "Vbench.h"
#include "verilated.h"

// Starts from a random state and clocks one row of inputs in on each enabled edge, keeping the outputs after that edge.
// About one edge in `gap_period` is not enabled, and sees the inputs of another row.
extern "C" void RunBench(uint64_t rows, const uint64_t* inputs, uint64_t* outputs, uint64_t gap_period) {
  VerilatedContext context;
  context.randReset(2);
  context.randSeed(1 + static_cast<int>(inputs[0] % 1000));
  const auto bench = std::make_unique<Vbench>(&context);
  constexpr size_t kInputs = sizeof(bench->inputs) / sizeof(uint64_t);
  constexpr size_t kOutputs = sizeof(bench->outputs) / sizeof(uint64_t);
  const auto edge = [&](uint64_t row, bool enable) {
    std::memcpy(&bench->inputs, inputs + row % rows * kInputs, sizeof(bench->inputs));
    bench->enable = enable;
    for (const int level : {0, 1}) {
      bench->clk = level;
      bench->eval();
    }
  };
  uint64_t noise = 1;
  edge(0, true);
  for (uint64_t row = 0; row < rows; ++row) {
    // The bench registers its inputs, so this row's edge comes as the next ones are presented.
    noise = noise * 6364136223846793005U + 1442695040888963407U;
    const bool gap = gap_period != 0 && (noise >> 33) % gap_period == 0;
    edge(gap ? noise >> 40 : row + 1, !gap);
    if (gap) edge(row + 1, true);
    std::memcpy(outputs + row * kOutputs, &bench->outputs, sizeof(bench->outputs));
  }
}
