#include <map>
#include <utility>

#include <nlohmann/json.hpp>

#include "eccvp/platforms/report/html_report.hpp"
#include "eccvp/platforms/tools/trace/power_meter.hpp"
#include "eccvp/platforms/tools/trace/tracer.hpp"

namespace eccvp {
namespace {

using Json = nlohmann::ordered_json;

/// The measured region as a tree of calls, each with its own cost. An interrupt handler is a root, as it is no cost
/// of the function that it interrupts.
Json call_tree(Simulation& simulation, const Result& result) {
  const Ledger& ledger = simulation.board().ledger;
  const ToggleCounts toggles = simulation.toggles_so_far();
  constexpr int no_caller = -1;
  std::vector<int> call_of(ledger.contexts().size(), no_caller);
  std::map<std::pair<int, std::string>, int> known;
  Json calls = Json::array();
  for (const Context& context : ledger.contexts()) {
    if (!context.measured) continue;
    const int caller = context.parent == nullptr || context.interrupt ? no_caller : call_of[context.parent->index];
    const std::string name = simulation.symbols().name_of_entry(context.function);
    const auto [entry, is_new] = known.try_emplace({caller, name}, static_cast<int>(calls.size()));
    if (is_new) calls.push_back({{"name", name}, {"caller", caller}, {"cycles", 0}, {"energy_j", 0.0}});
    Json& call = calls[call_of[context.index] = entry->second];
    call["cycles"] = call["cycles"].get<Cycles>() + context.cycles;
    call["energy_j"] = call["energy_j"].get<double>() + own_energy_j(ledger, toggles, context, result);
  }
  return calls;
}

Json blocks_of(const Platform& platform) {
  const std::vector<ComponentPlan>& plans = platform.blueprint().components();
  const Names spaces = space_names(platform.architecture());
  Json blocks = Json::array();
  for (const ComponentPlan& plan : plans) {
    std::vector<Window> windows;
    for (const Window& window : platform.map(plan.space).windows()) {
      if (window.component == &plan) windows.push_back(window);
    }
    const std::string addresses = windows.empty() ? ""
                                                  : fmt::format("{:#x}-{:#x}{}", windows[0].base, windows[0].end() - 1,
                                                                windows.size() > 1 ? " and more" : "");
    Names drives;
    for (std::size_t port = 0; port < plan.connections.size(); ++port) {
      const std::size_t other = plan.connections[port];
      drives.push_back(plan.type->ports[port].kind == Port::Kind::space ? spaces[other] : plans[other].name);
    }
    const char* role = blocks.empty()     ? "processor"
                       : plan.is_memory() ? "memory"
                       : plan.is_priced() ? "device"
                                          : "unpriced";
    blocks.push_back({{"name", plan.name},
                      {"type", plan.type->name},
                      {"role", role},
                      {"is_rtl", plan.rtl.has_value()},
                      {"space", windows.empty() ? "" : spaces[plan.space]},
                      {"addresses", addresses},
                      {"drives", drives}});
  }
  return blocks;
}

/// Keeps a few hundred windows of power however long the run is, by doubling their length whenever it has too many.
class RunPage final : public Tracer {
 public:
  RunPage(Simulation& simulation, const std::filesystem::path& file)
      : simulation_(simulation),
        report_(file, simulation.configuration().name, {"Job"}),
        meter_(simulation, first_window, [this](const PowerSample& sample) { add(sample); }) {}

  void finish(const Result& result) override {
    meter_.sample();
    Json power{{"components", Json::array()}, {"windows", Json::array()}};
    for (const ComponentCost& component : meter_.components()) power["components"].push_back(component.name);
    for (const PowerSample& window : windows_) {
      if (!result.measured.energy_j.value || !window.energy_j) break;
      Json joules;
      for (const std::optional<double>& part : window.components_j) joules.push_back(or_null(part));
      power["windows"].push_back({{"seconds", window.seconds}, {"energy_j", joules}});
    }
    report_.commit_alone(
        result,
        {{"calls", call_tree(simulation_, result)}, {"power", power}, {"blocks", blocks_of(simulation_.platform())}});
  }

 private:
  static constexpr Cycles first_window = 32;
  static constexpr std::size_t most_windows = 400;

  void add(const PowerSample& sample) {
    windows_.push_back(sample);
    if (windows_.size() < most_windows) return;
    for (std::size_t i = 0; i < most_windows / 2; ++i) windows_[i] = windows_[2 * i].followed_by(windows_[2 * i + 1]);
    windows_.resize(most_windows / 2);
    meter_.double_the_window();
  }

  Simulation& simulation_;
  HtmlReport report_;
  std::vector<PowerSample> windows_;
  PowerMeter meter_;
};

}  // namespace

std::unique_ptr<Tracer> trace_page(Simulation& simulation, const std::filesystem::path& file) {
  return std::make_unique<RunPage>(simulation, file);
}

}  // namespace eccvp
