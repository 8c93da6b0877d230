#include <algorithm>
#include <array>
#include <cctype>
#include <unordered_set>
#include <utility>

#include <rapidjson/error/en.h>
#include <rapidjson/reader.h>

#include "eccvp/platforms/config/json_node.hpp"
#include "eccvp/platforms/config/json_outline.hpp"
#include "eccvp/platforms/support/files.hpp"
#include "eccvp/platforms/support/input_error.hpp"
#include "eccvp/platforms/support/names.hpp"

namespace eccvp {
namespace {

/// The length of the string, comment or word at the start of `text`; 1 for anything else.
std::size_t token_length(std::string_view text) {
  std::size_t end = 1;
  if (text.front() == '"') {
    while (end < text.size() && text[end] != '"') end += text[end] == '\\' ? 2 : 1;
    ++end;
  } else if (text.front() == '/' && text.substr(1, 1) == "/") {
    end = text.find('\n');
  } else if (text.front() == '/' && text.substr(1, 1) == "*") {
    const std::size_t close = text.find("*/", 2);
    end = close == std::string_view::npos ? text.size() : close + 2;
  } else if (std::isalnum(static_cast<unsigned char>(text.front())) != 0) {
    while (end < text.size() && std::isalnum(static_cast<unsigned char>(text[end])) != 0) ++end;
  }
  return std::min(end, text.size());
}

/// Comments stay, and every line keeps its number.
std::string with_hexadecimal_quoted(std::string_view text) {
  std::string result;
  for (std::string_view token; !text.empty(); text.remove_prefix(token.size())) {
    token = text.substr(0, token_length(text));
    const char* quote = token.substr(0, 2) == "0x" || token.substr(0, 2) == "0X" ? "\"" : "";
    result.append(quote).append(token).append(quote);
  }
  return result;
}

/// Where the object or array ends whose contents begin `text`; npos if that is in doubt, as after a comment.
std::size_t closing_bracket(std::string_view text) {
  static constexpr auto matters = [] {
    std::array<bool, 256> table{};
    for (const char c : std::string_view("{}[]\\/")) table[static_cast<unsigned char>(c)] = true;
    return table;
  }();
  std::size_t quotes = 0, depth = 1;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    quotes += c == '"' ? 1 : 0;
    if (!matters[static_cast<unsigned char>(c)]) continue;
    if (c == '\\') ++i;
    if (quotes % 2 != 0) continue;
    if (c == '/') break;
    if (c == '{' || c == '[') {
      ++depth;
    } else if (--depth == 0) {
      return i;
    }
  }
  return std::string_view::npos;
}

/// Builds JsonNodes from the events of RapidJSON's reader, noting the line of each.
class TreeBuilder : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, TreeBuilder> {
 public:
  TreeBuilder(std::string_view text, const std::shared_ptr<const JsonSource>& source, UnreadParts unread,
              unsigned first_line)
      : text_(text), source_(source), unread_(unread), line_(first_line) {}

  JsonNode build() {
    constexpr unsigned flags = rapidjson::kParseInsituFlag | rapidjson::kParseValidateEncodingFlag |
                               rapidjson::kParseNumbersAsStringsFlag | rapidjson::kParseCommentsFlag |
                               rapidjson::kParseTrailingCommasFlag;
    const rapidjson::ParseResult parsed = rapidjson::Reader().Parse<flags>(stream_, *this);
    if (!parsed.IsError()) return std::move(nodes_.front());
    const std::string_view rest = text_.substr(std::min(parsed.Offset(), text_.size()));
    std::string cause = lower_case(rapidjson::GetParseError_En(parsed.Code()));
    cause.pop_back();  // its full stop
    throw InputError("{}:{}: not valid JSON at {}: {}", source_->name, line_at(parsed.Offset()),
                     rest.empty() ? "its end" : in_quotes(trimmed(rest.substr(0, rest.find('\n')))), cause);
  }

  // NOLINTBEGIN(readability-identifier-naming): the reader's names
  bool Null() { return add(Kind::null, "null"); }
  bool Bool(bool value) { return add(Kind::boolean, value ? "true" : "false"); }
  bool RawNumber(const char* digits, unsigned size, bool /*copy*/) { return add(Kind::number, {digits, size}); }
  bool String(const char* text, unsigned size, bool /*copy*/) { return add(Kind::string, {text, size}); }
  bool StartObject() { return open(Kind::object); }
  bool StartArray() { return open(Kind::array); }
  bool EndObject(unsigned /*members*/) { return close(); }
  bool EndArray(unsigned /*elements*/) { return close(); }
  bool Key(const char* text, unsigned size, bool /*copy*/) {
    key_ = {text, size};
    if (!key_is_new()) fail(fmt::format("duplicate key {}; keep one", in_quotes(key_)));
    return true;
  }
  // NOLINTEND(readability-identifier-naming)

