#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "eccvp/platforms/config/json_value.hpp"

namespace eccvp {

/// A configuration is a stack of layers, each a JSON object: the files that it extends, its own file, then its flags.
using Layers = std::vector<JsonNode>;

inline constexpr std::size_t max_extends_depth = 32;

/// The layer of a built-in platform or a file. Without a "name" it is named after the file.
JsonNode platform_layer(std::string_view name_or_file);

/// The layer that sets `path`, such as "workload.curve", to `value`. Messages about it name `flag`.
JsonNode setting_layer(const std::string& flag, std::string_view path, JsonNode value);

/// The same for a value from a file, which keeps its line and what its paths are relative to.
JsonNode nested_layer(std::string_view path, const JsonValue& value);

/// The layer of `--set PATH=VALUE`: VALUE is JSON if it parses, else a string.
JsonNode assignment_layer(const std::string& flag, std::string_view assignment);

/// A string, and an array of strings, for setting_layer().
JsonNode string_node(std::string text);
JsonNode array_node(const std::vector<std::string>& texts);

/// Merges the layers, the last on top, over whatever the topmost "extends" names.
/// Objects merge, null removes a key, and any other value replaces the one below.
JsonValue merge_layers(const Layers& layers);

}  // namespace eccvp
