#include "rtlgen/package/register_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "edgemill/support/error.h"
#include "rtlgen/netlist/axi_ports.h"
#include "rtlgen/netlist/netlist.h"
#include "rtlgen/package/register_map.h"

namespace edgemill::rtlgen {
namespace {

std::string Capitals(std::string text) {
  std::ranges::transform(text, text.begin(), [](unsigned char c) { return std::toupper(c); });
  return text;
}

std::string ColumnMeaning(const ir::Dataflow& design, const ir::Column& column) {
  static constexpr std::array kOwnNames{"id", "tile", "list_first", "list_count"};
  const std::string name = column.content == ir::Column::Content::kProperty
                               ? Identifier(design.program.properties[column.property].name)
                               : kOwnNames.at(static_cast<size_t>(column.content) - 1);
  return fmt::format("Address of bits {} to {} of each vertex's `{}`", column.shift, column.shift + 31, name);
}

std::string Meaning(const ir::Dataflow& design, const ir::Argument& argument) {
  using enum ir::Argument::Role;
  const bool is_scheduled = design.schedule.IsScheduled();
  const std::string blocks = argument.index == ir::kNoDirection ? "the drain's runs" : "the commands for those lines";
  switch (argument.role) {
    case kStateBeats: return "Beats in a buffer with that part of each of a channel's slots";
    case kBlockBeats: return "Beats of " + blocks;
    case kVertexCount: return "The graph's vertices";
    case kEdgeCount: return "The graph's edges";
    case kMaxIterations: return "The limit of a loop with no count";
    case kRows: return "Rows of vertex slots, one slot for each vertex lane of each channel";
    case kPartitioned: return "1 if the graph has more vertices than the chip holds";
    case kWordBeats: return "Beats in a buffer with a word for each of a channel's slots";
    case kParameter:
      return fmt::format("A parameter, as `{}`", ToString(design.program.parameters[argument.index].type));
    case kListSize: return "The entries in use of the list that follows";
    case kBlockCount: return "The blocks of one sweep of a partitioned graph";
    case kBlocks: return "Address of " + (is_scheduled ? blocks : "those blocks, each in whole beats");
    case kSlotSteps: return "Steps of slots in each channel";
    case kGranuleShift: return "A thin sweep updates 2 to this power of them together";
    case kFirstWindow: return "The first of them that a thin sweep's edges can reach";
    case kWindowSteps: return "How many of them the accumulators hold, or 0 if no sweep can be thin";
    case kThinLimit: return "The cost of a frontier below which following its lists is quicker than a full sweep";
    case kLists: return "Address of each vertex's lists of edges";
    case kRecordBeats: return "Beats of those records";
    case kMatrix: return "Address of a matrix, row by row, with a beat for each entry";
    case kLoadedVector: return "Address of a vector's input values: a column for each element";
    case kSavedVector: return "Address of a vector's results: a column for each element";
    case kVector: return "Address of scratch space for a vector: a column for each element";
    case kSavedRecords:
      return "Address of each edge's record of properties, results among them, in the order of the neighbours";
    case kRecords: return "Address of scratch space for each edge's record";
    case kErrandColumn: return "Address of scratch space for what errands take and give: one column";
    case kStates: return "Address of scratch space for a partitioned graph's vertex state";
    case kCarries: return "Address of scratch space for its partial reductions";
    case kValues: return "Address of scratch space for one generation of what its neighbours read";
    case kNeighborBeats: return is_scheduled ? "Beats in each share of the lines" : "Beats of neighbours";
    case kWeightBeats: return "Beats of weights";
    case kOffsets: return "Address of where each vertex's edges end";
    case kNeighbors:
      return is_scheduled ? "Address of a share of the edges' lines" : "Address of each edge's neighbour";
    case kWeights: return "Address of each edge's weight";
    case kLoadedColumn: return ColumnMeaning(design, design.host.loaded[argument.index]) + ", read at the start";
    case kSavedColumn: return ColumnMeaning(design, design.host.saved[argument.index]) + ", written at the end";
  }
  throw InternalError("a register has no role");
}

std::string Meaning(const ir::Dataflow& design, const ir::Readout& readout) {
  using enum ir::Readout::Role;
  switch (readout.role) {
    case kMemoryErrors: return "Bit 0: memory answered a read with an error. Bit 1: a write";
    case kUnconvergedLoop: return "Not 0 if a loop reached `max_iterations`";
    case kIterations: return "Iterations of the innermost loops";
    case kVariable: {
      const ir::Variable& variable = design.program.variables[readout.index];
      if (variable.fails) return "1 if the condition of a `FailIf` has held, so the results are wrong";
      return variable.is_output ? fmt::format("A result, as `{}`", ToString(variable.type)) : "1 if a warning applies";
    }
    case kLoopEntries: return "Entries into a loop that a float ends";
    case kLoopTrips: return fmt::format("Its iterations on entry {}", readout.element);
    case kLoadCycles: return "Cycles spent filling the vertex state";
    case kComputeCycles: return "Cycles from the first iteration to the last";
    case kStoreCycles: return "Cycles spent saving results";
    case kTotalCycles: return "Cycles of the whole run";
    case kSteps: return "Steps of the controller";
    case kTallySteps: return "The terms that the tally has tried to count";
    case kUpdateSteps: return "Steps of the first pipeline's vertex update";
    case kEdges: return "Edges processed";
    case kBeatsRead: return "Beats read";
    case kBeatsWritten: return "Beats written";
    case kBusyCycles: return fmt::format("Compute cycles in which module {} passed something on", readout.index);
    case kBlockedCycles: return fmt::format("Compute cycles in which module {} had no room", readout.index);
  }
  throw InternalError("a register has no role");
}

template <typename Register>
void Describe(const ir::Dataflow& design, const Placed<Register>& placed, Blanks& blanks, const char* rows) {
  const std::string macro = blanks["PREFIX"] + Capitals(placed.identifier);
  const std::string meaning = Meaning(design, placed.is);
  blanks["MACROS"] += fmt::format("\n/* {0}. */\n#define {1}_OFFSET {2:#06x}u\n#define {1}_WORDS {3}u\n", meaning,
                                  macro, placed.offset, placed.is.words);
  blanks[rows] +=
      fmt::format("| {:#06x} | {} | `{}` | {} |\n", placed.offset, 32 * placed.is.words, placed.identifier, meaning);
}

}  // namespace

Blanks DescribeRegisters(const ir::Dataflow& design, const std::string& top) {
  const RegisterMap map(design.host);
  Blanks blanks{{"PREFIX", Capitals(top + "_")}, {"BEAT_BYTES", std::to_string(design.target.beat.Bytes())}};
  int id = 0;
  for (const Placed<ir::Argument>& placed : map.arguments) {
    Describe(design, placed, blanks, "ARGUMENT_ROWS");
    const ir::Argument& argument = placed.is;
    const std::string port = argument.IsAddress() ? MemoryPort(argument.master) : kControlPort;
    const char* number_type = argument.words == 1 ? "uint" : "ulong";
    blanks["XML_ARGUMENTS"] +=
        fmt::format(R"(      <arg name="{0}" id="{1}" addressQualifier="{2:d}" port="{3}" type="{4}" )"
                    R"(offset="{5:#x}" size="{6:#x}" hostOffset="0x0" hostSize="{6:#x}"/>{7})",
                    placed.identifier, id++, argument.IsAddress(), port, argument.IsAddress() ? "uint*" : number_type,
                    placed.offset, 4 * argument.words, '\n');
    blanks["TCL_ARGUMENTS"] += fmt::format("describe_register {} {:#x} {}{}\n", placed.identifier, placed.offset,
                                           32 * argument.words, argument.IsAddress() ? " " + port : "");
  }
  for (const Placed<ir::Readout>& placed : map.readouts) Describe(design, placed, blanks, "READOUT_ROWS");
  return blanks;
}

}  // namespace edgemill::rtlgen
