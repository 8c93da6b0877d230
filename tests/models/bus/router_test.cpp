#include "eccvp/models/bus/router.hpp"

#include <gmock/gmock.h>

#include "eccvp/models/mem/memory.hpp"

#include "support/initiator.hpp"

namespace eccvp {
namespace {

using test::Bytes;
using testing::Pair;

/// One memory at 0x100, its first half again at 0x800, and another right behind it.
class RouterTest : public testing::Test {
 protected:
  void SetUp() override {
    router.map(first.socket, 0x100, 0x40);
    router.map(first.socket, 0x800, 0x20);
    router.map(second.socket, 0x140, 0x40);
    bus.connect(router.socket);
  }

  Board board;
  Router router{"router"};
  Memory first{"first", board, {Memory::Kind::ram, 0x40}};
  Memory second{"second", board, {Memory::Kind::ram, 0x40}};
  test::Initiator bus;
};

TEST_F(RouterTest, RoutesByAddressAndLeavesThePayloadsOwn) {
  bus.write(0x101, {1});
  bus.write(0x141, {2});
  EXPECT_EQ(bus.payload.get_address(), 0x141);
  EXPECT_EQ(bus.read(0x801, 1), Bytes{1});
  EXPECT_EQ(bus.read(0x141, 1), Bytes{2});
  EXPECT_EQ(bus.write(0x180, {3}), tlm::TLM_ADDRESS_ERROR_RESPONSE);
}

TEST_F(RouterTest, RefusesOverlappingWindows) {
  EXPECT_THAT(
      [&] { router.map(second.socket, 0x81F, 2); },
      testing::ThrowsMessage<std::invalid_argument>(testing::HasSubstr("overlaps first.socket at 0x800-0x81f")));
}

TEST_F(RouterTest, DebugTransportStopsAtAWindowsEnd) {
  EXPECT_EQ(bus.prepare(tlm::TLM_READ_COMMAND, 0x81E, Bytes(8)).debug(), 2);
  EXPECT_EQ(bus.prepare(tlm::TLM_READ_COMMAND, 0x820, Bytes(8)).debug(), 0);
}

TEST_F(RouterTest, TranslatesGrantsAndInvalidationsForEachAlias) {
  tlm::tlm_dmi dmi;
  ASSERT_TRUE(bus.socket->get_direct_mem_ptr(bus.prepare(tlm::TLM_READ_COMMAND, 0x810, {}).payload, dmi));
  EXPECT_THAT(std::pair(dmi.get_start_address(), dmi.get_end_address()), Pair(0x800, 0x81F));
  first.socket->invalidate_direct_mem_ptr(0x10, ~0ULL);
  EXPECT_THAT(bus.invalidations, testing::ElementsAre(Pair(0x110, 0x13F), Pair(0x810, 0x81F)));
}

}  // namespace
}  // namespace eccvp
