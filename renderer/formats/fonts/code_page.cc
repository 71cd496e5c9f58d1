#include "renderer/formats/fonts/code_page.h"

#include <iconv.h>

#include <array>

#include <cstdint>
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"

#include "renderer/base/unicode.h"
#include "renderer/formats/binary/bytes.h"

namespace frameproof {

namespace {

// Fonts leave out the `high_bits` that mark a code of two bytes in text.
std::optional<CodePage> MakeCodePage(const std::string& name, int bytes, uint32_t high_bits = 0) {
  iconv_t converter = iconv_open("UTF-32LE", name.c_str());
  if (reinterpret_cast<intptr_t>(converter) == -1) return std::nullopt;
  CodePage page(size_t{1} << (8 * bytes));
  for (size_t code = 0; code < page.size(); ++code) {
    const size_t sent = code > 255 ? code | high_bits : code;
    std::array<char, 2> pair{static_cast<char>(sent >> 8), static_cast<char>(sent)};
    std::array<char, 4> character{};
    size_t in_left = code > 255 ? 2 : 1;
    size_t out_left = character.size();
    char* in = pair.data() + pair.size() - in_left;
    char* out = character.data();
    iconv(converter, &in, &in_left, &out, &out_left);
    // Some encodings hold a letter back in case a mark follows.
    iconv(converter, nullptr, nullptr, &out, &out_left);
    page[code] =
        in_left + out_left == 0 ? LittleEndian({character.data(), character.size()}, 0) : kNotUtf8;
  }
  iconv_close(converter);
  return page;
}

}  // namespace

std::optional<CodePage> FindCodePage(const std::string& name) { return MakeCodePage(name, 1); }

std::optional<CodePage> FindX11CodePage(absl::string_view charset) {
  std::string label = absl::AsciiStrToUpper(charset);
  std::erase_if(label, [](char c) { return !absl::ascii_isalnum(c); });
  absl::string_view rest = label;
  const auto is = [&](absl::string_view start) { return absl::ConsumePrefix(&rest, start); };
  if (label.empty() || is("ISO10646") || is("UNICODE") || is("ISO646") || is("ASCII") ||
      is("USASCII") || absl::StrContains(label, "FONTSPECIFIC"))
    return CodePage();
  if (is("ISO8859")) return FindCodePage(absl::StrCat("ISO-8859-", rest));
  if (is("KOI8")) return FindCodePage(absl::StrCat("KOI8-", rest));
  if (is("MICROSOFTCP") || is("WINDOWS") || is("IBMCP") || is("CP"))
    return FindCodePage(absl::StrCat("CP", rest));
  if (is("RAWINR")) return FindCodePage("CP1251");
  if (is("TIS620")) return FindCodePage("TIS-620");
  if (is("GB2312")) return MakeCodePage("EUC-CN", 2, 0x8080);
  if (is("JISX0208")) return MakeCodePage("EUC-JP", 2, 0x8080);
  if (is("KSC5601")) return MakeCodePage("EUC-KR", 2, 0x8080);
  if (is("BIG5")) return MakeCodePage("BIG5", 2);
  return std::nullopt;
}

}  // namespace frameproof
