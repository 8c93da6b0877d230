#include "eccvp/platforms/config/configuration.hpp"

#include <gmock/gmock.h>

#include "eccvp/platforms/config/layers.hpp"

#include "support/scratch.hpp"

namespace eccvp::test {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

class ConfigurationTest : public ::testing::Test {
 protected:
  ConfigurationTest() {
    scratch.write("parts/base.json", R"({"name": "base", "clock": "8 MHz", "technology": "t",
      "components": {"ram": {"base": 256, "size": 512}, "timer": {}}, "workload": {"firmware": "app.elf"}})");
  }

  Configuration load(const std::string& text, const Names& assignments = {}) const {
    Layers layers{platform_layer(scratch.write("node.json", text))};
    for (const std::string& assignment : assignments) layers.push_back(assignment_layer("--set", assignment));
    return Configuration(merge_layers(layers));
  }

  std::string refusal_of(const std::string& assignment) const {
    return refusal([&] { load(extension, {assignment}); });
  }

  const std::string extension = R"({"extends": "parts/base.json"})";
  Scratch scratch;
};

TEST_F(ConfigurationTest, ObjectsMergeAndNullRemoves) {
  const auto config = load(R"({"extends": "parts/base.json", "components": {"ram": {"size": "1K"}, "timer": null}})");
  EXPECT_EQ(config.name, "node");
  EXPECT_EQ(config.components.members().size(), 1U);
  EXPECT_EQ(config.components.at("ram").at("base").integer(), 256U);
  EXPECT_EQ(config.components.at("ram").at("size").bytes(), 1024U);
}

TEST_F(ConfigurationTest, AValueRemembersTheFileThatGaveIt) {
  const auto config = load(extension);
  EXPECT_EQ(config.job.firmware, scratch.path("parts/app.elf"));
  EXPECT_EQ(config.components.at("ram").at("base").where(), scratch.path("parts/base.json:2: components.ram.base"));
}

TEST_F(ConfigurationTest, AnAssignmentIsJsonOrElseAString) {
  const auto config = load(extension, {"clock=1 MHz", "simulation={\"dmi\": false}", "simulation.quantum=2 ms",
                                       "workload.firmware=null", "workload.max_cycles=1e3", "name=a=b"});
  EXPECT_EQ(config.name, "a=b");
  EXPECT_FALSE(config.simulation.dmi);
  EXPECT_EQ(config.simulation.quantum_cycles, 2000U);
  EXPECT_FALSE(config.job.firmware);
  EXPECT_EQ(config.job.max_cycles, 1000U);
}

TEST_F(ConfigurationTest, AnAssignmentMayChooseTheBase) {
  EXPECT_EQ(load("{}", {"extends=" + scratch.path("parts/base.json")}).clock_hz, 8e6);
}

TEST_F(ConfigurationTest, AnExtendsLoopIsSpeltOut) {
  scratch.write("other.json", R"({"extends": "./node.json"})");
  EXPECT_THAT(refusal([&] { load(R"({"extends": "other.json"})"); }),
              AllOf(HasSubstr("other.json:1: extends:"), HasSubstr("loop"), HasSubstr("node.json -> ")));
}

TEST_F(ConfigurationTest, MistakesNameTheirFlagAndKey) {
  EXPECT_EQ(refusal_of("clok=1"), "--set: unknown key 'clok'; did you mean 'clock'?");
  EXPECT_THAT(refusal_of("clock=0"), HasSubstr("--set: clock: expected a clock from 1 Hz"));
  EXPECT_THAT(refusal_of("version=2"), HasSubstr("version: expected 1"));
  EXPECT_THAT(refusal_of("simulation.dmi=yes"), HasSubstr("simulation.dmi: expected true or false, found 'yes'"));
  EXPECT_THAT(refusal_of("simulation={dmi"), HasSubstr("not valid JSON"));
  EXPECT_THAT(refusal_of("clock"), HasSubstr("expected PATH=VALUE"));
  EXPECT_THAT(refusal_of("a..b=1"), HasSubstr("expected keys joined by dots"));
  EXPECT_THAT(refusal_of("clock=null"), HasSubstr("node.json: the key 'clock' is missing"));
  EXPECT_THAT(refusal_of("extends=gone.json"), HasSubstr("there is no file gone.json"));
}

}  // namespace
}  // namespace eccvp::test
