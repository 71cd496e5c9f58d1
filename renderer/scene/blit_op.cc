#include <algorithm>
#include <cstdlib>

#include "renderer/scene/op_compiler.h"

namespace frameproof {
namespace {

// One frame of an animation, ready to draw.
struct Pose {
  Sprite sprite;
  // From the untrimmed frame's top left.
  Point offset;
  // When it gives way to the next, from the loop's start.
  int64_t end;
};

// Where a sprite is along one axis. With no `span`, it never turns back.
struct Axis {
  Coord start = 0;
  Coord speed = 0;
  Coord low = 0;
  std::optional<Coord> span;

  Coord At(int64_t tick, int64_t ticks_per_step) const {
    const Coord free = start + FloorDiv(speed * tick, ticks_per_step);
    if (!span) return std::clamp(free, -4 * limits::kCoordinate, 4 * limits::kCoordinate);
    return *span == 0 ? low : low + *span - std::abs(FloorMod(free - low, 2 * *span) - *span);
  }
};

class AnimatedBlit final : public Operation {
 public:
  absl::string_view kind() const override { return "blit"; }

  Rect Extent(const FrameState& state) const override {
    return Rect::Of(PlaceAt(state.view.tick), size);
  }

  void Draw(FrameState& state, Point origin, Canvas& canvas) const override {
    const int64_t tick = state.view.tick + phase;
    const int64_t now = timed_by ? timed_by->Milliseconds(tick) : tick;
    const int64_t time = loops ? now % poses.back().end : std::min(now, poses.back().end - 1);
    const Pose& pose = *std::ranges::upper_bound(poses, time, {}, &Pose::end);
    canvas.Blit(pose.sprite, PlaceAt(state.view.tick) + pose.offset + origin);
  }

  std::vector<Pose> poses;
  // Set if the poses are timed in milliseconds, not ticks.
  const Assets* timed_by = nullptr;
  bool loops = true;
  int64_t phase = 0;
  Size size;
  Axis x;
  Axis y;
  int64_t ticks_per_step = 1;

