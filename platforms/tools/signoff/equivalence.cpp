#include "eccvp/platforms/tools/signoff/equivalence.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <regex>
#include <sstream>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "eccvp/platforms/support/output_file.hpp"
#include "eccvp/platforms/tools/signoff/tool_inputs.hpp"

namespace eccvp::signoff {
namespace {

constexpr unsigned quick_seconds = 2;
constexpr unsigned most_seconds = 120;

/// A register of up to this many bits may well be compared with its next value, which `doubt_of()` cannot see through.
constexpr std::size_t narrow_register = 8;

/// In BLIF: an output that is high for each of these patterns of its inputs.
std::string gate_of(const Names& inputs, const std::string& output, const Names& patterns) {
  std::string text = fmt::format(".names {} {}\n", fmt::join(inputs, " "), output);
  for (const std::string& pattern : patterns) text += pattern + " 1\n";
  return text;
}

std::string or_gate(Names inputs, const std::string& output) {
  inputs.emplace_back("$low");
  return fmt::format(".names {} {}\n{} 0\n", fmt::join(inputs, " "), output, std::string(inputs.size(), '0'));
}

std::string flip_flop(const std::string& input, const std::string& output, const std::string& initial = "0") {
  return fmt::format(".latch {} {} {}\n", input, output, initial);
}

std::string without_index(const std::string& bit) { return bit.back() == ']' ? bit.substr(0, bit.rfind('[')) : bit; }

/// What precedes `ending` in the name of a pin; empty if that ends otherwise.
std::string port_of(const std::string& pin, const std::string& ending) {
  const std::size_t length = pin.size() - std::min(pin.size(), ending.size());
  return pin.substr(length) == ending ? pin.substr(0, length) : "";
}

std::string alarm_of(std::size_t index) { return fmt::format("flip_flop_{}_differs", index); }

struct LogicGate {
  Names inputs;
  std::string output;
  Names patterns = {};
};

/// Whether a gate's output may change if those of its inputs do that are in doubt. AND, OR and a multiplexer can shut
/// an input out.
std::string doubt_of(const LogicGate& each) {
  Names doubts, all = each.inputs;
  for (const std::string& input : each.inputs) all.push_back(doubts.emplace_back("doubt." + input));
  const std::string output = "doubt." + each.output;
  if (each.patterns == Names{"11"}) return gate_of(all, output, {"-11-", "1--1", "--11"});
  if (each.patterns == Names{"1-", "-1"}) return gate_of(all, output, {"-01-", "0--1", "--11"});
  if (each.patterns == Names{"1-0", "-11"})
    return gate_of(all, output, {"--01--", "--1-1-", "01---1", "10---1", "---1-1", "----11"});
  return or_gate(doubts, output);
}

std::string model_of(const char* name, const Names& inputs, const Names& outputs, const std::string& gates) {
  return fmt::format(".model {}\n.inputs {}\n.outputs {}\n.names $low\n{}.end\n", name, fmt::join(inputs, " "),
                     fmt::join(outputs, " "), gates);
}

}  // namespace

Equivalence::Equivalence(const std::string& blif, const Names& selectors, const std::vector<rtl::Reset>& resets,
                         std::filesystem::path folder)
    : folder_(std::move(folder)), selectors_(selectors.begin(), selectors.end()) {
  std::vector<LogicGate> gates;
  std::istringstream lines(blif);
  for (std::string line; std::getline(lines, line);) {
    std::istringstream text(line);
    const Names words(std::istream_iterator<std::string>(text), {});
    if (words.empty()) continue;
    if (words[0] == ".inputs" || words[0] == ".outputs") {
      (words[0] == ".inputs" ? inputs_ : outputs_).assign(words.begin() + 1, words.end());
    } else if (words[0] == ".latch") {
      flip_flops_.push_back({words.at(2), words.back()});
      gates.push_back({{words[1]}, "next." + words[2], {"1"}});
    } else if (words[0] == ".names") {
      gates.push_back({Names(words.begin() + 1, words.end() - 1), words.back()});
    } else if (words.back() == "1") {
      gates.back().patterns.push_back(words.size() == 1 ? "" : words[0]);
    }
  }

  Names inputs = inputs_, outputs = outputs_;
  for (const FlipFlop& each : flip_flops_) {
    inputs.push_back(each.name);
    outputs.push_back("next." + each.name);
  }
  std::string logic;
  for (const LogicGate& each : gates) logic += gate_of(each.inputs, each.output, each.patterns);
  core_ = model_of("core", inputs, outputs, logic);

  for (const LogicGate& each : gates) logic += doubt_of(each);
  for (const std::string& input : inputs_) {
    logic += gate_of({selectors_.count(input) != 0 ? input : "$low", "$doubts_mutation"}, "doubt." + input, {"11"});
  }
  inputs.emplace_back("$doubts_mutation");
  for (const std::string& output : outputs_) outputs.push_back("doubt." + output);
  for (const FlipFlop& each : flip_flops_) {
    inputs.push_back("doubt." + each.name);
    outputs.push_back("doubt.next." + each.name);
  }
  doubting_core_ = model_of("doubting_core", inputs, outputs, logic);
  surroundings_ = surroundings(resets);
}

bool Equivalence::has(const std::string& pin) const {
  return std::count(inputs_.begin(), inputs_.end(), pin) + std::count(outputs_.begin(), outputs_.end(), pin) != 0;
}

/// Makes the core's inputs out of free ones, so that they keep the rules. Around a reset there are none.
std::string Equivalence::surroundings(const std::vector<rtl::Reset>& resets) {
  std::string text = gate_of({"$low"}, "high", {"0"}) + flip_flop("high", "has_begun");
  Names in_reset, busy{"stalls"};
  for (const rtl::Reset& reset : resets) {
    const std::string active = in_reset.emplace_back("active." + reset.pin);
    text += gate_of({"has_begun", "free." + reset.pin}, active, {"0-", "-1"});
    text += gate_of({active}, reset.pin, {reset.level ? "1" : "0"});
  }
  text += or_gate(in_reset, "in_reset") + flip_flop("in_reset", "was_in_reset", "1");
  text += or_gate({"in_reset", "was_in_reset"}, "unruled");

  // A stall follows a request, or another cycle of stall. Read data may change until the stall of a read has ended.
  for (const std::string& output : outputs_) {
    const std::string port = port_of(output, "_req_o");
    if (port.empty()) continue;
    const std::string writes = has(port + "_we_o") ? "original." + port + "_we_o" : "$low";
    busy.push_back("original." + output);
    text += gate_of({"stalls", "due." + port, busy.back(), writes}, "reads." + port, {"11--", "0-10"});
    text += flip_flop("reads." + port, "due." + port);
  }
  text +=
      or_gate(busy, "busy") + flip_flop("busy", "was_busy") + or_gate({has("stall_i") ? "stall_i" : "$low"}, "stalls");

  for (const std::string& input : inputs_) {
    if (selectors_.count(input) != 0) continue;
    const std::string& free = free_inputs_.emplace_back("free." + input);
    if (const std::string port = port_of(without_index(input), "_rdata_i"); has(port + "_req_o")) {
      text += gate_of({"due." + port, "unruled", free, "held." + input}, input, {"1-1-", "-11-", "00-1"});
      text += flip_flop(input, "held." + input);
    } else if (input == "stall_i") {
      text += gate_of({"was_busy", "unruled", free}, input, {"1-1", "-11"});
    } else if (std::none_of(resets.begin(), resets.end(), [&](const auto& reset) { return reset.pin == input; })) {
      text += gate_of({free}, input, {"1"});
    }
  }

  // Once nothing counts, the mutation is switched off as well, which lets the solver merge what follows it.
  const std::string unspecified = has("unspecified_o") ? "original.unspecified_o" : "$low";
  text += gate_of({"was_void", unspecified}, "$mutates", {"00"}) + gate_of({"$mutates"}, "void", {"0"});
  return text + flip_flop("void", "was_void");
}

/// The pins that must be high for an output to mean anything.
Names Equivalence::qualifiers_of(const std::string& output) const {
  Names high;
  if (output == "irq_id_o") high = {"irq_ack_o"};
  if (std::smatch bus; std::regex_match(output, bus, std::regex("(.+)_(addr|we|wdata|fetch|size|strobe)_o"))) {
    high = {bus.str(1) + "_req_o"};
    if (bus[2] == "wdata") high.push_back(bus.str(1) + "_we_o");
  }
  return std::all_of(high.begin(), high.end(), [&](const std::string& pin) { return has(pin); }) ? high : Names{};
}

/// One core of the miter. `source` gives the net that it reads for a flip-flop.
std::string Equivalence::instance(const char* model, const char* name, const std::string& selector,
                                  const std::function<std::string(const std::string&)>& source) const {
  std::string text = fmt::format(".subckt {}", model);
  for (const std::string& input : inputs_) {
    text += fmt::format(" {}={}", input,
                        input == selector              ? "$mutates"
                        : selectors_.count(input) != 0 ? "$low"
                                                       : input);
  }
  for (const std::string& output : outputs_) text += fmt::format(" {0}={1}.{0}", output, name);
  for (const FlipFlop& each : flip_flops_) {
    text += fmt::format(" {0}={1} next.{0}={2}.next.{0}", each.name, source(each.name), name);
  }
  return text;
}

/// Original and mutant side by side, on the original's flip-flops. That is right as long as the mutant would give them
/// the same values, and an output for each tells if it may not. Another does so for the core's outputs.
///
/// The `loose` flip-flops may differ. A flag for each register tells when, and all that could depend on it is then in
/// doubt. So the solver need not compare two copies of a datapath, which it cannot do in time.
std::string Equivalence::miter(const std::string& selector, Alarm alarm, const std::set<std::string>& loose) const {
  const auto shared = [](const std::string& name) { return "original." + name; };
  const auto flag_of = [](const std::string& name) { return "loose." + without_index(name); };
  std::string text = surroundings_;
  std::string doubts = alarm == Alarm::difference_in_doubt ? " $doubts_mutation=high" : " $doubts_mutation=$low";
  const auto compare = [&](const std::string& net, Names conditions, const std::string& levels) {
    conditions.insert(conditions.end(),
                      {"original." + net, "mutant." + net, alarm == Alarm::difference ? "$low" : "doubt." + net});
    text += gate_of(conditions, "differs." + net,
                    alarm == Alarm::difference_in_doubt ? Names{levels + "011", levels + "101"}
                                                        : Names{levels + "01-", levels + "10-", levels + "--1"});
    return "differs." + net;
  };

  Names differences;
  for (const std::string& output : outputs_) {
    doubts += fmt::format(" doubt.{0}=doubt.{0}", output);
    if (output == "unspecified_o") continue;
    Names conditions{"void", "stalls"};
    for (const std::string& pin : qualifiers_of(without_index(output))) conditions.push_back(shared(pin));
    differences.push_back(compare(output, conditions, "00" + std::string(conditions.size() - 2, '1')));
  }
  text += or_gate(differences, "outputs_differ");

  Names inputs = free_inputs_, outputs{"outputs_differ"};
  std::map<std::string, Names> loose_by_flag;
  for (std::size_t index = 0; index < flip_flops_.size(); ++index) {
    const auto& [name, initial] = flip_flops_[index];
    const bool is_loose = loose.count(name) != 0;
    doubts += fmt::format(" doubt.{0}={1} doubt.next.{0}=doubt.next.{0}", name, is_loose ? flag_of(name) : "$low");
    text += flip_flop("original.next." + name, shared(name), initial);
    const std::string difference = compare("next." + name, {"void"}, "0");
    if (is_loose) loose_by_flag[flag_of(name)].push_back(name);
    if (!is_loose) text += gate_of({difference}, outputs.emplace_back(alarm_of(index)), {"1"});
  }

  // The flag of a narrow register comes from a third core, in which a loose one that may differ holds anything.
  for (const auto& [flag, names] : loose_by_flag) {
    differences.clear();
    for (const std::string& name : names) {
      text += gate_of({flag, shared(name), inputs.emplace_back("any." + name)}, "apart." + name, {"01-", "1-1"});
      text += gate_of({"original.next." + name, "apart.next." + name}, "parts." + name, {"01", "10"});
      differences.push_back((names.size() <= narrow_register ? "parts." : "differs.next.") + name);
    }
    text += or_gate(differences, "next." + flag) + flip_flop("next." + flag, flag);
  }

  text += instance("core", "original", "", shared) + '\n';
  if (alarm == Alarm::difference) {
    return model_of("miter", inputs, outputs, text + instance("core", "mutant", selector, shared) + '\n') + core_;
  }
  const auto own = [&](const std::string& name) { return loose.count(name) != 0 ? "apart." + name : shared(name); };
  text += instance("doubting_core", "mutant", selector, shared) + doubts + '\n';
  if (!loose.empty()) text += instance("core", "apart", selector, own) + '\n';
  return model_of("miter", inputs, outputs, text) + core_ + doubting_core_;
}

/// Most harmless mutants keep the original's state. If not, the flip-flops that they may write otherwise are let loose.
bool Equivalence::is_proven(const std::string& selector) const {
  const auto proves = [&](Alarm alarm, const std::set<std::string>& loose, const std::string& commands) {
    write_file(folder_ / "miter.blif", miter(selector, alarm, loose));
    return !lines_with(run_abc(folder_, "read miter.blif; strash; " + commands).text, "Property proved").empty();
  };
  const std::string quick = fmt::format("orpos; scleanup; pdr -T {}", quick_seconds);
  if (proves(Alarm::difference_in_doubt, {}, quick)) return true;
  if (proves(Alarm::difference, {}, "&get -n; &fraig -x -C 200; &put; write_verilog swept.v; " + quick)) return true;

  const std::string swept = left_by_tool(folder_ / "swept.v");
  std::set<std::string> loose, unchanged;
  for (const std::string& line : lines_with(swept, "= 1'b0;")) unchanged.insert(line);
  for (std::size_t index = 0; index < flip_flops_.size(); ++index) {
    if (unchanged.count(fmt::format("assign {} = 1'b0;", alarm_of(index))) == 0) loose.insert(flip_flops_[index].name);
  }
  return !loose.empty() &&
         proves(Alarm::difference_or_doubt, loose, fmt::format("orpos; scleanup; pdr -t -T {}", most_seconds));
}

}  // namespace eccvp::signoff
