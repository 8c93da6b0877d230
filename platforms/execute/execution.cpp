#include "eccvp/platforms/execute/execution.hpp"

#include <algorithm>

#include <fmt/ranges.h>

#include "eccvp/platforms/builder/plugins.hpp"
#include "eccvp/platforms/config/data_directory.hpp"
#include "eccvp/platforms/execute/crash_check.hpp"
#include "eccvp/platforms/execute/ending.hpp"
#include "eccvp/platforms/execute/first_toggle_counter.hpp"
#include "eccvp/platforms/execute/input_stream.hpp"
#include "eccvp/platforms/execute/inventory.hpp"
#include "eccvp/platforms/execute/landmarks.hpp"
#include "eccvp/platforms/execute/stack_check.hpp"
#include "eccvp/platforms/execute/tally.hpp"
#include "eccvp/platforms/execute/toggle_sampler.hpp"
#include "eccvp/platforms/execute/traits.hpp"
#include "eccvp/platforms/support/content_hash.hpp"
#include "eccvp/platforms/support/files.hpp"
#include "eccvp/platforms/support/input_error.hpp"
#include "eccvp/platforms/support/units.hpp"
#include "eccvp/platforms/workload/reference/operations.hpp"

namespace eccvp {
namespace {

/// A workload's way into a platform.
class LoadedGuest final : public Guest {
 public:
  LoadedGuest(Platform& platform, const SymbolTable& symbols) : platform_(platform), symbols_(symbols) {}

  std::optional<std::size_t> symbol_size(const std::string& symbol) const override {
    const Symbol* found = symbols_.find(symbol);
    return found == nullptr ? std::nullopt : std::optional<std::size_t>(found->size);
  }

  void write_symbol(const std::string& symbol, const std::vector<std::uint8_t>& bytes) override {
    platform_.write(locate(symbol), bytes);
  }

  std::vector<std::uint8_t> read_symbol(const std::string& symbol) override {
    return platform_.read(locate(symbol), symbols_.get(symbol).size);
  }

  void set_input_stream(const std::vector<std::uint8_t>& bytes) override {
    platform_.board().input.assign(bytes.begin(), bytes.end());
  }

  std::vector<std::uint8_t> output_stream() const override {
    const std::string& written = platform_.board().console();
    return {written.begin(), written.end()};
  }

 private:
  Architecture::Location locate(const std::string& symbol) const {
    const auto location = platform_.architecture().locate(symbols_.get(symbol).address);
    if (!location) throw InputError("the firmware's symbol {} is in no address space", symbol);
    return *location;
  }

