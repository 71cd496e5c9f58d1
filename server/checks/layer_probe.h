#pragma once

#include <span>

#include "server/checks/compare/differ.h"
#include "server/checks/frame.h"

namespace frameproof {

// Works out masks from layers' outputs. Each method adds its pixels to `out`, which is the size of
// the frame. It keeps working memory.
class LayerProbe {
 public:
  explicit LayerProbe(std::span<const LayerInfo> layers) : layers_(layers) {}

  // The pixels that the layer wrote, within `area`. It is drawn alone, so they don't depend on
  // what lies beneath.
  void AddStamp(Frame& frame, int layer, Bitmap& out, const Rect& area = kEverywhere);
  void AddStamp(const LayerOutput& output, const Rect& area, Bitmap& out);
  // Whether the layer wrote any pixel within `area`.
  bool Writes(Frame& frame, int layer, const Rect& area = kEverywhere);
  bool Writes(const LayerOutput& output, const Rect& area);

  // The pixels at which it hides whatever lies beneath.
  void AddOpaque(Frame& frame, int layer, Bitmap& out, const Rect& area = kEverywhere);
  void AddOpaque(const LayerOutput& output, const Rect& area, Bitmap& out);

  // Where the layer's output differs between two frames. Returns whether it does anywhere.
  bool AddChange(Frame& earlier, Frame& later, int layer, Bitmap& out,
                 const Rect& area = kEverywhere);
  // Where earlier(p + shift) differs from later(p), for p in `area`.
  bool AddChange(const LayerOutput& earlier, const LayerOutput& later, const Rect& area,
                 Point shift, Bitmap& out);

  void MeasureStamp(Frame& frame, int layer, bool with_image, pb::Stamp& out);

 private:
  std::span<const LayerInfo> layers_;
  Differ differ_;
  Bitmap stamp_;
};

inline constexpr std::array<Point, 4> kSides = {{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};

// Calls visit(at, beside) for each of `pixels` whose neighbour on one side is on screen, and is not
// in `shape`.
template <typename Visit>
void ForEachEdge(const Bitmap& pixels, const Bitmap& shape, Point side, Bitmap& scratch,
                 Visit visit) {
  scratch.Reset(pixels.size());
  scratch.Paint(pixels, side, kEverywhere, kSetBits);
  scratch.Paint(shape, kClearBits);
  scratch.ForEach([&](Point beside) { visit(beside - side, beside); });
}

// A whole output over black or white, however it is kept.
Image OverGround(const LayerOutput& output, Color ground);

// A whole output as one picture, with straight alpha: clear where the layer wrote nothing.
Image Flattened(const LayerOutput& output);

}  // namespace frameproof
