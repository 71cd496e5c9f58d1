#include "server/reports/groups.h"

#include <array>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "renderer/base/sha256.h"
#include "renderer/base/words.h"
#include "renderer/pixels/geometry_words.h"
#include "server/reports/color_maps.h"
#include "server/reports/report.h"

namespace frameproof {
namespace {

constexpr size_t kIdLength = 8;
constexpr size_t kColorsListed = 3;
// So many frames that are alike in a narrow way are a group, whatever else is like them.
constexpr int64_t kGroupEnough = 10;
// Two places are one if their sides are this near.
constexpr Coord kPlaceSlack = 2;
constexpr size_t kMostPlaces = 256;

// One way to account for some of a frame's changed pixels. Frames that share its key are alike.
struct Account {
  std::string key;
  std::string words;
};

// The ways in which what no colour map explains may be alike, the narrowest first.
enum Likeness : uint8_t {
  kSamePatch,
  kSameMoves,
  kSameColors,
  kSamePlace,
  kSameShape,
  kLikenesses
};

struct Change {
  pb::FrameReport* frame;
  Account by_map;
  // With an empty key where it doesn't apply.
  std::array<Account, kLikenesses> choices;
  Rect place;
  std::optional<Account> rest;
};

std::string Became(const ColorMap& colors) {
  std::vector<std::string> listed;
  for (const auto& [before, after] : colors) {
    if (listed.size() < kColorsListed) listed.push_back(absl::StrCat(before, " became ", after));
  }
  const auto more = static_cast<int64_t>(colors.size() - listed.size());
  return absl::StrJoin(listed, ", ") +
         (more > 0 ? ", with " + Counted(more, "more change") + " of colour" : "");
}

std::string KeyOf(const ColorMap& colors) {
  return absl::StrJoin(colors, ",", absl::PairFormatter(">"));
}

Account ByMoves(const pb::Difference& difference) {
  std::set<std::string> moves;
  for (const pb::Cause& cause : difference.causes()) {
    const Rect bounds = RectIn(cause.bounds());
    const bool is_all = 2 * bounds.size().area() >
                        Coord{difference.after_size().width()} * difference.after_size().height();
    moves.insert(absl::StrFormat("%s moved by (%+d, %+d)", is_all ? "the picture" : "a shape",
                                 cause.move().x(), cause.move().y()));
  }
  const std::string words = absl::StrJoin(moves, ", ");
  return {absl::StrCat("moves ", words), words};
}

void ListChoices(const pb::Difference& difference, const ColorMaps& maps, Change& change) {
  if (const ColorMap& map = maps.Of(difference); !map.empty())
    change.by_map = {KeyOf(map), Became(map)};
  std::vector<const pb::Cause*> rest;
  for (const pb::Cause& cause : difference.causes()) {
    if (maps.Covers(cause)) continue;
    rest.push_back(&cause);
    change.place = Union(change.place, RectIn(cause.bounds()));
  }
  if (rest.empty()) {
    change.rest.emplace();
    return;
  }
  if (rest[0]->has_move()) {
    change.choices[kSameMoves] = ByMoves(difference);
    change.place = {};
    return;
  }
  std::string patch;
  ColorMap colors;
  std::set<std::string> new_colors;
  int64_t pixels = 0;
  for (const pb::Cause* cause : rest) {
    absl::StrAppend(&patch, cause->fingerprint(),
                    Spelled(RectIn(cause->bounds()).origin() - change.place.origin()));
    colors.emplace(cause->before(), cause->after());
    new_colors.insert(cause->after());
    pixels += cause->pixels();
  }
  const std::string size = Spelled(change.place.size());
  const bool knows_colors = !new_colors.contains("");
  const std::string how =
      knows_colors && colors.size() <= kColorsListed ? ": " + Became(colors) : "";
  change.choices[kSamePatch] = {
      "patch " + patch,
      absl::StrCat(size, " pixels changed at ", Spelled(change.place.origin()), how)};
  if (knows_colors)
    change.choices[kSameColors] = {"colors " + KeyOf(colors), Became(colors) + " in one place"};
  if (knows_colors && new_colors.size() == 1) {
    const std::string words =
        absl::StrCat(Counted(pixels, "pixel"), " in ", size, " became ", *new_colors.begin());
    change.choices[kSameShape] = {"shape " + words, words};
  }
  if (IsWide(change.place, difference)) change.place = {};
}

// Gives the changes that lie in nearly one place the same key for it.
void MatchPlaces(std::span<Change> changes) {
  std::vector<Change*> largest_first;
  for (Change& change : changes) {
    if (!change.rest && !change.place.empty()) largest_first.push_back(&change);
  }
  std::ranges::stable_sort(largest_first, {},
                           [](const Change* change) { return -change->place.size().area(); });
  std::vector<Rect> places;
  for (Change* change : largest_first) {
    const Rect& own = change->place;
    const auto holds = [&](const Rect& place) {
      return place.Grown(kPlaceSlack).Contains(own) && 2 * own.size().area() >= place.size().area();
    };
    const auto found = std::ranges::find_if(places, holds);
    const Rect place = found == places.end() ? own : *found;
    if (found == places.end() && places.size() < kMostPlaces) places.push_back(own);
    change->choices[kSamePlace] = {
        "place " + Spelled(place),
        absl::StrCat(Spelled(place.size()), " pixels changed at ", Spelled(place.origin()))};
  }
}

// Settles the changes for which suits(how many are alike in this way, the most alike in a wider
// way).
template <typename Suits>
void Settle(std::span<Change> changes, size_t likeness, Suits suits) {
  std::map<std::pair<std::string, std::string>, int64_t> counts;
  for (const Change& change : changes) {
    for (const Account& choice : change.choices) {
      if (!change.rest && !choice.key.empty()) ++counts[{change.by_map.key, choice.key}];
    }
  }
  for (Change& change : changes) {
    if (change.rest || change.choices[likeness].key.empty()) continue;
    const auto count = [&](size_t way) {
      return counts[{change.by_map.key, change.choices[way].key}];
    };
    int64_t wider = 0;
    for (size_t way = likeness + 1; way < kLikenesses; ++way) wider = std::max(wider, count(way));
    if (suits(count(likeness), wider)) change.rest = change.choices[likeness];
  }
}

// Takes the narrowest likeness that holds together most of what a wider one would. Large groups
// leave first, so a few odd frames are never lost among many that changed in the same place.
void ChooseAccounts(std::span<Change> changes) {
  for (size_t likeness = 0; likeness < kLikenesses; ++likeness) {
    Settle(changes, likeness,
           [](int64_t alike, int64_t /*wider*/) { return alike >= kGroupEnough; });
    // The colours under a shape vary with its ground, so a few frames share them only by chance.
    Settle(changes, likeness, [&](int64_t alike, int64_t wider) {
      return likeness == kSameColors ? wider <= alike : wider < 2 * alike;
    });
  }
}

// A screen that is inserted into a sequence, or taken out, shifts all the later ones.
void FindShifted(std::span<Change> of_one_case, std::span<const int> places) {
  std::map<std::string, std::set<size_t>> by_golden;
  for (size_t i = 0; i < of_one_case.size(); ++i)
    by_golden[of_one_case[i].frame->comparison().before_digest()].insert(i);
  by_golden.erase("");
  for (size_t i = 0; i < of_one_case.size(); ++i) {
    const auto found = by_golden.find(of_one_case[i].frame->comparison().after_digest());
    if (found == by_golden.end()) continue;
    const auto later = found->second.lower_bound(i);
    const size_t other = later == found->second.begin() ? *later : *std::prev(later);
    const int by = places[i] - places[other];
    if (by == 0) continue;
    const std::string words = absl::StrCat("equal to the golden of the frame ", std::abs(by),
                                           by > 0 ? " before" : " after");
    of_one_case[i].rest = {words, words};
  }
}

// For a change that has no causes.
Account WholeAccount(const pb::CaseReport& test, const pb::FrameReport& frame) {
  const pb::Difference& difference = frame.comparison().difference();
  const auto same = [](const std::string& words) { return Account{words, words}; };
  if (frame.comparison().verdict() == pb::NEW) return same("new, with no golden before");
  if (frame.comparison().verdict() == pb::OBSOLETE) return same("a golden with no frame any more");
  if (!difference.has_first()) {
    if (difference.fingerprint().empty()) return same(difference.explanation());
    return {difference.explanation() + difference.fingerprint(),
            difference.explanation() + ", and pixels changed in the part that both have"};
  }
  // It is from a report that predates causes.
  const std::string& key = difference.fingerprint();
  return {"fingerprint " + (key.empty() ? test.suite() + FullName(test, frame) : key),
          difference.explanation()};
}

void AddChanges(const pb::CaseReport& test,
                google::protobuf::RepeatedPtrField<pb::FrameReport>& frames,
                std::vector<Change>& changes) {
  const size_t first = changes.size();
  std::vector<int> places;
  for (int i = 0; i < frames.size(); ++i) {
    frames[i].clear_group();
    if (!IsReviewable(frames[i])) continue;
    Change& change = changes.emplace_back(Change{&frames[i]});
    places.push_back(i);
    if (frames[i].comparison().difference().causes().empty())
      change.rest = WholeAccount(test, frames[i]);
  }
  FindShifted(std::span(changes).subspan(first), places);
}

std::string WordsFor(const Change& change) {
  if (change.by_map.key.empty()) return change.rest->words;
  if (change.rest->key.empty()) return "only " + change.by_map.words;
  return absl::StrCat(change.by_map.words, ", and ", change.rest->words);
}

}  // namespace

void GroupChanges(pb::Report& report) {
  std::vector<Change> changes;
  for (pb::CaseReport& test : *report.mutable_cases()) {
    AddChanges(test, *test.mutable_frames(), changes);
    AddChanges(test, *test.mutable_base_changes(), changes);
  }
  std::vector<const pb::Difference*> differences;
  for (const Change& change : changes) {
    if (!change.rest) differences.push_back(&change.frame->comparison().difference());
  }
  const ColorMaps maps(differences);
  for (Change& change : changes) {
    if (!change.rest) ListChoices(change.frame->comparison().difference(), maps, change);
  }
  MatchPlaces(changes);
  ChooseAccounts(changes);

  std::map<std::string, pb::ChangeGroup*> by_id;
  auto& groups = *report.mutable_groups();
  groups.Clear();
  for (const Change& change : changes) {
    const std::string id = Sha256(change.by_map.key + "\n" + change.rest->key).substr(0, kIdLength);
    pb::ChangeGroup*& group = by_id[id];
    if (group == nullptr) {
      group = groups.Add();
      group->set_id(id);
      group->set_words(WordsFor(change));
    }
    group->set_frames(group->frames() + 1);
    change.frame->set_group(id);
  }
  std::stable_sort(
      groups.pointer_begin(), groups.pointer_end(),
      [](const pb::ChangeGroup* a, const pb::ChangeGroup* b) { return a->frames() < b->frames(); });
}

}  // namespace frameproof
