#include "eccvp/platforms/report/summary.hpp"

#include <utility>

#include <nlohmann/json.hpp>

namespace eccvp {

Summary::Summary(Names design_labels, const nlohmann::ordered_json& result)
    : labels(std::move(design_labels)), failure(result.value("error", "")), values(metrics().size()) {
  if (!failure.empty()) return;
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = metrics()[i].read(result);
  const std::string cycles_source = result.at("measured").value("cycles_source", "measured");
  counted = {cycles_source, cycles_source == "measured" ? std::optional(0.0) : std::nullopt};
  area = {result.value("area_source", ""), number_at(result, "/stated_errors/area_ge")};
  energy = {result.at("measured").value("energy_source", ""), number_at(result, "/stated_errors/energy_j")};
}

Summary::Accuracy Summary::accuracy(const Metric& metric) const {
  if (metric.basis == Metric::Basis::counted) return counted;
  return metric.basis == Metric::Basis::area ? area : energy;
}

}  // namespace eccvp
