#pragma once

#include <string>

#include <nlohmann/json_fwd.hpp>

#include "eccvp/platforms/report/result.hpp"

namespace eccvp {

/// The result as users' scripts read it. A command may add keys of its own.
nlohmann::ordered_json result_json(const Result& result);

/// Indented, with a final newline. Bytes that are not UTF-8, as a console may hold, become U+FFFD.
std::string json_text(const nlohmann::ordered_json& json);

/// Both steps at once.
std::string result_json_text(const Result& result);

}  // namespace eccvp
