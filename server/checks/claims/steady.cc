#include <array>

#include "absl/container/inlined_vector.h"
#include "server/checks/claims/checker_parts.h"
#include "server/checks/compare/clusters.h"

namespace frameproof {
namespace {

// A frame is at fault if it differs from both its neighbours by over this many times the pixels by
// which they differ from each other.
constexpr int64_t kRatio = 4;
// A counter's 6 and 8 may differ by one pixel, and its 7 from both by seven.
constexpr int64_t kRatioForOneDigit = 8;
constexpr Coord kThinnestPanel = 4;

// The side of the largest square that is wholly in `pixels`, and has none of `except`.
Coord LargestSquare(const Bitmap& pixels, const Bitmap& except, const Rect& area) {
  // Of the square that ends at each pixel of a row, after a 0.
  std::vector<Coord> above(area.width + 1);
  std::vector<Coord> row(above);
  Coord largest = 0;
  for (Coord y = 0; y < area.height; ++y, std::swap(above, row)) {
    for (Coord x = 0; x < area.width; ++x) {
      const Point at = area.origin() + Point{x, y};
      const bool counts = pixels.At(at) && !except.At(at);
      row[x + 1] = counts ? 1 + std::min({row[x], above[x], above[x + 1]}) : 0;
      largest = std::max(largest, row[x + 1]);
    }
  }
  return largest;
}

class SteadyChecker final : public Checker {
 public:
  SteadyChecker(const ClaimContext& context, std::vector<int> subjects, std::vector<Rect> regions)
      : layers_(context.layers),
        order_(context.order),
        may_be_absent_(context.may_be_absent),
        subjects_(std::move(subjects)),
        regions_(std::move(regions)),
        probe_(layers_) {}

  void ListPartners(int64_t index, std::vector<FrameId>& out) const override {
    for (const auto [before, after] : NeighborsOf(index))
      out.insert(out.end(), {FrameId::Shown(before), FrameId::Shown(after)});
  }

  Finding Examine(FrameSource& frames, int64_t index, Tally& tally) override {
    ASSIGN_OR_RETURN(Frame* const frame, frames.Get(index));
    const std::optional<int> absent = FindAbsent(*frame);
    const absl::InlinedVector<Neighbors, 2> all = NeighborsOf(index);
    for (const Neighbors neighbors : all) {
      ASSIGN_OR_RETURN(Judgement judgement, JudgeBetween(frames, index, neighbors, tally));
      if (std::holds_alternative<Counterexample>(judgement)) tally.Examined();
      if (!std::holds_alternative<Holds>(judgement)) return judgement;
    }
    if (absent && !may_be_absent_) return Absent(Name(*absent) + " wrote no pixels");
    if (all.empty())
      return Gap{"it needs to be one of three frames in a row with the same seed and target"};
    const bool could_fail = all.back() != Neighbors{index - 1, index + 1} ||
                            !(order_.RepeatsPrevious(index) || order_.RepeatsPrevious(index + 1));
    if (!absent && could_fail) tally.Examined();
    return Holds{};
  }

 private:
  // A layer, or a region of the picture.
  using Subject = std::variant<int, Rect>;

  std::string Name(int layer) const { return Quoted(layers_[layer].name); }

  // Those in the sequence, and then those in time.
  absl::InlinedVector<Neighbors, 2> NeighborsOf(int64_t index) const {
    absl::InlinedVector<Neighbors, 2> all;
    if (index + 1 < order_.size() && order_.Partner(index, Across::kSteps) &&
        order_.Partner(index + 1, Across::kSteps))
      all.push_back({index - 1, index + 1});
    const std::optional<Neighbors> in_time = order_.NeighborsInTime(index);
    if (in_time && (all.empty() || all[0] != *in_time)) all.push_back(*in_time);
    return all;
  }

  Finding JudgeBetween(FrameSource& frames, int64_t index, Neighbors neighbors, Tally& tally) {
    ASSIGN_OR_RETURN(Frame* const frame, frames.Get(index));
    ASSIGN_OR_RETURN(Frame* const before, frames.Get(neighbors.before));
    ASSIGN_OR_RETURN(Frame* const after, frames.Get(neighbors.after));
    const Size size = frame->image().size();
    if (before->image().size() != size || after->image().size() != size)
      return Mistake{{"the frames differ in size"}};
    for (const Rect& region : regions_) {
      if (!Overlap(region, Rect::Of(size)))
        return Mistake{{"the region " + Spelled(region) + " is not in the frame"}};
    }
    for (const auto& [neighbor, its_index] :
         {std::pair(before, neighbors.before), {frame, index}, {after, neighbors.after}}) {
      if (may_be_absent_ || !FindAbsent(*neighbor)) tally.Judged(its_index);
    }
    std::optional<std::string> fault;
    for (const int layer : subjects_) {
      if (!fault) fault = FindFault(*before, *frame, *after, layer);
      // A lasting tint would excuse whatever is written, so what is opaque is tried too.
      for (const bool opaque : {false, true}) {
        if (!fault) fault = FindBriefCover({before, after}, *frame, layer, opaque);
      }
    }
    for (const Rect& region : regions_) {
      if (!fault) fault = FindFault(*before, *frame, *after, region);
    }
    if (!fault) return Holds{};
    return Counterexample{{*std::move(fault), FrameId::Shown(neighbors.before), &came_}};
  }

  std::optional<int> FindAbsent(Frame& frame) {
    const auto found =
        std::ranges::find_if(subjects_, [&](int layer) { return !probe_.Writes(frame, layer); });
    return found == subjects_.end() ? std::nullopt : std::optional(*found);
  }

