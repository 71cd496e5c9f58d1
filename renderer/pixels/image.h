#pragma once

#include <optional>

#include "renderer/pixels/bitmap.h"
#include "renderer/pixels/color.h"
#include "renderer/pixels/palette.h"
#include "renderer/pixels/surface.h"

namespace frameproof {

// A picture, stored as bits, palette indices or 32-bit colours: the smallest format that its maker
// knew to be exact. The format never changes what its pixels are: a one-bit image is opaque black
// and white.
class Image {
 public:
  enum class Format : uint8_t { kOneBit, kIndexed, kColor, kPatch };

  // Each sets the format and size, and returns the storage for the caller to fill. Storage is
  // kept from one use to the next.
  Bitmap& MakeOneBit(Size size);
  Surface<Index>& MakeIndexed(Size size, const Palette& palette);
  Surface<Color>& MakeColor(Size size);
  // The same, with room to work in: see Surface::ResizeWithRoom.
  uint8_t* MakeColorWithRoom(Size size, size_t bytes);
  // It is all `ground` but for `area`, whose colours alone are stored.
  Surface<Color>& MakePatch(Size size, const Rect& area, Color ground);

  Format format() const { return format_; }
  Size size() const { return size_; }
  Rect bounds() const { return Rect::Of(size_); }

  // Each requires its format.
  const Bitmap& bits() const { return bits_; }
  const Surface<Index>& indices() const { return indices_; }
  const Palette& palette() const { return palette_; }
  const Surface<Color>& colors() const { return colors_; }

  // Requires `at` to be inside.
  Color At(Point at) const {
    switch (format_) {
      case Format::kOneBit:
        return bits_.At(at) ? kWhite : kBlack;
      case Format::kIndexed:
        return palette_[indices_.Row(at.y)[at.x]];
      case Format::kPatch:
        return patch_.Contains(at) ? colors_.Row(at.y - patch_.y)[at.x - patch_.x] : ground_;
      case Format::kColor:
        break;
    }
    return colors_.Row(at.y)[at.x];
  }

  // The colours of `count` pixels from `at` on: borrowed if they are stored so, else in `scratch`.
  const Color* Row(Point at, Coord count, Buffer<Color>& scratch) const;

 private:
  Format format_ = Format::kColor;
  Size size_;
  Bitmap bits_;
  Surface<Index> indices_;
  Palette palette_;
  Surface<Color> colors_;
  Rect patch_;
  Color ground_ = kClear;
};

Surface<Color> ColorsOf(const Image& image);

// Gives each pixel its index in `palette`, adding colours in the order met, up to `capacity`.
// With `skip_clear`, clear pixels become kSkip. Returns false if the colours don't fit.
bool IndexColors(const Surface<Color>& colors, int capacity, bool skip_clear, Palette& palette,
                 Surface<Index>& out);

// The same pixels as an indexed image whose palette is in reading order, if they have at most 256
// colours.
std::optional<Image> Indexed(const Image& image);

// Each pixel as a block of `scale` by `scale`.
Image Enlarged(const Image& image, Coord scale);

// The same pixels as a one-bit image, if all are opaque black or white.
std::optional<Image> OneBit(const Image& image);

}  // namespace frameproof
