#include "reference/errand_runner.h"

#include "ir/errands.h"
#include "reference/accumulator.h"
#include "reference/failure.h"

namespace edgemill::reference {
using namespace ir;
namespace {

// One place at which an errand's expressions are evaluated.
struct Item {
  uint32_t vertex = 0;
  uint32_t neighbor = 0;
  uint32_t common = 0;
  std::array<uint32_t, 3> edges{};  // By Side.
};

// A value that was chosen by a blamed one is blamed too, and no later term can make up for it.
void PassBlame(const Stored& from, size_t source, Stored& to, size_t target) {
  if (from.blame.empty() || from.blame[source].cause == 0) return;
  to.blame.resize(to.bits.size());
  if (!HasWrapped(to.blame[target])) to.blame[target] = {from.blame[source].cause};
}

class ErrandRunner {
 public:
  ErrandRunner(State& state, const Errand& errand) : state_(state), errand_(errand) {
    if (errand.edges) edges_.fill(&state.Edges(*errand.edges));
  }

  void operator()(const Lookup& lookup) {
    const Stored at = Tabulate(lookup.at, Items()), values = Tabulate(lookup.value, Vertices());
    Stored found{std::vector(at.bits.size(), Absent(TypeOf(lookup.value))),
                 std::vector<double>(values.slack.empty() ? 0 : at.bits.size()),
                 std::vector<Blame>(values.blame.empty() ? 0 : at.bits.size()), values.cancels};
    for (size_t item = 0; item < at.bits.size(); ++item) {
      const Bits vertex = at.bits[item];
      if (vertex == kNoVertex) continue;
      found.bits[item] = values.bits[vertex];
      if (!found.slack.empty()) found.slack[item] = values.slack[vertex];
      if (!values.blame.empty()) found.blame[item] = values.blame[vertex];
    }
    for (size_t item = 0; item < at.bits.size(); ++item) PassBlame(at, item, found, item);
    Target(0).Replace(found);
  }

  void operator()(const Scatter& scatter) {
    const std::vector<Item> items = Items();
    const Stored at = Kept(scatter.at, items);
    std::vector<std::vector<uint32_t>> senders(state_.VertexCount());
    for (uint32_t item = 0; item < items.size(); ++item) {
      if (at.bits[item] != kNoVertex) senders[at.bits[item]].push_back(item);
    }
    Reduce({{scatter.reducer, scatter.terms, errand_.where}}, senders.size(),
           [&](size_t vertex, std::vector<Item>& terms) {
             for (const uint32_t item : senders[vertex]) terms.push_back(items[item]);
           });
  }

  void operator()(const Tally& tally) {
    const std::vector<Item> items = Items();
    const Stored terms = Tabulate(tally.term, items), counts = Tabulate(tally.counts, items);
    const Type type = TypeOf(tally.term);
    const std::vector<uint32_t>& offsets = edges_[0]->csr->offsets;
    Stored commonest{.bits = std::vector(state_.VertexCount(), Largest(type)),
                     .slack = std::vector<double>(terms.slack.empty() ? 0 : state_.VertexCount()),
                     .cancels = terms.cancels};
    Stored frequency{std::vector<Bits>(state_.VertexCount())};
    std::vector<Bits> counted;
    for (uint32_t vertex = 0; vertex < state_.VertexCount(); ++vertex) {
      counted.clear();
      for (uint32_t edge = offsets[vertex]; edge < offsets[vertex + 1]; ++edge) {
        for (Stored* result : {&commonest, &frequency}) PassBlame(counts, edge, *result, vertex);
        if (counts.bits[edge] == 0) continue;
        counted.push_back(terms.bits[edge]);
        for (Stored* result : {&commonest, &frequency}) PassBlame(terms, edge, *result, vertex);
        if (!terms.slack.empty()) commonest.slack[vertex] = std::max(commonest.slack[vertex], terms.slack[edge]);
      }
      std::ranges::sort(counted, {}, [&](Bits bits) { return OrderOf(type, bits); });
      for (size_t i = 0, run = 0; i < counted.size(); ++i) {
        run = i > 0 && counted[i] == counted[i - 1] ? run + 1 : 1;
        if (run <= frequency.bits[vertex]) continue;
        commonest.bits[vertex] = counted[i];
        frequency.bits[vertex] = run;
      }
    }
    Target(0).Replace(commonest);
    Target(1).Replace(frequency);
  }

