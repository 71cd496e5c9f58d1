#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "google/protobuf/message.h"
#include "renderer/base/file_reader.h"

namespace frameproof {

// A file that holds one message: ProtoJSON if its name ends in .json, else text format.
class MessageFile {
 public:
  // Errors start with "path:line: ".
  static absl::StatusOr<MessageFile> Parse(const std::string& path, Bytes text,
                                           google::protobuf::Message& out);

  const std::string& path() const { return path_; }
  const std::string& text() const { return *text_; }

  // "path:line" of a field, such as "layers[1].ops[0].text", or of its nearest ancestor in the
  // file. A very long file gives only its path.
  std::string Place(absl::string_view field) const;

  // Puts "path:line: " before an error, going by its field path, which is relative to `parent`.
  absl::Status Locate(const absl::Status& error, absl::string_view parent = "") const;

 private:
  MessageFile(std::string path, Bytes text, const google::protobuf::Message& kind);

  absl::Status ParseInto(google::protobuf::Message& out) const;

  std::string path_;
  Bytes text_;
  const google::protobuf::Message* prototype_;
};

// Indented, with zeros and empty lists written out, and a final new line.
std::string ToJson(const google::protobuf::Message& message);
// On one line.
std::string ToJsonLine(const google::protobuf::Message& message);

}  // namespace frameproof
