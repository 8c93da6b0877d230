#include "eccvp/platforms/profile/profile.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace eccvp {
namespace {

/// Counts that are yet to be priced.
struct Tally {
  Cycles cycles = 0;
  Activity activity;

  void add(Cycles more_cycles, const Activity& more) {
    cycles += more_cycles;
    for (const auto& [component, events] : more) {
      for (const auto& [event, count] : events) activity[component][event] += count;
    }
  }

  Figure energy_j(const ComponentCost& component, double clock_hz) const {
    const auto events = activity.find(component.name);
    return component.prices.energy_j(events == activity.end() ? Activity::mapped_type{} : events->second, cycles,
                                     clock_hz);
  }

  Figure energy_j(const std::vector<ComponentCost>& components, double clock_hz) const {
    Figure sum;
    for (const ComponentCost& component : components) sum += energy_j(component, clock_hz);
    return sum;
  }
};

struct FunctionTally {
  FunctionCost cost;
  Tally self;
  Tally inclusive;
};

std::map<std::string, FunctionTally> tally_functions(const Ledger& ledger, const SymbolTable& symbols) {
  std::map<std::string, FunctionTally> functions;
  std::vector<FunctionTally*> owners(ledger.contexts().size());
  for (const Context& context : ledger.contexts()) {
    if (!context.measured || (context.calls == 0 && context.cycles == 0)) continue;
    FunctionTally& function = functions[symbols.name_of_entry(context.function)];
    owners[context.index] = &function;
    function.cost.calls += context.calls;
    function.cost.shortest_call = std::min(function.cost.shortest_call, context.shortest_call);
    function.cost.longest_call = std::max(function.cost.longest_call, context.longest_call);
    const Activity activity = ledger.activity(context);
    function.self.add(context.cycles, activity);

    std::set<FunctionTally*> callers;  // each once, however often it is on the chain
    for (const Context* link = &context; link != nullptr && link->measured; link = link->parent) {
      if (owners[link->index] != nullptr) callers.insert(owners[link->index]);
      if (link->interrupt) break;
    }
    for (FunctionTally* caller : callers) caller->inclusive.add(context.cycles, activity);
  }
  return functions;
}

/// A processor counts "instructions.<class>" and "cycles.<class>", and the cycles between as "<cause>_cycles".
std::vector<ClassCost> instruction_classes(const Activity::mapped_type& events) {
  std::vector<ClassCost> classes;
  for (const auto& [event, cycles] : events) {
    if (event.rfind("cycles.", 0) == 0) {
      const std::string name = event.substr(event.find('.') + 1);
      const auto instructions = events.find("instructions." + name);
      classes.push_back({name, instructions == events.end() ? 0 : instructions->second, cycles});
    } else if (const std::size_t suffix = event.rfind("_cycles"); suffix != std::string::npos) {
      classes.push_back({event.substr(0, suffix), 0, cycles});
    }
  }
  std::stable_sort(classes.begin(), classes.end(), [](const auto& a, const auto& b) { return a.cycles > b.cycles; });
  return classes;
}

}  // namespace

Profile make_profile(const Ledger& ledger, const SymbolTable& symbols, std::vector<ComponentCost> components,
                     double clock_hz) {
  Profile profile;
  for (const Context& context : ledger.contexts()) {
    if (!context.measured) continue;
    profile.cycles += context.cycles;
    profile.instructions += context.instructions;
  }
  profile.time_s = static_cast<double>(profile.cycles) / clock_hz;
  profile.activity = ledger.measured_activity();

  const Tally whole{profile.cycles, profile.activity};
  for (ComponentCost& component : components) {
    component.energy_j = whole.energy_j(component, clock_hz);
    profile.energy_j += component.energy_j;
    profile.area_ge += component.prices.area_ge;
  }
  profile.power_w =
      profile.cycles == 0 ? Figure::unknown("no cycle was measured") : profile.energy_j.times(1 / profile.time_s);

  for (auto& [name, function] : tally_functions(ledger, symbols)) {
    function.cost.name = name;
    function.cost.cycles = function.inclusive.cycles;
    function.cost.self_cycles = function.self.cycles;
    function.cost.self_energy_j = function.self.energy_j(components, clock_hz);
    function.cost.inclusive_energy_j = function.inclusive.energy_j(components, clock_hz);
    profile.functions.push_back(std::move(function.cost));
  }
  std::stable_sort(profile.functions.begin(), profile.functions.end(),
                   [](const auto& a, const auto& b) { return a.self_cycles > b.self_cycles; });

  if (const auto events = profile.activity.find(components.at(0).name); events != profile.activity.end()) {
    profile.classes = instruction_classes(events->second);
  }
  profile.components = std::move(components);
  return profile;
}

}  // namespace eccvp
