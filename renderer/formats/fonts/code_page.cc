#include "renderer/formats/fonts/code_page.h"

#include <iconv.h>

#include <cstdint>

#include "renderer/base/unicode.h"
#include "renderer/formats/binary/bytes.h"

namespace frameproof {

std::optional<CodePage> FindCodePage(const std::string& name) {
  iconv_t converter = iconv_open("UTF-32LE", name.c_str());
  if (reinterpret_cast<intptr_t>(converter) == -1) return std::nullopt;
  CodePage page;
  for (size_t code = 0; code < page.size(); ++code) {
    char byte = static_cast<char>(code);
    std::array<char, 4> character{};
    char* in = &byte;
    char* out = character.data();
    size_t in_left = 1;
    size_t out_left = character.size();
    iconv(converter, &in, &in_left, &out, &out_left);
    // Some encodings hold a letter back in case a mark follows.
    iconv(converter, nullptr, nullptr, &out, &out_left);
    page[code] = out_left == 0 ? LittleEndian({character.data(), character.size()}, 0) : kNotUtf8;
  }
  iconv_close(converter);
  return page;
}

}  // namespace frameproof
