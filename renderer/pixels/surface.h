#pragma once

#include <concepts>

#include "renderer/pixels/buffer.h"
#include "renderer/pixels/geometry.h"

namespace frameproof {

// Borrowed rows of pixels. A stride of 0 repeats one row, and a negative one runs upwards.
template <typename Pixel>
struct Rows {
  Pixel* first = nullptr;
  Coord stride = 0;

  Pixel* operator[](Coord y) const { return first + y * stride; }
  operator Rows<const Pixel>() const  // NOLINT(google-explicit-constructor)
    requires(!std::is_const_v<Pixel>)
  {
    return {first, stride};
  }
};

// A grid of colours or of palette indices, with no gap between rows.
template <typename Pixel>
class Surface {
 public:
  Surface() = default;
  explicit Surface(Size size) { Resize(size); }

  // Leaves the pixels unspecified. Allocates only to grow.
  void Resize(Size size) {
    size_ = size;
    pixels_.Reserve(size.area());
  }

  // The same, with room for `bytes` from the first pixel on, which the caller may work in.
  uint8_t* ResizeWithRoom(Size size, size_t bytes) {
    pixels_.Reserve(bytes / sizeof(Pixel) + 1);
    Resize(size);
    return reinterpret_cast<uint8_t*>(pixels_.data());
  }

  Size size() const { return size_; }
  Coord width() const { return size_.width; }
  Coord height() const { return size_.height; }

  Pixel* Row(Coord y) { return pixels_.data() + y * width(); }
  const Pixel* Row(Coord y) const { return pixels_.data() + y * width(); }
  Rows<Pixel> From(Point at) { return {Row(at.y) + at.x, width()}; }
  Rows<const Pixel> From(Point at) const { return {Row(at.y) + at.x, width()}; }

 private:
  Size size_;
  Buffer<Pixel> pixels_;
};

}  // namespace frameproof
