#include "clients/suites/goldens/golden_paths.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "renderer/base/sha256.h"

namespace frameproof {
namespace {

bool IsReservedOnWindows(absl::string_view name) {
  const std::string stem = absl::AsciiStrToUpper(name.substr(0, name.find('.')));
  const bool numbered = stem.size() == 4 && absl::ascii_isdigit(stem[3]);
  return stem == "CON" || stem == "PRN" || stem == "AUX" || stem == "NUL" ||
         (numbered && (stem.starts_with("COM") || stem.starts_with("LPT")));
}

fs::path InEitherCase(fs::path golden) {
  const fs::path usual = golden.replace_extension(".png");
  return !Exists(usual) && Exists(golden.replace_extension(".PNG")) ? golden : usual;
}

}  // namespace

std::string EscapeName(absl::string_view name) {
  constexpr size_t kLongest = 160;
  std::string escaped;
  for (size_t i = 0; i < name.size(); ++i) {
    const auto byte = static_cast<uint8_t>(name[i]);
    const bool at_an_end = i == 0 || i + 1 == name.size();
    if (byte < 0x20 || byte == 0x7F || absl::StrContains("/\\:*?\"<>|%", name[i]) ||
        (at_an_end && (byte == '.' || byte == ' ')) || (i == 0 && IsReservedOnWindows(name))) {
      absl::StrAppendFormat(&escaped, "%%%02X", byte);
    } else {
      escaped += name[i];
    }
  }
  if (escaped.size() <= kLongest) return escaped;
  size_t cut = kLongest;
  while (cut > 0 && (escaped[cut] & 0xC0) == 0x80) --cut;
  return absl::StrCat(escaped.substr(0, cut), "%-", Sha256(name).substr(0, 32));
}

bool IsGoldenFolderName(const std::string& name) {
  return name == "approved" || name.ends_with(".approved");
}

bool HasSuite(const fs::path& folder) {
  if (!IsGoldenFolderName(folder.filename())) return false;
  const std::string& path = folder.native();
  const std::string stem = path.substr(0, path.rfind("approved"));
  return std::ranges::any_of(std::array{"suite.txtpb", "suite.json", "txtpb", "json"},
                             [&](const char* end) { return Exists(stem + end); });
}

fs::path GoldenFolder(const fs::path& suite) {
  std::string stem = suite.stem();
  if (absl::EqualsIgnoreCase(stem, "suite")) return suite.parent_path() / "approved";
  if (HasExtension(stem, ".suite")) stem = suite.stem().stem();
  return suite.parent_path() / (stem + ".approved");
}

fs::path CaseFolder(const fs::path& suite, absl::string_view case_name) {
  return GoldenFolder(suite) / EscapeName(case_name);
}

std::string GoldenName(absl::string_view frame) { return EscapeName(frame) + ".png"; }

fs::path GoldenPath(const fs::path& suite, absl::string_view case_name, absl::string_view frame,
                    absl::string_view variant) {
  return InEitherCase(CaseFolder(suite, case_name) / VariantFolder(variant) / GoldenName(frame));
}

std::string VariantFolder(absl::string_view variant) {
  return variant.empty() ? "" : "@" + EscapeName(variant);
}

std::string VariantFolderOf(const std::string& file) {
  const bool is_variant = file.starts_with('@') && std::ranges::count(file, '/') == 1;
  return is_variant ? file.substr(0, file.find('/')) : "";
}

bool IsVariantGolden(const fs::path& path, const fs::path& top) {
  const std::string below = path.lexically_relative(top);
  return !VariantFolderOf(below.substr(below.find('/') + 1)).empty();
}

fs::path SharedGolden(const fs::path& variant_golden) {
  return InEitherCase(variant_golden.parent_path().parent_path() / variant_golden.filename());
}

}  // namespace frameproof
