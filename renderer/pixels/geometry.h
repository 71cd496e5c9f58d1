#pragma once

#include <algorithm>
#include <cstdint>

namespace frameproof {

// Inputs stay within +-2^30, so sums and differences of them never overflow.
using Coord = int64_t;

// Division and remainder that round towards minus infinity. Requires divisor > 0.
constexpr Coord FloorDiv(Coord value, Coord divisor) {
  return value / divisor - (value % divisor < 0 ? 1 : 0);
}
constexpr Coord FloorMod(Coord value, Coord divisor) {
  return value - FloorDiv(value, divisor) * divisor;
}
constexpr Coord CeilDiv(Coord value, Coord divisor) { return -FloorDiv(-value, divisor); }

struct Point {
  Coord x = 0;
  Coord y = 0;

  friend constexpr bool operator==(Point, Point) = default;
  friend constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
  constexpr Point operator-() const { return {-x, -y}; }
};

struct Size {
  Coord width = 0;
  Coord height = 0;

  friend constexpr bool operator==(Size, Size) = default;
  constexpr Coord area() const { return width * height; }
};

// Half-open: it holds x <= column < x + width, and likewise for rows.
struct Rect {
  Coord x = 0;
  Coord y = 0;
  Coord width = 0;
  Coord height = 0;

  static constexpr Rect Of(Size size) { return {0, 0, size.width, size.height}; }
  static constexpr Rect Of(Point at, Size size) { return {at.x, at.y, size.width, size.height}; }
  static constexpr Rect Between(Coord left, Coord top, Coord right, Coord bottom) {
    return {left, top, right - left, bottom - top};
  }

  constexpr Coord right() const { return x + width; }
  constexpr Coord bottom() const { return y + height; }
  constexpr Point origin() const { return {x, y}; }
  constexpr Size size() const { return {width, height}; }
  constexpr bool empty() const { return width <= 0 || height <= 0; }
  constexpr bool Contains(Point p) const {
    return p.x >= x && p.x < right() && p.y >= y && p.y < bottom();
  }
  constexpr bool Contains(const Rect& other) const {
    return other.x >= x && other.y >= y && other.right() <= right() && other.bottom() <= bottom();
  }
  constexpr Rect Grown(Coord by) const { return {x - by, y - by, width + 2 * by, height + 2 * by}; }
  constexpr Rect Scaled(Coord by) const { return {x * by, y * by, width * by, height * by}; }

  friend constexpr bool operator==(const Rect&, const Rect&) = default;
  friend constexpr Rect operator+(const Rect& r, Point p) {
    return {r.x + p.x, r.y + p.y, r.width, r.height};
  }
  friend constexpr Rect operator-(const Rect& r, Point p) { return r + -p; }
};

// Larger than anything that can be drawn, however far it is moved.
inline constexpr Rect kEverywhere = Rect{}.Grown(Coord{1} << 40);

// Field by field: a choice between two whole rectangles goes through memory, and stalls.
constexpr Rect Intersection(const Rect& a, const Rect& b) {
  const Coord left = std::max(a.x, b.x);
  const Coord top = std::max(a.y, b.y);
  const Coord width = std::min(a.right(), b.right()) - left;
  const Coord height = std::min(a.bottom(), b.bottom()) - top;
  const bool any = width > 0 && height > 0;
  return {any ? left : 0, any ? top : 0, any ? width : 0, any ? height : 0};
}

constexpr bool Overlap(const Rect& a, const Rect& b) { return !Intersection(a, b).empty(); }

// The smallest rectangle that holds both.
constexpr Rect Union(const Rect& a, const Rect& b) {
  if (a.empty()) return b;
  if (b.empty()) return a;
  return Rect::Between(std::min(a.x, b.x), std::min(a.y, b.y), std::max(a.right(), b.right()),
                       std::max(a.bottom(), b.bottom()));
}

// The columns and rows of a grid of `cell`-sized cells that `area` touches.
constexpr Rect CellsUnder(const Rect& area, Size cell) {
  if (area.empty()) return {};
  return Rect::Between(FloorDiv(area.x, cell.width), FloorDiv(area.y, cell.height),
                       CeilDiv(area.right(), cell.width), CeilDiv(area.bottom(), cell.height));
}

}  // namespace frameproof
