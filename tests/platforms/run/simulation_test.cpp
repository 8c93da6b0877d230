#include "eccvp/platforms/run/simulation.hpp"

#include <gmock/gmock.h>

#include "eccvp/platforms/config/layers.hpp"

#include "support/program.hpp"

namespace eccvp::test {
namespace {

Configuration atmega_with(const Words& assignments) {
  Layers layers{platform_layer("atmega128")};
  for (const std::string& assignment : assignments) layers.push_back(assignment_layer("--set", assignment));
  return Configuration(merge_layers(layers));
}

TEST(Simulation, SeveralShareAnElaborationWithoutSharingAnythingElse) {
  const Scratch scratch;
  const std::string firmware = "workload.firmware=" + compile_avr(scratch, "a.c", R"(
    int main(void) {
      *(volatile char*)0x2100 = 42;
      return *(volatile char*)0x100;
    })");
  Simulation aliased(atmega_with({firmware, "components.ram.aliases=[0x2100]"}));
  Simulation slower(atmega_with({firmware, "components.ram.aliases=[0x2100]", "clock=3 MHz"}));
  Simulation extended(atmega_with({firmware, R"(components.more={"type": "ram", "base": 0x2100, "size": 1})"}));
  for (Simulation* each : {&aliased, &slower, &extended}) each->load();
  for (Simulation* each : {&aliased, &slower, &extended}) each->run();

  EXPECT_EQ(aliased.result().stop.code, 42);
  EXPECT_EQ(extended.result().stop.code, 0);
  EXPECT_EQ(slower.result().cycles, aliased.result().cycles);
  EXPECT_EQ(slower.result().measured.activity, aliased.result().measured.activity);
}

}  // namespace
}  // namespace eccvp::test
