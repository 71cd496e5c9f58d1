#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "renderer/pixels/bitmap.h"

namespace frameproof {

// Pixels that are black, white or not drawn. It is immutable, and copies share their pixels.
class OneBitImage {
 public:
  // `bits` and `mask` have ceil(width / 8) bytes a row, with the leftmost pixel in the highest bit.
  // A set bit is white, or drawn. An empty mask draws everything. Refuses short data.
  //
  // `source_size`, if given, is the size that sprites take the image to have when they cut from it.
  static absl::StatusOr<OneBitImage> FromRows(Size size, std::span<const uint8_t> bits,
                                              std::span<const uint8_t> mask = {},
                                              Size source_size = {});
  // Draws the pixels of alpha 128 and up, in white if their luminance is 128 and up.
  static absl::StatusOr<OneBitImage> FromColors(const Surface<Color>& colors,
                                                Size source_size = {});

  Size size() const { return white().size(); }
  Size source_size() const { return source_size_; }
  // The pixels that are drawn white, and those that are drawn black.
  const Bitmap& white() const { return planes_->white; }
  const Bitmap& black() const { return planes_->black; }

  bool operator==(const OneBitImage& other) const;

 private:
  struct Planes {
    Bitmap white;
    Bitmap black;
  };

  OneBitImage(Planes planes, Size source_size);

  std::shared_ptr<const Planes> planes_;
  Size source_size_;
};

// The images that sprites name.
class Images {
 public:
  void Set(uint32_t id, OneBitImage image) { images_.insert_or_assign(id, std::move(image)); }
  // Null if there is none. Borrowed until the next Set.
  const OneBitImage* Find(uint32_t id) const {
    const auto found = images_.find(id);
    return found == images_.end() ? nullptr : &found->second;
  }

 private:
  absl::flat_hash_map<uint32_t, OneBitImage> images_;
};

// A picture that a glyph buffer carries with it. It is immutable, and copies share their pixels.
class PaintedPicture {
 public:
  explicit PaintedPicture(OneBitImage image) : size_(image.size()), bits_(std::move(image)) {}
  // Pixels of alpha under 128 aren't drawn, and the others are opaque. Both refuse short data.
  static absl::StatusOr<PaintedPicture> FromColors(Size size, std::span<const Color> colors);
  // The palette's colours are opaque, and indices past its end are black.
  static absl::StatusOr<PaintedPicture> FromIndices(Size size, std::span<const Index> indices,
                                                    std::span<const Color> palette);

  Size size() const { return size_; }
  // Null unless it is one-bit.
  const OneBitImage* bits() const { return bits_ ? &*bits_ : nullptr; }
  // Each pixel is opaque or kClear. Requires that it isn't one-bit.
  Rows<const Color> colors() const { return {colors_->data(), size_.width}; }

  bool operator==(const PaintedPicture& other) const;

 private:
  PaintedPicture(Size size, std::vector<Color> colors);

  Size size_;
  std::optional<OneBitImage> bits_;
  std::shared_ptr<const std::vector<Color>> colors_;
};

}  // namespace frameproof
