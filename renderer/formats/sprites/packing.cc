#include "renderer/formats/sprites/packing.h"

#include "renderer/base/limits.h"
#include "renderer/formats/picture_file.h"
#include "renderer/pixels/geometry_words.h"

namespace frameproof {
namespace {

// Where an area of a page goes when the page is turned back.
Rect TurnedBack(const Rect& area, Size page, Unpacker::Turn turn) {
  return turn == Unpacker::Turn::kClockwise
             ? Rect{area.y, page.width - area.right(), area.height, area.width}
             : Rect{page.height - area.bottom(), area.x, area.height, area.width};
}

Surface<Color> TurnedBack(const Surface<Color>& page, Unpacker::Turn turn) {
  Surface<Color> turned({page.height(), page.width()});
  for (Coord y = 0; y < page.height(); ++y) {
    for (Coord x = 0; x < page.width(); ++x) {
      const Rect to = TurnedBack({x, y, 1, 1}, page.size(), turn);
      turned.Row(to.y)[to.x] = page.Row(y)[x];
    }
  }
  return turned;
}

}  // namespace

absl::Status Unpacker::AddPage(Surface<Color> page) {
  upright_ = {pictures_.size()};
  pixels_ += page.size().area();
  pictures_.push_back(std::move(page));
  return CheckRange("the pixels of all pages", pixels_, 0, limits::kImagePixels);
}

absl::Status Unpacker::AddFrame(SpriteFrame frame, Turn turn) {
  RETURN_IF_ERROR(CheckRange("frames", std::ssize(frames_) + 1, 1, SpriteSheet::kMaxFrames));
  const size_t page = upright_[0].value_or(0);
  const Size size = pictures_[page].size();
  if (turn != Turn::kNone) std::swap(frame.source.width, frame.source.height);
  if (!Rect::Of(size).Contains(frame.source))
    return Invalid("it reaches outside the ", Spelled(size), " image");
  if (frame.size.area() == 0) return Invalid("it has no width or no height");
  std::optional<size_t>& upright = upright_[static_cast<size_t>(turn)];
  if (!upright) {
    upright = pictures_.size();
    pictures_.push_back(TurnedBack(pictures_[page], turn));
  }
  if (turn != Turn::kNone) frame.source = TurnedBack(frame.source, size, turn);
  frames_.push_back(frame);
  picture_of_frame_.push_back(*upright);
  return absl::OkStatus();
}

absl::Status Unpacker::Finish(SpriteSheet& out) && {
  RETURN_IF_ERROR(CheckRange("frames", std::ssize(frames_), 1, SpriteSheet::kMaxFrames));
  std::vector<Coord> tops;
  ASSIGN_OR_RETURN(out.pixels, Stacked(std::move(pictures_), tops));
  for (size_t i = 0; i < frames_.size(); ++i) frames_[i].source.y += tops[picture_of_frame_[i]];
  out.frames = std::move(frames_);
  return absl::OkStatus();
}

}  // namespace frameproof
