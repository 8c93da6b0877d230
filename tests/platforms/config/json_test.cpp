#include <gmock/gmock.h>

#include "eccvp/platforms/config/json_outline.hpp"
#include "eccvp/platforms/config/json_value.hpp"
#include "eccvp/platforms/support/quantity.hpp"

#include "support/scratch.hpp"

namespace eccvp::test {
namespace {

using ::testing::HasSubstr;

std::string parse_refusal(const std::string& text) {
  return refusal([&] { JsonValue::from_text(text, "a.json"); });
}

std::string utf16(const std::u16string& text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += static_cast<char>(big_endian ? unit >> 8 : unit);
    bytes += static_cast<char>(big_endian ? unit : unit >> 8);
  }
  return bytes;
}

TEST(JsonOutline, GivesEachPartAsAWholeFileWould) {
  const Scratch scratch;
  const auto file = scratch.write("a.json", R"({"tricky": {"}": ["]\"", "\\", "/"], "hex": 0x10},
    "empty": { }, "commented": {"a": 1 /* } */},
    "list": [
      "x", 2], "last": 3})");
  const JsonValue whole = JsonValue::from_file(file);
  const JsonValue outline = read_outline(file, [](std::string_view, std::size_t depth) { return depth == 1; });
  Names unread;
  for (const JsonValue& member : whole.members()) {
    const JsonValue part = outline.at(member.key());
    if (!unread_text(part).empty()) unread.push_back(part.key());
    JsonNode full = read_in_full(part).node();
    full.key = member.key();
    EXPECT_EQ(fingerprint(full), fingerprint(member.node()));
    EXPECT_EQ(full.line, member.node().line);
  }
  EXPECT_EQ(unread, (Names{"tricky", "list"}));
  EXPECT_EQ(read_in_full(outline.at("list")).elements().back().node().line, 4U);
}

TEST(JsonFile, ReadsEveryEncodingThatEditorsSave) {
  const std::u16string wide = u"{\r\n\"name\": \"n\u0153ud\"}\r\n";
  const Scratch scratch;
  for (const std::string& content : {std::string("\xEF\xBB\xBF{\"name\": \"n\u0153ud\"}"),
                                     utf16(u"\uFEFF" + wide, false), utf16(u"\uFEFF" + wide, true)}) {
    EXPECT_EQ(JsonValue::from_file(scratch.write("a.json", content)).at("name").string(), "n\u0153ud");
  }
}

TEST(JsonFile, GuessesNoEncoding) {
  const Scratch scratch;
  const auto refusal_of = [&](const std::string& content) {
    return refusal([&] { JsonValue::from_file(scratch.write("a.json", content)); });
  };
  EXPECT_THAT(refusal_of("{\r\"a\":\r\n\"\xCF\xF0\xE8\"}"), HasSubstr("a.json:3: is not text in UTF-8"));
  EXPECT_THAT(refusal_of(utf16(u"\uFEFF{\n}", true) + "x"), HasSubstr("a.json:2: is not text in UTF-16"));
}

TEST(JsonFile, TakesCommentsTrailingCommasAndBareHexButLeavesStringsAlone) {
  const auto json = JsonValue::from_text(R"({ // it's "a", }
    "list": [1, 2, /* 3, */ ], "base": 0X1f, "text": "a,] // \" 0x1 /*",
  })");
  EXPECT_EQ(json.at("list").elements().size(), 2U);
  EXPECT_EQ(json.at("base").integer(), 31U);
  EXPECT_EQ(json.at("text").string(), "a,] // \" 0x1 /*");
}

TEST(JsonFile, NamesTheLineOfEachMistake) {
  EXPECT_EQ(parse_refusal("{\"a\": 1,\n\"b\": {\"a\": 1},\n\"a\": 2}"), "a.json:3: duplicate key 'a'; keep one");
  EXPECT_THAT(parse_refusal("{\n\"a\": 1\n\"b\": 2}"), HasSubstr("a.json:3: not valid JSON"));
  EXPECT_THAT(parse_refusal("{\"a\": [1,,2]}"), HasSubstr("a.json:1: not valid JSON"));
  EXPECT_THAT(parse_refusal("{\"a\": 0x1,\n\"b\": yes}"), HasSubstr("a.json:2: not valid JSON at 'yes}'"));
  EXPECT_THAT(parse_refusal("{\"a\": [\n1"), HasSubstr("a.json:2: not valid JSON at its end"));
  std::string large = "{";
  for (int i = 0; i < 100; ++i) large += fmt::format("\"k{}\": [0],\n", i);
  EXPECT_EQ(parse_refusal(large + "\"k70\": 1}"), "a.json:101: duplicate key 'k70'; keep one");
  EXPECT_THAT(parse_refusal(" \n"), HasSubstr("is empty"));
  EXPECT_EQ(JsonValue::from_text("{\"a\":\n[0,\n7\n]}", "a.json").at("a").elements()[1].where(), "a.json:3: a[1]");
}

