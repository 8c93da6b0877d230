#pragma once

#include <string>

#include <nlohmann/json.hpp>

#include "support/program.hpp"

namespace eccvp::test {

/// The path of the built program.
std::string eccvp_program();

/// Runs it as a user would: run_eccvp({"run", "atmega128"}).
Ended run_eccvp(const Words& arguments);

/// The JSON result of a command, which must end with `status`.
nlohmann::json result_of(Words arguments, int status = 0);

/// The message of a command that must be refused as bad input: status 2, one line, and nothing on standard output.
std::string refusal_of(const Words& arguments);

/// `first`, followed by `more`.
Words with(Words first, const Words& more);

}  // namespace eccvp::test
