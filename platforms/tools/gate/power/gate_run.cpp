#include "eccvp/platforms/tools/gate/power/gate_run.hpp"

#include <algorithm>
#include <cmath>

#include "eccvp/platforms/builder/abstraction.hpp"
#include "eccvp/platforms/support/input_error.hpp"
#include "eccvp/platforms/support/units.hpp"
#include "eccvp/platforms/tools/gate/power/memory_prices.hpp"
#include "eccvp/platforms/tools/gate/synthesis/synthesis_report.hpp"

namespace eccvp::gate {
namespace {

/// How often lazy devices are brought up to date.
constexpr Cycles catch_up_cycles = 2000;
/// Progress is shown and Ctrl-C is noticed once in a quantum, and the usual one can take a netlist a minute.
constexpr Cycles longest_quantum = 10'000;

/// A netlist's energy enters the ledger as a count, and is so divided among the functions like any other.
const std::string attojoule_event = "attojoules";

Configuration with_rtl_to_shadow(const Configuration& configuration, const Names& only) {
  for (const char* key : {"supply", "voltage", "what_if", "energy_model"}) {
    if (const auto value = configuration.document.find(key)) {
      value->fail(fmt::format("this rests on a technology's prices, not on a netlist; add --set {}=null", key));
    }
  }
  return only.empty() ? on_rtl(on_models(configuration)) : with_rtl_in(configuration, only);
}

PriceList netlist_prices(const GateRun::Block& block, const Library& library) {
  const auto figure = [&](double value) {
    return Figure{value, Provenance::gate_level, "the netlist in " + describe(library)};
  };
  PriceList prices;
  prices.area_ge = figure(block.figures.area_ge);
  prices.max_clock_hz = block.figures.max_clock_hz();
  prices.technology = library.name();
  prices.clock_j = figure(0);
  prices.events_j = {{"*", figure(0)}, {attojoule_event, figure(1e-18)}};
  return prices;
}

void count_energy(const EnergyTally& tally, const Counter& counter, Ledger& ledger) {
  for (std::size_t index = 0; index < ledger.contexts().size(); ++index) {
    counter.add_to(ledger.context(index), std::llround(std::max(0.0, tally.estimate(index).total_j()) * 1e18));
  }
}

}  // namespace

GateRun::Block::Block(GateRun& run, std::size_t index, const Options& options)
    : plan(run.simulation_.platform().blueprint().components().at(index)),
      own_netlist_(options.netlists != nullptr ? nullptr
                                               : std::make_unique<TimedNetlist>(
                                                     synthesize(plan.rtl.value(), run.library_, options.surroundings),
                                                     run.library_.voltage_v())),
      timed_netlist(own_netlist_ ? *own_netlist_ : options.netlists->at(plan.rtl.value().name)),
      figures(figures_of(timed_netlist, run.library_)),
      run_(run),
      rtl_(*run.simulation_.platform().block(index)),
      follower_(rtl_, timed_netlist, {run.simulation_.configuration().clock_hz, options.records_activity}, run.workers_,
                [this](const Follower::Cycle& followed, const Energy& energy) { account_for(followed, energy); }),
      tally_(options.sampling) {}

void GateRun::Block::cycle() {
  Platform& platform = run_.simulation_.platform();
  // A reset takes no time, and nor does a processor's first fetch after it.
  const bool is_processor = plan.type->role == Role::processor;
  if (rtl_.in_reset() || (is_processor && platform.processor().now() == now_)) {
    return follower_.add({now_, {0, CyclePlan::Kind::outside}, 0, false});
  }
  Board& board = platform.board();
  // Lazy devices catch up while the run pauses at a limit. After any other stop, the RTL may have been abandoned.
  const bool is_checked = !board.stopped() || board.stopped()->reason == StopReason::limit;
  follower_.add({now_, run_.plan_.at(now_), board.program_counter(), is_checked});
  if (follower_.difference()) board.stop(mismatch().value().second);
  ++now_;
}

void GateRun::Block::account_for(const Follower::Cycle& followed, const Energy& energy) {
  tally_.add(followed.entry, energy);
  if (followed.entry.is_timed() && run_.on_cycle) run_.on_cycle(*this, followed.number, energy);
}

std::optional<std::pair<Cycles, Stop>> GateRun::Block::mismatch() const {
  const std::optional<Follower::Difference>& found = follower_.difference();
  if (!found) return std::nullopt;
  const Cycles number = found->cycle.number;
  const std::string cause = fmt::format("in cycle {}, {}'s {}", number, plan.name, found->text);
  return std::pair{number, Stop{StopReason::mismatch, 0, cause, found->cycle.pc}};
}

// They change no state, but the clock runs and the cells leak.
void GateRun::Block::idle(Cycles count) {
  for (; count > 0; --count) cycle();
}

void GateRun::Block::stopped(Cycles /*count*/) {
  throw InputError("{} has met a wait state, which its netlist can follow only if it has the pin stall_i", plan.name);
}

GateRun::GateRun(const Configuration& configuration, const Library& library, const Options& options)
    : library_(library),
      options_(options),
      simulation_(with_rtl_to_shadow(configuration, options.only)),
      plan_(simulation_.board().ledger, options.sampling),
      workers_(options.jobs > 1 ? options.jobs : 0) {
  simulation_.load();
  Cycles& quantum = simulation_.board().settings.quantum;
  quantum = std::min(quantum, longest_quantum);
  Platform& platform = simulation_.platform();
  for (std::size_t index = 0; index < platform.blueprint().components().size(); ++index) {
    const std::string& name = platform.blueprint().components()[index].name;
    rtl::Block* block = platform.block(index);
    if (block != nullptr && (options.only.empty() || std::count(options.only.begin(), options.only.end(), name) != 0)) {
      block->attach(blocks_.emplace_back(*this, index, options));
    }
  }
  if (blocks_.front().plan.type->role != Role::processor) platform.processor().attach(*this);
  simulation_.schedule(catch_up_cycles, [this] { return catch_up() + catch_up_cycles; });
}

void GateRun::run() {
  simulation_.run();
  catch_up();
  // Whatever has stopped the run, a mismatch came before it.
  Cycles earliest = never;
  for (Block& block : blocks_) {
    block.finish();
    const auto mismatch = block.mismatch();
    if (!mismatch || mismatch->first >= earliest) continue;
    earliest = mismatch->first;
    simulation_.board().resume();
    simulation_.board().stop(mismatch->second);
  }
}

// A processor's netlist would settle each cycle as it passes. The time between two retirements is sleep.
void GateRun::retired(Processor& /*processor*/, const Retirement& retirement) {
  if (last_context_ != nullptr) plan_.settle(retirement.start, *last_context_);
  plan_.settle(retirement.start + retirement.cycles, *(last_context_ = retirement.context));
}

Cycles GateRun::catch_up() {
  Platform& platform = simulation_.platform();
  platform.settle();
  Cycles earliest = never;
  for (const Block& block : blocks_) earliest = std::min(earliest, block.now());
  plan_.forget_before(earliest);
  return platform.processor().now();
}

/// The library's array for a RAM that is not of standard cells, if it has macros.
std::optional<PriceList> GateRun::macros_for(const ComponentRecord& component) {
  const auto& plans = simulation_.platform().blueprint().components();
  const bool is_ram = std::any_of(plans.begin(), plans.end(), [&](const ComponentPlan& plan) {
    return plan.name == component.name && plan.type->role == Role::data_memory;
  });
  PricedComponent subject = subject_of(component);
  const std::string& macro = subject.parameters["macro"];
  if (!is_ram || macro == "flip-flop" || macro == "latch") return std::nullopt;
  // The technology's own size is rounded to its macros, not to the library's.
  const PricedComponent::Memory size = subject.memory.value();
  return build_memory(library_, macro == "dual-port-sram" ? Ports::dual : Ports::single,
                      std::min(size.used_bytes.value_or(size.size_bytes), size.size_bytes), size.width_bits);
}

Result GateRun::priced_by_library() {
  Pricing pricing = simulation_.pricing();
  std::map<std::string, std::string> macros;  // of the components that the library prices; empty for a netlist
  Ledger& ledger = simulation_.board().ledger;
  for (const Block& block : blocks_) {
    count_energy(block.tally(), ledger.counter(block.plan.name, attojoule_event), ledger);
    pricing.state(block.plan.name, netlist_prices(block, library_));
    macros[block.plan.name] = {};
  }
  RunRecord record = simulation_.record();
  for (const ComponentRecord& component : record.measured.components) {
    if (auto memory = macros_for(component)) {
      macros[component.name] = memory->built_of;
      pricing.state(component.name, std::move(*memory));
    }
  }
  Result result = cost(std::move(record), pricing);
  for (ComponentCost& component : result.measured.components) {
    if (const auto macro = macros.find(component.name); macro != macros.end()) {
      component.macro = macro->second;
    } else if (component.energy_j.value != 0.0) {
      result.assumptions.push_back(
          fmt::format("{} is priced by {}, not by the library", component.name, result.basis.technology));
    }
  }
  result.measured.forget(attojoule_event);
  return result;
}

Result GateRun::result() {
  Result result = priced_by_library();
  result.assumptions.push_back(fmt::format("{}: {}, and a clock tree without skew", options_.surroundings.stage(),
                                           options_.surroundings.wires()));
  if (const EnergyTally& tally = blocks_.front().tally(); tally.skipped_cycles() != 0) {
    result.assumptions.push_back(fmt::format("sampled: {} of the {} cycles were timed; all were checked",
                                             grouped(tally.timed_cycles()), grouped(result.measured.cycles)));
  }
  const auto warn = [&](const Names& texts) {
    for (const std::string& text : texts) result.findings.push_back({Finding::Kind::library, text});
  };
  warn(library_.warnings());
  for (const Block& block : blocks_) warn(block.figures.warnings);
  return result;
}

}  // namespace eccvp::gate
