#include "server/messages/field_lines.h"

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"

namespace frameproof {

std::string NormalizedName(absl::string_view name) {
  return absl::AsciiStrToLower(absl::StrReplaceAll(name, {{"_", ""}}));
}

FieldLines::Node FieldLines::Add(int line) {
  places_.push_back({line, {}});
  return static_cast<Node>(places_.size() - 1);
}

FieldLines::Node FieldLines::AddField(Node message, absl::string_view name, int line) {
  const auto [entry, is_new] = fields_.try_emplace(std::pair(message, NormalizedName(name)));
  if (is_new) entry->second = Add(line);
  return entry->second;
}

FieldLines::Node FieldLines::AddItem(Node field, int line) {
  const Node item = Add(line);
  places_[field].items.push_back(item);
  return item;
}

int FieldLines::LineOf(absl::string_view path) const {
  Node node = kRoot;
  for (const absl::string_view step : absl::StrSplit(path, '.')) {
    const auto [name, subscript] =
        std::pair<absl::string_view, absl::string_view>(absl::StrSplit(step, '['));
    // Text format doesn't say which fields are lists, so there each one has an item.
    const Node message = places_[node].items.empty() ? node : places_[node].items[0];
    const auto field = fields_.find(std::pair(message, NormalizedName(name)));
    if (field == fields_.end()) break;
    node = field->second;
    size_t index = 0;
    if (!absl::SimpleAtoi(absl::StripSuffix(subscript, "]"), &index)) continue;
    if (index >= places_[node].items.size()) break;
    node = places_[node].items[index];
  }
  return places_[node].line;
}

}  // namespace frameproof
