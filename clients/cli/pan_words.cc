#include "clients/cli/pan_words.h"

#include <map>

#include "absl/strings/str_format.h"
#include "clients/cli/flag_values.h"
#include "clients/cli/terminal.h"

namespace frameproof {

void PrintRow(const pb::Frame& frame, bool incremental) {
  const bool one_bit = frame.view().target() == pb::ONE_BIT;
  if (frame.index() == 0) {
    std::string header = absl::StrCat(" frame       x       y    tick  changed",
                                      one_bit ? "  rows" : "", incremental ? "  redrawn" : "");
    for (int i = 0; i < frame.stamps_size(); ++i) header += "  written  visible  under stamp";
    PrintLine(header);
  }
  const pb::View& view = frame.view();
  const auto since_last = [&](int64_t count) {
    return frame.has_change() ? absl::StrCat(count) : "-";
  };
  std::string row =
      absl::StrFormat("%6d %7d %7d %7d %8s", frame.index(), view.camera().x(), view.camera().y(),
                      view.tick(), since_last(frame.change().changed_pixels()));
  int64_t rows = 0;
  int64_t redrawn = 0;
  for (const pb::RowRun& run : frame.change().rows()) rows += run.last() - run.first() + 1;
  for (const pb::Rect& area : frame.redrawn()) redrawn += int64_t{area.width()} * area.height();
  if (one_bit) absl::StrAppendFormat(&row, " %5s", since_last(rows));
  if (incremental) absl::StrAppendFormat(&row, " %8d", redrawn);
  for (int i = 0; i < frame.stamps_size(); ++i) {
    absl::StrAppendFormat(&row, " %8d %8d %12s", frame.stamps(i).written(),
                          frame.stamps(i).visible(),
                          since_last(frame.has_change() ? frame.change().stamp_pixels(i) : 0));
  }
  PrintLine(row);
}

std::string Reproduction(const PanFlags& flags, const pb::Counterexample& example,
                         const std::vector<std::string>& variables) {
  std::string command = "frameproof pan";
  if (!flags.scene.empty()) absl::StrAppend(&command, " ", ShellWord(flags.scene));
  const auto add = [&](absl::string_view flag, const std::vector<std::string>& values) {
    for (const std::string& value : values) {
      if (!value.empty() && value != "0")
        absl::StrAppend(&command, " ", flag, "=", ShellWord(value));
    }
  };
  const pb::Point& to = example.view().camera();
  const pb::Point& from = example.has_earlier_view() ? example.earlier_view().camera() : to;
  add("--from", {absl::StrCat(from.x(), ",", from.y())});
  add("--to", {absl::StrCat(to.x(), ",", to.y())});
  add("--step", {absl::StrCat(std::max(std::abs(Coord{to.x()} - from.x()),
                                       std::abs(Coord{to.y()} - from.y())))});
  add("--seed", {absl::StrCat(flags.seed)});
  add("--tick", {absl::StrCat(example.view().tick())});
  add("--target", {example.view().target() == pb::ONE_BIT ? "one-bit" : ""});
  add("--size", {flags.size});
  add("--cells", {flags.cells});
  add("--shrub", flags.shrubs);
  add("--walker", flags.walkers);
  add("--var", variables);
  add("--text", flags.texts);
  add("--stamp", flags.stamps);
  add("--may-cover", flags.may_cover);
  return command;
}

std::vector<std::string> VariablesAt(const Sequence& sequence, int64_t index) {
  const auto& given = sequence.listed()[sequence.ListedIndex(index)].variables();
  std::map<std::string, std::string> values(given.begin(), given.end());
  for (size_t i = 0; i < sequence.counter_names().size(); ++i) {
    values[sequence.counter_names()[i]] = absl::StrCat(sequence.CounterAt(index, i));
  }
  std::vector<std::string> words;
  words.reserve(values.size());
  for (const auto& [name, value] : values) words.push_back(absl::StrCat(name, "=", value));
  return words;
}

}  // namespace frameproof
