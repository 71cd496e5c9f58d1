#include "renderer/formats/fonts/opentype.h"

#include <algorithm>
#include <bit>
#include <map>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "renderer/base/limits.h"
#include "renderer/formats/binary/bytes.h"

namespace frameproof {
namespace {

// Positions are from the table's start. After a read out of bounds, or too much work, every read
// gives 0: so the counts of further loops are 0, and one check at the end is enough.
class GposReader {
 public:
  GposReader(absl::string_view table, std::span<const uint32_t> glyphs,
             const std::function<Coord(int16_t)>& to_pixels)
      : table_(table), glyphs_(glyphs), to_pixels_(to_pixels) {}

  absl::StatusOr<GlyphKerning> Read() {
    GlyphKerning all;
    absl::flat_hash_set<size_t> seen;
    for (const size_t script : Scripts()) {
      for (const size_t lookup : KerningLookups(script)) {
        if (seen.insert(lookup).second) AddLookup(lookup);
      }
      all.merge(script_pairs_);
      script_pairs_.clear();
    }
    if (damaged_) return Invalid("the font's GPOS table is damaged");
    if (work_left_ >= 0) return all;
    return Invalid("the font's kerning is past the limit of about ", kMaxKerningPairs, " pairs");
  }

 private:
  static constexpr int64_t kWorkPerPair = 16;

  bool Spend(int64_t work) { return (work_left_ -= work) >= 0 && !damaged_; }

  size_t Word(size_t at) {
    damaged_ |= at + 2 > table_.size();
    return Spend(1) ? Unsigned(table_)[at] << 8 | Unsigned(table_)[at + 1] : 0;
  }
  bool HasTag(size_t at, absl::string_view tag) {
    damaged_ |= at + tag.size() > table_.size();
    return !damaged_ && absl::StartsWith(table_.substr(at), tag);
  }

  std::vector<size_t> Scripts() {
    const size_t list = Word(4);
    std::vector<size_t> scripts;
    for (size_t i = 0; list != 0 && i < Word(list); ++i) {
      const size_t record = list + 2 + 6 * i;
      scripts.push_back(list + Word(record + 4));
      if (HasTag(record, "latn")) std::swap(scripts.front(), scripts.back());
    }
    return scripts;
  }

  // Those of the script's default language.
  std::vector<size_t> KerningLookups(size_t script) {
    const size_t features = Word(6);
    const size_t all = Word(8);
    const size_t language = script + Word(script);
    std::vector<size_t> lookups;
    for (size_t i = 0; language != script && i < Word(language + 4); ++i) {
      const size_t record = features + 2 + 6 * Word(language + 6 + 2 * i);
      if (!HasTag(record, "kern")) continue;
      const size_t feature = features + Word(record + 4);
      for (size_t j = 0; j < Word(feature + 2) && Spend(kWorkPerPair); ++j) {
        lookups.push_back(all + Word(all + 2 + 2 * Word(feature + 4 + 2 * j)));
      }
    }
    return lookups;
  }

  void AddLookup(size_t lookup) {
    constexpr size_t kPairs = 2;
    constexpr size_t kExtension = 9;
    settled_firsts_.clear();
    settled_pairs_.clear();
    for (size_t i = 0; i < Word(lookup + 4); ++i) {
      size_t type = Word(lookup);
      size_t part = lookup + Word(lookup + 6 + 2 * i);
      if (type == kExtension) {
        type = Word(part + 2);
        part += Word(part + 4) << 16 | Word(part + 6);
      }
      if (type != kPairs) continue;
      if (Word(part) == 1) AddListedPairs(part);
      if (Word(part) == 2) AddClassPairs(part);
    }
  }

  // Calls visit(glyph, number, place in its range) for our glyphs in a list of ranges.
  template <typename Visit>
  void ForEachInRanges(size_t list, Visit visit) {
    for (size_t i = 0; i < Word(list + 2); ++i) {
      const size_t range = list + 4 + 6 * i;
      const size_t first = Word(range);
      for (auto glyph = std::ranges::lower_bound(glyphs_, first);
           glyph != glyphs_.end() && *glyph <= Word(range + 2); ++glyph) {
        visit(*glyph, Word(range + 4), *glyph - first);
      }
    }
  }

  // The first glyphs that a part covers and no earlier one settled, with their places in its list.
  std::map<uint32_t, size_t> Covered(size_t part) {
    const size_t list = part + Word(part + 2);
    std::map<uint32_t, size_t> covered;
    const auto add = [&](uint32_t glyph, size_t start, size_t place) {
      if (IsOurs(glyph) && !settled_firsts_.contains(glyph)) covered[glyph] = start + place;
    };
    if (Word(list) == 2) ForEachInRanges(list, add);
    for (size_t i = 0; Word(list) == 1 && i < Word(list + 2); ++i)
      add(Word(list + 4 + 2 * i), 0, i);
    return covered;
  }

