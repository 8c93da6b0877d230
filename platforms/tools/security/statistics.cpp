#include "eccvp/platforms/tools/security/statistics.hpp"

#include <algorithm>
#include <cmath>

#include <boost/math/distributions/students_t.hpp>

namespace eccvp::security {

WelchTest::WelchTest(std::size_t samples) {
  for (Group& group : groups_) group.samples.resize(samples);
}

/// Welford's update: sums of squares would cancel.
void WelchTest::add(bool second_group, const std::vector<float>& trace) {
  Group& group = groups_[second_group];
  const double weight = 1.0 / static_cast<double>(++group.traces);
  for (std::size_t i = 0; i < trace.size(); ++i) {
    Moments& moments = group.samples[i];
    const double deviation = trace[i] - moments.mean;
    moments.mean += deviation * weight;
    moments.squares += deviation * (trace[i] - moments.mean);
  }
}

std::vector<double> WelchTest::t() const {
  std::vector<double> all(groups_[0].samples.size());
  for (std::size_t i = 0; i < all.size(); ++i) {
    double variance = 0;
    for (const Group& group : groups_) {
      const auto traces = static_cast<double>(group.traces);
      variance += group.samples[i].squares / (traces - 1) / traces;
    }
    const double difference = groups_[0].samples[i].mean - groups_[1].samples[i].mean;
    if (difference != 0) all[i] = std::clamp(difference / std::sqrt(variance), -largest_t, largest_t);
  }
  return all;
}

/// Bonferroni's bound, since neighbouring samples are far from independent, with the fewest degrees of freedom that
/// Welch's statistic can have.
double WelchTest::threshold(double false_alarms) const {
  // For long double, Boost computes constants as every run starts, and under Valgrind that aborts the program.
  using InDouble = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
  const boost::math::students_t_distribution<double, InDouble> distribution(
      static_cast<double>(std::min(traces(false), traces(true)) - 1));
  return quantile(complement(distribution, false_alarms / 2 / static_cast<double>(groups_[0].samples.size())));
}

Interval wilson_interval(std::uint64_t hits, std::uint64_t trials) {
  constexpr double z = 1.959963984540054;
  const auto k = static_cast<double>(hits), n = static_cast<double>(trials);
  const double middle = (k + z * z / 2) / (n + z * z);
  const double reach = z * std::sqrt(k * (n - k) / n + z * z / 4) / (n + z * z);
  return {hits == 0 ? 0 : middle - reach, hits == trials ? 1 : middle + reach};
}

}  // namespace eccvp::security
