#include "clients/cli/flags/view_lines.h"

#include <iomanip>
#include <sstream>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "clients/cli/flags/flag_values.h"
#include "renderer/base/unicode.h"

namespace frameproof {

absl::Status ViewLines::Parse(const std::string& line) {
  if (!IsUtf8(line)) return Invalid("it is not UTF-8");
  std::istringstream words(line);
  std::string word;
  words >> word;
  RETURN_IF_ERROR(ParseFlag("the camera", word, last_.mutable_to()));
  if (absl::ascii_isdigit((words >> std::ws).peek()) &&
      !(words >> word && absl::SimpleAtoi(word, &next_tick_))) {
    return Invalid("\"", word, "\" is not a tick");
  }
  for (std::string value; std::getline(words >> std::ws, word, '='); value.clear()) {
    if (words.eof() || word.find(' ') != std::string::npos)
      return Invalid("expected NAME=VALUE, not \"", word, "\"");
    if (words.peek() != ' ') words >> std::quoted(value);
    (*last_.mutable_variables())[word] = value;
  }
  RETURN_IF_ERROR(CheckRange("the tick", next_tick_, 0, limits::kTick));
  last_.set_tick(static_cast<int32_t>(std::exchange(next_tick_, next_tick_ + ticks_per_frame_)));
  last_.set_frames(1);
  return absl::OkStatus();
}

absl::StatusOr<int64_t> ViewLines::Read(bool to_the_end, pb::CameraScript& out) {
  constexpr int64_t kBatch = 1024;
  out.Clear();
  if (last_.has_to()) *out.mutable_start() = last_;
  int64_t count = 0;
  const auto wants_more = [&] {
    return to_the_end || count == 0 || (count < kBatch && input_.rdbuf()->in_avail() > 0);
  };
  for (std::string text; wants_more() && std::getline(input_, text);) {
    ++line_number_;
    const absl::string_view line = absl::StripAsciiWhitespace(WithoutByteOrderMark(text));
    if (line.empty() || line[0] == '#') continue;
    RETURN_IF_ERROR(
        At(absl::StrCat("standard input, line ", line_number_), Parse(std::string(line))));
    *(out.has_start() ? out.add_steps() : out.mutable_start()) = last_;
    RETURN_IF_ERROR(
        CheckRange("standard input: the views of one file", ++count, 0, limits::kOperations));
  }
  return count;
}

}  // namespace frameproof
