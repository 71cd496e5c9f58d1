#include "clients/suites/named_pictures.h"

#include <set>

#include "absl/strings/escaping.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"

namespace frameproof {
namespace {

bool NamesNoInput(const fs::path& path, bool is_folder) {
  const std::string name = path.filename();
  if (is_folder) return name == ".git" || name == "node_modules";
  constexpr const char* kKinds[] = {".txtpb", ".textproto", ".textpb", ".pbtxt", ".prototxt",
                                    ".txt",   ".json",      ".xml",    ".tmj",   ".tsj",
                                    ".tj",    ".tmx",       ".tsx",    ".tx",    ".ldtk",
                                    ".fnt",   ".atlas",     ".pack"};
  return name == "report.json" ||
         std::ranges::none_of(kKinds, [&](const char* kind) { return HasExtension(name, kind); });
}

// Each string that ends in ".png", however such files mark its ends: as it is, and as it would be
// with the escapes of XML, or of JSON and text format, undone.
std::set<std::string> PictureNamesIn(absl::string_view text) {
  std::set<std::string> names;
  constexpr absl::string_view kMarks[] = {"\"", "'", "<>", " =", {"\0", 1}};
  for (const absl::string_view marks : kMarks) {
    for (const absl::string_view piece :
         absl::StrSplit(text, absl::ByAnyChar(absl::StrCat("\r\n", marks)))) {
      if (!HasExtension(piece, ".png")) continue;
      names.emplace(piece);
      names.insert(absl::StrReplaceAll(
          piece,
          {{"&amp;", "&"}, {"&apos;", "'"}, {"&quot;", "\""}, {"&lt;", "<"}, {"&gt;", ">"}}));
      if (std::string plain; absl::CUnescape(absl::StrReplaceAll(piece, {{"\\/", "/"}}), &plain))
        names.insert(plain);
    }
  }
  return names;
}

}  // namespace

std::map<fs::path, std::string> PicturesNamedBelow(const fs::path& folder) {
  std::map<fs::path, std::string> namers;
  for (const std::string& name :
       ListFiles(folder, NamesNoInput).value_or(std::vector<std::string>())) {
    const std::string path = FromHere(folder / name);
    const absl::StatusOr<Bytes> text = ReadFile(path);
    if (!text.ok()) continue;
    for (const std::string& picture : PictureNamesIn(**text)) {
      for (const fs::path& step : LinkChain(Beside(path, picture)))
        namers.emplace(PlaceOf(step), path);
    }
  }
  return namers;
}

}  // namespace frameproof