  // A glyph that isn't listed is of class 0.
  absl::flat_hash_map<uint32_t, size_t> Classes(size_t part, size_t offset) {
    absl::flat_hash_map<uint32_t, size_t> classes;
    if (offset == 0) return classes;
    const size_t list = part + offset;
    if (Word(list) == 2) {
      ForEachInRanges(list,
                      [&](uint32_t glyph, size_t number, size_t) { classes[glyph] = number; });
    }
    for (size_t i = 0; Word(list) == 1 && i < Word(list + 4); ++i) {
      classes[Word(list + 2) + i] = Word(list + 6 + 2 * i);
    }
    return classes;
  }

  // A pair's values are a word for each bit of the part's two formats.
  size_t ValuesSize(size_t part) {
    return 2 * (std::popcount(Word(part + 4)) + std::popcount(Word(part + 6)));
  }
  Coord FirstAdvance(size_t part, size_t values) {
    constexpr size_t kAdvanceBit = 4;
    const size_t format = Word(part + 4);
    if ((format & kAdvanceBit) == 0) return 0;
    return to_pixels_(static_cast<int16_t>(Word(values + 2 * std::popcount(format % kAdvanceBit))));
  }

  void AddListedPairs(size_t part) {
    const size_t size = 2 + ValuesSize(part);
    for (const auto& [first, place] : Covered(part)) {
      const size_t list = part + Word(part + 10 + 2 * place);
      for (size_t i = 0; i < Word(list) && Spend(kWorkPerPair); ++i) {
        const size_t record = list + 2 + size * i;
        const uint32_t second = Word(record);
        if (!IsOurs(second) || !settled_pairs_.emplace(first, second).second) continue;
        if (const Coord amount = FirstAdvance(part, record + 2))
          script_pairs_[{first, second}] += amount;
      }
    }
  }

  void AddClassPairs(size_t part) {
    const size_t size = ValuesSize(part);
    auto rows = Classes(part, Word(part + 8));
    auto columns = Classes(part, Word(part + 10));
    std::map<size_t, std::vector<uint32_t>> members;
    if (!Spend(std::ssize(glyphs_))) return;
    for (const uint32_t glyph : glyphs_) members[columns[glyph]].push_back(glyph);
    for (const auto& [first, place] : Covered(part)) {
      settled_firsts_.insert(first);
      for (const auto& [column, seconds] : members) {
        if (!Spend(1)) return;
        if (rows[first] >= Word(part + 12) || column >= Word(part + 14)) continue;
        const Coord amount =
            FirstAdvance(part, part + 16 + size * (rows[first] * Word(part + 14) + column));
        if (amount == 0 || !Spend(kWorkPerPair * std::ssize(seconds))) continue;
        for (const uint32_t second : seconds) {
          if (!settled_pairs_.contains({first, second})) script_pairs_[{first, second}] += amount;
        }
      }
    }
  }

  bool IsOurs(uint32_t glyph) const { return std::ranges::binary_search(glyphs_, glyph); }

  absl::string_view table_;
  std::span<const uint32_t> glyphs_;
  const std::function<Coord(int16_t)>& to_pixels_;
  bool damaged_ = false;
  int64_t work_left_ = kWorkPerPair * kMaxKerningPairs;
  // A script's lookups add up. Within one, the first part that has a pair settles it, and a part
  // by classes has every pair of the glyphs that it covers.
  GlyphKerning script_pairs_;
  absl::flat_hash_set<uint32_t> settled_firsts_;
  absl::flat_hash_set<std::pair<uint32_t, uint32_t>> settled_pairs_;
};

}  // namespace

absl::Status CheckTablesAreWhole(absl::string_view file) {
  constexpr size_t kHeaderSize = 12;
  constexpr size_t kRecordSize = 16;
  const auto truncated = [] { return Invalid("the font is truncated in its list of tables"); };
  if (file.size() < kHeaderSize + kRecordSize) return truncated();
  const size_t start = absl::StartsWith(file, "ttcf") ? BigEndian(file, kHeaderSize) : 0;
  if (start + kHeaderSize > file.size()) return truncated();
  const size_t end = start + kHeaderSize + kRecordSize * (BigEndian(file, start + 4) >> 16);
  if (end > file.size()) return truncated();
  for (size_t record = start + kHeaderSize; record < end; record += kRecordSize) {
    if (size_t{BigEndian(file, record + 8)} + BigEndian(file, record + 12) <= file.size()) continue;
    return Invalid("the font is truncated in its \"", absl::CEscape(file.substr(record, 4)),
                   "\" table");
  }
  return absl::OkStatus();
}

absl::StatusOr<GlyphKerning> ReadGposKerning(absl::string_view table,
                                             std::span<const uint32_t> glyphs,
                                             const std::function<Coord(int16_t)>& to_pixels) {
  return GposReader(table, glyphs, to_pixels).Read();
}

}  // namespace frameproof
