// Runs a compiled folder's testbench, and leaves what it reached in coverage.dat.
#include <verilated.h>
#include <verilated_cov.h>

#include <memory>

#include "Vbench.h"

int main(int argc, char** argv) {
  VerilatedContext context;
  context.commandArgs(argc, argv);
  const auto bench = std::make_unique<Vbench>(&context);
  for (bench->eval(); !context.gotFinish(); bench->eval()) context.time(bench->nextTimeSlot());
  context.coveragep()->write("coverage.dat");
}
