#pragma once

#include <vector>

#include "server/checks/frame.h"
#include "server/checks/layer_probe.h"

namespace frameproof {

// A frame of another engine: its picture and its layers' outputs, in memory. Whoever loads it
// fills in the public members, and calls LayerIsLoaded for each layer that it has.
class StoredFrame final : public Frame {
 public:
  explicit StoredFrame(std::span<const LayerInfo> layers)
      : outputs(layers.size()), extents_(layers.size()), probe_(layers) {}

  // It writes nothing outside `area`.
  void LayerIsLoaded(int layer, const Rect& area) {
    outputs[layer].area = picture.bounds();
    stamp_.Reset(picture.size());
    probe_.AddStamp(outputs[layer], area, stamp_);
    extents_[layer] = stamp_.SetBounds();
  }

  void LeaveOut(int layer) { extents_[layer] = {}; }

  // Whether only the layers beneath can show that the frame has this one just as it was captured:
  // if it is translucent, or if its colours go on past its edge.
  bool NeedsGround(int layer) {
    if (extents_[layer].empty()) return false;
    for (Bitmap* mask : {&stamp_, &scratch_}) mask->Reset(picture.size());
    probe_.AddStamp(*this, layer, stamp_);
    probe_.AddOpaque(*this, layer, scratch_);
    bool needs = scratch_.Count(extents_[layer]) < stamp_.Count(extents_[layer]);
    for (const Point side : kSides) {
      ForEachEdge(stamp_, stamp_, side, scratch_,
                  [&](Point at, Point beside) { needs |= picture.At(at) == picture.At(beside); });
    }
    return needs;
  }

  const View& view() const override { return seen; }
  Camera camera() const override { return seen_from; }
  const Image& image() override { return picture; }
  Rect Extent(int layer) override { return extents_[layer]; }
  Rect Box(int layer) override { return extents_[layer]; }
  const LayerOutput& Output(int layer, const Rect& /*area*/) override { return outputs[layer]; }
  SceneFrame* scene() override { return nullptr; }

  View seen;
  Camera seen_from;
  Image picture;
  std::vector<LayerOutput> outputs;

 private:
  // Empty for a layer that was never loaded.
  std::vector<Rect> extents_;
  LayerProbe probe_;
  Bitmap stamp_;
  Bitmap scratch_;
};

}  // namespace frameproof