 private:
  using Kind = JsonNode::Kind;

  struct Container {
    std::size_t first_child;  ///< in `nodes_`
    std::unordered_set<std::size_t> key_hashes;
  };

  /// A small object is searched, which is cheaper than to index it. So is a large one where two hashes meet.
  bool key_is_new() {
    auto& [first, hashes] = open_.back();
    const std::hash<std::string_view> hash;
    const JsonNode *begin = nodes_.data() + first, *end = nodes_.data() + nodes_.size();
    if (end - begin == 16) std::for_each(begin, end, [&, &all = hashes](auto& each) { all.insert(hash(each.key)); });
    if (end - begin >= 16 && hashes.insert(hash(key_)).second) return true;
    return std::none_of(begin, end, [&](const JsonNode& each) { return each.key == key_; });
  }

  unsigned line_at(std::size_t offset) {
    for (; next_break_ < offset; ++line_) next_break_ = text_.find('\n', next_break_ + 1);
    return line_;
  }

  [[noreturn]] void fail(const std::string& cause) {
    throw InputError("{}:{}: {}", source_->name, line_at(stream_.Tell()), cause);
  }

  bool add(Kind kind, std::string_view text) {
    nodes_.push_back(
        {kind, std::string(std::exchange(key_, {})), std::string(text), {}, source_, line_at(stream_.Tell())});
    return true;
  }

  bool open(Kind kind) {
    if (open_.size() == max_json_depth) fail(fmt::format("nested deeper than the limit of {}", max_json_depth));
    const bool stays_unread = unread_ != nullptr && unread_(key_, open_.size());
    open_.push_back({nodes_.size() + 1, {}});
    add(kind, {});
    if (stays_unread) nodes_.back().text = skip_contents();
    return true;
  }

  /// Moves the reader on to the closing bracket. Returns the text from one bracket to the other, unless it stays.
  std::string_view skip_contents() {
    const std::size_t start = stream_.Tell(), length = closing_bracket(text_.substr(start));
    if (length == std::string_view::npos || text_.find('"', start) > start + length) return {};
    stream_.src_ += length;
    return text_.substr(start - 1, length + 2);
  }

  bool close() {
    const auto first = nodes_.begin() + static_cast<std::ptrdiff_t>(open_.back().first_child);
    first[-1].children.assign(std::make_move_iterator(first), std::make_move_iterator(nodes_.end()));
    nodes_.erase(first, nodes_.end());
    open_.pop_back();
    return true;
  }

  std::string_view text_;
  std::string buffer_{text_};  // in which the reader resolves escapes
  rapidjson::InsituStringStream stream_{buffer_.data()};
  const std::shared_ptr<const JsonSource>& source_;
  UnreadParts unread_;
  std::vector<JsonNode> nodes_;  // each open container, followed by its children so far
  std::vector<Container> open_;
  std::string_view key_;
  std::size_t next_break_ = text_.find('\n');
  unsigned line_;
};

JsonNode parse(std::string_view text, const std::shared_ptr<const JsonSource>& source, UnreadParts unread = nullptr,
               unsigned first_line = 1) {
  if (trimmed(text).empty()) throw InputError("{}: is empty; expected JSON", source->name);
  try {
    return TreeBuilder(text, source, unread, first_line).build();  // most files have no bare 0x, and need but one pass
  } catch (const InputError&) {
    return TreeBuilder(with_hexadecimal_quoted(text), source, unread, first_line).build();
  }
}

JsonNode parse_file(const std::filesystem::path& file, std::size_t max_bytes, UnreadParts unread) {
  const std::string text = decode_text(read_file(file, max_bytes), file);
  std::error_code ignored;  // a pipe lies in no folder, so its paths start from the current one
  const std::filesystem::path folder = std::filesystem::is_fifo(file, ignored) ? "" : file.parent_path();
  return parse(text, std::make_shared<JsonSource>(JsonSource{file.string(), folder}), unread);
}

}  // namespace

JsonNode parse_json(std::string_view text, const std::shared_ptr<const JsonSource>& source) {
  return parse(text, source);
}

JsonNode parse_json_file(const std::filesystem::path& file, std::size_t max_bytes) {
  return parse_file(file, max_bytes, nullptr);
}

JsonValue read_outline(const std::filesystem::path& file, UnreadParts unread) {
  return JsonValue(parse_file(file, max_json_bytes, unread));
}

JsonValue read_in_full(const JsonValue& part) {
  const std::string_view text = unread_text(part);
  return text.empty() ? part : JsonValue(parse(text, part.node().source, nullptr, part.node().line));
}

}  // namespace eccvp
