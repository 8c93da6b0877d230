#include "eccvp/platforms/tools/signoff/mutants.hpp"

#include <algorithm>
#include <numeric>
#include <regex>

#include <fmt/format.h>

#include "eccvp/platforms/builder/rtl_component.hpp"
#include "eccvp/platforms/support/input_error.hpp"
#include "eccvp/platforms/support/output_file.hpp"
#include "eccvp/platforms/support/units.hpp"
#include "eccvp/platforms/tools/gate/external/python_tool.hpp"
#include "eccvp/platforms/tools/signoff/clocking.hpp"
#include "eccvp/platforms/tools/signoff/equivalence.hpp"
#include "eccvp/platforms/tools/signoff/tool_inputs.hpp"
#include "eccvp/platforms/tools/signoff/verilated_block.hpp"

namespace eccvp::signoff {
namespace {

constexpr double mutant_goal = 0.95;

void expect_success(const Reply& reply) {
  if (!reply.ok) throw InputError("Yosys cannot mutate it: {}", joined(lines_with(reply.text, "ERROR")));
}

using Mutants = std::vector<unsigned>;

std::string selector_of(unsigned mutant) { return fmt::format("mutant_{}_i", mutant); }

/// Of the places that a line of Yosys's list names, the narrowest outside `rtl/common`. The others are instances.
std::string place_in(const std::string& line) {
  static const std::regex pattern(R"(([^/ ]+/)?([^/ ]+:([1-9]\d*))\.\d+-(\d+)\.)");
  std::string best;
  unsigned long fewest = ~0UL;
  for (std::sregex_iterator place(line.begin(), line.end(), pattern), end; place != end; ++place) {
    const unsigned long lines = std::stoul(place->str(4)) - std::stoul(place->str(3));
    if (place->str(1) == "common/" || lines > fewest) continue;
    fewest = lines;
    best = place->str(2);
  }
  return best;
}

/// The design with all its mutants. They count from 1; with none selected it is the original.
class Mutated {
 public:
  Mutated(const RtlBlock& block, const gate::Netlist& netlist, const MutationPlan& plan)
      : folder_(std::map<std::string, std::string>{}), block_(block) {
    std::string outputs = "select -set chip_outputs";
    for (const gate::Port& port : netlist.ports) outputs += " o:" + port.name;
    write_file(folder_.path() / "outputs.ys", outputs + '\n');
    const std::string list = fmt::format("mutate -list {} -seed {} -o list.ys\n", 2 * plan.mutants, plan.seed);
    expect_success(run_yosys(block, folder_.path(), gate::flow_file("mutate_list.ys") + list));

    // Clocks and resets are left to the checks of timing and of reset.
    std::string script = "read_rtlil whole.il\n";
    for (const std::string& line : lines_with(left_by_tool(folder_.path() / "list.ys"), "mutate ")) {
      if (mutations_.size() == plan.mutants || std::regex_search(line, std::regex("-port (CLK|ARST) "))) continue;
      mutations_.push_back(line);
      script += fmt::format("{} -ctrl {} 1 1\n", line.substr(0, std::min(line.find(" -wire "), line.find(" -src "))),
                            selector_of(mutations_.size()));
    }
    write_file(folder_.path() / "mutate.ys", script + gate::flow_file("mutate.ys"));
    expect_success(run_subprocess("signoff", {"yosys", "-q", "-s", "mutate.ys"}, folder_.path()));
    block_.top = "mutated";
    block_.parameters.clear();
    block_.sources = {folder_.path() / "mutated.v"};
  }

  const RtlBlock& block() const { return block_; }
  unsigned count() const { return mutations_.size(); }

  /// "inv on bit 3 of A, alu.sum, at alu.sv:17"
  std::string describe(unsigned mutant) const {
    const std::string& line = mutations_.at(mutant - 1);
    const auto word_after = [&](const std::string& flag) {
      const std::size_t start = line.find(flag) + flag.size();
      return line.substr(start, line.find(' ', start) - start);
    };
    std::string text =
        fmt::format("{} on bit {} of {}", word_after("-mode "), word_after("-portbit "), word_after("-port "));
    if (line.find("-wire ") != std::string::npos) text += ", " + word_after("-wire ");
    if (const std::string place = place_in(line); !place.empty()) text += ", at " + place;
    return text;
  }

  Equivalence equivalence(const Clocking& clocking) const {
    Names selectors;
    for (unsigned mutant = 1; mutant <= count(); ++mutant) selectors.push_back(selector_of(mutant));
    return {left_by_tool(folder_.path() / "mutated.blif"), selectors, clocking.resets, folder_.path()};
  }

 private:
  gate::WorkFolder folder_;
  RtlBlock block_;
  Names mutations_;
};

/// Empty if the design gets through with all of these. A core that has gone wrong may also do what its wrapper refuses.
std::string difference_of(RtlBlock block, const Mutants& mutants, const CoreRun& run) {
  for (const unsigned mutant : mutants) block.wiring.ties[selector_of(mutant)] = 1;
  rtl::Block instance(block.library, block.wiring);
  CoreTally tally;
  try {
    run.compare(instance, tally);
  } catch (const std::runtime_error& error) {
    return error.what();
  }
  return tally.description;
}

/// Those that get through. They run all at once, and in halves where that fails, so survivors cost as much as one
/// would. A mutant counts as caught only when it has run alone.
Mutants survivors_of(const RtlBlock& block, const Mutants& mutants, const CoreRun& run) {
  if (difference_of(block, mutants, run).empty()) return mutants;
  if (mutants.size() == 1) return {};
  const auto middle = mutants.begin() + std::ptrdiff_t(mutants.size() / 2);
  Mutants left = survivors_of(block, {mutants.begin(), middle}, run);
  for (const unsigned mutant : survivors_of(block, {middle, mutants.end()}, run)) left.push_back(mutant);
  return left;
}

}  // namespace

Verdict check_mutants(const RtlBlock& block, const gate::Netlist& netlist, const MutationPlan& plan) {
  const Mutated mutated(block, netlist, plan);
  const VerilatedBlock compiled(mutated.block(), false);
  Mutants alive(mutated.count());
  std::iota(alive.begin(), alive.end(), 1);
  for (std::uint64_t index = 0; index < plan.series && !alive.empty(); ++index) {
    const CoreRun run = plan.draw(index);
    const std::size_t before = alive.size();
    alive = survivors_of(compiled.description(), alive, run);
    if (alive.size() == before) continue;
    if (const std::string difference = difference_of(compiled.description(), {}, run); !difference.empty()) {
      return {Status::open, "the design that Yosys has written is caught without any mutation", {difference}};
    }
  }

  const Equivalence equivalence = mutated.equivalence(Clocking(netlist, block.wiring));
  Names survivors;
  std::size_t equivalent = 0;
  for (const unsigned mutant : alive) {
    const bool is_harmless = equivalence.is_proven(selector_of(mutant));
    equivalent += is_harmless ? 1 : 0;
    survivors.push_back(fmt::format("{}: {}", is_harmless ? "equivalent" : "survives", mutated.describe(mutant)));
  }
  const std::size_t caught = mutated.count() - alive.size();
  return {pass_if(static_cast<double>(caught) >= mutant_goal * static_cast<double>(mutated.count() - equivalent)),
          fmt::format("{} of {} are caught, and {} proven equivalent; the goal is {:g}% of the others", caught,
                      mutated.count(), equivalent, 100 * mutant_goal),
          survivors,
          {{"caught", caught}, {"equivalent", equivalent}, {"all", mutated.count()}}};
}

}  // namespace eccvp::signoff