 private:
  Point PlaceAt(int64_t tick) const {
    return {x.At(tick, ticks_per_step), y.At(tick, ticks_per_step)};
  }
};

absl::StatusOr<Color> ReadTint(const pb::Blit& blit, const Assets& assets) {
  Color tint = kWhite;
  if (!blit.tint().empty()) {
    ASSIGN_OR_RETURN(tint, AtField("tint", assets.FindColor(blit.tint())));
  }
  if (!blit.has_opacity()) return tint;
  RETURN_IF_ERROR(CheckRange("opacity", blit.opacity(), 0, 255));
  return Tinted(tint, Rgba(255, 255, 255, blit.opacity()));
}

absl::StatusOr<std::vector<SpriteFrame>> ReadFrames(const pb::Animation& animation,
                                                    const NamedSheet& sheet) {
  RETURN_IF_ERROR(CheckRange("ticks_per_frame", animation.ticks_per_frame(), 0, limits::kTick));
  RETURN_IF_ERROR(CheckRange("phase", animation.phase(), 0, limits::kTick));
  std::vector<int> numbers(animation.frames().begin(), animation.frames().end());
  if (!animation.tag().empty()) {
    if (!numbers.empty()) return InvalidField("tag", "give this or `frames`, not both");
    const auto found = sheet.tags.find(animation.tag());
    if (found == sheet.tags.end())
      return AtField("tag", UnknownName("tag", animation.tag(), KeysOf(sheet.tags)));
    RETURN_IF_ERROR(AtField("tag", At(Quoted(animation.tag()), found->second.problem)));
    numbers = found->second.frames;
  }
  if (numbers.empty()) return sheet.frames;
  std::vector<SpriteFrame> frames;
  for (const int number : numbers) {
    ASSIGN_OR_RETURN(frames.emplace_back(), sheet.Frame("frames", number));
  }
  return frames;
}

// Flips and stretches a trimmed frame as part of the whole one, which is `size` on screen.
Pose PoseOf(const SpriteFrame& frame, Sprite sprite, Size size) {
  Rect part = Rect::Of(frame.offset, frame.source.size());
  if (sprite.flip_x) part.x = frame.size.width - part.right();
  if (sprite.flip_y) part.y = frame.size.height - part.bottom();
  const auto across = [&](Coord x) {
    return (2 * x * size.width + frame.size.width - 1) / (2 * frame.size.width);
  };
  const auto down = [&](Coord y) {
    return (2 * y * size.height + frame.size.height - 1) / (2 * frame.size.height);
  };
  part = Rect::Between(across(part.x), down(part.y), across(part.right()), down(part.bottom()));
  sprite.source = part.empty() ? Rect{} : frame.source;
  sprite.stretched = part.size();
  // Looking closer pays only for small regions, and keeps compiling quick.
  sprite.opacity = frame.source.size().area() <= 1024 ? sprite.sheet->OpacityOf(frame.source)
                                                      : sprite.sheet->opacity;
  return {sprite, part.origin()};
}

absl::Status ReadMotion(const pb::Motion& motion, Point start, AnimatedBlit& op) {
  RETURN_IF_ERROR(CheckRange("ticks", motion.ticks(), 0, limits::kTick));
  op.ticks_per_step = std::max(motion.ticks(), 1);
  op.x = {start.x, motion.dx()};
  op.y = {start.y, motion.dy()};
  if (!motion.has_bounce()) return absl::OkStatus();
  ASSIGN_OR_RETURN(const Rect walls, In("bounce", ReadRect(motion.bounce())));
  if (!walls.Contains(Rect::Of(start, op.size)))
    return InvalidField("bounce", "the sprite must start wholly inside it");
  op.x = {start.x, motion.dx(), walls.x, walls.width - op.size.width};
  op.y = {start.y, motion.dy(), walls.y, walls.height - op.size.height};
  return absl::OkStatus();
}

}  // namespace

Compiled Compile(const pb::Blit& blit, OpContext& context) {
  ASSIGN_OR_RETURN(NamedSheet* const named,
                   AtField("sheet", context.assets.FindSheet(blit.sheet())));
  ASSIGN_OR_RETURN(const Point at, ReadPoint(blit));
  Sprite sprite{.sheet = &named->sheet, .flip_x = blit.flip_x(), .flip_y = blit.flip_y()};
  ASSIGN_OR_RETURN(sprite.tint, ReadTint(blit, context.assets));
  sprite.tinted_indices = context.paints.AddSheet(named->sheet, sprite.tint);
  ASSIGN_OR_RETURN(const Size stretched,
                   In("size", ReadSize(blit.size(), blit.has_size() ? 1 : 0, limits::kCoordinate)));

  std::vector<SpriteFrame> frames(1);
  if (blit.has_animation()) {
    ASSIGN_OR_RETURN(frames, In("animation", ReadFrames(blit.animation(), *named)));
    RETURN_IF_ERROR(
        AtField("animation", CheckRange("the frames of all animations",
                                        context.poses += std::ssize(frames), 0, limits::kPoses)));
  } else {
    ASSIGN_OR_RETURN(frames[0], named->PartOf(blit));
  }
  auto op = std::make_unique<AnimatedBlit>();
  const int ticks_per_frame = blit.animation().ticks_per_frame();
  if (ticks_per_frame == 0 && frames[0].milliseconds > 0) op->timed_by = &context.assets;
  if (!blit.animation().tag().empty()) op->loops = named->tags.at(blit.animation().tag()).loops;
  op->phase = blit.animation().phase();
  int64_t end = 0;
  for (const SpriteFrame& frame : frames) {
    const Size size = blit.has_size() ? stretched : frame.size;
    op->size = Union(Rect::Of(op->size), Rect::Of(size)).size();
    op->poses.push_back(PoseOf(frame, sprite, size));
    op->poses.back().end = end +=
        std::max<int64_t>(op->timed_by ? frame.milliseconds : ticks_per_frame, 1);
  }
  if (frames.size() > 1 || blit.has_motion()) {
    RETURN_IF_ERROR(In("motion", ReadMotion(blit.motion(), at, *op)));
    return op;
  }
  const Pose pose = op->poses[0];
  return FixedOp("blit", Rect::Of(at, op->size), [pose, at](Point origin, Canvas& canvas) {
    canvas.Blit(pose.sprite, at + pose.offset + origin);
  });
}

}  // namespace frameproof
