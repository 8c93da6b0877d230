#include <unistd.h>

#include "eccvp/platforms/cli/command.hpp"
#include "eccvp/platforms/cli/configuration_flags.hpp"
#include "eccvp/platforms/cli/interruption.hpp"
#include "eccvp/platforms/report/html_report.hpp"
#include "eccvp/platforms/report/output_file.hpp"
#include "eccvp/platforms/report/progress_line.hpp"
#include "eccvp/platforms/report/result_json.hpp"
#include "eccvp/platforms/report/terminal_report.hpp"
#include "eccvp/platforms/report/units.hpp"
#include "eccvp/platforms/run/simulation.hpp"

namespace eccvp {
namespace {

void run_with_progress(Simulation& simulation) {
  Board& board = simulation.board();
  ProgressLine progress;
  catch_interruption();
  board.on_progress = [&](Cycles now) {
    if (was_interrupted()) board.stop(StopReason::interrupted);
    if (!progress.due()) return;
    const double seconds = static_cast<double>(now) / board.settings.clock_hz;
    progress.show(grouped(now) + " cycles, " + with_prefix(seconds, "s") +
                  " simulated; Ctrl-C reports what is measured");
  };
  simulation.run();
  board.on_progress = nullptr;
}

ExitStatus run_platform(const Arguments& arguments) {
  Simulation simulation(configuration_of(arguments));
  simulation.load();
  std::optional<OutputFile> json;
  if (const auto path = arguments.value("json")) json.emplace(*path);
  std::optional<HtmlReport> html;
  if (const auto path = arguments.value("html")) html.emplace(*path, simulation.configuration().name, Names{"Job"});

  run_with_progress(simulation);

  const Result result = simulation.result();
  if (!json || !json->is_standard_output()) print(terminal_report(result, Style::of_descriptor(STDOUT_FILENO)));
  if (json) {
    json->write(result_json_text(result));
    json->commit();
  }
  if (html) html->commit_alone(result);
  for (const std::string& warning : result.warnings) complain("warning: " + warning);
  if (result.failure.empty()) return exit_success;
  complain(result.failure);
  return result.stop.reason == StopReason::interrupted ? exit_interrupted : exit_run_failed;
}

}  // namespace

Command run_command() {
  return {"run",
          {"CONFIG"},
          "Runs a platform; prints cycles, time, energy, power, area and memory",
          configuration_flags({{"html", "FILE", "Writes a report that works offline"}}),
          {"eccvp run PLATFORM --set workload.curve=secp160r1",
           "eccvp run PLATFORM --set clock=1MHz --set components.ram.macro=latch --json result.json",
           "eccvp run node.json --firmware app.elf --measure sign --dump signature:64"},
          run_platform};
}

}  // namespace eccvp
