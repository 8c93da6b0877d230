#include "eccvp/models/common/timeline.hpp"

#include <gmock/gmock.h>

#include "eccvp/models/common/interrupts.hpp"

namespace eccvp {
namespace {

TEST(Timeline, RingsDueAlarmsInOrderAndEndsTheStretchAtTheNext) {
  Timeline timeline;
  std::vector<Cycles> rung;
  Alarm once(timeline, [&](Cycles due) { rung.push_back(due); });
  Alarm periodic(timeline, [&](Cycles due) {
    rung.push_back(due);
    periodic.set(due + 10);
  });
  once.set(15);
  periodic.set(10);
  timeline.advance(22, 1000);
  EXPECT_THAT(rung, testing::ElementsAre(10, 15, 20));
  EXPECT_EQ(timeline.deadline(), 30);
  once.set(25);
  EXPECT_EQ(timeline.deadline(), 25);
}

TEST(Interrupts, ASharedLineIsHighWhileAnyDeviceHoldsItAndRisesOnce) {
  Timeline timeline;
  Interrupts interrupts(timeline);
  InterruptLine first(interrupts, 5);
  InterruptLine second(interrupts, 5);
  timeline.advance(0, 1000);
  first.set(true);
  EXPECT_EQ(timeline.deadline(), 0);
  EXPECT_EQ(interrupts.take_edges(), 1 << 5);
  second.set(true);
  first.set(false);
  EXPECT_EQ(interrupts.levels(), 1 << 5);
  EXPECT_EQ(interrupts.take_edges(), 0);
}

}  // namespace
}  // namespace eccvp