  int64_t Compare(Frame& a, Frame& b, const Subject& subject, Bitmap& out) {
    out.Reset(a.image().size());
    if (const int* const layer = std::get_if<int>(&subject)) {
      probe_.AddChange(a, b, *layer, out);
    } else {
      const Rect area = Intersection(std::get<Rect>(subject), out.bounds());
      out.Paint(differ_.Compare(a.image(), b.image(), area), area.origin(), area, kSetBits);
    }
    return out.Count();
  }

  // Leaves the pixels at fault in came_.
  std::optional<std::string> FindFault(Frame& before, Frame& frame, Frame& after,
                                       const Subject& subject) {
    const int64_t came = Compare(before, frame, subject, came_);
    if (came == 0) return std::nullopt;
    const int64_t went = Compare(frame, after, subject, went_);
    if (went == 0) return std::nullopt;
    const int64_t lasting = Compare(before, after, subject, lasting_);
    const int* const layer = std::get_if<int>(&subject);
    const std::string name = layer != nullptr ? Name(*layer) : "the picture";
    if (layer != nullptr && !probe_.Writes(frame, *layer))
      return "a blink: " + name + " vanished for one frame";

    const Rect bounds = came_.SetBounds();
    const int64_t ratio = bounds.width <= bounds.height ? kRatioForOneDigit : kRatio;
    if (std::min(came, went) <= ratio * lasting && !IsolateBlip(lasting)) return std::nullopt;
    came_.Paint(lasting_, kClearBits);
    return absl::StrCat("a blink or a twitch: ", name,
                        " changed for one frame and came straight back, on ",
                        Counted(came_.Count(), "pixel"), " in ", Spelled(came_.SetBounds()));
  }

  // A layer blinks too if later ones cover much of it for one frame. Rain may cover a little.
  // Leaves the pixels at fault in came_.
  std::optional<std::string> FindBriefCover(std::array<Frame*, 2> neighbors, Frame& frame,
                                            int layer, bool opaque) {
    const Rect area = frame.Extent(layer);
    const auto take_cover = [&](Frame& of, Bitmap& out) {
      out.Reset(frame.size());
      for (int later = layer + 1; later < std::ssize(layers_); ++later)
        opaque ? probe_.AddOpaque(of, later, out, area) : probe_.AddStamp(of, later, out, area);
    };
    take_cover(frame, came_);
    if (came_.Count(area) == 0) return std::nullopt;
    for (Frame* const neighbor : neighbors) {
      take_cover(*neighbor, went_);
      came_.Paint(went_, kClearBits);
    }
    went_.Reset(frame.size());
    probe_.AddStamp(frame, layer, went_);
    came_.Keep(went_);
    if (10 * came_.Count(area) <= went_.Count(area)) return std::nullopt;
    return absl::StrCat("a blink: later layers covered ", Counted(came_.Count(), "pixel"), " of ",
                        Name(layer), " for one frame, in ", Spelled(came_.SetBounds()));
  }

  // Finds parts that came back exactly, though a counter has moved on, and leaves only those in
  // came_. They must be larger than the lasting change, which a sprite that leaps is not.
  bool IsolateBlip(int64_t lasting) {
    if (came_.Count() <= lasting) return false;
    const std::vector<Cluster> clusters = FindClusters(came_);
    // A digit's strokes come back beside those that change, but no further off than it is tall.
    went_.CopyFrom(came_);
    for (const Cluster& cluster : clusters) {
      Rect moved_on;
      ForEachIn(lasting_, Intersection(cluster.bounds.Grown(kClusterReach), lasting_.bounds()),
                [&](Point at) { moved_on = Union(moved_on, Rect::Of(at, {1, 1})); });
      if (moved_on.empty()) continue;
      went_.Paint(Intersection(moved_on.Grown(cluster.bounds.height), cluster.bounds), kClearBits);
    }
    if (went_.Count() <= lasting) {
      // Nor are they thicker than those, as a panel is.
      const auto panel = std::ranges::find_if(clusters, [&](const Cluster& cluster) {
        if (cluster.pixels <= lasting) return false;
        const Coord side = LargestSquare(came_, lasting_, cluster.bounds);
        return side >= kThinnestPanel && 2 * side * side > 3 * lasting;
      });
      if (panel == clusters.end()) return false;
      went_.Reset(came_.size());
      went_.Paint(panel->bounds, kSetBits);
    }
    came_.Keep(went_);
    return true;
  }

  std::span<const LayerInfo> layers_;
  const FrameOrder& order_;
  bool may_be_absent_;
  std::vector<int> subjects_;
  std::vector<Rect> regions_;
  LayerProbe probe_;
  Differ differ_;
  // The changes into the frame, out of it, and from one neighbour to the other.
  Bitmap came_;
  Bitmap went_;
  Bitmap lasting_;
};

absl::StatusOr<Claim> Prepare(const pb::Steady& message, const ClaimContext& context) {
  if (message.layers().empty() == message.regions().empty()) {
    return InvalidField("layers", "give either these or `regions`");
  }
  ASSIGN_OR_RETURN(const std::vector<int> subjects,
                   FindLayers("layers", message.layers(), context.layers));
  ASSIGN_OR_RETURN(const std::vector<Rect> regions, ReadRects("regions", message.regions()));
  return Claim{CheckerOf<SteadyChecker>(context, subjects, regions),
               {.layers = subjects, .subjects = subjects, .subjects_in_scenes = true},
               1,
               absl::StrCat("its subject is absent from every frame, or ", kOnlyRepeats)};
}

const bool kRegistered = RegisterClaim(Prepare);

}  // namespace
}  // namespace frameproof
