#pragma once

#include <functional>
#include <map>

#include "clients/files/file_system.h"

namespace frameproof {

// A disk in memory, for one thread, whose operations can be made to fail and whose power can be
// cut.
class FakeDisk final : public FileSystem {
 public:
  // Files by path, with their bytes.
  using Contents = std::map<std::string, std::string>;

  // How a run goes wrong at one operation.
  enum class Fault : uint8_t {
    // It fails, and those after it work.
    kError,
    // Nothing more is done.
    kKill,
    // Nor does anything survive that wasn't flushed.
    kPowerCut,
    // Likewise, but names reached the disk ahead of the files' bytes.
    kPowerCutKeepingNames,
    // Or only the names in the folder "out" did.
    kPowerCutKeepingOneFolder,
  };

  bool keeps_labels = true;

  // Writes files durably, as a user did long ago.
  void Put(const Contents& files) {
    for (const auto& [path, bytes] : files) {
      Node* node = root_.get();
      for (const fs::path& part : fs::path(path)) {
        std::shared_ptr<Node>& next = node->names[part];
        if (!next) next = std::make_shared<Node>();
        node->flushed_names[part] = next;
        node = next.get();
      }
      node->is_folder = false;
      node->bytes = node->flushed_bytes = bytes;
    }
  }

  Contents Files(bool hidden_too = false) const {
    Contents files;
    Gather(*root_, "", hidden_too, files);
    return files;
  }

  // Runs `work` with a fault at that operation, counted from 0, or after its last. Returns whether
  // it got that far.
  bool RunWith(Fault fault, int operation, const std::function<void()>& work) {
    fault_ = fault;
    countdown_ = operation;
    struck_ = false;
    work();
    countdown_ = -1;
    const bool struck = std::exchange(struck_, false);
    if (fault != Fault::kError && fault != Fault::kKill) CutPower(*root_, Find("out").get());
    return struck;
  }

  absl::StatusOr<Info> Stat(const fs::path& path) override {
    RETURN_IF_ERROR(Step(path));
    const std::shared_ptr<Node> node = Find(path);
    if (!node) return Info();
    return Info{
        node->is_folder ? Kind::kFolder : Kind::kFile, false, {0, std::hash<Node*>()(node.get())}};
  }

  absl::StatusOr<std::vector<std::string>> List(const fs::path& folder) override {
    ASSIGN_OR_RETURN(const auto node, Reach(folder));
    std::vector<std::string> names;
    for (const auto& [name, child] : node->names) names.push_back(name);
    return names;
  }

  absl::StatusOr<std::string> Read(const fs::path& path) override {
    ASSIGN_OR_RETURN(const auto node, Reach(path));
    return node->bytes;
  }

  absl::StatusOr<std::unique_ptr<File>> Create(const fs::path& path) override {
    ASSIGN_OR_RETURN(const auto folder, Reach(path.parent_path()));
    if (Find(path)) return SystemError(path, EEXIST);
    const auto node = folder->names[path.filename()] = std::make_shared<Node>();
    node->is_folder = false;
    return std::make_unique<FakeFile>(*this, path, node);
  }

  absl::StatusOr<std::unique_ptr<File>> OpenPipeOrDevice(const fs::path& path) override {
    return SystemError(path, ENXIO);
  }

  absl::Status MakeFolder(const fs::path& path) override {
    ASSIGN_OR_RETURN(const auto folder, Reach(path.parent_path()));
    folder->names.emplace(path.filename(), std::make_shared<Node>());
    return absl::OkStatus();
  }

  absl::Status Rename(const fs::path& from, const fs::path& to) override {
    ASSIGN_OR_RETURN(const auto node, Reach(from));
    const std::shared_ptr<Node> folder = Find(to.parent_path());
    if (!folder) return SystemError(to, ENOENT);
    Find(from.parent_path())->names.erase(from.filename());
    folder->names[to.filename()] = node;
    return absl::OkStatus();
  }

