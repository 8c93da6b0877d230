// What the proof that a mutant is harmless assumes, and that it assumes no more.

#include "eccvp/platforms/tools/signoff/equivalence.hpp"

#include <gtest/gtest.h>

#include "support/scratch.hpp"

namespace eccvp::signoff {
namespace {

/// A core whose requests are up to its inputs. Once `trigger` has been high outside a reset, its mutant sets `hit`.
constexpr const char* watching_core = R"(.model core
.inputs clk_i rst_ni stall_i bus_rdata_i asks_i writes_i illegal_i fault_i
.outputs bus_req_o bus_we_o bus_addr_o unspecified_o
.names asks_i bus_req_o
1 1
.names writes_i bus_we_o
1 1
.names illegal_i unspecified_o
1 1
.latch rst_ni has_run re clk_i 0
.latch asks_i has_asked re clk_i 0
.latch stall_i has_stalled re clk_i 0
.latch writes_i has_written re clk_i 0
.latch bus_rdata_i last_data re clk_i 0
.names bus_rdata_i last_data changes
01 1
10 1
.names hit fault_i trigger rst_ni has_run hits
1---- 1
-1111 1
.latch hits hit re clk_i 0
)";

bool is_proven(const std::string& signals, const std::string& levels, const std::string& address = "hit asks_i") {
  const test::Scratch scratch;
  const std::string logic =
      ".names " + signals + " trigger\n" + levels + " 1\n.names " + address + " bus_addr_o\n11 1\n";
  const Equivalence equivalence(watching_core + logic + ".end\n", {"fault_i"}, {{"rst_ni", false}}, scratch.path());
  return equivalence.is_proven("fault_i");
}

TEST(Equivalence, AStallComesOnlyAfterARequestOrAStall) {
  EXPECT_TRUE(is_proven("stall_i has_asked has_stalled", "100"));
  EXPECT_FALSE(is_proven("stall_i has_asked has_stalled", "110"));
  EXPECT_FALSE(is_proven("stall_i has_asked has_stalled", "101"));
}

TEST(Equivalence, ReadDataChangesOnlyFromAReadToTheEndOfItsStall) {
  EXPECT_TRUE(is_proven("changes has_asked has_stalled", "100"));
  EXPECT_TRUE(is_proven("changes has_written has_stalled", "110"));
  EXPECT_FALSE(is_proven("changes stall_i has_stalled", "111"));
  EXPECT_FALSE(is_proven("changes stall_i has_stalled", "101"));
}

TEST(Equivalence, NothingCountsAfterWhatIsUnspecified) {
  EXPECT_TRUE(is_proven("illegal_i", "1"));
  EXPECT_FALSE(is_proven("illegal_i", "0"));
}

TEST(Equivalence, ARegisterMayDifferWhereNoOutputThatCountsShowsIt) {
  EXPECT_TRUE(is_proven("asks_i", "1", "hit stall_i"));
  EXPECT_FALSE(is_proven("asks_i", "1", "hit writes_i"));
}

}  // namespace
}  // namespace eccvp::signoff
