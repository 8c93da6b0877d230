#include "eccvp/models/periph/random_source.hpp"

#include <set>

#include <gtest/gtest.h>

#include "support/initiator.hpp"

namespace eccvp {
namespace {

struct SeededSource {
  explicit SeededSource(std::uint64_t seed)
      : board({10e6, 1, never, true, seed}),
        source(sc_core::sc_gen_unique_name("random"), board, Settings::defaults(random_source_type().parameters)),
        bus(sc_core::sc_gen_unique_name("bus")) {
    bus.socket.bind(source.socket);
  }

  std::vector<test::Bytes> draw() { return {bus.read(0, 4), bus.read(0, 4), bus.read(0, 4)}; }

  Board board;
  RandomSource source;
  test::Initiator bus;
};

TEST(RandomSource, GivesFreshBitsThatDependOnTheWholeSeedAlone) {
  SeededSource first(7);
  SeededSource same(7);
  SeededSource other(7 + (1ULL << 32));
  sc_core::sc_start(sc_core::SC_ZERO_TIME);
  const std::vector<test::Bytes> words = first.draw();
  EXPECT_EQ(std::set(words.begin(), words.end()).size(), words.size());
  EXPECT_EQ(same.draw(), words);
  EXPECT_NE(other.draw(), words);
}

}  // namespace
}  // namespace eccvp
