// What the classes of edgemill.h hide.
#pragma once

#include "api/run/report.h"
#include "edgemill/edgemill.h"
#include "support/file_guard.h"

namespace edgemill::api {

struct AlgorithmState {
  ir::Program program;
  Paths files;  // Here and below: what was read to make it, which no output may replace.
};

struct GraphState {
  std::string source;
  graphs::ReadOptions options;
  graphs::Graph graph;
  double read_seconds = 0;
  Paths files;
};

struct AcceleratorState {
  rtlgen::Design design;
  Paths files;
};

struct ResultState {
  std::shared_ptr<const ir::Program> program;
  std::shared_ptr<const rtlgen::Design> design;  // Null for the interpreter.
  std::shared_ptr<const GraphState> data;
  RunOptions options;
  Run run;
  Paths files;

  std::string Report() const;
};

struct Access {
  template <typename Public>
  static const auto& State(const Public& object) {
    return object.state_;
  }
  template <typename Public, typename Hidden>
  static Public Make(Hidden state) {
    return Public(std::make_shared<const Hidden>(std::move(state)));
  }
  static const std::vector<std::string>& Items(const Argument& argument) { return argument.items_; }
};

}  // namespace edgemill::api
