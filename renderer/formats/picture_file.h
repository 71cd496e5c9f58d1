#pragma once

#include <span>

#include "renderer/base/file_reader.h"
#include "renderer/formats/png/png_reader.h"

// Pictures of every format, whether we read it or only know its name.
namespace frameproof {

struct PictureFormat {
  // For people, with its article: "a BMP".
  absl::string_view name;
  // Each with its dot, and one more after the last.
  absl::string_view extensions;
  // Null if the format has no signature.
  bool (*has_signature)(absl::string_view file);
  // Null if we don't read it.
  absl::Status (*read)(absl::string_view file, Fidelity fidelity, Image& out);
};

// Enough of a file's start to show its signature.
inline constexpr size_t kSignatureBytes = 18;

// Each is null if it knows of none.
const PictureFormat* FormatWithSignature(absl::string_view file);
const PictureFormat* FormatWithExtension(absl::string_view name);

// Goes by the signature, or else by the name. On failure `out` is unspecified.
absl::Status ReadPicture(absl::string_view name, absl::string_view file, Fidelity fidelity,
                         Image& out);

// An asset's colours. A PNG may be longer than a frame. Errors name the file.
absl::StatusOr<Surface<Color>> LoadPicture(const std::string& name, const FileReader& read);

// The first of the names that `read` has, or else the first one's error.
absl::StatusOr<std::string> FirstPresent(std::span<const std::string> names,
                                         const FileReader& read);

// Where the picture that the file `referrer` calls `path` may be. Exporters write paths that held
// only on the artist's machine, and files get renamed. If it is the referrer's `only` picture, it
// may share its name.
std::vector<std::string> PlacesOfPicture(const std::string& referrer, const std::string& path,
                                         bool only);

// The pictures one below another, on clear. Sets `tops` to the row at which each starts.
absl::StatusOr<Surface<Color>> Stacked(std::vector<Surface<Color>> pictures,
                                       std::vector<Coord>& tops);

}  // namespace frameproof
