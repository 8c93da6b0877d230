#pragma once

#include <string>

#include <nlohmann/json_fwd.hpp>

#include "eccvp/platforms/report/result.hpp"
#include "eccvp/platforms/report/table.hpp"

namespace eccvp {

/// A result's "supply"; null if it has none.
nlohmann::ordered_json supply_json(const Result& result);

/// The same for the terminal; empty if it has none.
std::string supply_section(const Result& result, const Style& style);

}  // namespace eccvp
