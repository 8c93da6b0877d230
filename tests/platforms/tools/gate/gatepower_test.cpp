#include <algorithm>
#include <fstream>
#include <set>
#include <sstream>

#include <gmock/gmock.h>

#include "platforms/tools/gate/gate_rig.hpp"
#include "support/eccvp.hpp"

namespace eccvp::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

const Words field_mul{"msp430", "--set", "workload.operation=field-mul"};

Words gatepower(const Words& job, const Words& more = {}) {
  return with(with(with({"gatepower"}, job), {"--liberty", osu018}), more);
}

double netlist_energy_j(const json& block) {
  double sum = 0;
  for (const char* kind : {"switching_j", "internal_j", "clock_j", "leakage_j"}) sum += block[kind].get<double>();
  return sum;
}

void expect_parts_add_up(const json& result) {
  const double total = result["measured"]["energy_j"];
  double components = 0, functions = 0;
  for (const json& each : result["components"]) components += each["energy_j"].get<double>();
  for (const json& each : result["functions"]) functions += each["energy_j"].get<double>();
  EXPECT_NEAR(components / total, 1, 1e-9);
  EXPECT_NEAR(functions / total, 1, 1e-9);
  for (const auto& [name, block] : result["gate"]["components"].items()) {
    EXPECT_EQ(result["components"][name]["source"], "gate-level");
    EXPECT_NEAR(netlist_energy_j(block) / result["components"][name]["energy_j"].get<double>(), 1, 1e-9);
  }
}

TEST(Gatepower, MeasuresTheRegionOnProcessorAndDevice) {
  const OwnCache scratch;
  const json plain = result_of(with({"run"}, field_mul));
  const json result = result_of(gatepower(field_mul, {"--liberty", gate_data("sram.lib"), "--saif", scratch.path("out"),
                                                      "--energies", scratch.path("cycles.csv")}));
  EXPECT_EQ(result["verified"], true);
  EXPECT_EQ(result["outputs"], plain["outputs"]);
  EXPECT_EQ(result["activity"], plain["activity"]);
  EXPECT_EQ(result["gate"]["sampled"], false);
  expect_parts_add_up(result);

  const std::uint64_t cycles = plain["measured"]["cycles"];
  const json& ram = plain["activity"]["ram"];  // 16 bits wide: two macros
  EXPECT_NEAR(result["components"]["ram"]["energy_j"],
              ram["reads"].get<double>() * 20e-12 + ram["writes"].get<double>() * 24e-12 + 1e-6 * cycles / 1e7, 1e-15);
  const json &rom = result["components"]["rom"], &plain_rom = plain["components"]["rom"];
  EXPECT_EQ(rom["area_ge"], plain_rom["area_ge"]);
  // The length of its bus follows the processor's area, which is now this library's.
  EXPECT_NEAR(rom["energy_j"].get<double>() / plain_rom["energy_j"].get<double>(), 1, 0.002);

  std::map<std::string, std::uint64_t> rows;
  std::istringstream lines(scratch.read("cycles.csv"));
  for (std::string line; std::getline(lines, line);) ++rows[line.substr(0, line.find(','))];
  for (const std::string component : {"cpu", "multiplier"}) {
    EXPECT_EQ(rows[component], cycles);
    EXPECT_THAT(scratch.read("out/" + component + ".saif"),
                testing::ContainsRegex(fmt::format(R"(\(clk_i [^C]*TC {}\))", 2 * cycles)));
  }

  const Ended fast = run_eccvp(gatepower(field_mul, {"--set", "clock=1GHz"}));
  EXPECT_THAT(fast.out, HasSubstr("gate-level, gate-level"));
  EXPECT_THAT(fast.err, HasSubstr("the clock of 1000 MHz is above cpu's maximum"));
}

