#include "clients/suites/named_pictures.h"

#include "absl/strings/str_split.h"

namespace frameproof {
namespace {

bool NamesNoInput(const fs::path& path, bool is_folder) {
  const std::string name = path.filename();
  if (is_folder) return name == ".git" || name == "node_modules";
  constexpr const char* kKinds[] = {".txtpb", ".textproto", ".textpb", ".pbtxt", ".prototxt",
                                    ".txt",   ".json",      ".tmj",    ".tsj",   ".tmx",
                                    ".tsx",   ".xml",       ".fnt"};
  return name == "report.json" ||
         std::ranges::none_of(kKinds, [&](const char* kind) { return HasExtension(name, kind); });
}

}  // namespace

std::map<fs::path, std::string> PicturesNamedBelow(const fs::path& folder) {
  std::map<fs::path, std::string> namers;
  for (const std::string& name :
       ListFiles(folder, NamesNoInput).value_or(std::vector<std::string>())) {
    const std::string path = FromHere(folder / name);
    const absl::StatusOr<Bytes> text = ReadFile(path);
    if (!text.ok()) continue;
    for (const absl::string_view piece : absl::StrSplit(**text, absl::ByAnyChar("\"'"))) {
      if (!HasExtension(piece, ".png")) continue;
      for (const fs::path& step : LinkChain(Beside(path, std::string(piece))))
        namers.emplace(PlaceOf(step), path);
    }
  }
  return namers;
}

}  // namespace frameproof
