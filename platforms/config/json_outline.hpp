#pragma once

// A run uses little of the built-in technologies and lists of images, and to parse all of them would be much of a short
// run's time. A mistake in a part that is left unread goes unnoticed, so a user's file is never read this way.

#include <filesystem>
#include <string_view>

#include "eccvp/platforms/config/json_value.hpp"

namespace eccvp {

/// Whether to leave an object or an array unread, by its key and by how many others enclose it.
using UnreadParts = bool (*)(std::string_view key, std::size_t depth);

/// A file in which those parts seem empty, until they are given to read_in_full().
JsonValue read_outline(const std::filesystem::path& file, UnreadParts unread);

/// Of an object or an array. Empty unless it was left unread, which one without any key or string never is.
inline std::string_view unread_text(const JsonValue& part) {
  return part.is_object() || part.is_array() ? part.node().text : std::string_view();
}

/// Any value that was not left unread is returned as it is.
JsonValue read_in_full(const JsonValue& part);

}  // namespace eccvp
