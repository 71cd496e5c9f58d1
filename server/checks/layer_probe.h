#pragma once

#include <span>

#include "server/checks/differ.h"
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

  // Where the layer's output differs between two frames. Returns whether it does anywhere.
  bool AddChange(Frame& earlier, Frame& later, int layer, Bitmap& out);
  // Where earlier(p + shift) differs from later(p), for p in `area`.
  bool AddChange(const LayerOutput& earlier, const LayerOutput& later, const Rect& area,
                 Point shift, Bitmap& out);

  // Where a captured frame shows something that the layer can't have left, though no later layer
  // wrote there. Returns whether there is any such pixel.
  bool AddDisagreement(Frame& frame, int layer, Bitmap& out);

  // Where a later layer is opaque, within the layer's extent.
  void AddHidden(Frame& frame, int layer, Bitmap& out);

  void MeasureStamp(Frame& frame, int layer, bool with_image, pb::Stamp& out);

 private:
  std::span<const LayerInfo> layers_;
  Differ differ_;
  Bitmap stamp_;
  Bitmap cover_;
};

}  // namespace frameproof
