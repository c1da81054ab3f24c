// Reaches what the classes of edgemill.h hide.
#pragma once

#include "api/flow.h"
#include "edgemill/edgemill.h"
#include "graphs/listed.h"

namespace edgemill::api {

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

GraphData GraphDataOf(const graphs::ListedGraph& listed, const GraphOptions& options);

}  // namespace edgemill::api
