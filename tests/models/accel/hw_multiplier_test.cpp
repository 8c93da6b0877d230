#include "eccvp/models/accel/hw_multiplier.hpp"

#include <gtest/gtest.h>

#include "support/initiator.hpp"

namespace eccvp {
namespace {

class HwMultiplierTest : public testing::Test {
 protected:
  using Index = HwMultiplier::Index;
  using Result = std::pair<std::uint32_t, std::uint32_t>;  ///< RESHI:RESLO, and SUMEXT

  void SetUp() override { bus.connect(multiplier.socket); }

  void write(Index index, std::uint16_t value, unsigned bytes = 2) {
    test::Bytes data(bytes);
    to_bytes(value, data.data(), bytes);
    ASSERT_EQ(bus.write(2 * index, data), tlm::TLM_OK_RESPONSE);
  }

  std::uint32_t read(Index index, unsigned bytes = 2) { return from_bytes(bus.read(2 * index, bytes).data(), bytes); }

  Result multiply(Index operation, std::uint16_t first, std::uint16_t second, unsigned bytes = 2) {
    write(operation, first, bytes);
    write(Index::op2, second, bytes);
    return result();
  }

  Result result() {
    sc_core::sc_start(HwMultiplier::latency / board.settings.clock_hz, sc_core::SC_SEC);
    return {read(Index::reslo, 4), read(Index::sumext)};
  }

  Board board;
  HwMultiplier multiplier{"multiplier", board, {}};
  test::Initiator bus;
};

TEST_F(HwMultiplierTest, MultipliesWithAndWithoutSigns) {
  EXPECT_EQ(multiply(Index::mpys, 0xFFFF, 2), Result(0xFFFF'FFFE, 0xFFFF));
  EXPECT_EQ(multiply(Index::mpy, 0xFFFF, 0xFFFF), Result(0xFFFE'0001, 0));
  EXPECT_EQ(multiply(Index::mpys, 0x8000, 0x8000), Result(0x4000'0000, 0));
  EXPECT_EQ(board.ledger.total_activity().at("multiplier").at("multiplications"), 3);
  EXPECT_TRUE(board.warnings().empty());
}

TEST_F(HwMultiplierTest, MacKeepsItsOperandAndShowsOnlyTheLastCarry) {
  write(Index::reshi, 2);
  EXPECT_EQ(multiply(Index::mac, 0xFFFF, 0xFFFF), Result(1, 1));
  write(Index::op2, 1);
  EXPECT_EQ(result(), Result(0x1'0000, 0));
  EXPECT_EQ(read(Index::mpy), 0xFFFF);
}

TEST_F(HwMultiplierTest, MacsExtendsBit31OfTheSumEvenAfterAnOverflow) {
  EXPECT_EQ(multiply(Index::macs, 0xFFFD, 5), Result(-15U, 0xFFFF));
  EXPECT_EQ(multiply(Index::macs, 4, 4), Result(1, 0));
  write(Index::reshi, 0x4000);
  EXPECT_EQ(multiply(Index::macs, 0x8000, 0x8000), Result(0x8000'0001, 0xFFFF));
}

TEST_F(HwMultiplierTest, AByteIsZeroExtendedAndSumextIsReadOnly) {
  multiply(Index::mpy, 0xAAAA, 0xBBBB);
  EXPECT_EQ(multiply(Index::mpys, 0xFF, 0x80, 1), Result(0xFF * 0x80, 0));
  write(Index::sumext, 1);
  EXPECT_EQ(read(Index::sumext), 0);
}

TEST_F(HwMultiplierTest, AnEarlyReadIsReportedUnlessADebuggerMakesIt) {
  write(Index::op2, 1);
  bus.prepare(tlm::TLM_READ_COMMAND, 2 * Index::reshi, test::Bytes(2)).debug();
  EXPECT_TRUE(board.warnings().empty());
  read(Index::reshi);
  EXPECT_EQ(board.warnings().size(), 1);
}

}  // namespace
}  // namespace eccvp
