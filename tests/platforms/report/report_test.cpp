#include <array>
#include <cmath>
#include <cstdio>
#include <limits>
#include <random>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "eccvp/platforms/cost/result.hpp"
#include "eccvp/platforms/report/table.hpp"
#include "eccvp/platforms/results/result_file.hpp"
#include "eccvp/platforms/support/decimal.hpp"
#include "eccvp/platforms/support/output_file.hpp"
#include "eccvp/platforms/support/units.hpp"

#include "support/scratch.hpp"

namespace eccvp::test {
namespace {

using ::testing::HasSubstr;

template <int Digits>
void expect_as_printf(double value) {
  std::array<char, longest_decimal> ours{}, theirs{};
  const int length = std::snprintf(theirs.data(), theirs.size(), "%.*g", Digits, value);
  ASSERT_EQ(std::string(ours.data(), write_decimal<Digits>(ours.data(), value)), std::string(theirs.data(), length));
}

TEST(Decimals, AreThoseOfPrintfEvenNextToATie) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  const auto expect_around = [=](double middle) {
    for (const double value : {std::nextafter(middle, -infinity), middle, std::nextafter(middle, infinity)}) {
      expect_as_printf<9>(value);
      expect_as_printf<12>(value);
    }
  };
  for (const double value : {0.0, -0.0, -1.5, 0.5, 120.0, infinity}) expect_around(value);
  std::mt19937_64 random;
  for (int exponent = -35; exponent < 15; ++exponent) {
    const auto scaled = [=](const std::string& digits) { return std::stod(fmt::format("0.{}e{}", digits, exponent)); };
    for (const char* digits : {"1", "9999999995", "9999999999995", "99999999949"}) expect_around(scaled(digits));
    for (int i = 0; i < 50; ++i) {
      const std::string digits = fmt::format("{:018}", random());
      for (const std::string& each :
           {digits, digits.substr(0, 9) + '5', digits.substr(0, 12) + '5', digits.substr(0, 3)}) {
        expect_around(scaled(each));
      }
    }
  }
}

TEST(JsonText, IsThatOfTheLibrary) {
  auto json = nlohmann::ordered_json::parse(
      R"({"plain": [0, 18446744073709551615, -1, 1e-9, true, null, [], {}, [{"a": "b\n"}]], "": {"\"\\\t\u00e9": 1}})");
  json["bad \xFF"] = "bad \xFF";
  EXPECT_EQ(json_text(json), json.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + "\n");
}

TEST(Units, KeepThreeDigitsAcrossEveryBoundary) {
  EXPECT_EQ(with_prefix(5.8e-4, "W"), "580 \u00b5W");
  EXPECT_EQ(with_prefix(9.9996e-4, "J"), "1.00 mJ");
  EXPECT_EQ(with_prefix(9.996, "s"), "10.0 s");
  EXPECT_EQ(with_prefix(0, "s"), "0 s");
  EXPECT_EQ(exactly_with_prefix(7372800, "Hz"), "7.3728 MHz");
  EXPECT_EQ(exactly_with_prefix(1e6, "Hz"), "1 MHz");
  EXPECT_EQ(grouped(5'001'020), "5,001,020");
}

TEST(Table, AlignsByCharactersAndNotByBytes) {
  Table table("lr", {"Name", "Power"});
  table.add({"n\u0153ud", "5 \u00b5W"});
  table.add({"a"});
  EXPECT_EQ(table.text(), "Name  Power\nn\u0153ud   5 \u00b5W\na\n");
}

TEST(ResultJson, AnUnknownFigureIsNullWithItsReason) {
  Result result;
  result.measured.energy_j = Figure::unknown("no price");
  const auto measured = result_json(result)["measured"];
  EXPECT_EQ(measured["energy_j"], nullptr);
  EXPECT_EQ(measured["reasons"]["energy_j"], "no price");
}

TEST(OutputFile, AppearsWholeOrNotAtAll) {
  const Scratch scratch;
  const std::string path = scratch.write("result", "old");
  OutputFile(path).write("abandoned");
  OutputFile file(path);
  file.write("new");
  EXPECT_EQ(scratch.read("result"), "old");
  file.commit();
  EXPECT_EQ(scratch.read("result"), "new");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch.path()), {}), 1);
}

TEST(OutputFile, WritesThroughALink) {
  const Scratch scratch;
  std::filesystem::create_symlink(scratch.write("target", "old"), scratch.path("link"));
  OutputFile(scratch.path("link")).commit();
  EXPECT_EQ(scratch.read("target"), "");
}

TEST(OutputFile, AFullDiskIsAnErrorBeforeAnythingIsWritten) {
  EXPECT_THAT(refusal([] { const OutputFile file("/dev/full"); }), HasSubstr("No space left"));
}

}  // namespace
}  // namespace eccvp::test
