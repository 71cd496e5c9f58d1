#pragma once

#include <optional>
#include <span>

#include "server/checks/claims/claim.h"
#include "server/checks/layer_probe.h"

namespace frameproof {

// Holds layers to their whole frame. Otherwise a claim could hold for
// a layer that the player never sees. It keeps working memory.
class LayerAgreement {
 public:
  explicit LayerAgreement(std::span<const LayerInfo> layers) : layers_(layers), probe_(layers) {}

  // For another engine's frame. It looks at the layers that a claim needs, and at those above them,
  // which excuse what they hide.
  std::optional<Mistake> Check(Frame& frame, const Needs& needs);
  // The frame must show what all its layers give at these pixels, as far as they settle that.
  std::optional<Mistake> CheckAt(Frame& frame, const Bitmap& pixels);
  // For any frame: a subject that later layers wholly hide.
  std::optional<Mistake> FindHidden(Frame& frame, const Needs& needs);

 private:
  // Each adds to wrong_, and looks at the pixels in topmost_.
  void CheckOpaque(Frame& frame, int layer);
  void CheckTranslucent(Frame& frame, int layer);
  void CheckRim(Frame& frame, int layer);
  bool CheckPresent(Frame& frame, int layer);

  std::optional<Color> GroundAt(Frame& frame, int layer, Point at, Point beside) const;

  std::span<const LayerInfo> layers_;
  LayerProbe probe_;
  Differ differ_;
  // The pixels that this layer or a later one wrote.
  Bitmap written_;
  // The pixels of this layer that no later one wrote.
  Bitmap topmost_;
  Bitmap stamp_;
  Bitmap opaque_;
  Bitmap edge_;
  Bitmap wrong_;
};

}  // namespace frameproof
