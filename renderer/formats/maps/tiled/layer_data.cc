#include "renderer/formats/maps/tiled/layer_data.h"

#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "renderer/formats/binary/bytes.h"
#include "renderer/formats/binary/compression.h"

namespace frameproof::tiled {
namespace {

using Gids = std::vector<uint32_t>;

enum Encoding : uint8_t { kElements, kCsv, kBase64 };
enum Compression : uint8_t { kNone, kZlib, kGzip, kZstd };

constexpr Coord kGridSide = Coord{1} << 24;

absl::Status AppendGid(absl::string_view text, Gids& gids) {
  if (absl::SimpleAtoi(text, &gids.emplace_back())) return absl::OkStatus();
  return Invalid("\"", absl::StripAsciiWhitespace(text).substr(0, 20), "\" is not a tile number");
}

absl::StatusOr<std::string> Decompress(std::string packed, int compression, int64_t size) {
  if (compression == kNone) return packed;
  if (compression == kGzip) return Gunzip(packed, size);
  std::string bytes(size, '\0');
  const auto unpack = compression == kZlib ? InflateExactly : UnzstdExactly;
  if (unpack(packed, {reinterpret_cast<uint8_t*>(bytes.data()), bytes.size()})) return bytes;
  return Invalid("the compressed data is damaged, or doesn't hold ", size / 4, " tiles");
}

// `block` is `data` or one of its chunks.
absl::StatusOr<Gids> Decode(Node data, Node block, int64_t count) {
  Attributes format(data);
  const int encoding = format.Choice("encoding", {"xml", "csv", "base64"});
  const int compression = format.Choice("compression", {"none", "zlib", "gzip", "zstd"});
  RETURN_IF_ERROR(format.status());
  const absl::string_view text = absl::StripAsciiWhitespace(block.text().get());
  Gids gids;
  if (encoding == kElements) {
    for (const Node tile : block.children("tile")) {
      RETURN_IF_ERROR(AppendGid(tile.attribute("gid").as_string("0"), gids));
    }
  } else if (encoding == kCsv) {
    for (const absl::string_view gid : absl::StrSplit(text, ',', absl::SkipEmpty())) {
      RETURN_IF_ERROR(AppendGid(gid, gids));
    }
  } else {
    std::string bytes;
    if (!absl::Base64Unescape(text, &bytes)) return Invalid("the data is not valid base64");
    ASSIGN_OR_RETURN(bytes, Decompress(std::move(bytes), compression, 4 * count));
    if (bytes.size() % 4 != 0) return Invalid("the data ends in the middle of a tile");
    gids.resize(bytes.size() / 4);
    for (size_t i = 0; i < gids.size(); ++i) gids[i] = LittleEndian(bytes, 4 * i);
  }
  if (std::ssize(gids) != count)
    return Invalid("the data has ", gids.size(), " tiles, not ", count);
  return gids;
}

// `shape` is the layer or the chunk that gives the block's place and size.
absl::Status VisitBlock(Node data, Node block, Node shape, Budget& cells,
                        const CellVisitor& visit) {
  Attributes attributes(shape);
  const Rect area{attributes.Integer("x", 0, -kGridSide, kGridSide),
                  attributes.Integer("y", 0, -kGridSide, kGridSide),
                  attributes.Integer("width", std::nullopt, 0, kGridSide),
                  attributes.Integer("height", std::nullopt, 0, kGridSide)};
  RETURN_IF_ERROR(attributes.status());
  if (area.empty()) return absl::OkStatus();
  RETURN_IF_ERROR(cells.Spend(area.size().area()));
  ASSIGN_OR_RETURN(const Gids gids, Decode(data, block, area.size().area()));
  const uint32_t* gid = gids.data();
  for (Coord y = area.y; y < area.bottom(); ++y) {
    for (Coord x = area.x; x < area.right(); ++x, ++gid) {
      if ((*gid & kTileNumber) != 0) RETURN_IF_ERROR(visit({x, y}, *gid));
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status ForEachCell(Node layer, Budget& cells, const CellVisitor& visit) {
  const Node data = layer.child("data");
  // An infinite map's empty layer has a size, but no chunks.
  if (data.first_child().empty()) return absl::OkStatus();
  if (data.child("chunk").empty()) return VisitBlock(data, data, layer, cells, visit);
  for (const Node chunk : data.children("chunk")) {
    RETURN_IF_ERROR(VisitBlock(data, chunk, chunk, cells, visit));
  }
  return absl::OkStatus();
}

}  // namespace frameproof::tiled