TEST(Gatepower, SamplesALongRunWithinItsStatedError) {
  const OwnCache scratch;
  const Words job{"msp430", "--max-cycles", "60000"};
  const auto run = [&](const char* timed_cycles, const std::string& jobs, const std::string& csv) {
    return result_of(gatepower(job, {"--timed-cycles", timed_cycles, "-j", jobs, "--energies", scratch.path(csv)}), 1);
  };
  const json whole = run("60000", "1", "whole.csv"), sampled = run("1000", "3", "sampled.csv");
  EXPECT_EQ(sampled["stop"], "limit");
  EXPECT_EQ(sampled["gate"]["sampled"], true);
  EXPECT_LT(sampled["gate"]["timed_cycles"], 5000);
  EXPECT_THAT(sampled["assumptions"].dump(), HasSubstr("sampled"));
  expect_parts_add_up(sampled);
  for (const auto& [name, block] : sampled["gate"]["components"].items()) {
    const double truth = netlist_energy_j(whole["gate"]["components"][name]), error = block["standard_error_j"];
    EXPECT_NEAR(netlist_energy_j(block), truth, 3 * error) << name;
    EXPECT_LT(error, 0.05 * netlist_energy_j(whole["gate"]["components"]["cpu"])) << name;
  }

  EXPECT_EQ(run("1000", "1", "alone.csv")["gate"], sampled["gate"]);
  EXPECT_TRUE(scratch.read("alone.csv") == scratch.read("sampled.csv"));
  // The whole run went one cycle after another. A window starts from the state that a batch has found.
  const auto rows_of = [&](const char* csv) {
    std::set<std::string> rows;
    std::ifstream file(scratch.path(csv));
    for (std::string line; std::getline(file, line);) rows.insert(line);
    return rows;
  };
  const std::set<std::string> all = rows_of("whole.csv"), some = rows_of("sampled.csv");
  EXPECT_EQ(some.size(), 1 + 2 * sampled["gate"]["timed_cycles"].get<std::size_t>());
  EXPECT_TRUE(std::includes(all.begin(), all.end(), some.begin(), some.end()));
}

// The netlists are made from a copy of the sources with a mistake in it, and the compiled RTL is the sound one.
TEST(Gatepower, StopsWhereTheNetlistDiffers) {
  namespace fs = std::filesystem;
  const OwnCache scratch;
  const fs::path build = fs::path(eccvp_program()).parent_path().parent_path(), data = scratch.path("share/eccvp");
  fs::create_directories(data);
  fs::create_directory_symlink(build / "lib", scratch.path("lib"));
  for (const char* folder : {"configs", "firmware"})
    fs::create_directory_symlink(build / "share/eccvp" / folder, data / folder);
  fs::copy(build / "share/eccvp/rtl", data / "rtl", fs::copy_options::recursive);
  const std::string source = "share/eccvp/rtl/accel/hw_multiplier/hw_multiplier.sv";
  scratch.write(source, replaced(scratch.read(source), "rdata_o = {", "rdata_o = 16'(&selected[15:12]) ^ {"));

  const auto mismatch_in = [&](const std::string& limit) {
    const Ended ended = execute(with({"env", "ECCVP_DATA_DIR=" + data.string(), eccvp_program()},
                                     gatepower(field_mul, {"--max-cycles", limit, "--json", "-"})));
    EXPECT_EQ(ended.status, 1);
    EXPECT_EQ(json::parse(ended.out)["stop"], "mismatch");
    return ended.err;
  };
  const std::string message = mismatch_in("100000");
  ASSERT_THAT(message,
              testing::ContainsRegex(
                  "in cycle [0-9]+, multiplier's rdata_o is 0x[0-9a-f]+ in the netlist, but 0x[0-9a-f]+ in the RTL"));
  // It shows after the first batch, and counts even if the run has ended before the netlist gets there.
  const unsigned long cycle = std::stoul(message.substr(message.find("in cycle ") + 9));
  EXPECT_GT(cycle, 256);
  EXPECT_EQ(mismatch_in(std::to_string(cycle + 1)), message);
}

TEST(Gatepower, RefusesWhatItCannotMeasure) {
  EXPECT_THAT(refusal_of({"gatepower", "msp430"}), HasSubstr("--liberty is missing"));
  EXPECT_THAT(refusal_of(gatepower(field_mul, {"--set", "voltage=1V"})), HasSubstr("--set voltage=null"));
  EXPECT_THAT(refusal_of(gatepower(field_mul, {"--json", "-", "--energies", "-"})), HasSubstr("both write"));
}

}  // namespace
}  // namespace eccvp::test