  Platform& platform_;
  const SymbolTable& symbols_;
};

BoardSettings board_settings(const Configuration& configuration) {
  BoardSettings settings;
  settings.clock_hz = configuration.clock_hz;
  settings.quantum = configuration.simulation.quantum_cycles;
  settings.dmi = configuration.simulation.dmi;
  settings.max_cycles = configuration.job.max_cycles;
  settings.seed = configuration.job.seed;
  return settings;
}

std::optional<Workload> choose_workload(const Configuration& configuration, const Blueprint& blueprint) {
  Names keys = Job::keys();
  for (const std::string& key : Workload::configuration_keys()) {
    if (std::find(keys.begin(), keys.end(), key) == keys.end()) keys.push_back(key);
  }
  configuration.workload.allow_keys(keys);
  if (configuration.job.firmware) return std::nullopt;
  if (!configuration.workload.find("operation")) {
    configuration.workload.fail("there is nothing to run; give workload.operation, or --firmware");
  }
  const PlatformTraits traits = traits_of(blueprint);
  const reference::Operation& operation = reference::read_operation(configuration.workload.at("operation"));
  Manifest manifest = built_in_manifest(traits.isa, operation.name);
  const auto serves = [&](const ManifestEntry& image) {
    return image.keys.at("operation") == operation.name && unmet_needs(image.needs, traits).empty();
  };
  // The error then lists the other operations.
  if (std::none_of(manifest.begin(), manifest.end(), serves)) manifest = built_in_manifest(traits.isa);
  return Workload(operation, configuration.workload, traits, manifest);
}

Image read_firmware(const Job& job, const std::optional<Workload>& workload) {
  if (!job.firmware) return read_image(workload.value().image().file);
  return job.firmware_base ? read_raw_image(*job.firmware, *job.firmware_base) : read_image(*job.firmware);
}

Names as_written(const std::vector<JsonValue>& values) {
  Names texts;
  for (const JsonValue& value : values) texts.push_back(value.text());
  return texts;
}

/// Those that a device counts by itself, in a run that is to have none.
void discard_toggles(Ledger& ledger) {
  for (const auto& [component, event] : ledger.events()) {
    if (event.rfind(toggles_prefix, 0) != 0) continue;
    const Counter counter = ledger.counter(component, event);
    for (std::size_t i = 0; i < ledger.contexts().size(); ++i) {
      counter.add_to(ledger.context(i), -counter.in(ledger.contexts()[i]));
    }
  }
}

std::string in_hex(const std::vector<std::uint8_t>& bytes) { return fmt::format("{:02x}", fmt::join(bytes, "")); }

}  // namespace

Execution::Execution(Configuration configuration, const Registry& registry)
    : configuration_(std::move(configuration)),
      registry_(registry),
      blueprint_(configuration_.components, with_plugins(configuration_, registry)),
      platform_(blueprint_, board_settings(configuration_)),
      workload_(choose_workload(configuration_, blueprint_)),
      image_(read_firmware(configuration_.job, workload_)),
      symbols_(image_, blueprint_.architecture().unit_bytes) {
  regions_ = as_written(configuration_.job.measures);
  if (regions_.size() > what_if_region) {
    configuration_.job.measures.back().fail(
        fmt::format("a run can measure {} regions, found {}", what_if_region, regions_.size()));
  }
  if (workload_ && regions_.empty()) regions_ = {workload_->image().measure};
  if (const auto functions = configuration_.document.find("what_if")) what_if_ = WhatIf(*functions, symbols_);
  inputs_.close();
}

Execution::~Execution() = default;

void Execution::load() {
  inputs_.open();
  Platform::elaborate();
  footprint_ = load_image(image_, platform_);
  LoadedGuest guest(platform_, symbols_);
  if (workload_) workload_->write_inputs(guest);
  mark_functions();
  prepare_loads();
  // The built-in images have no heap, and are spared the checks that it takes to find one.
  if (!workload_) watch_free_ram(platform_, image_, footprint_);
  if (!workload_) schedule(0, [this] { return polls_.look(); });
  const Job& job = configuration_.job;
  if (job.input) connect_input(*job.input);
  for (const JsonValue& dump : job.dumps) dumps_.push_back(Probe::of_dump(dump, platform_, symbols_));
  for (const JsonValue& each : job.expectations) expectations_.push_back(Probe::of_contents(each, platform_, symbols_));
  inputs_.close();
}

void Execution::count_toggles(ToggleTerms terms) {
  if (terms == ToggleTerms::first) first_toggles_ = std::make_unique<FirstToggleCounter>(platform_);
  if (terms != ToggleTerms::current) return;
  if (configuration_.counts_all_toggles) {
    all_toggles_ = std::make_unique<ToggleCounter>(platform_);
    platform_.processor().attach(*all_toggles_);
  } else {
    sampled_toggles_ = std::make_unique<ToggleSampler>(platform_);
  }
}

const ToggleTally* Execution::toggle_tally() const {
  return all_toggles_ ? &all_toggles_->tally() : sampled_toggles_ ? &sampled_toggles_->counter().tally() : nullptr;
}

ToggleCounts Execution::toggles_so_far() const {
  const ToggleTally* tally = toggle_tally();
  return tally != nullptr ? tally->estimate() : ToggleCounts{};
}

void Execution::connect_input(const JsonValue& input) {
  if (workload_) input.fail("this is for your own firmware; a built-in workload takes workload.inputs");
  if (!InputStream::is_named_by(input)) {
    board().input = input.blaming([&] { return read_file(input.path(), max_input_bytes); });
  } else if (tell_terminal_) {
    live_input_ = std::make_unique<InputStream>(input, platform_, tell_terminal_);
  } else {
    input.fail("only a single `eccvp run` can read a pipe or a terminal; save the bytes in a file");
  }
}

void Execution::mark_functions() {
  Processor& processor = platform_.processor();
  for (const Function& function : symbols_.functions()) {
    processor.mark(function.begin, Mark::function);
    if (symbols_.function_at(function.end) == nullptr) processor.mark(function.end, Mark::function_end);
  }
  if (const Symbol* exit = symbols_.find("_exit")) processor.mark(exit->address, Mark::exit);

  const Job& job = configuration_.job;
  const Landmarks landmarks(platform_, image_, symbols_);
  for (std::size_t i = 0; i < job.measures.size(); ++i) {
    landmarks.measure(job.measures[i], region_number(i, job.measures.size()));
  }
  if (workload_ && job.measures.empty()) {
    for (const Address entry : symbols_.entries(regions_.front())) processor.mark(entry, Mark::measured);
  }
  what_if_.mark(processor);
  default_handler_ = restarting_default_handler(symbols_);
  if (default_handler_) processor.mark(*default_handler_, Mark::breakpoint);
  for (const JsonValue& function : job.skips) landmarks.skip(function);
  for (const JsonValue& end : job.ends) {
    for (const Address address : landmarks.find(end)) ends_.insert(address);
  }
  for (const Address address : ends_) processor.mark(address, Mark::breakpoint);
  landmarks.start_at(job.start);
}

void Execution::prepare_loads() {
  for (const JsonValue& each : configuration_.job.loads) {
    const Probe& load = loads_.emplace_back(Probe::of_contents(each, platform_, symbols_));
    const Symbol* symbol = symbols_.find(load.name);
    if (symbol != nullptr && symbol->size != 0 && symbol->size < load.bytes.size()) {
      each.fail(fmt::format("{} holds {} bytes, found {}", in_quotes(load.name), symbol->size, load.bytes.size()));
    }
    each.blaming([&] { platform_.write(load.location, load.bytes); });
  }
  const Symbol* main = symbols_.find("main");
  if (loads_.empty() || main == nullptr) return;
  platform_.processor().mark(load_point_.emplace(main->address), Mark::breakpoint);
}

void Execution::run() {
  const auto on_limit = [this] {
    const bool goes_on = serve_stop();
    shorten_limit();
    return goes_on;
  };
  do {
    shorten_limit();
    platform_.run(on_limit);
  } while (serve_stop());
}

void Execution::run_beside(Execution& other) {
  for (Execution* side : {&other, this}) side->go_on();
  while (running_ || other.running_) {
    Execution& host = running_ ? *this : other;
    const bool is_alive = host.platform_.run_kernel();
    for (Execution* side : {&other, this}) {
      if (!is_alive) side->board().stop(host.board().stopped().value());
      if (!side->running_ || (is_alive && !side->platform_.has_stopped())) continue;
      side->running_ = false;
      if (side->serve_stop() && is_alive) side->go_on();
    }
  }
}

void Execution::go_on() {
  shorten_limit();
  platform_.release();
  running_ = true;
}

/// To the next of the scheduled pauses.
void Execution::shorten_limit() {
  Cycles& limit = board().settings.max_cycles;
  own_limit_ = limit;
  for (const Pause& pause : pauses_) limit = std::min(limit, pause.due);
  shortened_limit_ = limit;
}

/// Returns whether the run goes on.
bool Execution::serve_stop() {
  Cycles& limit = board().settings.max_cycles;
  if (limit == shortened_limit_)
    limit = own_limit_;  // else the processor has lowered it to what the kernel can express
  const StopReason reason = board().stopped().value().reason;
  if (reason == StopReason::limit ? serve_limit(limit) : reason == StopReason::breakpoint && serve_breakpoint()) {
    return true;
  }
  judge_halt();
  return false;
}

/// A halt that has a cause was asked for, and is not the program's own.
void Execution::judge_halt() {
  const Stop& stop = board().stopped().value();
  if (stop.reason != StopReason::halt || !stop.cause.empty()) return;
  if (auto cause = crash_in_halt(board(), platform_.processor(), image_, symbols_, regions_))
    stop_as_fault(*std::move(cause));
}

void Execution::stop_as_fault(std::string cause) {
  board().resume();
  board().stop(StopReason::fault, 0, std::move(cause));
}

void Execution::set_breakpoint(Address address, bool set) {
  if (set) {
    breakpoints_.insert(address);
    platform_.processor().mark(address, Mark::breakpoint);
  } else {
    breakpoints_.erase(address);
    if (ends_.count(address) == 0 && address != load_point_ && address != default_handler_)
      platform_.processor().unmark(address, Mark::breakpoint);
  }
}

/// These two return whether the run goes on.
bool Execution::serve_breakpoint() {
  const Address pc = platform_.processor().pc();
  if (board().stopped().value().code == paused) return false;
  const bool loads = pc == load_point_;
  if (loads) {
    load_point_.reset();
    set_breakpoint(pc, breakpoints_.count(pc) != 0);
    for (const Probe& load : loads_) platform_.write(load.location, load.bytes);
  }
  if (ends_.count(pc) != 0) {
    board().resume();
    board().stop(StopReason::halt, 0, "reached the place that --until names");
    return false;
  }
  if (pc == default_handler_ && breakpoints_.count(pc) == 0) {
    stop_as_fault("an interrupt has only the default handler, which would start the program again");
    return false;
  }
  if (!loads || breakpoints_.count(pc) != 0) return false;
  board().resume();
  return true;
}

bool Execution::serve_limit(Cycles limit) {
  const Cycles now = platform_.processor().now();
  board().resume();
  if (now >= limit) {
    board().stop(StopReason::limit, 0, polls_.waiting_for().value_or(""));
    return false;
  }
  for (Pause& pause : pauses_) {
    if (pause.due <= now) pause.due = pause.action();
  }
  return true;
}

void Execution::settle() {
  platform_.settle();
  clock_log_.settle();
  what_if_.apply(board().ledger, blueprint_.components().front().name);
}

std::vector<ComponentRecord> Execution::components() {
  std::vector<ComponentRecord> all = components_in_use(platform_, ram_use(platform_, image_, footprint_),
                                                       configuration_.fit.value_or(workload_.has_value()));
  for (ComponentRecord& accelerator : what_if_.components()) all.push_back(std::move(accelerator));
  return all;
}

Verdict Execution::check_outputs() {
  LoadedGuest guest(platform_, symbols_);
  return workload_.value().check_outputs(guest);
}

JobRecord Execution::job_record() const {
  const Job& job = configuration_.job;
  JobRecord record;
  if (workload_) {
    record.keys = workload_->image().keys;
    record.inputs = workload_->inputs();
  } else {
    record.firmware = image_.file.string();
  }
  record.measure = regions_;
  record.seed = job.seed;
  record.firmware_base = job.firmware_base;
  if (job.start) record.start = job.start->text();
  if (job.input) record.input = job.input->text();
  record.until = as_written(job.ends);
  record.skip = as_written(job.skips);
  record.load = as_written(job.loads);
  return record;
}

void Execution::judge_ending(RunRecord& record) {
  const Stop& stop = record.stop = board().stopped().value();
  record.stop_symbol = symbols_.describe(stop.pc);
  std::optional<Finding> failure = failure_of(stop, record.stop_symbol, record.cycles);
  if (stop.reason == StopReason::rejected) {
    const auto reason = static_cast<unsigned>(stop.code);
    record.rejection = rejection_reason(reason);
    if (workload_) failure.value().text = "rejected: " + workload_->check_rejection(reason).explanation;
  }
  // An overflow is the likely cause of whatever else went wrong.
  if (auto overflow = stack_overflow(board().ledger, platform_.architecture(), image_, symbols_)) {
    if (failure) overflow->text += ". Then " + failure->text;
    failure = std::move(overflow);
  }
  if (failure) record.findings.push_back(*failure);
}

/// Only the first thing that went wrong is a finding, as the rest follows from it.
void Execution::judge_outputs(RunRecord& record) {
  std::vector<Finding>& findings = record.findings;
  if (workload_ && findings.empty()) {
    Verdict verdict = check_outputs();
    record.outputs = std::move(verdict.outputs);
    if (!verdict.right) findings.push_back({Finding::Kind::wrong_result, "wrong result: " + verdict.explanation});
  }
  for (const Probe& expected : expectations_) {
    const auto found = platform_.read(expected.location, expected.bytes.size());
    if (found == expected.bytes || !findings.empty()) continue;
    findings.push_back(
        {Finding::Kind::wrong_result, fmt::format("wrong result: {} is {}, but should be {}", expected.name,
                                                  in_hex(found), in_hex(expected.bytes))});
  }
  if (workload_ || !expectations_.empty()) record.verified = findings.empty();
}

void Execution::judge_regions(RunRecord& record) {
  std::vector<Finding>& findings = record.findings;
  for (const RegionRecord& region : record.measured.regions) {
    if (!findings.empty() || region.cycles != 0) continue;
    findings.push_back(
        {Finding::Kind::nothing_measured, fmt::format("{} was never called, so nothing was measured{}",
                                                      in_quotes(region.name), symbols_.inlining_hint(region.name))});
  }
  if (findings.empty()) findings = unfinished_regions(board(), symbols_, regions_);
}

void Execution::add_warnings(std::vector<Finding>& findings) {
  for (const std::string& text : footprint_.warnings) findings.push_back({Finding::Kind::image, text});
  if (const auto filled = filled_ram(board().ledger)) findings.push_back(*filled);
  for (const Warning& warning : board().warnings()) {
    findings.push_back(
        {Finding::Kind::hardware,
         fmt::format("{} at {}: {}{}", warning.component, describe_pc(warning.pc, symbols_.describe(warning.pc)),
                     warning.message, warning.count > 1 ? fmt::format(" ({} times)", warning.count) : "")});
  }
}

RunRecord Execution::record() {
  RunRecord record;
  record.platform = configuration_.name;
  record.clock_hz = configuration_.clock_hz;
  record.workload = job_record();
  for (const InputFile& file : inputs_.files()) record.files[portable_name(file.path)] = file.hash;
  if (live_input_) record.files[record.workload.input] = ContentHash().add(board().input).finish();

  settle();
  if (!first_toggles_ && toggle_tally() == nullptr) discard_toggles(board().ledger);
  for (const Context& context : board().ledger.contexts()) record.cycles += context.cycles;
  record.instructions = platform_.processor().instructions();
  record.memory = memory_in_use(platform_, footprint_, ram_use(platform_, image_, footprint_));
  record.measured = tally(board().ledger, symbols_, regions_, toggles_so_far());
  if (hides_static_data(image_)) {
    record.memory.heap_bytes.reset();
    for (RegionRecord& region : record.measured.regions) region.heap_bytes.reset();
  }
  record.measured.components = components();

  judge_ending(record);
  judge_outputs(record);
  judge_regions(record);
  add_warnings(record.findings);
  for (const Probe& dump : dumps_) {
    record.dumps.emplace_back(dump.name, in_hex(platform_.read(dump.location, dump.bytes.size())));
  }
  if (!prints_text()) return record;
  record.console = board().console();
  if (board().printed_bytes() > record.console.size()) {
    record.findings.push_back(
        {Finding::Kind::console_cut, fmt::format("the console was cut: the result has the first {} of its {} bytes",
                                                 grouped(record.console.size()), grouped(board().printed_bytes()))});
  }
  return record;
}

}  // namespace eccvp
