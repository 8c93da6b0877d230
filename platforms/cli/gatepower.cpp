#include <nlohmann/json.hpp>
#include <unistd.h>

#include "eccvp/platforms/cli/batch_flags.hpp"
#include "eccvp/platforms/cli/configuration_flags.hpp"
#include "eccvp/platforms/cli/gate_flags.hpp"
#include "eccvp/platforms/cli/run_display.hpp"
#include "eccvp/platforms/report/terminal_report.hpp"
#include "eccvp/platforms/results/result_file.hpp"
#include "eccvp/platforms/tools/gate/netlist/export.hpp"
#include "eccvp/platforms/tools/gate/power/gate_report.hpp"

namespace eccvp {
namespace {

using gate::GateRun;

void record_cycles(GateRun& run, OutputFile& file) {
  file.write("component,cycle,switching_j,internal_j,clock_j,leakage_j\n");
  run.on_cycle = [&file](const GateRun::Block& block, Cycles cycle, const gate::Energy& energy) {
    file.write(fmt::format("{},{},{:.6g},{:.6g},{:.6g},{:.6g}\n", block.plan.name, cycle, energy.switching_j,
                           energy.internal_j, energy.clock_j, energy.leakage_j));
  };
}

void write_saif(const GateRun& run, const std::filesystem::path& folder) {
  for (const GateRun::Block& block : run.blocks()) {
    const gate::Netlist& netlist = block.timed_netlist.netlist();
    write_netlist(folder, block.plan.name, netlist);
    write_file(folder / (block.plan.name + ".saif"), gate::saif_text(netlist, block.simulator()));
  }
}

ExitStatus measure_netlists(const Arguments& arguments) {
  const Configuration configuration = configuration_of(arguments);
  GateRun::Options options{surroundings_of(arguments), {}, arguments.value("saif").has_value()};
  options.jobs = job_count(arguments);
  gate::Sampling& sampling = options.sampling;
  sampling.exact_cycles = arguments.number("timed-cycles", sampling.stride, never).value_or(sampling.exact_cycles);
  const gate::Library library = library_of(arguments);

  const bool reports = !arguments.takes_standard_output({"json", "energies"});
  std::optional<OutputFile> json, energies;
  if (const auto path = arguments.value("json")) json.emplace(*path);
  if (const auto path = arguments.value("energies")) energies.emplace(*path);
  const auto saif_folder = output_folder(arguments, "saif");

  GateRun run(configuration, library, options);
  if (energies) record_cycles(run, *energies);
  run_with_progress(run.simulation().board(), reports && run.simulation().prints_text(), [&] { run.run(); });

  const Result result = run.result();
  if (energies) energies->commit();
  if (saif_folder) write_saif(run, *saif_folder);
  if (json) {
    nlohmann::ordered_json document = result_json(result);
    document["gate"] = gate::gate_json(run);
    json->write(json_text(document));
    json->commit();
  }
  const Style style = Style::of_descriptor(STDOUT_FILENO);
  if (reports) print(terminal_report(result, style) + gate::gate_report(run, style));
  return tell_outcome(result);
}

}  // namespace

Command gatepower_command() {
  return {
      "gatepower",
      {"CONFIG"},
      "Measures a run's energy on the synthesised netlists, glitches included",
      configuration_flags(gate_flags(
          {{"timed-cycles", "N", "Times this many measured cycles in full, and samples the rest; 200000 by default"},
           {"energies", "FILE", "Writes each block's energy in each timed cycle, as CSV"},
           {"saif", "DIR", "Writes each component's netlist and wires there, and its activity as SAIF"},
           {"jobs", "N", "Runs the timed cycles on this many threads; by default one for each core", 'j'}})),
      {"eccvp gatepower msp430 --liberty cells.lib --set workload.operation=field-mul",
       "eccvp gatepower cortex-m0plus --liberty cells.lib --liberty sram.lib --firmware app.elf --measure sign"},
      measure_netlists};
}

}  // namespace eccvp
