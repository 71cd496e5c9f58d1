#pragma once

#include "absl/strings/string_view.h"
#include "frameproof/v1/requests.pb.h"
#include "renderer/base/limits.h"

namespace frameproof {

// A stream's messages stay within 1 MiB, framing included, so that stock clients can take them.
inline constexpr size_t kPieceBytes = (size_t{1} << 20) - 64;

// Room for the largest file, and a scene to go with it.
inline constexpr int64_t kRequestBytes = limits::kFileBytes + (4 << 20);

// Calls send(Piece&) for each piece of `bytes`, and stops if it returns false.
template <typename Send>
bool SendInPieces(absl::string_view bytes, Send send) {
  do {
    v1::Piece piece;
    piece.set_data(std::string(bytes.substr(0, kPieceBytes)));
    bytes.remove_prefix(piece.data().size());
    piece.set_last(bytes.empty());
    if (!send(piece)) return false;
  } while (!bytes.empty());
  return true;
}

}  // namespace frameproof
