#pragma once

#include <chrono>

#include "tools/generator/check/check.h"
#include "tools/generator/coverage.h"
#include "tools/generator/make/templates.h"

namespace edgemill::generator {

struct CampaignOptions {
  CheckOptions check;
  std::chrono::seconds shrink_time{0};  // For each failure.
  std::filesystem::path keep;           // If given, each failure is saved here as a case and as DSL source.
};

// Checks cases, and shrinks, describes and keeps those that fail.
class Campaign {
 public:
  explicit Campaign(CampaignOptions options) : options_(std::move(options)) {}

  // Each returns a description of every failure, or nothing. One call builds the plain C++ of all its cases.
  std::string Run(std::span<const Case> cases);
  std::string Run(const std::vector<Instance>& instances);

  uint64_t Failures() const { return failures_; }
  const Features& Coverage() const { return coverage_; }
  std::string Summary() const;

 private:
  std::string RunOne(const Case& test, const Outcomes& plain, const std::string& label);
  Case Smallest(const Case& test, Failure& failure) const;

  CampaignOptions options_;
  Features coverage_;
  Tally tally_;
  uint64_t cases_ = 0;
  uint64_t programs_ = 0;
  uint64_t without_plain_ = 0;
  uint64_t failures_ = 0;
};

}  // namespace edgemill::generator