  void operator()(const Intersection& intersection) {
    const std::vector<Item> items = Items();
    const Stored wanted = Kept(intersection.wanted, items);
    edges_.back() = &state_.Edges(intersection.theirs);
    const graphs::Csr &ours = *edges_[0]->csr, &theirs = *edges_.back()->csr;
    Reduce(intersection.reductions, items.size(), [&](size_t edge, std::vector<Item>& terms) {
      if (wanted.bits[edge] == 0) return;
      const Item& item = items[edge];
      const uint32_t near_end = ours.offsets[item.vertex + 1], far_end = theirs.offsets[item.neighbor + 1];
      for (uint32_t near = ours.offsets[item.vertex], far = theirs.offsets[item.neighbor];
           near < near_end && far < far_end;) {
        const uint32_t least = std::min(ours.neighbors[near], theirs.neighbors[far]);
        if (ours.neighbors[near] == theirs.neighbors[far])
          terms.push_back({item.vertex, item.neighbor, least, {item.edges[0], near, far}});
        while (near < near_end && ours.neighbors[near] == least) ++near;
        while (far < far_end && theirs.neighbors[far] == least) ++far;
      }
    });
  }

  void operator()(const Repeats&) {
    const std::vector<Item> items = Items();
    Stored repeats{std::vector<Bits>(items.size())};
    for (size_t i = 1; i < items.size(); ++i)
      repeats.bits[i] = items[i].vertex == items[i - 1].vertex && items[i].neighbor == items[i - 1].neighbor ? 1 : 0;
    Target(0).Replace(repeats);
  }

  void operator()(const LoadElement& load) {
    Stored element{std::vector<Bits>(state_.VertexCount())};
    Copy(state_.properties[load.vector], Start(load.vector, load.element), element, 0);
    Target(0).Replace(element);
  }

  void operator()(const StoreElement& store) {
    const bool is_temporary = state_.program.properties[errand_.targets[0]].is_temporary;
    Copy(is_temporary ? Tabulate(store.value, Vertices()) : Kept(store.value, Vertices()), 0, Target(0),
         Start(errand_.targets[0], store.element));
  }

  void operator()(const FetchEntry& fetch) {
    const std::vector<Bits>& entries = state_.inputs.matrices.at(fetch.matrix);
    Column entry(1);
    entry.Fill(1, entries[Position(fetch.entry, entries.size())]);
    state_.variables[fetch.variable].Store(0, 1, entry);
  }

 private:
  Type TypeOf(NodeId id) const { return state_.program.expressions[id].type; }
  Stored& Target(size_t index) const { return state_.properties[errand_.targets[index]]; }

  std::vector<Item> Vertices() const {
    std::vector<Item> items(state_.VertexCount());
    for (uint32_t vertex = 0; vertex < items.size(); ++vertex) items[vertex].vertex = vertex;
    return items;
  }

  std::vector<Item> Items() const {
    if (!errand_.edges) return Vertices();
    const graphs::Csr& csr = *edges_[0]->csr;
    std::vector<Item> items;
    items.reserve(csr.EdgeCount());
    for (uint32_t vertex = 0; vertex < csr.VertexCount(); ++vertex) {
      for (uint32_t edge = csr.offsets[vertex]; edge < csr.offsets[vertex + 1]; ++edge)
        items.push_back({vertex, csr.neighbors[edge], 0, {edge}});
    }
    return items;
  }

  void Evaluate(Evaluator& evaluator, std::span<const Item> items) const {
    std::vector<uint32_t> places(items.size());
    evaluator.Run(items.size(), [&](const Node& leaf, Column& column) {
      std::ranges::transform(items, places.begin(), [&](const Item& item) {
        if (leaf.op <= Op::kNeighborProperty) return leaf.op <= Op::kOwnProperty ? item.vertex : item.neighbor;
        return leaf.op <= Op::kEdgeProperty ? item.edges[leaf.element] : item.common;
      });
      if (leaf.op == Op::kOwnId || leaf.op == Op::kNeighborId || leaf.op == Op::kCommonId) {
        std::ranges::copy(places, column.bits.begin());
      } else if (leaf.op == Op::kWeight) {
        std::ranges::transform(places, column.bits.begin(),
                               [&](uint32_t edge) { return edges_[leaf.element]->weights[edge]; });
      } else {
        state_.properties[leaf.index].Gather(places.data(), places.size(), column);
      }
    });
  }

