#include "renderer/pixels/shapes.h"

#include <array>
#include <cmath>
#include <cstdlib>

namespace frameproof {
namespace {

// Clips a shape's runs, and hands them to the canvas many at a time.
class RunBatch {
 public:
  RunBatch(Canvas& canvas, const Paint& paint)
      : canvas_(canvas), paint_(paint), clip_(canvas.clip()) {}
  RunBatch(const RunBatch&) = delete;
  RunBatch& operator=(const RunBatch&) = delete;
  ~RunBatch() { Flush(); }

  void Add(const Rect& run) {
    storage_.runs[count_] = Intersection(run, clip_);
    count_ += storage_.runs[count_].width > 0;
    if (count_ == storage_.runs.size()) Flush();
  }

 private:
  void Flush() {
    if (count_ > 0) canvas_.FillInside({storage_.runs.data(), count_}, paint_);
    count_ = 0;
  }

  Canvas& canvas_;
  const Paint& paint_;
  const Rect clip_;
  // A union, because zeroing the array would cost more than drawing a short line.
  union Storage {
    Storage() {}  // NOLINT(modernize-use-equals-default)
    std::array<Rect, 64> runs;
  } storage_;
  size_t count_ = 0;
};

Point Transposed(Point p) { return {p.y, p.x}; }
Rect Transposed(const Rect& r) { return {r.y, r.x, r.height, r.width}; }

// The square root of `square`, rounded to nearest. Floating point only supplies the first guess.
Coord RoundedRoot(Coord square) {
  auto root = static_cast<Coord>(std::sqrt(static_cast<double>(square)));
  while (root > 0 && root * (root - 1) >= square) --root;
  while (root * (root + 1) < square) ++root;
  return root;
}

// Calls add(Rect) for each horizontal run of a line that is at least as wide as it is tall.
template <typename Add>
void ForEachRun(Point from, Point to, const Rect& clip, Add add) {
  const Coord length = std::abs(to.x - from.x);
  const Coord rise = std::abs(to.y - from.y);
  if (rise == 0) return add(Rect{std::min(from.x, to.x), from.y, length + 1, 1});
  const Coord step_x = to.x > from.x ? 1 : -1;
  const Coord step_y = to.y > from.y ? 1 : -1;
  const Coord first = std::max<Coord>(0, step_x > 0 ? clip.x - from.x : from.x - clip.right() + 1);
  const Coord last = std::min(length, step_x > 0 ? clip.right() - 1 - from.x : from.x - clip.x);
  if (first > last) return;

  // At most 2 * 2^31 * 2^31 + 2^31, which fits unsigned.
  const uint64_t numerator = 2 * static_cast<uint64_t>(first) * rise + length;
  Coord y = from.y + step_y * static_cast<Coord>(numerator / (2 * length));
  auto remainder = static_cast<Coord>(numerator % (2 * length));
  Coord run_start = first;
  for (Coord i = first; i <= last; ++i) {
    remainder += 2 * rise;
    if (remainder < 2 * length && i < last) continue;
    add(Rect{step_x > 0 ? from.x + run_start : from.x - i, y, i - run_start + 1, 1});
    remainder -= 2 * length;
    y += step_y;
    run_start = i + 1;
  }
}

}  // namespace

void DrawLine(Canvas& canvas, Point from, Point to, const Paint& paint) {
  RunBatch batch(canvas, paint);
  if (std::abs(to.x - from.x) >= std::abs(to.y - from.y)) {
    ForEachRun(from, to, canvas.clip(), [&](const Rect& run) { batch.Add(run); });
  } else {
    ForEachRun(Transposed(from), Transposed(to), Transposed(canvas.clip()),
               [&](const Rect& run) { batch.Add(Transposed(run)); });
  }
}

void DrawDisc(Canvas& canvas, Point center, Coord radius, const Paint& paint) {
  RunBatch batch(canvas, paint);
  const Rect rows = Intersection(Rect::Of(center, {1, 1}).Grown(radius), canvas.clip());
  for (Coord y = rows.y; y < rows.bottom(); ++y) {
    const Coord dy = y - center.y;
    const Coord half = RoundedRoot(radius * radius - dy * dy);
    batch.Add({center.x - half, y, 2 * half + 1, 1});
  }
}

void DrawFrame(Canvas& canvas, const Rect& area, const Paint& paint) {
  const Rect hole = area.Grown(-1);
  if (hole.empty()) return canvas.Fill(area, paint);
  canvas.Fill({area.x, area.y, area.width, 1}, paint);
  canvas.Fill({area.x, hole.bottom(), area.width, 1}, paint);
  canvas.Fill({area.x, hole.y, 1, hole.height}, paint);
  canvas.Fill({hole.right(), hole.y, 1, hole.height}, paint);
}

}  // namespace frameproof
