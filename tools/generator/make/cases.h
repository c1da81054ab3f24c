#pragma once

#include "tools/generator/coverage.h"
#include "tools/generator/make/expressions.h"

namespace edgemill::generator {

// Makes programs, graphs and a schedule from a seed.
class CaseMaker {
 public:
  explicit CaseMaker(Config config) : config_(std::move(config)), vocabulary_(config_), required_(Required(config_)) {}

  Case Make(uint64_t seed) const;

 private:
  Config config_;
  Vocabulary vocabulary_;
  Features required_;
};

}  // namespace edgemill::generator
