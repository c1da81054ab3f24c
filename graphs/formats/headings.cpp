#include "graphs/formats/headings.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <tuple>

#include "graphs/text/numbers.h"
#include "graphs/text/words.h"

namespace edgemill::graphs {
namespace {

// Headings that go together for an edge's two ends, best first. Either also serves with another partner.
constexpr std::string_view kEndHeadings =
    "source:target src:dst from:to fromnodeid:tonodeid sourceid:targetid srcid:dstid fromid:toid startid:endid "
    "sourcenode:targetnode fromnode:tonode startnode:endnode sourcenodeid:targetnodeid sourcevertex:targetvertex "
    "fromvertex:tovertex source:destination src:dest node1:node2 nodea:nodeb vertex1:vertex2 id1:id2 "
    "numericid1:numericid2 origin:destination origin:dest sender:receiver sender:recipient follower:followee "
    "follower:followed citing:cited caller:callee parent:child source:sink start:end row:col row:column u:v i:j";
// So many of the first are a header even in a graph that has such ids.
constexpr ptrdiff_t kSureHeadings = 4;
// In the order of Role, from the weight on.
constexpr std::array<std::string_view, 3> kOtherHeadings{"weight weights edgeweight wt w cost distance length value",
                                                         "unnamed0 index id edgeid",
                                                         "timestamp datetime date time year"};

// Best first. The nth for the source goes with the nth for the target.
std::vector<std::string_view> Headings(Role role) {
  if (role >= Role::kWeight)
    return Words(kOtherHeadings.at(static_cast<size_t>(role) - static_cast<size_t>(Role::kWeight)));
  std::vector<std::string_view> headings = Words(kEndHeadings);
  for (std::string_view& pair : headings)
    pair = role == Role::kSource ? pair.substr(0, pair.find(':')) : pair.substr(pair.find(':') + 1);
  return headings;
}

// "From Node", "from_node" and "#from node (id)" are one heading.
std::string Simplify(std::string_view heading) {
  std::string simple = Lowercase(heading.substr(0, heading.find_first_of("([", 1)));
  std::erase_if(simple, [](unsigned char character) { return character < 0x80 && std::isalnum(character) == 0; });
  return simple;
}

struct Match {
  size_t column = 0;
  ptrdiff_t rank = 0;
};

std::optional<Match> BestMatch(std::span<const std::string> header, Role role) {
  const std::vector<std::string_view> known = Headings(role);
  std::optional<Match> best;
  for (size_t column = 0; column < header.size(); ++column) {
    const ptrdiff_t rank = std::ranges::find(known, Simplify(header[column])) - known.begin();
    if (rank < (best ? best->rank : std::ssize(known))) best = {column, rank};
  }
  return best;
}

}  // namespace

std::optional<size_t> FindColumn(std::span<const std::string> header, Role role) {
  const std::optional<Match> match = BestMatch(header, role);
  return match ? std::optional(match->column) : std::nullopt;
}

EndColumns FindEndColumns(std::span<const std::string> header) {
  const EndColumns alone{FindColumn(header, Role::kSource), FindColumn(header, Role::kTarget)};
  const std::vector<std::string_view> sources = Headings(Role::kSource);
  const std::vector<std::string_view> targets = Headings(Role::kTarget);
  EndColumns best = alone;
  int most_shared = 0;
  for (size_t i = 0; i < sources.size(); ++i) {
    const EndColumns pair{FindColumn(header, sources[i]), FindColumn(header, targets[i])};
    const int shared = (pair.source == alone.source ? 1 : 0) + (pair.target == alone.target ? 1 : 0);
    if (pair.source && pair.target && shared > most_shared) std::tie(best, most_shared) = std::pair(pair, shared);
  }
  return best;
}

std::optional<size_t> FindColumn(std::span<const std::string> header, std::string_view heading) {
  auto found = std::ranges::find(header, heading);
  if (found == header.end()) found = std::ranges::find(header, Simplify(heading), Simplify);
  return found == header.end() ? std::nullopt : std::optional<size_t>(found - header.begin());
}

bool IsRepeated(std::span<const std::string> header, size_t column) {
  return column < header.size() && std::ranges::count(header, Simplify(header[column]), Simplify) > 1;
}

bool ArePairedHeadings(std::string_view left, std::string_view right) {
  const std::string first = Simplify(left);
  if (first.size() < 3 || (!first.ends_with('1') && !first.ends_with('a')) || IsDigit(first[first.size() - 2]))
    return false;
  return Simplify(right) == first.substr(0, first.size() - 1) + static_cast<char>(first.back() + 1);
}

Naming NamesEnds(std::span<const std::string> row) {
  const std::optional<Match> source = BestMatch(row, Role::kSource);
  const std::optional<Match> target = BestMatch(row, Role::kTarget);
  if (!source || !target) return Naming::kNone;
  if (std::max(source->rank, target->rank) < kSureHeadings) return Naming::kSure;
  // Single letters are as likely to be ids.
  return row[source->column].size() > 1 && row[target->column].size() > 1 ? Naming::kLikely : Naming::kNone;
}

}  // namespace edgemill::graphs
