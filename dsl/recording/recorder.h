#pragma once

#include <map>
#include <string_view>

#include "dsl/recording/draft.h"
#include "edgemill/dsl.h"

namespace edgemill::dsl {

using Nodes = std::vector<ir::NodeId>;

// The state of one reduction, or of one field of a built-in one.
struct Accumulator {
  enum class Owner : uint8_t { kGraph, kVertex, kEdge };

  ir::Reducer reducer;
  ir::SourceLine where;
  ScopeId scope = 0;
  Owner owner = Owner::kGraph;
  bool is_tally = false;  // Its reducer only gives the types and the identities of the term and its frequency.
  bool only_names_function = false;   // For a ReduceInto.
  bool is_of_halves = false;          // A sum of Float16, which is kept in Float64, where it is exact.
  std::optional<Nodes> common_terms;  // From the open loop over common neighbours.
  std::optional<Nodes> edge_terms;    // From the open edge loop.
  std::optional<Nodes> vertex_terms;  // From the open vertex loop.
  bool was_fed = false;
  bool has_common_terms = false;     // Or had, in a loop that has ended.
  std::optional<ScopeId> last_read;  // The newest scope at that time, so loops opened later have larger ids.

  // A global one's result lies in variables, which steps set to the identity at its declaration.
  std::vector<ir::VariableId> variables;
  std::pair<size_t, size_t> identity_steps;
};

// What a ReduceInto has left for the end of its vertex loop.
struct Arrival {
  size_t accumulator = 0;  // Whose function joins the two.
  std::vector<ir::PropertyId> properties;
  Nodes totals;
};

// The vertex loop that is being recorded.
struct OpenSweep : ir::Sweep {
  bool has_edge_loop = false;
  ir::Direction theirs = ir::Direction::kIn;  // Of the open loop over common neighbours.
  size_t edge_effects = 0;                    // Counts what its edge loops have done.
  bool has_stored = false;                    // A Vector.
  std::vector<Arrival> arrivals;
};

// Collects what a program's function describes. While it lives, the language's functions on this thread write to it.
class Recorder {
 public:
  explicit Recorder(std::string name);
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;
  ~Recorder();

  // Null outside a program's function.
  static Recorder* Active();
  // The active recorder, told which line is running. Whatever is recorded next is charged to that line.
  static Recorder& At(Place place);
  static Recorder& Current();

  Program& GetProgram() { return program_; }
  const ir::SourceLine& Line() const { return line_; }
  // Throws a UserError at the running line.
  [[noreturn]] void Fail(std::string_view message) const;

  ir::NodeId Constant(ir::Type type, ir::Bits bits);
  ir::NodeId Leaf(ir::Op op, ir::Type type, uint64_t index = 0, uint32_t element = 0);
  // Folds what is constant, unless it fails its check.
  ir::NodeId Apply(ir::Op op, ir::Type type, std::array<ir::NodeId, 3> operands, uint64_t index = 0,
                   bool checked = false);
  // The same operation, from the same line, on other operands.
  ir::NodeId Copy(ir::Node node, std::array<ir::NodeId, 3> operands);
  const ir::Node& operator[](ir::NodeId id) const { return draft.program.expressions[id]; }
  // The first leaf under `roots` that satisfies the test.
  std::optional<ir::Node> FindLeaf(const Nodes& roots, const std::function<bool(const ir::Node&)>& test) const;
  // `value` where the enclosing Ifs hold, and `otherwise` elsewhere.
  ir::NodeId Guarded(ir::NodeId value, ir::NodeId otherwise);

  Handle HandleFor(ir::NodeId node) const;
  Handle HandleFor(ir::Type type, Handle::Form form, uint64_t index, uint32_t field = 0) const;
  Values ValuesFor(const Nodes& nodes) const;
  // Reads a variable or a reduction. Refuses a value that has left its loop.
  ir::NodeId NodeFor(const Value& value);
  Nodes NodesFor(const Values& values);
  Entries EntriesFor(size_t first, size_t count) const;
  void RequireOwn(uint32_t recording) const;
  void RequireInScope(const Handle& handle) const;

  ScopeId CurrentScope() const { return scope_; }
  // The innermost scope that is not an If.
  Scope::Kind Level() const;
  bool IsInEdgeLoop() const { return Level() == Scope::Kind::kEdgeLoop || Level() == Scope::Kind::kCommonLoop; }
  std::optional<ScopeId> Enclosing(Scope::Kind kind) const;
  // Runs `body` in a new scope, and returns to the line that opened it.
  ScopeId Within(Scope::Kind kind, const std::function<void()>& body, std::optional<ir::NodeId> condition = {});
  // Runs `body` as if in a scope that has closed.
  void Reenter(ScopeId scope, const std::function<void()>& body);
  // `what` is the subject of the error, as in "a parameter must be declared".
  void RequireTopLevel(std::string_view what) const;
  void RequireControlLevel(std::string_view what) const;
  void RequireVertexLoop(std::string_view what) const;
  void RequireEdgeLoop(std::string_view what) const;

  Moment Now() const;
  void AddStep(decltype(Step::action) action) { draft.steps.push_back({Now().loop, std::move(action)}); }
  // Named after its role and line.
  ir::VariableId AddVariable(std::string_view role, ir::Type type);
  ir::NodeId ReadVariable(ir::VariableId variable);
  // Assigns a new variable, unless it is known to be zero already.
  void Initialize(ir::VariableId variable, ir::NodeId value);
  void AddDirectives(ir::Operation operation, const Directives& directives);

  Draft draft;
  std::vector<Accumulator> accumulators;
  OpenSweep sweep;
  Nodes map_arguments;                           // Of the Maps whose functions are running.
  std::map<ir::PropertyId, size_t> last_update;  // The step that last updated each property.

 private:
  ir::NodeId Append(ir::Node node);

  Recorder* const outer_;
  const uint32_t serial_;
  Program program_;
  ScopeId scope_ = 0;
  ir::SourceLine line_;
};

ir::Direction DirectionOf(EdgeSet edges);
ir::SourceLine LineOf(Place place);
[[noreturn]] void Fail(const ir::SourceLine& where, std::string_view message);

// "the vertex loop at mine.cpp:7".
std::string DescribeScope(const Scope& scope);

}  // namespace edgemill::dsl
