"""The point multiplication of every image: scalars at the edges, and what must be refused."""

from firmware.gen.curves import Curve
from tests.firmware.images import ImageTest, Job, square_root


def point_with_least_x(curve: Curve) -> dict[str, int]:
    """On some curves x is 0, which defeats formulas that divide by it. It is always small enough for x + p to fit."""
    roots = ((x, square_root(x**3 + curve["a"] * x + curve["b"], curve.p)) for x in range(curve.p))
    return next({"x": x, "y": y} for x, y in roots if y)


class PointTest(ImageTest):
    def check(self, job: Job):
        curve, n = job.curve, job.curve.n
        cases = [{}, *({"k": k} for k in (1, 2, n // 2, n // 2 + 1, n - 2, n - 1))]
        refused = [] if curve.form == "binary" else [{"k": 0}, {"k": n}]
        if job.workload["method"] in ("protected-ladder", "naf", "binary"):
            refused.append({"x": curve["gx"], "y": curve["gy"] ^ 1})
            if curve.form == "weierstrass":
                point = point_with_least_x(curve)
                cases.append(point)
                refused += [{**point, "x": point["x"] + curve.p}, {"x": 0, "y": 0}, {"k": n + 1}]
        self.assert_right(job, cases)
        self.assert_rejected(job, refused)

    def test_point_mul(self):
        self.for_each("point-mul", self.check)
