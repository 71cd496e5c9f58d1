// Finds stored pictures that the disk has damaged.

#include "renderer/base/room.h"
#include "renderer/base/stop.h"
#include "renderer/formats/png/png_chunks.h"
#include "server/history/history.h"

namespace frameproof {
namespace {

// DataLoss if it is damaged. A PNG's checksums cover all of it, so it needn't be decoded.
absl::Status CheckPicture(Database& database, const std::string& digest) {
  const std::optional<int64_t> image =
      database.Run("SELECT id FROM images WHERE digest = ?", digest);
  if (!image) return absl::OkStatus();
  const Refusable refusable;
  std::string png;
  bool in_place = true;
  for (Database::Rows pieces =
           database.Query("SELECT start, data FROM pngs WHERE image = ? ORDER BY start", *image);
       pieces.Next();) {
    in_place &= pieces.Number(0) == std::ssize(png);
    absl::StrAppend(&png, pieces.Text(1));
  }
  return in_place && ReadPngChunks(png).ok() ? absl::OkStatus() : absl::DataLossError(digest);
}

absl::Status DropPicture(Database& database, const std::string& digest) {
  const auto drop = [&](bool with_pieces) {
    return database.Write([&] {
      if (with_pieces)
        database.Run("DELETE FROM pngs WHERE image IN (SELECT id FROM images WHERE digest = ?)",
                     digest);
      database.Run("DELETE FROM images WHERE digest = ?", digest);
      return absl::OkStatus();
    });
  };
  // SQLite can't delete a row whose chain of pages is broken, so then the pieces are left behind.
  const absl::Status dropped = drop(true);
  return absl::IsDataLoss(dropped) ? drop(false) : dropped;
}

}  // namespace

absl::Status History::DropDamaged(const Submission& submission) {
  for (const std::string& digest : submission.images) {
    if (ShouldStop()) break;
    // A transaction each, since damage ends one.
    const absl::Status status = database_->Read([&] { return CheckPicture(*database_, digest); });
    RETURN_IF_ERROR(absl::IsDataLoss(status) ? DropPicture(*database_, digest) : status);
  }
  return absl::OkStatus();
}

}  // namespace frameproof
