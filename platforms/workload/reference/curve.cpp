#include "eccvp/platforms/workload/reference/curve.hpp"

namespace eccvp::reference {
namespace {

/// A curve's equation at one x, as u y^2 + v y = w.
struct Quadratic {
  Number u, v, w;
};

Quadratic equation_at(const Curve& curve, const Number& x) {
  const auto& f = curve.field;
  const auto &a = curve.a, &b = curve.b;
  switch (curve.form) {
    case CurveForm::weierstrass: return {1, 0, f.reduce(x * x * x + a * x + b)};
    case CurveForm::montgomery: return {b, 0, f.reduce(x * x * x + a * x * x + x)};
    case CurveForm::edwards: return {f.reduce(1 - b * x * x), 0, f.reduce(1 - a * x * x)};
    case CurveForm::binary: break;
  }
  return {1, x, f.add(f.mul(f.sqr(x), f.add(x, a)), b)};
}

Point add_prime(const Curve& curve, const Affine& p, const Affine& q) {
  const auto& f = curve.field;
  if (p.x == q.x && f.add(p.y, q.y) == 0) return std::nullopt;
  // Both forms are cases of c y^2 = x^3 + a2 x^2 + a4 x + a6.
  const bool montgomery = curve.form == CurveForm::montgomery;
  const Number c = montgomery ? curve.b : 1, a2 = montgomery ? curve.a : 0, a4 = montgomery ? 1 : curve.a;
  const auto slope = p.x == q.x ? f.div(3 * p.x * p.x + 2 * a2 * p.x + a4, 2 * c * p.y) : f.div(q.y - p.y, q.x - p.x);
  const auto x = f.reduce(c * slope * slope - a2 - p.x - q.x);
  return Affine{x, f.reduce(slope * (p.x - x) - p.y)};
}

Point add_edwards(const Curve& curve, const Affine& p, const Affine& q) {
  const auto& f = curve.field;
  const Number t = curve.b * p.x * q.x * p.y * q.y;
  const Affine sum{f.div(p.x * q.y + q.x * p.y, 1 + t), f.div(p.y * q.y - curve.a * p.x * q.x, 1 - t)};
  return sum == Affine{0, 1} ? std::nullopt : Point(sum);
}

Point add_binary(const Curve& curve, const Affine& p, const Affine& q) {
  const auto& f = curve.field;
  if (p.x == q.x && q.y == (p.x ^ p.y)) return std::nullopt;
  const auto slope = p.x == q.x ? f.add(p.x, f.div(p.y, p.x)) : f.div(p.y ^ q.y, p.x ^ q.x);
  const Number x = f.sqr(slope) ^ slope ^ p.x ^ q.x ^ curve.a;
  return Affine{x, f.mul(slope, p.x ^ x) ^ x ^ p.y};
}

}  // namespace

bool Curve::contains(const Affine& point) const {
  if (!field.contains(point.x) || !field.contains(point.y)) return false;
  const auto [u, v, w] = equation_at(*this, point.x);
  return field.mul(point.y, field.add(field.mul(u, point.y), v)) == w;
}

std::optional<Affine> Curve::lift(const Number& x) const {
  const auto [u, v, w] = equation_at(*this, x);
  if (!field.contains(x) || u == 0) return std::nullopt;
  const auto y = field.solve_quadratic(field.div(v, u), field.div(w, u));
  return y ? Point(Affine{x, *y}) : std::nullopt;
}

Point Curve::add(const Point& p, const Point& q) const {
  if (form == CurveForm::edwards) return add_edwards(*this, p.value_or(Affine{0, 1}), q.value_or(Affine{0, 1}));
  if (!p || !q) return p ? p : q;
  return form == CurveForm::binary ? add_binary(*this, *p, *q) : add_prime(*this, *p, *q);
}

Point Curve::multiply(const Number& k, const Point& p) const {
  Point product;
  for (auto i = bit_length(k); i-- > 0;) {
    product = add(product, product);
    if (bit(k, i)) product = add(product, p);
  }
  return product;
}

}  // namespace eccvp::reference
