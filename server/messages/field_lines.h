#pragma once

#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/string_view.h"

namespace frameproof {

// The line of each field of a message's file, as a tree: under a message are its fields, and under
// a field its items. Lines count from 1.
class FieldLines {
 public:
  using Node = int;
  static constexpr Node kRoot = 0;

  // A field that is given again keeps its first line.
  Node AddField(Node message, absl::string_view name, int line);
  Node AddItem(Node field, int line);

  // The line of a field such as "layers[1].flip_x", in either spelling, or of its nearest ancestor.
  int LineOf(absl::string_view path) const;

 private:
  struct Place {
    int line = 1;
    std::vector<Node> items;
  };

  Node Add(int line);

  std::vector<Place> places_ = {Place()};
  absl::flat_hash_map<std::pair<Node, std::string>, Node> fields_;
};

// flip_x and flipX are one field.
std::string NormalizedName(absl::string_view name);

}  // namespace frameproof
