// What the three `edgemill graph` commands do.
#pragma once

#include "api/flow.h"
#include "graphs/statistics.h"

namespace edgemill::api {

struct GraphRequest {
  std::string graph;
  graphs::ReadOptions reading;
  std::string report_file;  // Empty: no report is written.
};

struct GraphSummary {
  graphs::Graph graph;
  graphs::Statistics statistics;
  std::string checksum;
};

GraphSummary DescribeGraph(const GraphRequest& request);
graphs::Graph ConvertGraph(const GraphRequest& request, const std::string& output);
// Returns the data set's file.
std::string FetchGraph(const GraphRequest& request);

}  // namespace edgemill::api
