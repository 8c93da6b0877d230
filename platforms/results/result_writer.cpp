#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "eccvp/platforms/results/result_fields.hpp"

namespace eccvp {
namespace {

using Json = nlohmann::ordered_json;

/// Whole numbers, such as most clocks, are written without a fraction.
Json plain_number(double value) {
  const bool whole = value >= 0 && value < 0x1p53 && value == std::floor(value);
  return whole ? Json(static_cast<std::uint64_t>(value)) : Json(value);
}

Json node_json(const JsonNode& node) {
  using Kind = JsonNode::Kind;
  if (node.kind == Kind::null) return {};
  if (node.kind == Kind::string) return node.text;
  if (node.kind != Kind::array && node.kind != Kind::object) return Json::parse(node.text);
  Json json = node.kind == Kind::array ? Json::array() : Json::object();
  for (const JsonNode& child : node.children)
    (json.is_array() ? json.emplace_back() : json[child.key]) = node_json(child);
  return json;
}

/// An object copies its members, deeply, whenever it grows.
Json object_for(std::size_t members) {
  Json json = Json::object();
  json.get_ref<Json::object_t&>().reserve(members);
  return json;
}

/// For a key that it lacks, which `[]` would seek among all the others.
void append(Json& object, const std::string& key, Json value) {
  object.get_ref<Json::object_t&>().emplace_back(key, std::move(value));
}

class Writer {
 public:
  /// With `basis_only`, it leaves out the fields that neither are of the basis nor hold any that are.
  explicit Writer(bool basis_only) : basis_only_(basis_only) {}

  template <class T>
  Json json_of(const T& value) const {
    if constexpr (std::is_floating_point_v<T>) {
      return plain_number(value);
    } else if constexpr (std::is_integral_v<T> || std::is_same_v<T, std::string>) {
      return value;
    } else if constexpr (is_optional<T>) {
      return value ? json_of(*value) : Json();
    } else if constexpr (is_map<T>) {
      Json json = object_for(value.size());
      for (const auto& [key, each] : value) {
        if constexpr (std::is_same_v<T, Members<typename T::value_type::second_type>>) {
          json[key] = json_of(each);  // a key may come twice
        } else {
          append(json, key, json_of(each));
        }
      }
      return json;
    } else if constexpr (is_list<T>) {
      return list_json(value);
    } else {
      Writer writer(basis_only_);
      writer.object_ = object_for(std::is_same_v<T, Result> ? 48 : 24);
      declare(writer, const_cast<T&>(value));
      return std::move(writer.object_);
    }
  }
  Json json_of(const Figure& figure) const { return json_of(figure.value); }
  static Json json_of(const JsonNode& node) { return node_json(node); }
  static Json json_of(const WorkloadValues::value_type::second_type& value) {
    return std::visit([](const auto& held) { return Json(held); }, value);
  }

  template <class T>
  void operator()(const Field& field, const T& value) {
    if (!field.is_stored) return;
    Json json = Writer(basis_only_ && !field.is_basis).json_of(value);
    if (basis_only_ && !field.is_basis &&
        (is_map<T> || std::is_same_v<T, std::optional<JsonNode>> || !json.is_object()))
      return;
    put(field, std::move(json));
    if constexpr (std::is_same_v<T, Figure>) {
      if (!value.value && !basis_only_) object_["reasons"][field.key] = value.note;
    }
  }

  template <class T, class Set = Derived>
  void view(const Field& field, const T& value, const Set& /*set*/ = {}) {
    (*this)(field, value);
  }

  template <class Declare>
  void when(bool condition, const Declare& declare_them) {
    if (condition) declare_them();
  }

  template <class T>
  void part(const char* /*key*/, std::optional<T>& value) {
    if (value) fields(*this, *value);
  }

  template <class T, class Set>
  void others(const char* /*meaning*/, const Members<T>& members, const Set& /*set*/) {
    if (!basis_only_) object_.update(json_of(members));
  }

 private:
  template <class T>
  Json list_json(const std::vector<T>& list) const {
    Json json = is_keyed_by_name<T> ? object_for(list.size()) : Json::array();
    for (const T& each : list) {
      if constexpr (is_keyed_by_name<T>) {
        json[each.name] = json_of(each);
      } else {
        json.push_back(json_of(each));
      }
    }
    return json;
  }

  void put(const Field& field, Json json) {
    const bool is_empty = json.is_string() ? json.get_ref<const std::string&>().empty() : json.empty();
    if (!is_empty || !field.omits_empty) object_[field.key] = std::move(json);
  }

  bool basis_only_;
  Json object_;
};

std::string dumped(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

/// Gives what `dump(2)` does. That decodes each character of each key, and a result has thousands of plain ones.
void print_json(const Json& json, std::size_t indent, std::string& text) {
  if (json.is_number_unsigned()) {
    const fmt::format_int digits(json.get<std::uint64_t>());
    text.append(digits.data(), digits.size());
    return;
  }
  if (!json.is_structured() || json.empty()) {
    text += dumped(json);
    return;
  }
  const auto is_plain = [](unsigned char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
  text += json.is_object() ? '{' : '[';
  for (auto each = json.begin(); each != json.end(); ++each) {
    (text += '\n').append(indent + 2, ' ');
    if (json.is_object()) {
      const std::string& key = each.key();
      if (std::all_of(key.begin(), key.end(), is_plain)) {
        (text += '"').append(key).append("\": ");
      } else {
        text.append(dumped(key)).append(": ");
      }
    }
    print_json(*each, indent + 2, text);
    text += ',';
  }
  text.back() = '\n';
  text.append(indent, ' ') += json.is_object() ? '}' : ']';
}

void flatten(const Json& json, const std::string& path, std::map<std::string, std::string>& texts) {
  if (json.is_object()) {
    for (const auto& [key, each] : json.items())
      flatten(each, path.empty() ? key : fmt::format("{}.{}", path, key), texts);
  } else {
    texts[path] = json.is_string() ? json.get<std::string>() : dumped(json);
  }
}

}  // namespace

Json result_json(const Result& result) { return Writer(false).json_of(result); }

Json not_run_json(const std::string& reason) {
  const std::vector<Finding> findings{{Finding::Kind::not_run, reason}};
  return {
      {"version", result_version}, {"stop", nullptr}, {"error", reason}, {"findings", Writer(false).json_of(findings)}};
}

std::map<std::string, std::string> basis_of(const Result& result) {
  std::map<std::string, std::string> basis;
  flatten(Writer(true).json_of(result), "", basis);
  return basis;
}

std::string json_text(const Json& json) {
  std::string text;
  print_json(json, 0, text);
  text += '\n';
  return text;
}

std::string result_json_text(const Result& result) { return json_text(result_json(result)); }

}  // namespace eccvp
