#pragma once

#include <initializer_list>
#include <memory>
#include <optional>
#include <pugixml.hpp>
#include <string>

#include "renderer/base/file_reader.h"
#include "renderer/base/limits.h"
#include "renderer/pixels/color.h"

namespace frameproof::tiled {

using Node = pugi::xml_node;
using Document = std::unique_ptr<pugi::xml_document>;

// Reads a file in either of Tiled's formats as XML, whose root must be a `kind`: "map", "tileset"
// or "template". Errors name the file.
absl::StatusOr<Document> LoadDocument(const std::string& name, const char* kind,
                                      const FileReader& read);

// `file` without a byte order mark or leading space.
absl::string_view Content(absl::string_view file);

// Reads an element's attributes and keeps the first error. What it returns is always in range.
class Attributes {
 public:
  // Those that `node` lacks come from `defaults`.
  explicit Attributes(Node node, Node defaults = {}) : node_(node), defaults_(defaults) {}

  // An attribute with no `fallback` is required.
  double Real(const char* name, std::optional<double> fallback, int64_t low = -limits::kCoordinate,
              int64_t high = limits::kCoordinate);
  int64_t Integer(const char* name, std::optional<int64_t> fallback,
                  int64_t low = -limits::kCoordinate, int64_t high = limits::kCoordinate);
  bool Flag(const char* name, bool fallback) { return Integer(name, fallback, 0, 1) != 0; }
  // RRGGBB or AARRGGBB, with or without a "#".
  std::optional<Color> HexColor(const char* name);
  // The position of the value among `choices`. The first is the default.
  int Choice(const char* name, std::initializer_list<absl::string_view> choices);

  const absl::Status& status() const { return status_; }

 private:
  absl::string_view Text(const char* name) const;

  Node node_;
  Node defaults_;
  absl::Status status_;
};

}  // namespace frameproof::tiled
