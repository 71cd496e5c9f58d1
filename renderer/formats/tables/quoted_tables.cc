#include "renderer/formats/tables/quoted_tables.h"

#include <map>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "renderer/base/status.h"
#include "renderer/base/unicode.h"

namespace frameproof {
namespace {

// A file's words, strings and comments, with the spaces between them skipped.
class Scanner {
 public:
  explicit Scanner(absl::string_view file) : file_(file), rest_(file) { Take(0); }

  bool at_end() const { return rest_.empty(); }
  bool Sees(absl::string_view start) const { return absl::StartsWith(rest_, start); }
  bool Skip(absl::string_view start) { return Sees(start) && !Take(start.size()).empty(); }
  absl::string_view TakeLine() { return Take(rest_.find_first_of("\r\n")); }
  absl::string_view TakeWord() { return Take(rest_.find_first_of(" \t\r\n\"=")); }

  absl::Status SkipPast(absl::string_view end) {
    const size_t found = rest_.find(end);
    if (found == absl::string_view::npos) return Error("a comment is never closed");
    Take(found + end.size());
    return absl::OkStatus();
  }

  absl::StatusOr<std::string> TakeString() {
    if (!Sees("\"")) return Error("expected a string in straight quotes");
    size_t end = 1;
    while (end < rest_.size() && rest_[end] != '"') end += rest_[end] == '\\' ? 2 : 1;
    if (end >= rest_.size()) return Error("a quote is never closed");
    std::string text;
    std::string why;
    // Apple's \U takes four digits.
    const std::string escaped =
        absl::StrReplaceAll(rest_.substr(1, end - 1), {{"\\\\", "\\\\"}, {"\\U", "\\u"}});
    if (!absl::CUnescape(escaped, &text, &why)) return Error(why);
    if (!IsUtf8(text)) return Error("an escape gives bytes that aren't UTF-8");
    Take(end + 1);
    return text;
  }

  absl::Status Error(absl::string_view what) const {
    return Invalid("line ", TextLines(file_.substr(0, file_.size() - rest_.size())).size(), ": ",
                   what);
  }

 private:
  absl::string_view Take(size_t size) {
    const absl::string_view taken = rest_.substr(0, size);
    rest_ = absl::StripLeadingAsciiWhitespace(rest_.substr(taken.size()));
    return taken;
  }

  absl::string_view file_;
  absl::string_view rest_;
};

StringTable EmptyTable() { return {.columns = {"key", "text"}, .escapes = StringTable::kUndone}; }

struct PoEntry {
  bool fuzzy = false;
  std::optional<std::string> context;
  std::optional<std::string> id;
  std::optional<std::string> plural_id;
  // By what follows "msgstr": nothing, or "[0]" and so on.
  std::map<std::string, std::string> translations;
};

absl::Status AddRows(const PoEntry& entry, StringTable& table) {
  // The entry without an id is the file's header.
  if (!entry.context && entry.id == "") return absl::OkStatus();
  const std::string key = absl::StrCat(entry.context ? *entry.context + "|" : "", entry.id.value());
  bool shows_original = entry.fuzzy;
  for (const auto& [form, text] : entry.translations) {
    shows_original |= text.empty();
    if (!text.empty()) RETURN_IF_ERROR(table.AddRow({key + form, text}));
  }
  if (!shows_original) return absl::OkStatus();
  RETURN_IF_ERROR(table.AddRow({key + " (untranslated)", entry.id}));
  return entry.plural_id ? table.AddRow({key + " (untranslated plural)", entry.plural_id})
                         : absl::OkStatus();
}

absl::Status TakePoField(Scanner& scanner, PoEntry& entry) {
  absl::string_view word = scanner.TakeWord();
  std::optional<std::string>* const field = word == "msgctxt"        ? &entry.context
                                            : word == "msgid"        ? &entry.id
                                            : word == "msgid_plural" ? &entry.plural_id
                                                                     : nullptr;
  if (field == nullptr && !absl::ConsumePrefix(&word, "msgstr"))
    return scanner.Error("expected msgctxt, msgid, msgid_plural or msgstr");
  if (field == nullptr && !entry.id) return scanner.Error("this msgstr has no msgid");
  if (field != nullptr ? field->has_value() : entry.translations.contains(std::string(word)))
    return scanner.Error("the entry before this is not whole");
  std::string& text = field != nullptr ? field->emplace() : entry.translations[std::string(word)];
  do {
    ASSIGN_OR_RETURN(const std::string part, scanner.TakeString());
    text += part;
  } while (scanner.Sees("\""));
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<StringTable> ReadPoTable(absl::string_view file) {
  StringTable table = EmptyTable();
  Scanner scanner(file);
  PoEntry entry;
  while (!scanner.at_end()) {
    if (scanner.Sees("#")) {
      const absl::string_view comment = scanner.TakeLine();
      entry.fuzzy |= absl::StartsWith(comment, "#,") && absl::StrContains(comment, "fuzzy");
      // The flags were those of an obsolete entry.
      if (absl::StartsWith(comment, "#~")) entry.fuzzy = false;
      continue;
    }
    RETURN_IF_ERROR(TakePoField(scanner, entry));
    if (!entry.translations.empty() && !scanner.Sees("msgstr"))
      RETURN_IF_ERROR(AddRows(std::exchange(entry, {}), table));
  }
  if (entry.id || entry.context) return scanner.Error("the last entry has no msgstr");
  return table;
}

absl::StatusOr<StringTable> ReadStringsTable(absl::string_view file) {
  StringTable table = EmptyTable();
  for (Scanner scanner(file); !scanner.at_end();) {
    if (scanner.Sees("--") || scanner.Sees("//")) {
      scanner.TakeLine();
    } else if (scanner.Skip("/*")) {
      RETURN_IF_ERROR(scanner.SkipPast("*/"));
    } else if (!scanner.Skip(";")) {
      ASSIGN_OR_RETURN(std::string key,
                       scanner.Sees("\"") ? scanner.TakeString() : std::string(scanner.TakeWord()));
      if (!scanner.Skip("=")) return scanner.Error("expected \"key\" = \"text\"");
      ASSIGN_OR_RETURN(std::string text, scanner.TakeString());
      RETURN_IF_ERROR(table.AddRow({std::move(key), std::move(text)}));
    }
  }
  return table;
}

}  // namespace frameproof
