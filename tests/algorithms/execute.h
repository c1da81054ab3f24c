#pragma once

#include <map>
#include <string>
#include <vector>

#include "api/run/run.h"

namespace edgemill::test {

// One number a vertex, or an edge by source and then by target. An unreached distance and an absent vertex are
// infinity.
using Column = std::vector<double>;

struct Hardware {
  ir::ScheduleRequest schedule;
  bool quick_build = false;
  double stall_probability = 0;
  std::string board = target::kDefaultBoard;
};

// The cheapest to build, with these tunings over it. It holds 4,096 vertices.
Hardware SmallHardware(const std::vector<ir::Tuning>& tunings = {});

// The same with the scheduled engine.
Hardware Scheduled(std::vector<ir::Tuning> tunings);
// Two engines on two clocks, whose RAMs hold about a hundred vertices.
Hardware TwoEngines();
// Every saving of a traversal, on two small engines unless `more` says otherwise.
Hardware Saving(const std::vector<ir::Tuning>& more = {}, double stalls = 0);

// On AwkwardHbmBoard: three engines with two masters each, and two saving ones with four each and two clocks.
Hardware ThreeOnHbm();
Hardware SavingOnHbm();

// Compiled once in each process.
const rtlgen::Design& DesignOf(const std::string& algorithm, const ir::ScheduleRequest& schedule,
                               const std::string& board = target::kDefaultBoard);

// A verified run, read by name. With no hardware, the interpreter's.
class Outcome {
 public:
  Outcome(const std::string& algorithm, const graphs::Graph& graph, const api::Settings& settings = {},
          const std::optional<Hardware>& hardware = SmallHardware());

  Column operator[](const std::string& property) const;
  // A Vector's elements, one after another.
  std::vector<Column> Elements(const std::string& property) const;
  double Result(const std::string& variable) const;
  // All that were raised, one a line.
  std::string Warnings() const;
  uint64_t Iterations() const { return results_.iterations; }

 private:
  ir::Program program_;
  ir::Results results_;
  std::map<std::string, Column> columns_;
};

// Reports the first vertex that is off by more than `relative` times the expected value plus `absolute`.
void CheckColumn(const Column& actual, const Column& expected, double relative = 0, double absolute = 0);
void CheckColumns(const std::vector<Column>& actual, const std::vector<Column>& expected, double relative,
                  double absolute);

}  // namespace edgemill::test
