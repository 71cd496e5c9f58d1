#include "server/checks/layer_probe.h"

#include "renderer/formats/png/png_writer.h"

namespace frameproof {

void LayerProbe::AddStamp(const LayerOutput& output, const Rect& area, Bitmap& out) {
  if (output.is_keyed)
    return out.Paint(differ_.Unlike(output.keyed, kClear, area), area.origin(), area, kSetBits);
  out.Paint(differ_.Unlike(output.over_black, kBlack, area), area.origin(), area, kSetBits);
  out.Paint(differ_.Unlike(output.over_white, kWhite, area), area.origin(), area, kSetBits);
}

void LayerProbe::AddStamp(Frame& frame, int layer, Bitmap& out, const Rect& area) {
  const Rect within = Intersection(frame.Extent(layer), area);
  if (!within.empty()) AddStamp(frame.Output(layer, within), within, out);
}

bool LayerProbe::Writes(const LayerOutput& output, const Rect& area) {
  const auto writes_in = [&](const Rect& part) {
    if (output.is_keyed) return differ_.Unlike(output.keyed, kClear, part).Count() > 0;
    return differ_.Unlike(output.over_black, kBlack, part).Count() > 0 ||
           differ_.Unlike(output.over_white, kWhite, part).Count() > 0;
  };
  // One row usually settles it.
  return !area.empty() &&
         (writes_in({area.x, area.y + area.height / 2, area.width, 1}) || writes_in(area));
}

bool LayerProbe::Writes(Frame& frame, int layer, const Rect& area) {
  const Rect within = Intersection(frame.Extent(layer), area);
  return !within.empty() && Writes(frame.Output(layer, within), within);
}

void LayerProbe::AddOpaque(const LayerOutput& output, const Rect& area, Bitmap& out) {
  if (output.is_keyed) return AddStamp(output, area, out);
  Bitmap& opaque = differ_.Compare(output.over_black, output.over_white, area);
  opaque.Paint(kEverywhere, kFlipBits);
  out.Paint(opaque, area.origin(), area, kSetBits);
}

void LayerProbe::AddOpaque(Frame& frame, int layer, Bitmap& out, const Rect& area) {
  const Rect within = Intersection(frame.Extent(layer), area);
  if (!within.empty()) AddOpaque(frame.Output(layer, within), within, out);
}

bool LayerProbe::AddChange(const LayerOutput& earlier, const LayerOutput& later, const Rect& area,
                           Point shift, Bitmap& out) {
  const auto add = [&](const Image& before, const Image& after) {
    const Bitmap& changed = differ_.Compare(before, after, area, shift);
    if (changed.Count() == 0) return false;
    out.Paint(changed, area.origin(), area, kSetBits);
    return true;
  };
  if (earlier.is_keyed && later.is_keyed) return add(earlier.keyed, later.keyed);
  if (earlier.is_keyed || later.is_keyed) {
    const bool over_black = add(OverGround(earlier, kBlack), OverGround(later, kBlack));
    return add(OverGround(earlier, kWhite), OverGround(later, kWhite)) || over_black;
  }
  const bool over_black = add(earlier.over_black, later.over_black);
  return add(earlier.over_white, later.over_white) || over_black;
}

bool LayerProbe::AddChange(Frame& earlier, Frame& later, int layer, Bitmap& out, const Rect& area) {
  if (layers_[layer].visible_only) {
    // A pixel that merely stops standing out from its ground has not changed.
    stamp_.Reset(out.size());
    AddStamp(earlier, layer, stamp_, area);
    AddStamp(later, layer, stamp_, area);
    stamp_.Keep(differ_.Compare(earlier.image(), later.image()));
    out.Paint(stamp_, kSetBits);
    return stamp_.Count() > 0;
  }
  const Rect within = Intersection(Union(earlier.Extent(layer), later.Extent(layer)), area);
  return !within.empty() &&
         AddChange(earlier.Output(layer, within), later.Output(layer, within), within, {}, out);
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
  if (SceneFrame* const drawn = frame.scene()) {
    out.set_visible(
        static_cast<int32_t>(differ_.Compare(drawn->Without(layer), frame.image()).Count()));
  } else if (layers_[layer].visible_only) {
    out.set_visible(out.written());
  }
}

Image OverGround(const LayerOutput& output, Color ground) {
  if (!output.is_keyed)
    return Enlarged(ground == kBlack ? output.over_black : output.over_white, 1);
  Image image;
  Surface<Color>& colors = image.MakeColor(output.keyed.size()) = ColorsOf(output.keyed);
  std::ranges::replace(std::span(colors.Row(0), colors.size().area()), kClear, ground);
  return image;
}

Image Flattened(const LayerOutput& output) {
  if (output.is_keyed) return Enlarged(output.keyed, 1);
  Image flat;
  Surface<Color>& colors = flat.MakeColor(output.over_black.size());
  for (Point at; at.y < colors.height(); ++at.y) {
    for (at.x = 0; at.x < colors.width(); ++at.x) {
      const Color black = output.over_black.At(at);
      const Color white = output.over_white.At(at);
      const int through = static_cast<int>(Green(white)) - static_cast<int>(Green(black));
      const uint32_t alpha = std::clamp(255 - through, 1, 255);
      const auto straight = [&](uint32_t channel) { return std::min(255 * channel / alpha, 255U); };
      colors.Row(at.y)[at.x] =
          black == kBlack && white == kWhite
              ? kClear
              : Rgba(straight(Red(black)), straight(Green(black)), straight(Blue(black)), alpha);
    }
  }
  return flat;
}

}  // namespace frameproof
