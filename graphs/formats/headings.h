#pragma once

#include <optional>
#include <span>
#include <string>

// What the words in a table's header mean, in any case and with any punctuation.
namespace edgemill::graphs {

enum class Role { kSource, kTarget, kWeight, kRowNumber, kTime };

// The column whose heading best names the role.
std::optional<size_t> FindColumn(std::span<const std::string> header, Role role);

// The best for each end, but "from,to,source" keeps its pair.
struct EndColumns {
  std::optional<size_t> source;
  std::optional<size_t> target;
};
EndColumns FindEndColumns(std::span<const std::string> header);

// The column with this heading.
std::optional<size_t> FindColumn(std::span<const std::string> header, std::string_view heading);

// Whether another column has the same heading.
bool IsRepeated(std::span<const std::string> header, size_t column);

// Such as "gene1" and "gene2", or "Team A" and "Team B".
bool ArePairedHeadings(std::string_view left, std::string_view right);

// How surely a row names a source and a target column.
enum class Naming { kNone, kLikely, kSure };
Naming NamesEnds(std::span<const std::string> row);

}  // namespace edgemill::graphs
