#pragma once

#include <string>

#include "bench/explore/front.h"

// What a sweep is written as.
namespace edgemill::bench {

std::string SweepText(const Front& front);
std::string SweepCsv(const Front& front);
std::string SweepJson(const Front& front);
std::string SweepPage(const Front& front);

// A file for --schedule.
std::string ScheduleFileOf(const SweepPoint& point);

}  // namespace edgemill::bench
