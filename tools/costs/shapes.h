#pragma once

#include <string_view>
#include <vector>

#include "edgemill/dsl.h"

namespace edgemill::costs {

// A program that can be made at any size, along one of the ways in which programs grow.
struct Shape {
  std::string_view name;
  int usual_size = 0;
  int largest_size = 0;  // Just within the limits on a program.
  void (*describe)(Program&, int size) = nullptr;
};

const std::vector<Shape>& Shapes();

}  // namespace edgemill::costs
