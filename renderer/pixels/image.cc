#include "renderer/pixels/image.h"

#include <array>

namespace frameproof {

Bitmap& Image::MakeOneBit(Size size) {
  format_ = Format::kOneBit;
  size_ = size;
  if (bits_.size() != size) bits_.Reset(size);
  return bits_;
}

Surface<Index>& Image::MakeIndexed(Size size, const Palette& palette) {
  format_ = Format::kIndexed;
  size_ = size;
  palette_ = palette;
  indices_.Resize(size);
  return indices_;
}

Surface<Color>& Image::MakeColor(Size size) {
  format_ = Format::kColor;
  size_ = size;
  colors_.Resize(size);
  return colors_;
}

uint8_t* Image::MakeColorWithRoom(Size size, size_t bytes) {
  uint8_t* const room = colors_.ResizeWithRoom(size, bytes);
  MakeColor(size);
  return room;
}

Surface<Color>& Image::MakePatch(Size size, const Rect& area, Color ground) {
  format_ = Format::kPatch;
  size_ = size;
  patch_ = area;
  ground_ = ground;
  colors_.Resize(area.size());
  return colors_;
}

const Color* Image::Row(Point at, Coord count, Buffer<Color>& scratch) const {
  if (format_ == Format::kColor) return colors_.Row(at.y) + at.x;
  const Rect row = Rect::Of(at, {count, 1});
  if (format_ == Format::kPatch && patch_.Contains(row))
    return colors_.From(at - patch_.origin()).first;
  scratch.Reserve(count);
  Color* out = scratch.data();
  if (format_ == Format::kIndexed) {
    ActiveKernels().expand(out, indices_.Row(at.y) + at.x, count, palette_);
    return out;
  }
  const Rect all{0, 0, count, 1};
  ActiveKernels().colors.fill({out, count}, {&all, 1},
                              format_ == Format::kPatch ? ground_ : kBlack);
  if (format_ == Format::kPatch) {
    if (const Rect part = Intersection(row, patch_); !part.empty())
      std::copy_n(colors_.From(part.origin() - patch_.origin()).first, part.width,
                  out + part.x - at.x);
    return out;
  }
  for (Coord x = 0; x < count; x += 64) {
    ActiveKernels().colors.fill_masked({out + x}, bits_.Column(at + Point{x, 0}),
                                       {std::min<Coord>(64, count - x), 1}, kWhite);
  }
  return out;
}

Surface<Color> ColorsOf(const Image& image) {
  Surface<Color> colors(image.size());
  Buffer<Color> scratch;
  for (Coord y = 0; y < colors.height(); ++y) {
    std::copy_n(image.Row({0, y}, colors.width(), scratch), colors.width(), colors.Row(y));
  }
  return colors;
}

bool IndexColors(const Surface<Color>& colors, int capacity, bool skip_clear, Palette& palette,
                 Surface<Index>& out) {
  // Remembers recent colours, so that the palette is seldom searched.
  struct Memo {
    int64_t color = -1;
    Index index = 0;
  };
  std::array<Memo, 1024> memos;
  out.Resize(colors.size());
  const Color* from = colors.Row(0);
  Index* to = out.Row(0);
  for (Coord i = 0, count = colors.size().area(); i < count; ++i) {
    const Color color = from[i];
    Memo& memo = memos[color * 0x9E3779B1U >> 22];
    if (memo.color != color) {
      const std::optional<Index> index =
          skip_clear && color == kClear ? kSkip : palette.Add(color, capacity);
      if (!index) return false;
      memo = {color, *index};
    }
    to[i] = memo.index;
  }
  return true;
}

std::optional<Image> Indexed(const Image& image) {
  Surface<Color> expanded;
  if (image.format() != Image::Format::kColor) expanded = ColorsOf(image);
  const Surface<Color>& colors =
      image.format() == Image::Format::kColor ? image.colors() : expanded;
  Palette palette;
  Surface<Index> indices;
  if (!IndexColors(colors, Palette::kCapacity, false, palette, indices)) return std::nullopt;
  Image indexed;
  indexed.MakeIndexed(image.size(), palette) = std::move(indices);
  return indexed;
}

Image Enlarged(const Image& image, Coord scale) {
  const Rect bounds = image.bounds().Scaled(scale);
  const auto enlarge = [&](const auto& from, auto& to) {
    for (Coord y = 0; y < bounds.height; y += scale) {
      for (Coord x = 0; x < from.width(); ++x)
        std::fill_n(to.Row(y) + x * scale, scale, from.Row(y / scale)[x]);
      for (Coord copy = 1; copy < scale; ++copy)
        std::copy_n(to.Row(y), bounds.width, to.Row(y + copy));
    }
  };
  Image large;
  if (image.format() == Image::Format::kOneBit) {
    Enlarge(image.bits(), scale, bounds, large.MakeOneBit(bounds.size()));
  } else if (image.format() == Image::Format::kIndexed) {
    enlarge(image.indices(), large.MakeIndexed(bounds.size(), image.palette()));
  } else if (image.format() == Image::Format::kPatch) {
    enlarge(ColorsOf(image), large.MakeColor(bounds.size()));
  } else {
    enlarge(image.colors(), large.MakeColor(bounds.size()));
  }
  return large;
}

std::optional<Image> OneBit(const Image& image) {
  Image result;
  Bitmap& bits = result.MakeOneBit(image.size());
  Buffer<Color> scratch;
  for (Coord y = 0; y < image.size().height; ++y) {
    const Color* row = image.Row({0, y}, image.size().width, scratch);
    for (Coord x = 0; x < image.size().width; ++x) {
      if (row[x] == kWhite) {
        bits.Set({x, y});
      } else if (row[x] != kBlack) {
        return std::nullopt;
      }
    }
  }
  return result;
}

}  // namespace frameproof
