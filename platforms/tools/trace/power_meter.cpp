#include "eccvp/platforms/tools/trace/power_meter.hpp"

#include <charconv>
#include <utility>

#include "eccvp/platforms/support/decimal.hpp"
#include "eccvp/platforms/support/output_file.hpp"
#include "eccvp/platforms/tools/trace/tracer.hpp"

namespace eccvp {
namespace {

class PowerTable final : public Tracer {
 public:
  PowerTable(Simulation& simulation, const std::filesystem::path& file, Cycles window)
      : file_(file), meter_(simulation, window, [this](const PowerSample& sample) { add_row(sample); }) {
    file_.write("cycle,cycles,time_s,energy_j,power_w");
    for (const ComponentCost& component : meter_.components()) file_.write(",power_w." + component.name);
    file_.write("\n");
    text_.resize(chunk_bytes + (5 + meter_.components().size()) * (longest_decimal + 1));
  }

  void finish(const Result& /*result*/) override {
    meter_.sample();
    flush();
    file_.commit();
  }

 private:
  static constexpr std::size_t chunk_bytes = 1 << 17;

  void add_row(const PowerSample& sample) {
    char* out = &text_[used_];
    for (const Cycles cycles : {sample.start, sample.end - sample.start}) {
      out = std::to_chars(out, out + longest_decimal, cycles).ptr;
      *out++ = ',';
    }
    out = write_decimal<12>(out, std::exchange(time_s_, time_s_ + sample.seconds));
    const auto add_cell = [&out](const std::optional<double>& joules, double per) {
      *out++ = ',';
      if (joules) out = write_decimal<9>(out, *joules / per);
    };
    add_cell(sample.energy_j, 1);
    add_cell(sample.energy_j, sample.seconds);
    for (const std::optional<double>& part : sample.components_j) add_cell(part, sample.seconds);
    *out++ = '\n';
    used_ = out - text_.data();
    if (used_ >= chunk_bytes) flush();
  }

  void flush() { file_.write({text_.data(), std::exchange(used_, 0)}); }

  std::string text_;  // has room for a chunk and one more row
  std::size_t used_ = 0;
  OutputFile file_;
  double time_s_ = 0;
  PowerMeter meter_;
};

}  // namespace

PowerSample PowerSample::followed_by(const PowerSample& next) const {
  const auto sum = [](std::optional<double> a, std::optional<double> b) {
    return a && b ? std::optional(*a + *b) : std::nullopt;
  };
  PowerSample both{start, next.end, seconds + next.seconds, sum(energy_j, next.energy_j), {}};
  for (std::size_t i = 0; i < components_j.size(); ++i) {
    both.components_j.push_back(sum(components_j[i], next.components_j[i]));
  }
  return both;
}

PowerMeter::PowerMeter(Simulation& simulation, Cycles window, std::function<void(const PowerSample&)> sink)
    : simulation_(simulation),
      window_(window),
      sink_(std::move(sink)),
      meter_(simulation, simulation.pricing(), simulation.board().settings.clock_hz) {
  last_.components_j.resize(meter_.chip().size());
  simulation.schedule(window, [this] {
    sample();
    return (last_.end / window_ + 1) * window_;
  });
}

void PowerMeter::sample() {
  if (simulation_.platform().processor().now() == last_.end) return;
  simulation_.platform().settle();
  simulation_.settle_clocks();
  const auto& [time, components_j, energy_j] = meter_.next();
  last_.start = std::exchange(last_.end, last_.end + time.cycles);
  last_.seconds = time.seconds;
  last_.energy_j = energy_j.value;
  for (std::size_t i = 0; i < components_j.size(); ++i) last_.components_j[i] = components_j[i].value;
  sink_(last_);
}

double own_energy_j(const Ledger& ledger, const ToggleCounts& toggles, const Context& context, const Result& result) {
  Work work{context.cycles, context.instructions, ledger.activity(context)};
  for (std::size_t i = 0; context.index < toggles.by_context.size() && i < toggles.events.size(); ++i) {
    const auto& [component, event] = toggles.events[i];
    if (const std::uint64_t count = toggles.by_context[context.index][i]) work.activity[component][event] = count;
  }
  double joules = 0;
  for (const ComponentCost& component : result.measured.components) {
    joules += component.energy_of(work, result.clock_hz).value.value_or(0);
  }
  return joules;
}

std::unique_ptr<Tracer> trace_power(Simulation& simulation, const std::filesystem::path& file, Cycles window) {
  return std::make_unique<PowerTable>(simulation, file, window);
}

}  // namespace eccvp
