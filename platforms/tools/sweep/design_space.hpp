#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "eccvp/platforms/config/layers.hpp"

namespace eccvp {

/// A sweep file: a base configuration, and axes along which it varies. Points are numbered with the last axis fastest.
class DesignSpace {
 public:
  static constexpr std::size_t max_points = 100'000;

  /// `name_or_file` is a built-in study or a path. Throws InputError, also for more than `max_points`.
  explicit DesignSpace(const std::string& name_or_file);

  const std::string& title() const { return title_; }
  Names axes() const;
  std::size_t size() const { return size_; }

  /// What a point's value on each axis is called.
  Names labels(std::size_t point) const;
  Layers layers(std::size_t point) const;

 private:
  struct Choice {
    std::string label;
    Layers layers;
  };

  struct Axis {
    std::string name;
    std::vector<Choice> choices;
  };

  static Choice read_choice(const std::string& axis, const JsonValue& value);
  std::vector<const Choice*> choices(std::size_t point) const;

  std::string title_;
  JsonNode base_;
  std::vector<Axis> axes_;
  std::size_t size_ = 1;
};

}  // namespace eccvp