TEST(JsonFile, RefusesWhatExceedsItsLimits) {
  EXPECT_THAT(parse_refusal(std::string(100'000, '[')), HasSubstr("limit of 64"));
  const Scratch scratch;
  const std::string file = scratch.write("a.json", std::string(max_json_bytes + 1, ' '));
  EXPECT_THAT(refusal([&] { JsonValue::from_file(file); }), HasSubstr("limit of 4096 KiB"));
  EXPECT_THAT(refusal([&] { JsonValue::from_file(scratch.path()); }), HasSubstr("Is a directory"));
}

TEST(JsonValue, SaysWhatItFoundAndWhatWouldDo) {
  const auto ram = JsonValue::from_text("{\"ram\": {\n\"szie\": true}}", "a.json").at("ram");
  EXPECT_EQ(refusal([&] { ram.allow_keys({"base", "size"}); }),
            "a.json:2: ram: unknown key 'szie'; did you mean 'size'?");
  EXPECT_EQ(refusal([&] { ram.at("szie").bytes(); }),
            "a.json:2: ram.szie: expected a size such as 4096 or \"4 KiB\", found true");
  EXPECT_EQ(refusal([&] { ram.at("base"); }), "a.json:1: ram: the key 'base' is missing");
}

TEST(JsonValue, KeepsTheDigitsOfLongNumbers) {
  EXPECT_EQ(JsonValue::from_text("123456789012345678901234567890").text(), "123456789012345678901234567890");
}

TEST(Names, ControlCharactersNeverReachTheTerminal) {
  EXPECT_EQ(printable("\u00e9\x1b[2J\xff"), "\u00e9\\x1b[2J\\xff");
}

TEST(Quantity, ReadsEverySpelling) {
  for (const char* text : {"10MHz", "10\u00a0MHz", "10 mhz", "10 Mhz", "1e7", "10000 kHz", " 0.01 GHz "}) {
    EXPECT_EQ(parse_quantity(text, "Hz"), 1e7) << text;
  }
  for (const char* text : {"4K", "4 KiB", "4kb", "0x1000", "0X1000", "4096", "4096 B", "4_096"}) {
    EXPECT_EQ(parse_bytes(text), 4096U) << text;
  }
  EXPECT_EQ(parse_quantity("50 \u00b5W", "W"), 50e-6);
  EXPECT_EQ(parse_integer("1e10"), 10'000'000'000U);
}

TEST(Quantity, ReadsAPrefixAsItWasMeantOrNotAtAll) {
  const std::optional<double> ambiguous;
  for (const auto& [text, unit, meant] :
       std::vector<std::tuple<const char*, const char*, std::optional<double>>>{{"220MAH", "Ah", 0.22},
                                                                                {"220 Mah", "Ah", 0.22},
                                                                                {"220mah", "Ah", 0.22},
                                                                                {"220 MAh", "Ah", ambiguous},
                                                                                {"5 MS", "s", 5e-3},
                                                                                {"5 Ms", "s", ambiguous},
                                                                                {"5 Mw", "W", 5e-3},
                                                                                {"5 MW", "W", ambiguous},
                                                                                {"900 MV", "V", ambiguous},
                                                                                {"3 MJ", "J", ambiguous},
                                                                                {"100NF", "F", 1e-7},
                                                                                {"5 UW", "W", 5e-6},
                                                                                {"8 MHZ", "Hz", 8e6},
                                                                                {"8 mHZ", "Hz", 8e6},
                                                                                {"32 KHZ", "Hz", 32e3},
                                                                                {"2 mge", "GE", 2e6},
                                                                                {"5M", "", 5e6},
                                                                                {"5m", "", ambiguous},
                                                                                {"1 m", "s", ambiguous},
                                                                                {"2 mcycles", "cycles", 2e6}}) {
    EXPECT_EQ(parse_quantity(text, unit), meant) << text;
    EXPECT_EQ(ambiguity_of(text).empty(), meant.has_value()) << text;
  }
  EXPECT_FALSE(parse_bytes("256 Kb"));
}

TEST(Quantity, ReadsLongTimes) {
  for (const char* text :
       {"1440 min", "1440 mins", "1440 Minutes", "24h", "24 hrs", "24 hours", "1 d", "1 DAY", "86400 sec"}) {
    EXPECT_EQ(parse_quantity(text, "s"), 86'400) << text;
  }
  EXPECT_EQ(parse_quantity("4 years", "s"), 1461 * 86'400);
  EXPECT_FALSE(parse_quantity("1 h", "W"));
}

TEST(Quantity, RefusesTheRest) {
  for (const char* text : {"", "MHz", "10 MB", "10 xHz", "nan", "inf Hz", "1,5 MHz", "0x10"}) {
    EXPECT_FALSE(parse_quantity(text, "Hz")) << text;
  }
  for (const char* text : {"-1", "1.5", "0x", "0x1G", "4 kHz", "1e30", "18446744073709551616"}) {
    EXPECT_FALSE(parse_bytes(text)) << text;
  }
}

}  // namespace
}  // namespace eccvp::test
