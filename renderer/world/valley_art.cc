#include "renderer/world/valley_art.h"

#include <cstdlib>
#include <initializer_list>
#include <vector>

#include "renderer/world/noise.h"
#include "renderer/world/valley_figures.h"
#include "renderer/world/valley_palette.h"

namespace frameproof {
namespace {

using namespace valley;  // NOLINT(google-build-using-namespace): the palette and the figures.

constexpr Size kCell = ValleyArt::kCell;

// Packs pictures into rows of a sheet.
class SheetPacker {
 public:
  SheetPacker() : pixels_(kSize) { std::fill_n(pixels_.Row(0), kSize.area(), kClear); }

  template <typename ColorAt>
  Rect Add(Size size, const ColorAt& color_at) {
    if (last_.right() + size.width > kSize.width) last_ = {0, used_height_, 0, 0};
    last_ = Rect::Of({last_.right(), last_.y}, size);
    used_height_ = std::max(used_height_, last_.bottom());
    for (Coord y = 0; y < size.height; ++y) {
      for (Coord x = 0; x < size.width; ++x)
        pixels_.Row(last_.y + y)[last_.x + x] = color_at(Point{x, y});
    }
    return last_;
  }

  Rect Add(Figure figure) {
    return Add({std::ssize(figure[0]), std::ssize(figure)},
               [&](Point at) { return FigureColor(figure[at.y][at.x]); });
  }

  Sheet Finish() && {
    pixels_.Resize({kSize.width, used_height_});
    return Sheet(std::move(pixels_));
  }

 private:
  static constexpr Size kSize{512, 192};

  Surface<Color> pixels_;
  Rect last_;
  Coord used_height_ = 0;
};

Color FigureAt(Figure figure, Point at) {
  const Rect bounds{0, 0, std::ssize(figure[0]), std::ssize(figure)};
  return bounds.Contains(at) ? FigureColor(figure[at.y][at.x]) : kClear;
}

Color GrassAt(int variant, Point at) {
  const Point spot{2 + Hash(1, variant) % 22, 1 + Hash(2, variant) % 13};
  const Figure growth = variant < 6 ? kTuft : kFlowers[variant - 6];
  if (const Color color = FigureAt(growth, at - spot); variant >= 2 && color != kClear)
    return color;
  const bool blade = Hash(variant, at.x / 2, at.y) % 47 == 0;
  return blade ? kMeadow : kGrass;
}

// How deep each pixel of a patch is in its material, from 0 to 256. It carries on unbroken into
// the next patch.
class Depths {
 public:
  explicit Depths(int corners) {
    constexpr Coord kWobble[] = {0, 5, 9, 5, 0, -5, -9, -5};
    const auto corner = [&](int bit) { return Coord{corners >> bit & 1} * 256; };
    for (Coord y = -kMargin; y < kCell.height + kMargin; ++y) {
      const Coord down = Ease(std::clamp<Coord>(2 * y + 1, 0, 2 * kCell.height), 2 * kCell.height);
      for (Coord x = 0; x < kCell.width; ++x) {
        depths_[y + kMargin][x] =
            static_cast<int16_t>(Bilinear(corner(0), corner(1), corner(2), corner(3),
                                          Ease(2 * x + 1, 2 * kCell.width), down) +
                                 kWobble[(x / 2 + FloorMod(y, kCell.height) * 2 / 5) % 8]);
      }
    }
  }

  Coord At(Point at) const { return depths_[at.y + kMargin][at.x]; }

  bool IsRim(Point at, Coord level) const {
    return std::min({At({std::max<Coord>(at.x - 1, 0), at.y}),
                     At({std::min(at.x + 1, kCell.width - 1), at.y}), At({at.x, at.y - 1}),
                     At({at.x, at.y + 1})}) < level;
  }

 private:
  // Rows above and below the patch.
  static constexpr Coord kMargin = 2;

  std::array<std::array<int16_t, kCell.width>, kCell.height + 2 * kMargin> depths_;
};

Color SoilAt(int corners, const Depths& depths, Point at) {
  constexpr Coord kEdge = 72;
  if (depths.At(at) < kEdge) return kClear;
  if (depths.At(at - Point{0, 1}) < kEdge) return kSoil;
  if (depths.IsRim(at, kEdge)) return kLeaf;
  return Hash(corners, at.x / 2, at.y) % 61 == 0 ? kSoil : kClay;
}

// The far bank faces the viewer, so it shows its earth.
Color WaterAt(const Depths& depths, Point at) {
  constexpr Coord kShore = 128;
  if (depths.At(at) < kShore) return kClear;
  if (depths.At(at - Point{0, 2}) < kShore) return kSoil;
  if (depths.IsRim(at, kShore)) return kMist;
  return depths.At(at) < kShore + 36 ? kSky : kPond;
}

struct Puff {
  Point center;
  Coord radius;

