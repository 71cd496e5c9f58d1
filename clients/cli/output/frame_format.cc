#include "clients/cli/output/frame_format.h"

#include "clients/files/local_files.h"

namespace frameproof {

absl::StatusOr<pb::Output::Format> FormatFor(const std::string& path) {
  if (HasExtension(path, ".png")) return pb::Output::PNG;
  if (HasExtension(path, ".bin")) return pb::Output::PLAYDATE;
  if (HasExtension(path, ".strip")) return pb::Output::NES_STRIP;
  return Invalid(
      path, ": end the name in .png, in .bin for a raw Playdate frame, or in .strip for the NES");
}

}  // namespace frameproof
