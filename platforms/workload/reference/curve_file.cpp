#include <filesystem>

#include "eccvp/platforms/config/data_directory.hpp"
#include "eccvp/platforms/workload/reference/curve.hpp"

namespace eccvp::reference {
namespace {

CurveForm read_form(const JsonValue& value) {
  const auto form = value.choice("form", {"weierstrass", "montgomery", "edwards", "binary"});
  if (form == "weierstrass") return CurveForm::weierstrass;
  if (form == "montgomery") return CurveForm::montgomery;
  return form == "edwards" ? CurveForm::edwards : CurveForm::binary;
}

Number read_odd_prime(const JsonValue& value) {
  auto number = read_number(value);
  if (number == 2 || !is_prime(number)) value.fail_expecting("an odd prime");
  return number;
}

Field read_field(const JsonValue& file, CurveForm form) {
  if (form != CurveForm::binary) return Field::prime(read_odd_prime(file.at("p")));
  const auto polynomial = read_number(file.at("poly"));
  if (polynomial < 4) file.at("poly").fail_expecting("an irreducible polynomial");
  return Field::binary(polynomial);
}

Curve read_curve(const JsonValue& file) {
  file.check_version(1);
  const auto form = read_form(file.at("form"));
  const auto field = read_field(file, form);
  const auto number = [&](std::string_view key) { return read_number(file.at(key)); };
  Curve curve{file.at("name").string(),
              form,
              field,
              field.reduce(number("a")),
              field.reduce(number(form == CurveForm::edwards ? "d" : "b")),
              {number("gx"), number("gy")},
              read_odd_prime(file.at("n")),
              number("h")};
  if (!curve.contains(curve.generator)) file.at("gy").fail("the generator is not on the curve");
  return curve;
}

/// A built-in curve has passed this check in the tests, and a run should not pay for it.
void check_order(const Curve& curve, const JsonValue& file) {
  try {
    if (curve.multiply(curve.order, curve.generator)) file.at("n").fail("this is not the order of the generator");
  } catch (const std::bad_optional_access&) {
    file.fail("the group law divides by zero: the polynomial is reducible, or the curve singular or not complete");
  }
}

JsonValue built_in_file(const std::string& name) {
  return JsonValue::from_file(find_config_file("curve", "curves", name));
}

}  // namespace

Curve built_in_curve(const std::string& name) { return read_curve(built_in_file(name)); }

Curve find_curve(const JsonValue& name) {
  const auto wanted = lower_case(trimmed(name.string()));
  const auto names = built_in_names("curves");
  for (const auto& each : names) {
    if (each == wanted) return built_in_curve(each);
  }
  for (const auto& each : names) {
    const auto file = built_in_file(each);
    for (const auto& alias : file.at("aliases").elements()) {
      if (lower_case(alias.string()) == wanted) return read_curve(file);
    }
  }
  std::error_code unreadable;
  if (!std::filesystem::is_regular_file(name.path(), unreadable))
    name.fail(unknown_name("curve", name.string(), names));
  const auto file = JsonValue::from_file(name.path());
  auto curve = read_curve(file);
  check_order(curve, file);
  return curve;
}

}  // namespace eccvp::reference