  absl::Status Remove(const fs::path& path) override {
    ASSIGN_OR_RETURN(const auto node, Reach(path));
    if (!node->names.empty()) return SystemError(path, ENOTEMPTY);
    Find(path.parent_path())->names.erase(path.filename());
    return absl::OkStatus();
  }

  absl::Status Flush(const std::vector<fs::path>& paths) override {
    ++flushes_;
    for (const fs::path& path : paths) {
      ASSIGN_OR_RETURN(const auto node, Reach(path));
      node->flushed_bytes = node->bytes;
      node->flushed_names = node->names;
    }
    return absl::OkStatus();
  }
  int flushes() const { return flushes_; }

  absl::Status SetLabel(const fs::path& path, const std::string& label) override {
    ASSIGN_OR_RETURN(const auto node, Reach(path));
    if (!keeps_labels) return SystemError(path, ENOTSUP);
    node->label = label;
    return absl::OkStatus();
  }

  std::string LabelOf(const fs::path& path) override { return Find(path)->label; }

  absl::StatusOr<Lock> LockFolder(const fs::path& folder, bool /*wait*/) override {
    ASSIGN_OR_RETURN(const auto node, Reach(folder));
    if (!node->is_folder) return SystemError(folder, ENOTDIR);
    if (std::exchange(node->locked, true)) return SystemError(folder, EWOULDBLOCK);
    return Lock(this, [node](void* /*unused*/) { node->locked = false; });
  }

 private:
  struct Node {
    bool is_folder = true;
    bool locked = false;
    std::string label;
    std::string bytes, flushed_bytes;
    std::map<std::string, std::shared_ptr<Node>> names, flushed_names;
  };

  class FakeFile final : public File {
   public:
    FakeFile(FakeDisk& disk, fs::path path, std::shared_ptr<Node> node)
        : disk_(disk), path_(std::move(path)), node_(std::move(node)) {}

    // A write that fails has written half.
    absl::Status Append(absl::string_view bytes) override {
      absl::Status status = disk_.Step(path_);
      absl::StrAppend(&node_->bytes, status.ok() ? bytes : bytes.substr(0, bytes.size() / 2));
      return status;
    }
    absl::Status Close() override { return disk_.Step(path_); }

   private:
    FakeDisk& disk_;
    fs::path path_;
    std::shared_ptr<Node> node_;
  };

  absl::Status Step(const fs::path& path) {
    const bool now = countdown_ == 0;
    --countdown_;
    struck_ |= now;
    return now || (struck_ && fault_ != Fault::kError) ? SystemError(path, EIO) : absl::OkStatus();
  }

  std::shared_ptr<Node> Find(const fs::path& path) const {
    std::shared_ptr<Node> node = root_;
    for (const fs::path& part : path) {
      if (part.empty()) continue;
      if (!node->names.contains(part)) return nullptr;
      node = node->names.at(part);
    }
    return node;
  }

  absl::StatusOr<std::shared_ptr<Node>> Reach(const fs::path& path) {
    RETURN_IF_ERROR(Step(path));
    if (std::shared_ptr<Node> node = Find(path)) return node;
    return SystemError(path, ENOENT);
  }

  void CutPower(Node& node, const Node* out) {
    node.bytes = node.flushed_bytes;
    if (fault_ == Fault::kPowerCut || (fault_ == Fault::kPowerCutKeepingOneFolder && &node != out))
      node.names = node.flushed_names;
    for (const auto& [name, child] : node.names) CutPower(*child, out);
  }

  static void Gather(const Node& node, const fs::path& path, bool hidden_too, Contents& files) {
    if (!node.is_folder) files[path] = node.bytes;
    for (const auto& [name, child] : node.names) {
      if (hidden_too || !name.starts_with('.')) Gather(*child, path / name, hidden_too, files);
    }
  }

  std::shared_ptr<Node> root_ = std::make_shared<Node>();
  Fault fault_ = Fault::kError;
  int countdown_ = -1;
  bool struck_ = false;
  int flushes_ = 0;
};

}  // namespace frameproof
