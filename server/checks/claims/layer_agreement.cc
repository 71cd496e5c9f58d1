#include "server/checks/claims/layer_agreement.h"

#include <array>
#include <cmath>

#include "absl/container/inlined_vector.h"
#include "renderer/base/words.h"

namespace frameproof {
namespace {

constexpr std::array kChannels = {Red, Green, Blue};
// Another engine may round a blend the other way.
constexpr int kRounding = 1;

// What a layer leaves at one pixel over black and over white.
struct Blend {
  static Blend At(Frame& frame, int layer, Point at) {
    if (!frame.Extent(layer).Contains(at)) return {kBlack, kWhite};
    const LayerOutput& output = frame.Output(layer, Rect::Of(at, {1, 1}));
    return {output.over_black.At(at), output.over_white.At(at)};
  }

  bool is_opaque() const { return black == white; }
  bool is_clear() const { return black == kBlack && white == kWhite; }

  Color black;
  Color white;
};

struct Range {
  int low = 0;
  int high = 255;
};

int Mixed(int over_black, int over_white, int ground) {
  return over_black + ground * (over_white - over_black) / 255;
}

// The values that one channel of a layer may leave over a `ground`. Engines mix stored values, or
// mix light, or add.
Range Over(int over_black, int over_white, Range ground) {
  constexpr double kGamma = 2.2;
  constexpr int kGammaError = 6;
  const auto [least, most] = std::minmax(over_black, over_white);
  if (ground.low <= 0 && ground.high >= 255) return {least - kRounding, most + kRounding};
  const auto light = [](int value) { return std::pow(std::clamp(value, 0, 255) / 255.0, kGamma); };
  Range left{255, 0};
  for (const int end : {ground.low, ground.high}) {
    const int mixed = Mixed(over_black, over_white, end);
    const double lit = light(over_black) + light(end) * (light(over_white) - light(over_black));
    const int by_light = static_cast<int>(255 * std::pow(lit, 1 / kGamma));
    const int added = over_white == 255 ? over_black + end : mixed;
    left.low = std::min({left.low, mixed, by_light - kGammaError});
    left.high = std::max({left.high, mixed, by_light + kGammaError, added});
  }
  return {std::max(left.low, least) - kRounding, std::min(left.high, most) + kRounding};
}

bool AreNear(Color a, Color b) {
  return std::ranges::all_of(kChannels, [&](auto channel) {
    return std::abs(static_cast<int>(channel(a) - channel(b))) <= kRounding;
  });
}

// Whether the layer would leave `ground` as it is, give or take rounding.
bool LeavesAlone(Blend blend, Color ground) {
  return std::ranges::all_of(kChannels, [&](auto channel) {
    const auto before = static_cast<int>(channel(ground));
    return std::abs(Mixed(channel(blend.black), channel(blend.white), before) - before) <=
           3 * kRounding;
  });
}

// The layers' blends at a pixel, from `top` down to the first that hides the rest.
using Stack = absl::InlinedVector<Blend, 4>;

Stack StackAt(Frame& frame, std::span<const LayerInfo> layers, int top, Point at) {
  Stack stack;
  for (int layer = top; layer >= 0 && (stack.empty() || !stack.back().is_opaque()); --layer) {
    const Blend blend = Blend::At(frame, layer, at);
    if (blend.is_clear()) continue;
    // Such a layer's pixels are the frame's own, with the later layers already on them.
    if (layers[layer].visible_only) break;
    stack.push_back(blend);
  }
  return stack;
}

// Whether they can leave that colour, one over another.
bool CanLeave(const Stack& stack, Color shown) {
  return std::ranges::all_of(kChannels, [&](auto channel) {
    Range range;
    for (auto blend = stack.rbegin(); blend != stack.rend(); ++blend)
      range = Over(channel(blend->black), channel(blend->white), range);
    return std::cmp_less_equal(range.low, channel(shown)) &&
           std::cmp_less_equal(channel(shown), range.high);
  });
}

Mistake Disagreement(absl::string_view what, const Bitmap& wrong) {
  return {{absl::StrCat("the frame doesn't show ", what, " as it is when drawn alone, on ",
                        Counted(wrong.Count(), "pixel"),
                        "; if something else is drawn there, make that a layer too"),
           std::nullopt, &wrong}};
}

}  // namespace

std::optional<Mistake> LayerAgreement::FindHidden(Frame& frame, const Needs& needs) {
  for (const int layer : needs.subjects) {
    const Rect area = frame.Extent(layer);
    Rect cover;
    for (int later = layer + 1; later < std::ssize(layers_); ++later)
      cover = Union(cover, Intersection(frame.Extent(later), area));
    if (cover.empty()) continue;
    // One row beside the cover usually settles it.
    const Rect row{area.x, cover.y > area.y ? area.y : area.bottom() - 1, area.width, 1};
    if (!Overlap(row, cover) && probe_.Writes(frame, layer, row)) continue;
    for (Bitmap* mask : {&stamp_, &opaque_}) mask->Reset(frame.image().size());
    probe_.AddStamp(frame, layer, stamp_);
    const int64_t written = stamp_.Count(area);
    if (written == 0 || stamp_.Count(cover) < written) continue;
    for (int later = layer + 1; later < std::ssize(layers_); ++later)
      probe_.AddOpaque(frame, later, opaque_, cover);
    if (stamp_.CountCommon(opaque_, cover) < written) continue;
    return Mistake{{absl::StrCat(Quoted(layers_[layer].name),
                                 " leaves no trace in the frame: later layers hide all of it"),
                    std::nullopt, &stamp_}};
  }
  return std::nullopt;
}

std::optional<Mistake> LayerAgreement::Check(Frame& frame, const Needs& needs) {
  if (needs.layers.empty()) return std::nullopt;
  const Size size = frame.image().size();
  for (Bitmap* mask : {&written_, &wrong_}) mask->Reset(size);
  const int lowest = std::ranges::min(needs.layers);
  for (int layer = static_cast<int>(std::ssize(layers_)) - 1; layer >= lowest; --layer) {
    const Rect area = frame.Extent(layer);
    if (area.empty()) continue;
    stamp_.Reset(size);
    probe_.AddStamp(frame, layer, stamp_);
    topmost_.CopyFrom(stamp_);
    topmost_.Paint(written_, kClearBits);
    written_.Paint(stamp_, kSetBits);
    opaque_.Reset(size);
    probe_.AddOpaque(frame, layer, opaque_);

    CheckOpaque(frame, layer);
    const bool is_subject = std::ranges::count(needs.layers, layer) > 0;
    if (is_subject && layer > 0) CheckRim(frame, layer);
    const bool is_anchored = topmost_.CountCommon(opaque_, area) > 0;
    topmost_.Paint(opaque_, kClearBits);
    CheckTranslucent(frame, layer);
    const bool is_seen = CheckPresent(frame, layer);
    if (wrong_.Count() > 0) return Disagreement(Quoted(layers_[layer].name), wrong_);
    if (is_subject && !is_anchored && !is_seen) {
      return Mistake{
          {absl::StrCat("nothing shows that the translucent ", Quoted(layers_[layer].name),
                        " is in the frame; make what lies beneath it a layer too"),
           std::nullopt, &topmost_}};
    }
  }
  return std::nullopt;
}

std::optional<Mistake> LayerAgreement::CheckAt(Frame& frame, const Bitmap& pixels) {
  wrong_.Reset(pixels.size());
  const int top = static_cast<int>(std::ssize(layers_)) - 1;
  pixels.ForEach([&](Point at) {
    if (!CanLeave(StackAt(frame, layers_, top, at), frame.image().At(at))) wrong_.Set(at);
  });
  if (wrong_.Count() == 0) return std::nullopt;
  return Disagreement("what lies beneath a layer that moved", wrong_);
}

// Just outside the layer the frame may show anything uncaptured, but not more of the layer.
void LayerAgreement::CheckRim(Frame& frame, int layer) {
  if (layers_[layer].visible_only) return;
  const auto check = [&](Point at, Point beside) {
    Stack stack = StackAt(frame, layers_, layer - 1, beside);
    if (CanLeave(stack, frame.image().At(beside))) return;
    stack.insert(stack.begin(), Blend::At(frame, layer, at));
    if (CanLeave(stack, frame.image().At(beside))) wrong_.Set(beside);
  };
  for (const Point outwards : kSides) ForEachEdge(topmost_, written_, outwards, edge_, check);
}

void LayerAgreement::CheckOpaque(Frame& frame, int layer) {
  const Rect area = frame.Extent(layer);
  wrong_.Paint(differ_.Compare(frame.Output(layer, area).over_black, frame.image(), area),
               area.origin(), area, kSetBits);
  wrong_.Keep(topmost_);
  wrong_.Keep(opaque_);
}

void LayerAgreement::CheckTranslucent(Frame& frame, int layer) {
  topmost_.ForEach([&](Point at) {
    if (!CanLeave(StackAt(frame, layers_, layer, at), frame.image().At(at))) wrong_.Set(at);
  });
}

// What lies beneath a layer's pixel: the nearest captured layer, if that is opaque. Failing any,
// the frame just `beside` the layer is a fair guess.
std::optional<Color> LayerAgreement::GroundAt(Frame& frame, int layer, Point at,
                                              Point beside) const {
  for (int below = layer - 1; below >= 0; --below) {
    const Blend blend = Blend::At(frame, below, at);
    if (blend.is_opaque()) return blend.black;
    if (!blend.is_clear()) return std::nullopt;
  }
  // Inverting ink turns one pixel of a dither into the colour of the next.
  const Blend own = Blend::At(frame, layer, at);
  if (Luminance(own.black) > Luminance(own.white)) return std::nullopt;
  return frame.image().At(beside);
}

// A faint layer can leave nearly anything. But if the ground mostly shows unchanged along its edges
// on one side, it is missing or out of place. Returns false if few of its edges look as they
// should.
bool LayerAgreement::CheckPresent(Frame& frame, int layer) {
  int64_t edges = 0;
  int64_t as_expected = 0;
  for (const Point outwards : kSides) {
    int64_t balance = 0;
    stamp_.Reset(topmost_.size());
    ForEachEdge(topmost_, written_, outwards, edge_, [&](Point at, Point beside) {
      const std::optional<Color> ground = GroundAt(frame, layer, at, beside);
      const Blend blend = Blend::At(frame, layer, at);
      if (!ground || LeavesAlone(blend, *ground)) return;
      const bool unchanged = AreNear(frame.image().At(at), *ground);
      balance += unchanged ? 1 : -1;
      if (unchanged) stamp_.Set(at);
      ++edges;
      as_expected += CanLeave({blend, {*ground, *ground}}, frame.image().At(at));
    });
    if (balance > 0) wrong_.Paint(stamp_, kSetBits);
  }
  return 4 * as_expected >= edges;
}

}  // namespace frameproof
