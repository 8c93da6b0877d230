#include "eccvp/platforms/workload/manifest.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "eccvp/platforms/config/data_directory.hpp"
#include "eccvp/platforms/config/json_outline.hpp"
#include "eccvp/platforms/support/input_error.hpp"
#include "eccvp/platforms/workload/reference/operations.hpp"

namespace eccvp {
namespace {

std::vector<JsonValue> elements_if_any(const JsonValue& object, std::string_view key) {
  const auto array = object.find(key);
  return array ? array->elements() : std::vector<JsonValue>{};
}

PlatformTraits read_needs(const JsonValue& image) {
  PlatformTraits needs;
  needs.isa = image.at("isa").string();
  for (const auto& feature : elements_if_any(image, "needs")) needs.features.push_back(feature.string());
  for (const auto& device : elements_if_any(image, "devices")) {
    needs.devices.push_back({device.at("type").string(), device.at("base").integer()});
  }
  for (const auto& ram : elements_if_any(image, "memory")) {
    needs.memory.push_back({ram.at("space").string(), ram.at("base").integer(), ram.at("size").bytes(1)});
  }
  return needs;
}

Names names_under(const JsonValue& image, std::string_view key) {
  Names names;
  if (const auto list = image.find(key)) {
    for (const auto& name : list->elements()) names.push_back(name.string());
  }
  return names;
}

ManifestEntry read_entry(const JsonValue& image) {
  image.allow_keys({"file", "isa", "needs", "devices", "memory", "workload", "rank", "measure", "constant_time",
                    "derives", "streams_in", "streams_out", "checks", "public"});
  ManifestEntry entry;
  entry.file = image.at("file").path();
  entry.needs = read_needs(image);
  entry.measure = image.at("measure").string();
  if (const auto rank = image.find("rank")) entry.rank = rank->integer();
  if (const auto constant_time = image.find("constant_time")) entry.constant_time = constant_time->boolean();
  entry.derives = names_under(image, "derives");
  entry.streams_in = names_under(image, "streams_in");
  entry.streams_out = names_under(image, "streams_out");
  entry.checks = names_under(image, "checks");
  entry.declared_public = names_under(image, "public");

  const auto workload = image.at("workload");
  workload.allow_keys(workload_key_order());
  for (const auto& key : workload.members()) entry.keys[key.key()] = key.text();
  const auto& operation = reference::read_operation(workload.at("operation"));
  entry.keys["operation"] = operation.name;
  for (const WorkloadKey& key : operation.keys) {
    if (key.role != WorkloadKey::implementation && key.implied == nullptr) workload.at(key.name);
  }
  return entry;
}

/// Of the images that were left unread, only those whose text has `wanted`.
Manifest read_images(const JsonValue& root, const std::string& wanted = "") {
  root.check_version(1);
  Manifest manifest;
  for (const auto& image : root.at("images").elements()) {
    const std::string_view text = unread_text(image);
    if (text.empty() || text.find(wanted) != std::string_view::npos)
      manifest.push_back(read_entry(read_in_full(image)));
  }
  return manifest;
}

bool is_image(std::string_view /*key*/, std::size_t depth) { return depth == 2; }

/// Adjacent memories serve as one.
bool covers(const std::vector<PlatformTraits::Ram>& memory, const PlatformTraits::Ram& wanted) {
  for (auto address = wanted.base; address - wanted.base < wanted.size;) {
    const auto ram = std::find_if(memory.begin(), memory.end(), [&](const auto& each) {
      return each.space == wanted.space && address >= each.base && address - each.base < each.size;
    });
    if (ram == memory.end()) return false;
    address = ram->base + ram->size;
  }
  return true;
}

/// Those of the keys with a role from `first` to `last`. A count comes with its name: "1024 bits", "table 32".
std::string joined_values(const WorkloadKeys& keys, WorkloadKey::Role first, WorkloadKey::Role last) {
  Names words;
  for (const WorkloadKey& key : workload_keys()) {
    const auto found = keys.find(key.name);
    if (found == keys.end() || key.role < first || key.role > last) continue;
    const bool is_count = key.type == WorkloadKey::count, is_size = key.role == WorkloadKey::size;
    if (is_count && !is_size) words.emplace_back(key.name);
    words.push_back(found->second);
    if (is_count && is_size) words.emplace_back(key.name);
  }
  return fmt::format("{}", fmt::join(words, " "));
}

}  // namespace

Names unmet_needs(const PlatformTraits& needs, const PlatformTraits& platform) {
  if (needs.isa != platform.isa) return {fmt::format("an {} processor", needs.isa)};
  Names unmet;
  for (const auto& feature : needs.features) {
    if (std::count(platform.features.begin(), platform.features.end(), feature) == 0) {
      unmet.push_back(fmt::format("the {} extension", feature));
    }
  }
  for (const auto& device : needs.devices) {
    const auto matches = [&](const auto& each) { return each.type == device.type && each.base == device.base; };
    if (std::none_of(platform.devices.begin(), platform.devices.end(), matches)) {
      unmet.push_back(fmt::format("a {} component at {:#x}", device.type, device.base));
    }
  }
  for (const auto& ram : needs.memory) {
    if (!covers(platform.memory, ram)) {
      unmet.push_back(fmt::format("RAM at {:#x}-{:#x} of the {} space", ram.base, ram.base + ram.size - 1, ram.space));
    }
  }
  return unmet;
}

const std::vector<WorkloadKey>& workload_keys() {
  static const auto keys = [] {
    std::vector<WorkloadKey> all{{"operation", WorkloadKey::word, WorkloadKey::operation}};
    std::set<std::string> seen;
    for (const auto& operation : reference::operations()) {
      for (const WorkloadKey& key : operation.keys) {
        if (seen.insert(key.name).second) all.push_back(key);
      }
    }
    std::stable_sort(all.begin(), all.end(), [](const auto& a, const auto& b) { return a.role < b.role; });
    return all;
  }();
  return keys;
}

const Names& workload_key_order() {
  static const Names names = reference::names_of(workload_keys());
  return names;
}

std::string describe(const WorkloadKeys& keys) {
  return joined_values(keys, WorkloadKey::operation, WorkloadKey::implementation);
}

Manifest read_manifest(const std::filesystem::path& file) { return read_images(JsonValue::from_file(file)); }

Manifest built_in_manifest(const std::string& isa, const std::string& operation) {
  const auto folder = data_directory() / "firmware";
  if (!std::filesystem::exists(folder)) {
    throw InputError("{}: there is no built-in firmware; run ./dev build, or give your own with --firmware",
                     folder.string());
  }
  auto folders = reference::added_curve_folders();
  folders.insert(folders.begin(), folder);
  Manifest manifest;
  for (const auto& each : folders) {
    const auto file = each / (isa + "-manifest.json");
    if (!std::filesystem::exists(file)) continue;
    auto listed = each == folder ? read_images(read_outline(file, is_image), operation) : read_manifest(file);
    std::move(listed.begin(), listed.end(), std::back_inserter(manifest));
  }
  return manifest;
}

Manifest workloads_of(const Manifest& manifest, const PlatformTraits& platform) {
  Manifest fitting;
  std::copy_if(manifest.begin(), manifest.end(), std::back_inserter(fitting),
               [&](const auto& entry) { return unmet_needs(entry.needs, platform).empty(); });
  const auto use = [](const auto& entry) { return entry.needs.features.size() + entry.needs.devices.size(); };
  std::stable_sort(fitting.begin(), fitting.end(), [&](const auto& a, const auto& b) {
    return std::tuple(use(b), a.rank) < std::tuple(use(a), b.rank);
  });

  Manifest distinct;
  std::set<WorkloadKeys> seen;
  for (auto& entry : fitting) {
    if (seen.insert(entry.keys).second) distinct.push_back(std::move(entry));
  }
  return distinct;
}

std::vector<WorkloadRow> list_workloads(const Manifest& manifest, const PlatformTraits& platform) {
  const auto entries = workloads_of(manifest, platform);
  std::vector<WorkloadRow> rows;
  for (const auto& operation : reference::operations()) {
    for (const auto& entry : entries) {
      if (entry.keys.at("operation") != operation.name) continue;
      const auto variant = joined_values(entry.keys, WorkloadKey::variant, WorkloadKey::implementation);
      auto row = std::find_if(rows.begin(), rows.end(), [&](const auto& each) {
        return each.operation == operation.name && each.variant == variant && each.constant_time == entry.constant_time;
      });
      if (row == rows.end()) row = rows.insert(row, {operation.name, variant, {}, entry.constant_time});
      row->sizes.push_back(joined_values(entry.keys, WorkloadKey::size, WorkloadKey::size));
    }
  }
  return rows;
}

}  // namespace eccvp