  Stored Tabulate(NodeId root, std::span<const Item> items) const {
    Evaluator evaluator(state_.context);
    evaluator.Add(root, errand_.where);
    evaluator.Prepare(items.size(), state_.Scalars());
    Stored values{std::vector<Bits>(items.size())};
    for (size_t first = 0; first < items.size(); first += kBlockRows) {
      const size_t rows = std::min<size_t>(kBlockRows, items.size() - first);
      Evaluate(evaluator, items.subspan(first, rows));
      values.Store(first, rows, evaluator[root]);
    }
    return values;
  }

  // The same, for values in which an overflow fails the run.
  Stored Kept(NodeId root, std::span<const Item> items) const {
    Stored values = Tabulate(root, items);
    state_.context.overflows.Keep(values.blame);
    return values;
  }

  // Gives the targets so many totals. `add_terms` appends the items of one. Hardware takes them one at a time, as it
  // does those of a global reduction.
  void Reduce(const std::vector<EdgeReduction>& reductions, size_t totals,
              const std::function<void(size_t, std::vector<Item>&)>& add_terms) {
    Evaluator values(state_.context);
    std::vector<Accumulator> accumulators;
    for (const auto& [reducer, terms, where] : reductions) {
      for (const NodeId term : terms) values.Add(term, where);
      accumulators.emplace_back(state_.context, GlobalReduction{reducer, terms, {}, where});
    }
    values.Prepare(kBlockRows, state_.Scalars());
    std::vector results(errand_.targets.size(), Stored{std::vector<Bits>(totals)});
    for (size_t first = 0; first < totals; first += kBlockRows) {
      std::vector<Item> terms;
      std::vector<uint32_t> offsets{0};
      for (size_t total = first; total < std::min(totals, first + kBlockRows); ++total) {
        add_terms(total, terms);
        offsets.push_back(static_cast<uint32_t>(terms.size()));
      }
      Accumulate(values, terms, offsets, accumulators);
      auto result = results.begin();
      for (size_t i = 0; i < reductions.size(); ++i) {
        for (size_t field = 0; field < reductions[i].terms.size(); ++field)
          result++->Store(first, offsets.size() - 1, accumulators[i].Total(field));
      }
    }
    for (size_t i = 0; i < results.size(); ++i) Target(i).Replace(results[i]);
  }

  void Accumulate(Evaluator& values, std::span<const Item> terms, const std::vector<uint32_t>& offsets,
                  std::vector<Accumulator>& accumulators) const {
    for (Accumulator& accumulator : accumulators) accumulator.Start(offsets);
    for (uint32_t first = 0, total = 0; first < terms.size(); first += kBlockRows) {
      const uint32_t rows = std::min(kBlockRows, offsets.back() - first);
      std::vector<uint32_t> ends;
      while (offsets[total + ends.size() + 1] < first + rows) ends.push_back(offsets[total + ends.size() + 1] - first);
      ends.push_back(rows);
      Evaluate(values, terms.subspan(first, rows));
      for (Accumulator& accumulator : accumulators) accumulator.Add(values, ends, total);
      total += static_cast<uint32_t>(ends.size()) - 1;
    }
    for (Accumulator& accumulator : accumulators) accumulator.Finish();
  }

  size_t Position(NodeId root, size_t count) const {
    const Bits position = Kept(root, std::vector<Item>(1)).bits[0];
    if (position >= count) throw Failure(errand_.where, "this reads or writes past the end of a Vector or a Matrix");
    return position;
  }

  // Of one element, among a vector's values.
  size_t Start(PropertyId vector, NodeId element) const {
    return Position(element, state_.program.properties[vector].elements) * state_.VertexCount();
  }

  void Copy(const Stored& from, size_t from_start, Stored& to, size_t to_start) const {
    Column column;
    for (size_t first = 0; first < state_.VertexCount(); first += kBlockRows) {
      const size_t rows = std::min<size_t>(kBlockRows, state_.VertexCount() - first);
      from.Load(from_start + first, rows, column);
      to.Store(to_start + first, rows, column);
    }
  }

  State& state_;
  const Errand& errand_;
  std::array<const EdgeSet*, 3> edges_{};  // By Side.
};

}  // namespace

void RunErrand(State& state, const Errand& errand) { std::visit(ErrandRunner(state, errand), errand.kind); }

}  // namespace edgemill::reference
