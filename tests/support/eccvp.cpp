#include "support/eccvp.hpp"

#include <gmock/gmock.h>

namespace eccvp::test {

std::string eccvp_program() { return ECCVP_PROGRAM; }

Ended run_eccvp(const Words& arguments) { return execute(with({eccvp_program()}, arguments)); }

nlohmann::json result_of(Words arguments, int status) {
  const Ended ended = run_eccvp(with(std::move(arguments), {"--json", "-"}));
  EXPECT_EQ(ended.status, status) << ended.err;
  return nlohmann::json::parse(ended.out);
}

std::string refusal_of(const Words& arguments) {
  const Ended ended = run_eccvp(arguments);
  EXPECT_EQ(ended.status, 2) << ended.err;
  EXPECT_EQ(ended.out, "");
  EXPECT_THAT(ended.err, ::testing::MatchesRegex("eccvp: [^\n]+\n"));
  return ended.err;
}

Words with(Words first, const Words& more) {
  first.insert(first.end(), more.begin(), more.end());
  return first;
}

}  // namespace eccvp::test
