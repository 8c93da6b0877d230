#include <gmock/gmock.h>

#include "eccvp/platforms/image/image.hpp"

#include "support/scratch.hpp"

namespace eccvp::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

Image read_hex_text(const std::string& text) { return read_image(Scratch().write("a.hex", text)); }

std::string hex_refusal(const std::string& text) {
  return refusal([&] { read_hex_text(text); });
}

TEST(IntelHex, JoinsRecordsInAnyOrderAndKeepsOriginsApart) {
  const Image image = read_hex_text(
      "\xEF\xBB\xBF:02000200ccdd53\r\n:02000000AABB99\r\n\r\n"
      ":020000021000EC\r\n:0100040011EA\r\n"
      ":020000040800F2\r\n:0100000022DD\r\n:0400000508000101ED\r\n:00000001ff\r\n\x1a");
  ASSERT_EQ(image.segments.size(), 3U);
  EXPECT_THAT(image.segments[0].bytes, ElementsAre(0xAA, 0xBB, 0xCC, 0xDD));
  EXPECT_EQ(image.segments[1].load_address, 0x10004U);
  EXPECT_EQ(image.segments[2].load_address, 0x08000000U);
  EXPECT_EQ(image.entry, 0x08000101U);
}

TEST(IntelHex, ReadsFilesThatWereJoined) {
  EXPECT_EQ(read_hex_text(":0100040011EA\n:00000001FF\n:0100000022DD\n:00000001FF").segments.size(), 2U);
}

TEST(IntelHex, NamesTheLineOfEachMistake) {
  EXPECT_THAT(hex_refusal(":0100000022DD\n:0100040011EB\n"), HasSubstr("a.hex:2: expected the checksum EA, found EB"));
  EXPECT_THAT(hex_refusal(":0200000022DC\n"), HasSubstr("a.hex:1: the record announces 2 bytes but holds 1"));
  EXPECT_THAT(hex_refusal(":01000000G2DD\n"), HasSubstr("a.hex:1: expected a record"));
  EXPECT_THAT(hex_refusal(":0100000022DD\n"), HasSubstr("may be cut short"));
  EXPECT_THAT(hex_refusal(":0100000022DD\n:0100000023DC\n:00000001FF"), HasSubstr("a.hex:2: address 0x0 is given two"));
  EXPECT_THAT(hex_refusal(":00000001FF\n"), HasSubstr("holds nothing to load"));
  EXPECT_THAT(hex_refusal("int main() {}"), HasSubstr("no known format"));
}

}  // namespace
}  // namespace eccvp::test