  bool Holds(Point at) const {
    const Point d = at - center;
    return d.x * d.x + d.y * d.y <= radius * radius + radius;
  }
};

Color CloudAt(std::initializer_list<Puff> puffs, Coord height, Point at) {
  const auto inside = [&](Point p) {
    return p.y < height &&
           std::ranges::any_of(puffs, [&](const Puff& puff) { return puff.Holds(p); });
  };
  return !inside(at) ? kClear : inside(at + Point{1, 2}) ? kSnow : kMist;
}

Color SunAt(Point at) {
  const Point center{15, 15};
  if (Puff{center, 10}.Holds(at)) return kSun;
  if (Puff{center, 11}.Holds(at)) return kBerry;
  return Puff{center, 15}.Holds(at) && (Puff{center, 13}.Holds(at) || (at.x + at.y) % 2 == 0)
             ? kMist
             : kClear;
}

// A peak lit from the left, with a ragged snow line.
class Mountain {
 public:
  Mountain(int variant, Size size) {
    const Coord peak = size.width / 2;
    const auto skyline = [&](Coord x) {
      const Coord slope = std::abs(x - peak) * size.height / peak;
      return slope + (Hills<7>(variant, {x + 7, 0}) - 512) * std::min<Coord>(slope, 12) / 1400;
    };
    for (Coord x = 0; x < size.width; ++x) {
      const Coord top = skyline(x);
      columns_.push_back({.top = top,
                          .edge = std::max({top, skyline(x - 1) - 1, skyline(x + 1) - 1}),
                          .snow = size.height / 4 + Hills<3>(variant, {x, 9}) / 110});
    }
    for (Coord y = 0; y < size.height; ++y) {
      spine_.push_back(peak + y / 4 +
                       (Hills<5>(variant, {0, y}) - 512) * std::min<Coord>(y, 16) / 900);
    }
  }

  Color operator()(Point at) const {
    const Column& column = columns_[at.x];
    if (at.y < column.top) return kClear;
    if (at.y <= column.edge) return kPine;
    const bool snow = at.y < column.snow;
    if (at.x <= spine_[at.y]) return snow ? kSnow : kHaze;
    return snow ? kMist : kRidge;
  }

 private:
  struct Column {
    Coord top;
    Coord edge;
    Coord snow;
  };

  std::vector<Column> columns_;
  // The last lit column of each row.
  std::vector<Coord> spine_;
};

Color FarForestAt(Point at) {
  Coord top = 99;
  for (Coord tree = at.x / 4 - 2; tree <= at.x / 4 + 2; ++tree) {
    top = std::min(top, Hash(3, FloorMod(tree, 16)) % 8 + 2 * std::abs(at.x - 4 * tree));
  }
  return at.y < top ? kClear : kPine;
}

Color GlowAt(Point at) {
  const bool lit =
      at.y >= 8 || (at.y >= 4 ? (at.x + at.y) % 2 == 0 : at.y % 2 == 0 && (at.x + at.y) % 4 == 0);
  return lit ? kMist : kClear;
}

}  // namespace

ValleyArt::ValleyArt() {
  SheetPacker packer;
  std::vector<Depths> depths;
  depths.reserve(16);
  for (int i = 0; i < 16; ++i) {
    depths.emplace_back(i);
    soil[i] = packer.Add(kCell, [&](Point at) { return SoilAt(i, depths[i], at); });
  }
  for (int i = 0; i < 16; ++i)
    water[i] = packer.Add(kCell, [&](Point at) { return WaterAt(depths[i], at); });
  for (int i = 0; i < 8; ++i)
    grass[i] = packer.Add(kCell, [&](Point at) { return GrassAt(i, at); });
  for (int i = 0; i < 3; ++i) ripples[i] = packer.Add(kRipples[i]);
  for (int i = 0; i < 2; ++i) {
    sheep[i] = packer.Add(kSheep[i]);
    fox[i] = packer.Add(kFox[i]);
  }
  glint = packer.Add({6, 1}, [](Point) { return kMist; });
  lily = packer.Add(kLily);
  shrub = packer.Add(kShrub);
  rocks = {packer.Add(kBoulder), packer.Add(kStones)};

  constexpr Size kMountains[] = {{148, 58}, {120, 46}, {96, 34}};
  for (int i = 0; i < 3; ++i) mountains[i] = packer.Add(kMountains[i], Mountain(i, kMountains[i]));
  pine = packer.Add(kPineTree);
  sun = packer.Add({31, 31}, SunAt);
  horizon_glow = packer.Add({64, 44}, GlowAt);
  far_forest = packer.Add({64, 18}, FarForestAt);
  clouds[0] = packer.Add({52, 16}, [](Point at) {
    return CloudAt({{{7, 13}, 6}, {{19, 9}, 8}, {{32, 11}, 7}, {{43, 14}, 6}}, 16, at);
  });
  clouds[1] = packer.Add({32, 10}, [](Point at) {
    return CloudAt({{{5, 9}, 4}, {{14, 6}, 5}, {{24, 9}, 5}}, 10, at);
  });
  sheet = std::move(packer).Finish();
}

}  // namespace frameproof
