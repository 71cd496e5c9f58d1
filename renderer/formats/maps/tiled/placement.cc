#include "renderer/formats/maps/tiled/placement.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "renderer/formats/maps/tiled/layer_data.h"

namespace frameproof::tiled {
namespace {

Coord Rounded(double value) { return static_cast<Coord>(std::floor(value + 0.5)); }

// How `count` pixels of a picture lie along one of the map's axes.
struct Span {
  bool scaled() const { return length != static_cast<double>(count); }
  Coord first() const { return Rounded(start); }
  Coord pixels() const { return scaled() ? Rounded(start + length) - first() : count; }

  double start = 0;
  double length = 0;
  Coord count = 0;
  bool flip = false;
};

struct Pose {
  Span x;
  Span y;
  bool transpose = false;
};

Pose PoseOf(Size source, const TileStyle& style, const Placement& placement) {
  const auto& [at, size, flips, quarter_turns, pivot, tint, left_edge] = placement;
  const RealPoint natural{static_cast<double>(source.width), static_cast<double>(source.height)};
  RealPoint scale{size.x / natural.x, size.y / natural.y};
  RealPoint shown = size;
  if (style.keeps_aspect) {
    scale.x = scale.y = std::min(scale.x, scale.y);
    shown = {natural.x * scale.x, natural.y * scale.y};
  }
  Pose pose{.x = {.length = shown.x, .count = source.width},
            .y = {.length = shown.y, .count = source.height},
            .transpose = (flips & kTranspose) != 0};
  RealPoint room = size;
  if (pose.transpose) {
    std::swap(pose.x, pose.y);
    std::swap(room.x, room.y);
  }
  // The room keeps its bottom left corner when transposed, and the picture is centred in it.
  pose.x.start =
      at.x + (room.x - pose.x.length) / 2 + static_cast<double>(style.offset.x) * scale.x;
  pose.y.start = at.y + (size.y - (room.y + pose.y.length) / 2) +
                 static_cast<double>(style.offset.y) * scale.y;
  pose.x.flip = (flips & kFlipX) != 0;
  pose.y.flip = (flips & kFlipY) != 0;
  for (int turn = 0; turn < quarter_turns; ++turn) {
    const auto [x, y, transpose] = pose;
    pose = {.x = {pivot.x - (y.start + y.length - pivot.y), y.length, y.count, !y.flip},
            .y = {pivot.y + (x.start - pivot.x), x.length, x.count, x.flip},
            .transpose = !transpose};
  }
  return pose;
}

// Tiled samples at pixels' centres in 16.16 fixed point, with ties going to the lower pixel. It
// works out each row afresh, but steps along the columns from the first one in its picture,
// `step_from`, and the error that builds up moves some of their edges.
Samples SamplesOf(const Span& span, std::optional<Coord> step_from) {
  constexpr Coord kOne = 65536;
  const double rate = (span.flip ? -kOne : kOne) * static_cast<double>(span.count) / span.length;
  const double zero = span.flip ? span.start + span.length : span.start;
  Samples samples(span.pixels());
  for (Coord i = 0; i < std::ssize(samples); ++i) {
    const Coord pixel = span.first() + i;
    const Coord base = step_from.value_or(pixel);
    const Coord fixed = static_cast<Coord>((static_cast<double>(base) + 0.5 - zero) * rate - 1) +
                        (pixel - base) * static_cast<Coord>(rate);
    samples[i] = static_cast<int32_t>(std::clamp<Coord>(fixed / kOne, 0, span.count - 1));
  }
  return samples;
}

// Whether a stretched sprite takes the same samples.
bool IsPlainStretch(const Span& span, const Samples& samples) {
  for (Coord i = 0; i < std::ssize(samples); ++i) {
    if (samples[i] != Sample(i, span.count, std::ssize(samples), span.flip)) return false;
  }
  return true;
}

// The picture has the tint's colour already, so only its alpha is left for drawing.
PlacedSprite PlacedAt(const Picture& picture, Point at, Color tint) {
  return {picture.sheet,
          {.sheet = picture.sheet.get(),
           .source = picture.source,
           .opacity = picture.opacity,
           .tint = Rgba(255, 255, 255, Alpha(tint))},
          at};
}

}  // namespace

absl::StatusOr<PlacedSprite> Placer::PlaceFrame(const Picture& picture, const TileStyle& style,
                                                const Placement& placement) {
  const auto [x, y, transpose] = PoseOf(picture.source.size(), style, placement);
  const Rect area{x.first(), y.first(), x.pixels(), y.pixels()};
  // A sliver shows nothing, and would overflow the sampling.
  if (area.empty() || x.length < 1e-3 || y.length < 1e-3)
    return PlacedAt({picture.sheet}, {}, kWhite);
  PlacedSprite placed = PlacedAt(picture, area.origin(), placement.tint);
  placed.sprite.transpose = transpose;
  placed.sprite.flip_x = x.flip;
  placed.sprite.flip_y = y.flip;
  if (!x.scaled() && !y.scaled()) return placed;

  RETURN_IF_ERROR(CheckImageSize(area.width, area.height));
  RETURN_IF_ERROR(samples_.Spend(area.width + area.height));
  const Coord edge = placement.left_edge.value_or(area.x);
  const Samples columns = SamplesOf(x, edge > area.x && edge < area.right() ? edge : area.x);
  const Samples rows = SamplesOf(y, std::nullopt);
  if (IsPlainStretch(x, columns) && IsPlainStretch(y, rows)) {
    placed.sprite.stretched = area.size();
    return placed;
  }
  ASSIGN_OR_RETURN(const Picture scaled, pictures_.Resample(picture, transpose, columns, rows));
  return PlacedAt(scaled, area.origin(), placement.tint);
}

absl::StatusOr<Tile> Placer::Place(const TileArt& art, const Placement& placement) {
  RETURN_IF_ERROR(sprites_.Spend(std::ssize(art.frames)));
  Tile tile;
  for (const TileArt::Frame& frame : art.frames) {
    ASSIGN_OR_RETURN(const Picture tinted, pictures_.Tint(frame.picture, placement.tint));
    ASSIGN_OR_RETURN(PlacedSprite placed, PlaceFrame(tinted, art.style, placement));
    tile.AddFrame(std::move(placed), frame.milliseconds);
  }
  return tile;
}

}  // namespace frameproof::tiled
