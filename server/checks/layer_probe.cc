#include "server/checks/layer_probe.h"

namespace frameproof {
namespace {

// Over any ground, a layer leaves each channel between what it leaves over black and over white.
// Another engine may round a blend the other way.
bool CanLeave(Color over_black, Color over_white, Color shown) {
  if (over_black == over_white) return shown == over_black;
  for (const auto channel : {Red, Green, Blue}) {
    const auto [low, high] = std::minmax({channel(over_black), channel(over_white)});
    if (channel(shown) + 1 < low || channel(shown) > high + 1) return false;
  }
  return true;
}

}  // namespace

void LayerProbe::AddStamp(const LayerOutput& output, const Rect& area, Bitmap& out) {
  out.Paint(differ_.Unlike(output.over_black, kBlack, area), area.origin(), area, kSetBits);
  out.Paint(differ_.Unlike(output.over_white, kWhite, area), area.origin(), area, kSetBits);
}

void LayerProbe::AddStamp(Frame& frame, int layer, Bitmap& out, const Rect& area) {
  const Rect within = Intersection(frame.Extent(layer), area);
  if (!within.empty()) AddStamp(frame.Output(layer, within), within, out);
}

bool LayerProbe::AddChange(const LayerOutput& earlier, const LayerOutput& later, const Rect& area,
                           Point shift, Bitmap& out) {
  bool any = false;
  for (const auto ground : {&LayerOutput::over_black, &LayerOutput::over_white}) {
    const Bitmap& changed = differ_.Compare(earlier.*ground, later.*ground, area, shift);
    if (changed.Count() == 0) continue;
    out.Paint(changed, area.origin(), area, kSetBits);
    any = true;
  }
  return any;
}

bool LayerProbe::AddChange(Frame& earlier, Frame& later, int layer, Bitmap& out) {
  if (layers_[layer].visible_only) {
    // A pixel that merely stops standing out from its ground has not changed.
    stamp_.Reset(out.size());
    AddStamp(earlier, layer, stamp_);
    AddStamp(later, layer, stamp_);
    stamp_.Keep(differ_.Compare(earlier.image(), later.image()));
    out.Paint(stamp_, kSetBits);
    return stamp_.Count() > 0;
  }
  const Rect area = Union(earlier.Extent(layer), later.Extent(layer));
  return !area.empty() &&
         AddChange(earlier.Output(layer, area), later.Output(layer, area), area, {}, out);
}

bool LayerProbe::AddDisagreement(Frame& frame, int layer, Bitmap& out) {
  if (frame.is_rendered()) return false;
  const Rect area = frame.Extent(layer);
  cover_.Reset(out.size());
  for (int later = layer + 1; later < std::ssize(layers_); ++later)
    AddStamp(frame, later, cover_, area);
  stamp_.Reset(out.size());
  AddStamp(frame, layer, stamp_);
  stamp_.Paint(cover_, kClearBits);

  const LayerOutput& output = frame.Output(layer, area);
  const Image& image = frame.image();
  bool any = false;
  stamp_.ForEach([&](Point at) {
    if (CanLeave(output.over_black.At(at), output.over_white.At(at), image.At(at))) return;
    out.Set(at);
    any = true;
  });
  return any;
}

void LayerProbe::MeasureStamp(Frame& frame, int layer, pb::Stamp& out) {
  stamp_.Reset(frame.image().size());
  AddStamp(frame, layer, stamp_);
  out.set_layer(layers_[layer].name);
  out.set_written(static_cast<int32_t>(stamp_.Count()));
  Write(stamp_.SetBounds(), out.mutable_bounds());
  if (const Image* without = frame.Without(layer)) {
    out.set_visible(static_cast<int32_t>(differ_.Compare(*without, frame.image()).Count()));
  } else if (layers_[layer].visible_only) {
    out.set_visible(out.written());
  }
}

}  // namespace frameproof
