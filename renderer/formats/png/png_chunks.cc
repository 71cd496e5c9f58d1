#include "renderer/formats/png/png_chunks.h"

#include <libdeflate.h>

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/strip.h"
#include "renderer/formats/binary/bytes.h"

namespace frameproof {
namespace {

bool IsValidDepth(int color_type, int depth) {
  const bool narrow = depth == 1 || depth == 2 || depth == 4;
  switch (color_type) {
    case kPngGrey:
      return narrow || depth == 8 || depth == 16;
    case kPngIndexed:
      return narrow || depth == 8;
    case kPngRgb:
    case kPngGreyAlpha:
    case kPngRgba:
      return depth == 8 || depth == 16;
    default:
      return false;
  }
}

absl::Status ReadHeader(absl::string_view header, PngChunks& png) {
  if (header.size() != 13) return Invalid("the PNG's header has the wrong length");
  png.size = {BigEndian(header, 0), BigEndian(header, 4)};
  png.depth = Unsigned(header)[8];
  png.color_type = Unsigned(header)[9];
  png.interlaced = header[12] == 1;
  if (!IsValidDepth(png.color_type, png.depth) || header[10] != 0 || header[11] != 0 ||
      Unsigned(header)[12] > 1) {
    return Invalid("the PNG's header is not valid (colour type ", png.color_type, ", depth ",
                   png.depth, ")");
  }
  return absl::OkStatus();
}

absl::Status ReadChunk(absl::string_view type, absl::string_view content,
                       absl::string_view previous_type, PngChunks& png) {
  const auto misplaced = [&] { return Invalid("the PNG's ", type, " chunk is out of place"); };
  if (!std::ranges::all_of(type, absl::ascii_isalpha))
    return Invalid("the PNG is damaged: it has a chunk named ", absl::CHexEscape(type));
  if (previous_type.empty() != (type == "IHDR")) return misplaced();
  if (type == "IHDR") return ReadHeader(content, png);
  if (type == "IDAT") {
    if (!png.data.empty() && previous_type != "IDAT") return misplaced();
    png.data.push_back(content);
  } else if (type == "PLTE") {
    if (!png.data.empty() || !png.palette.empty() || !png.transparency.empty()) return misplaced();
    if (content.empty() || content.size() % 3 != 0 || content.size() > 768)
      return Invalid("the PNG's palette is not valid");
    png.palette = content;
  } else if (type == "tRNS") {
    if (!png.data.empty() || !png.transparency.empty()) return misplaced();
    png.transparency = content;
  } else if (type == "acTL") {
    png.animated = content.size() != 8 || BigEndian(content, 0) > 1;
  } else if (type == "IEND") {
    if (!content.empty()) return Invalid("the PNG is damaged: its IEND chunk is not empty");
  } else if (!absl::ascii_islower(type[0])) {
    return Invalid("the PNG has an unknown critical chunk, ", absl::CHexEscape(type));
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<PngChunks> ReadPngChunks(absl::string_view file, Coord longest_side) {
  if (absl::StartsWith(file, kGitLfsPointerStart)) {
    return Invalid("this is a Git LFS pointer, not an image; run `git lfs pull`");
  }
  if (!absl::ConsumePrefix(&file, kPngSignature)) {
    return Invalid(file.empty() ? "the file is empty" : "this is not a PNG file");
  }
  PngChunks png;
  for (absl::string_view previous_type; previous_type != "IEND";) {
    if (file.size() < 12 || BigEndian(file, 0) > file.size() - 12) {
      return Invalid("the PNG is truncated");
    }
    const size_t length = BigEndian(file, 0);
    const absl::string_view type = file.substr(4, 4);
    if (libdeflate_crc32(0, type.data(), 4 + length) != BigEndian(file, 8 + length)) {
      return Invalid("the PNG is damaged: its ", absl::CHexEscape(type),
                     " chunk fails its checksum");
    }
    RETURN_IF_ERROR(ReadChunk(type, file.substr(8, length), previous_type, png));
    if (type == "IHDR")
      RETURN_IF_ERROR(CheckImageSize(png.size.width, png.size.height, longest_side));
    previous_type = type;
    file.remove_prefix(12 + length);
  }
  png.is_followed_by_another = absl::StartsWith(file, kPngSignature);
  if (png.data.empty()) return Invalid("the PNG has no pixel data");
  if (png.color_type == kPngIndexed && png.palette.empty())
    return Invalid("the PNG has no palette");
  return png;
}

void AppendPngChunk(absl::string_view type, absl::string_view content, std::string& file) {
  AppendBigEndian(file, content.size());
  const size_t start = file.size();
  absl::StrAppend(&file, type, content);
  AppendBigEndian(file, libdeflate_crc32(0, file.data() + start, file.size() - start));
}

}  // namespace frameproof
