#include "eccvp/models/common/register_bank.hpp"

#include <array>

#include <gtest/gtest.h>

namespace eccvp {
namespace {

using Word = std::array<std::uint8_t, 4>;

TEST(RegisterBank, SplitsAWideAccessAndMergesANarrowOne) {
  RegisterBank bank;
  const Register& low = bank.add("LOW", 0, 2, 0x1111);
  const Register& high = bank.add("HIGH", 2, 2, 0x2222);
  const Word written{0xAA, 0xBB};
  bank.write(1, written.data(), 2, 0);
  EXPECT_EQ(low.value, 0xAA11);
  EXPECT_EQ(high.value, 0x22BB);
  bank.reset();
  Word read{};
  bank.read(0, read.data(), 4, 0);
  EXPECT_EQ(read, (Word{0x11, 0x11, 0x22, 0x22}));
}

TEST(RegisterBank, KnowsItsGapsAndRefusesOverlaps) {
  RegisterBank bank;
  bank.add("A", 1, 2);
  bank.add("B", 4);
  EXPECT_EQ(bank.size(), 5);
  EXPECT_TRUE(bank.covers(1, 2));
  EXPECT_FALSE(bank.covers(0, 1));
  EXPECT_FALSE(bank.covers(2, 3));
  EXPECT_THROW(bank.add("C", 3, 2), std::invalid_argument);
}

TEST(RegisterBank, HandlersSeeTheCycleAndCanStall) {
  RegisterBank bank;
  bank.add("NOW", 0).reads([](Cycles now) { return now; }).after_read([](RegisterAccess& access) {
    access.stall += 3;
  });
  std::uint8_t value = 0;
  EXPECT_EQ(bank.read(0, &value, 1, 77), 3);
  EXPECT_EQ(value, 77);
}

}  // namespace
}  // namespace eccvp
