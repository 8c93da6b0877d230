// Programs built with the stock toolchain and newlib, run as users run them.

#include <gmock/gmock.h>

#include "support/eccvp.hpp"

namespace eccvp::test {
namespace {

using ::testing::HasSubstr;

constexpr const char* prologue = R"(
    #include <stdio.h>
    #include <stdlib.h>
    #include <time.h>
    void _start(void);
    static void stay(void) { for (;;) {} }
    __attribute__((section(".vectors"), used)) static void (*const vectors[])(void) = {
        (void (*)(void))0x20008000, _start, stay, stay};
)";

class CortexSemihosting : public ::testing::Test {
 protected:
  Words command(const std::string& body, const std::string& vectors = "0", const Words& flags = {}) const {
    const Words link = with({"-Wl,--section-start=.vectors=" + vectors + ",-Tdata=0x20000000"}, flags);
    const std::string source = prologue + ("int main(void) {" + body + "}");
    return {"run", "cortex-m0plus", "--firmware", compile_arm(scratch, "main.c", source, link)};
  }

  Scratch scratch;
};

TEST_F(CortexSemihosting, PrintsFromTheHeapAndExitsWithMainsCode) {
  const std::string body = R"(char* text = malloc(1000); sprintf(text, "%d %.1f", 42, 1.5); puts(text);
                              fprintf(stderr, "%d %d\n", getchar(), malloc(40000) == NULL); return 3;)";
  for (const Words& flags : {Words{}, Words{"-s"}}) {  // stripped, it has no _exit to be recognised by
    const auto result = result_of(command(body, "0", flags), 1);
    EXPECT_EQ(result["console"], "42 1.5\n-1 1\n");
    EXPECT_EQ(result["stop"], "exit");
    EXPECT_EQ(result["exit_code"], 3);
    EXPECT_LT(result["memory"]["stack_bytes"], 3000);
  }
}

TEST_F(CortexSemihosting, AbortIsAFailure) {
  const auto result = result_of(command("abort();"), 1);
  EXPECT_EQ(result["stop"], "exit");
  EXPECT_NE(result["exit_code"], 0);
}

TEST_F(CortexSemihosting, TimeIsTheSimulations) {
  const auto result = result_of(command("while (time(NULL) < 1) for (volatile int i = 0; i < 100; ++i) {} return 0;"));
  EXPECT_NEAR(result["cycles"], 10'005'000, 5'000);
}

TEST_F(CortexSemihosting, TheHostsFilesAreOutOfReach) {
  const std::string file = scratch.write("data", "kept");
  EXPECT_EQ(result_of(command("return fopen(\"" + file + "\", \"w\") != NULL;"))["exit_code"], 0);
  EXPECT_EQ(scratch.read("data"), "kept");
}

TEST_F(CortexSemihosting, SwitchedOffItFaultsAsWithoutADebugger) {
  const Ended ended = run_eccvp(with(command("return 0;"), {"--set", "components.cpu.semihosting=false"}));
  EXPECT_EQ(ended.status, 1);
  EXPECT_THAT(ended.err, HasSubstr("bkpt 0xab without a debugger"));
}

TEST_F(CortexSemihosting, AVectorTableElsewhereNeedsItsSetting) {
  const Words run = command("return 0;", "0x1000");
  EXPECT_THAT(run_eccvp(run).err, HasSubstr("components.cpu.vector_table"));
  EXPECT_EQ(result_of(with(run, {"--set", "components.cpu.vector_table=0x1000"}))["stop"], "exit");
  EXPECT_THAT(refusal_of(with(run, {"--set", "components.cpu.vector_table=4"})), HasSubstr("multiple of 256"));
}

}  // namespace
}  // namespace eccvp::test
