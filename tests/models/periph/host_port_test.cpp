#include "eccvp/models/periph/host_port.hpp"

#include <gtest/gtest.h>

#include "support/initiator.hpp"

namespace eccvp {
namespace {

using test::Bytes;

class HostPortTest : public testing::Test {
 protected:
  void SetUp() override { bus.connect(port.socket); }

  Board board;
  HostPort port{"host", board, Settings::defaults(host_port_type().parameters)};
  test::Initiator bus;
};

TEST_F(HostPortTest, PrintsAndStopsWithTheFirstReasonGiven) {
  bus.write(HostPort::console, {'h'});
  bus.write(HostPort::console, {'i'});
  EXPECT_FALSE(board.stopped());
  bus.write(HostPort::reject, {3});
  bus.write(HostPort::exit, {0});
  EXPECT_EQ(board.console(), "hi");
  EXPECT_EQ(board.stopped().value().reason, StopReason::rejected);
  EXPECT_EQ(board.stopped().value().code, 3);
}

TEST_F(HostPortTest, StreamsInputWhichADebuggerDoesNotConsume) {
  board.input = "\xFE!";
  EXPECT_EQ(bus.prepare(tlm::TLM_READ_COMMAND, HostPort::input, Bytes(2)).debug(), 2);
  EXPECT_EQ(bus.data, (Bytes{0xFE, 1}));
  EXPECT_EQ(bus.read(HostPort::input, 2), (Bytes{0xFE, 1}));
  EXPECT_EQ(bus.read(HostPort::input, 2), (Bytes{'!', 0}));
  EXPECT_EQ(bus.read(HostPort::input, 2), (Bytes{0, 0}));
}

TEST_F(HostPortTest, DebugWritesSetNothingOff) {
  EXPECT_EQ(bus.prepare(tlm::TLM_WRITE_COMMAND, HostPort::exit, {0}).debug(), 0);
  EXPECT_FALSE(board.stopped());
}

}  // namespace
}  // namespace eccvp
