#pragma once

#include <memory>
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
  // file. A very long file gives only its path. Any thread may call it, and only the first call
  // reads the file through.
  std::string Place(absl::string_view field) const;

  // Puts "path:line: " before an error, going by its field path, which is relative to `parent`.
  absl::Status Locate(const absl::Status& error, absl::string_view parent = "") const;

 private:
  struct Index;

  MessageFile(std::string path, Bytes text);

  absl::Status ParseInto(google::protobuf::Message& out) const;

  std::string path_;
  Bytes text_;
  std::shared_ptr<Index> index_;
};

// Indented, with zeros and empty lists written out, and a final new line.
std::string ToJson(const google::protobuf::Message& message);
// On one line.
std::string ToJsonLine(const google::protobuf::Message& message);
// Likewise, without zeros, empty lists or the new line.
std::string ToShortJson(const google::protobuf::Message& message);

}  // namespace frameproof
