#include "server/checks/layer_probe.h"

#include <cstdlib>

#include "renderer/formats/png_writer.h"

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

// What the captured layers below `layer` leave at a pixel, if the nearest to write it is opaque.
std::optional<Color> GroundAt(Frame& frame, int layer, Point at) {
  while (--layer >= 0) {
    const LayerOutput& output = frame.Output(layer, Rect::Of(at, {1, 1}));
    const Color black = output.over_black.At(at);
    const Color white = output.over_white.At(at);
    if (black == white) return black;
    if (black != kBlack || white != kWhite) break;
  }
  return std::nullopt;
}

// Whether the layer would leave `ground` as it is, give or take rounding.
bool LeavesAlone(Color over_black, Color over_white, Color ground) {
  for (const auto channel : {Red, Green, Blue}) {
    const auto low = static_cast<int>(channel(over_black));
    const auto before = static_cast<int>(channel(ground));
    if (std::abs(low + before * (static_cast<int>(channel(over_white)) - low) / 255 - before) > 2)
      return false;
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
  // A translucent layer can leave nearly anything, and an uncaptured layer may lie beneath it. But
  // if the known ground mostly shows through unchanged, the layer is missing.
  int64_t balance = 0;
  cover_.Reset(out.size());
  stamp_.ForEach([&](Point at) {
    const Color black = output.over_black.At(at);
    const Color white = output.over_white.At(at);
    if (!CanLeave(black, white, image.At(at))) {
      out.Set(at);
      any = true;
    }
    const std::optional<Color> ground = black == white ? std::nullopt : GroundAt(frame, layer, at);
    if (!ground || LeavesAlone(black, white, *ground)) return;
    balance += image.At(at) == *ground ? 1 : -1;
    if (image.At(at) == *ground) cover_.Set(at);
  });
  if (balance > 0) out.Paint(cover_, kSetBits);
  return any || balance > 0;
}

void LayerProbe::AddHidden(Frame& frame, int layer, Bitmap& out) {
  for (int later = layer + 1; later < std::ssize(layers_); ++later) {
    const Rect area = Intersection(frame.Extent(later), frame.Extent(layer));
    if (area.empty()) continue;
    const LayerOutput& output = frame.Output(later, area);
    Bitmap& opaque = differ_.Compare(output.over_black, output.over_white, area);
    opaque.Paint(kEverywhere, kFlipBits);
    out.Paint(opaque, area.origin(), area, kSetBits);
  }
}

void LayerProbe::MeasureStamp(Frame& frame, int layer, bool with_image, pb::Stamp& out) {
  stamp_.Reset(frame.image().size());
  AddStamp(frame, layer, stamp_);
  out.set_layer(layers_[layer].name);
  out.set_written(static_cast<int32_t>(stamp_.Count()));
  Write(stamp_.SetBounds(), out.mutable_bounds());
  if (with_image) {
    Image mask;
    mask.MakeOneBit(stamp_.size()).CopyFrom(stamp_);
    out.set_image(WritePng(mask, Effort::kFastest));
  }
  if (const Image* without = frame.Without(layer)) {
    out.set_visible(static_cast<int32_t>(differ_.Compare(*without, frame.image()).Count()));
  } else if (layers_[layer].visible_only) {
    out.set_visible(out.written());
  }
}

}  // namespace frameproof
