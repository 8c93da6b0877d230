#include "eccvp/platforms/tools/sweep/paper.hpp"

#include <algorithm>
#include <map>

#include "eccvp/platforms/config/data_directory.hpp"
#include "eccvp/platforms/workload/manifest.hpp"

namespace eccvp {
namespace {

using Cells = std::vector<std::pair<std::string, JsonValue>>;

bool contains(const Names& names, const std::string& name) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

bool names_the_job(const std::string& column) {
  return column == "platform" || column == "clock_hz" || contains(workload_key_order(), column);
}

/// The members of an object, if it is there, after those that are given.
Cells with_members(Cells cells, const std::optional<JsonValue>& object) {
  for (const JsonValue& member : object ? object->members() : std::vector<JsonValue>{})
    cells.emplace_back(member.key(), member);
  return cells;
}

/// `settings` are configuration keys. Of two cells for one column, the later holds.
PaperJob job_of(const Cells& cells, const Cells& settings) {
  PaperJob job;
  WorkloadKeys keys;
  for (const auto& [column, cell] : cells) {
    if (column == "platform") {
      job.platform = cell.string();
      job.layers.push_back(nested_layer("extends", cell));
    } else if (column == "clock_hz") {
      job.layers.push_back(nested_layer("clock", cell));
    } else if (names_the_job(column)) {
      keys[column] = cell.text();
      job.layers.push_back(nested_layer("workload." + column, cell));
    }
  }
  for (const auto& [path, value] : settings) job.layers.push_back(nested_layer(path, value));
  job.workload = describe(keys);
  return job;
}

void read_table(const JsonValue& table, const Cells& paper_settings, std::vector<PublishedRow>& rows) {
  table.allow_keys({"where", "all_rows", "settings", "not_comparable", "columns", "rows"});
  Names not_comparable;
  if (const auto columns = table.find("not_comparable")) {
    for (const JsonValue& column : columns->elements()) not_comparable.push_back(column.string());
  }
  const std::vector<JsonValue> columns = table.at("columns").elements();
  for (const JsonValue& line : table.at("rows").elements()) {
    const std::vector<JsonValue> values = line.elements();
    if (values.size() != columns.size()) line.fail_expecting(fmt::format("{} cells", columns.size()));
    Cells cells = with_members({}, table.find("all_rows"));
    for (std::size_t i = 0; i < columns.size(); ++i) {
      if (!values[i].is_null()) cells.emplace_back(columns[i].string(), values[i]);
    }
    PublishedRow& row = rows.emplace_back(PublishedRow{
        table.at("where").string(), job_of(cells, with_members(paper_settings, table.find("settings"))), {}});
    for (const auto& [column, cell] : cells) {
      if (!names_the_job(column)) row.figures.push_back({column, cell.number(), !contains(not_comparable, column)});
    }
  }
}

Claim read_claim(const JsonValue& claim, const Cells& settings) {
  claim.allow_keys({"text", "figure", "job", "of", "against", "below"});
  const Cells shared = with_members({}, claim.find("job"));
  const auto side_of = [&](const JsonValue& side) {
    const Cells cells = with_members(shared, side);
    const auto baseline = side.find("relative_to");
    return Claim::Side{job_of(cells, settings),
                       baseline ? std::optional(job_of(with_members(cells, baseline), settings)) : std::nullopt};
  };
  const JsonValue figure = claim.at("figure");
  Claim read{claim.at("text").string(),
             figure.blaming([&] { return &find_metric(figure.string()); }),
             side_of(claim.at("of")),
             {},
             claim.at("below").number()};
  if (const auto rivals = claim.find("against")) {
    for (const JsonValue& rival : rivals->elements()) read.rivals.push_back(side_of(rival));
  }
  return read;
}

}  // namespace

Paper::Paper(const std::string& name) {
  const JsonValue document = JsonValue::from_file(find_config_file("paper", "papers", name));
  document.check_version(1);
  document.allow_keys({"version", "key", "authors", "title", "settings", "tables", "claims"});
  key = document.at("key").string();
  title = document.at("authors").string() + ": " + document.at("title").string();
  const Cells settings = with_members({}, document.find("settings"));
  for (const JsonValue& table : document.at("tables").elements()) read_table(table, settings, rows);
  for (const JsonValue& claim : document.at("claims").elements()) claims.push_back(read_claim(claim, settings));
}

}  // namespace eccvp
