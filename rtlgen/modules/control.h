// The modules that run the program and face the host.
#pragma once

#include "rtlgen/lowering/arguments.h"
#include "rtlgen/modules/description.h"
#include "rtlgen/modules/fanout_trees.h"

#include <fmt/core.h>

#include <ranges>

namespace edgemill::rtlgen {

struct Controller : Description {
  const ControlKernel& control = w.kernels.control;
  ir::Record fields = StateFields();
  int argument_bits = BusWidth(control.kernel.inputs[1].fields), total_bits = BusWidth(control.kernel.inputs[2].fields);

  ir::Record StateFields() const {
    using enum StateField::Role;
    ir::Record record = RecordOf(control.kernel.inputs[0].fields);
    for (size_t i = 0; const StateField& field : control.fields) {
      const bool is_own = field.role >= kColumnAddress && w.pipelines > 1;
      record[i++].name.insert(0, field.role == kVariable ? "variable_"
                                 : is_own                ? fmt::format("p{}_", field.index)
                                                         : "");
    }
    return record;
  }

  uint32_t Find(const StateField& field) const {
    return static_cast<uint32_t>(std::ranges::find(control.fields, field) - control.fields.begin());
  }

  std::vector<ir::ControlFacts::Step> Steps() const {
    std::vector<ir::ControlFacts::Step> all;
    const SettleTimes times(KernelOf(w.design, KernelRole::kControl));
    const int selection = times.Through(control.selectors);
    for (const ControlStep& step : control.steps)
      all.push_back({step.phase, static_cast<uint32_t>(std::max(selection, times.Through(step.values)))});
    return all;
  }

  // Longer than the registered paths to the farthest module and back.
  uint32_t ResetCycles() const {
    const auto [first_die, last_die] =
        std::ranges::minmax(w.design.nodes | std::views::transform(&ir::DataflowNode::die));
    return std::max(12U, 8 + 4 * (last_die - first_die));
  }

  Settings Parameters() const {
    using enum StateField::Role;
    const auto place = [&](StateField::Role role) { return ir::Width({fields.data(), Find({role})}); };
    ir::Setting waits{"WAITS"}, phases{"PHASES"};
    for (const auto [step_phase, wait] : steps) {
      waits.packed.push_back({16, wait});
      phases.packed.push_back({3, ir::Bits{1} << static_cast<int>(step_phase)});
    }
    return {w.pipelines,
            {"STEPS", std::ssize(control.steps)},
            {"STATE_BITS", Width(fields)},
            {"LAUNCH_BIT", place(kLaunch)},
            {"HALT_BIT", place(kHalt)},
            {"STEP_LSB", place(kStep)},
            {"ARGUMENT_BITS", argument_bits},
            {"TOTAL_BITS", total_bits},
            {"RESET_CYCLES", reset_cycles},
            waits,
            phases};
  }

  Output State(const StateField& field) const {
    return {state.kind, state.at, fields.at(Find(field)).bits, Find(field)};
  }
  Output During(Phase now) const { return BitOf(phase, static_cast<uint32_t>(now)); }

  std::vector<ir::ControlFacts::Step> steps = Steps();
  uint32_t reset_cycles = ResetCycles();
  Kind kind = ir::Module::kController;
  Settings parameters = Parameters();
  Input clk = Clock(), reset = In("reset"), run = In("run"), arguments = In("arguments", argument_bits);
  Input done = In("done", w.pipelines), more_blocks = In("more_blocks"), totals = In("totals", total_bits);
  Input memory_idle = In("memory_idle", 2 * w.pipelines), read_error = In("read_error", w.pipelines);
  Input write_error = In("write_error", w.pipelines);
  Output state = Out("state", fields), phase = Out("phase", {{"load"}, {"compute"}, {"store"}});
  Output finished = Out("finished"), engine_reset = Out("engine_reset"), start = Out("start"), resume = Out("resume");
  Output memory_errors = Out("memory_errors", 2), running = Out("running"), stepped = Out("stepped");
  Resources cost = Kernel(KernelRole::kControl) + Logic(80, 30 + Width(fields));
};

struct ControlPort : Description {
  int result_words;
  ir::Record fields = RecordOf(w.kernels.control.kernel.inputs[1].fields);
  int argument_words = Width(fields) / 32;

  // The low bits of one of the host's registers.
  Output Given(const ir::Argument& argument, int bits) const {
    return {arguments.kind, arguments.at, bits, FindArgument(w.kernels.arguments, argument)};
  }

  Kind kind = "control_port";
  Settings parameters{{"ARGUMENT_WORDS", argument_words}, {"RESULT_WORDS", result_words}};
  Input clk = Clock(), reset = In("reset"), axi = Pin(kAxiLite, "s_axi"), interrupt = Pin(kInterrupt, "interrupt");
  Input done = In("done"), results = In("results", 32 * result_words);
  Output start = Out("start"), arguments = Out("arguments", fields);
  int groups = CeilDivide(argument_words, 16) + CeilDivide(result_words, 16);
  Resources cost = groups * (Multiplexer(32, 16) + Registers(32)) + Multiplexer(32, groups) +
                   argument_words * Logic(6, 32) + Logic(100, 140);
};

struct Counter : Description {
  int step_bits;
  Kind kind = "counter";
  Settings parameters{{"STEP_BITS", step_bits}};
  Input clk = Clock(), clear = In("clear"), enable = In("enable"), step = In("step", step_bits);
  Output count = Out("count", 64);
  Resources cost = Logic(step_bits + 1, 64 + step_bits);
};

// Hands a signal to several users, each of whose copies is a field of `copies`.
struct Fanout : Description {
  FanoutTree tree;
  ir::Record users;
  int width = Width(users) / static_cast<int>(tree.users);
  Kind kind = "fanout_tree";
  Settings parameters{{"WIDTH", width},
                      {"USERS", tree.users},
                      {"LEAVES", tree.leaves},
                      {"FANOUT", tree.fanout},
                      {"LEVELS", tree.levels}};
  Input clk = Clock(), data = In("data", width);
  Output copies = Out("data", users);
  Resources cost = Registers(width * tree.nodes);
};

}  // namespace edgemill::rtlgen
