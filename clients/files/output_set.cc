#include "clients/files/output_set.h"

#include <algorithm>

#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "renderer/base/sha256.h"

namespace frameproof {
namespace {

using Kind = FileSystem::Kind;

// Short enough for a label to fit in the file's inode.
std::string MarkOf(const std::string& name, absl::string_view bytes) {
  return Sha256(Sha256(bytes) + name).substr(0, 32);
}

bool IsPlainFolder(const FileSystem::Info& info) {
  return info.kind == Kind::kFolder && !info.is_link;
}

bool IsVacant(const FileSystem::Info& info) { return info.kind == Kind::kAbsent && !info.is_link; }

// What it can't remove is hidden, and the next run tries again.
void Discard(FileSystem& disk, const fs::path& path) {
  if (disk.Remove(path).ok() || !IsPlainFolder(disk.Stat(path).value_or(FileSystem::Info())))
    return;
  for (const std::string& name : disk.List(path).value_or(std::vector<std::string>()))
    Discard(disk, path / name);
  disk.Remove(path).IgnoreError();
}

// Adds the folders that lead to a name. In a set, each comes before those within it.
void AddFoldersOf(const fs::path& name, std::set<fs::path>& folders) {
  fs::path folder = name.parent_path();
  while (!folder.empty() && folders.insert(folder).second) folder = folder.parent_path();
}

}  // namespace

absl::Status NotOurs(const fs::path& path) {
  return Invalid(path.native(),
                 ": nothing shows that an earlier run wrote this, so it is left alone; move it "
                 "away, or name another output");
}

OutputSet::OutputSet(FileSystem& disk, const InputFiles& inputs, fs::path folder, Options options)
    : disk_(disk),
      inputs_(inputs),
      folder_(std::move(folder)),
      options_(std::move(options)),
      workspace_(folder_ / UnfinishedName()),
      staged_(workspace_ / "new"),
      needs_list_(options_.always_list) {}

OutputSet::~OutputSet() { Discard(disk_, workspace_); }

absl::StatusOr<std::unique_ptr<OutputSet>> OutputSet::Open(FileSystem& disk,
                                                           const InputFiles& inputs,
                                                           const fs::path& folder,
                                                           Options options) {
  RETURN_IF_ERROR(MakeFolders(disk, folder));
  ASSIGN_OR_RETURN(const FileSystem::Lock lock, disk.LockFolder(folder, /*wait=*/true));
  ASSIGN_OR_RETURN(const std::vector<std::string> names, disk.List(folder));
  for (const std::string& name : names) {
    if (name.starts_with(kUnfinished) && disk.LockFolder(folder / name, /*wait=*/false).ok())
      Discard(disk, folder / name);
  }
  std::unique_ptr<OutputSet> set(new OutputSet(disk, inputs, folder, std::move(options)));
  RETURN_IF_ERROR(MakeFolders(disk, set->staged_));
  ASSIGN_OR_RETURN(set->workspace_lock_, disk.LockFolder(set->workspace_, /*wait=*/true));
  RETURN_IF_ERROR(set->ReadList());
  return set;
}

absl::Status OutputSet::ReadList() {
  const fs::path path = folder_ / options_.list;
  ASSIGN_OR_RETURN(const FileSystem::Info info, disk_.Stat(path));
  if (info.kind != Kind::kFile) return absl::OkStatus();
  ASSIGN_OR_RETURN(const std::string text, disk_.Read(path));
  for (const absl::string_view mark :
       absl::StrSplit(text, absl::ByAnyChar("\r\n"), absl::SkipEmpty()))
    listed_.emplace(mark);
  return absl::OkStatus();
}

absl::StatusOr<OutputSet::Found> OutputSet::Examine(const std::string& name) const {
  const fs::path path = folder_ / name;
  Found found;
  ASSIGN_OR_RETURN(found.info, disk_.Stat(path));
  if (found.info.kind != Kind::kFile || found.info.is_link) return found;
  ASSIGN_OR_RETURN(const std::string bytes, disk_.Read(path));
  found.mark = MarkOf(name, bytes);
  found.ours = listed_.contains(found.mark) || disk_.LabelOf(path) == found.mark ||
               (listed_.empty() && options_.recognizes && options_.recognizes(name, bytes));
  if (found.ours) RETURN_IF_ERROR(inputs_.Protect(path, found.info));
  return found;
}

absl::Status OutputSet::CheckReplaceable(const std::string& name) const {
  ASSIGN_OR_RETURN(const Found found, Examine(name));
  return found.ours || IsVacant(found.info) ? absl::OkStatus() : NotOurs(folder_ / name);
}

absl::Status OutputSet::Add(const std::string& name, absl::string_view bytes) {
  const fs::path path = staged_ / name;
  const auto write = [&] {
    auto file = disk_.Create(path);
    if (!file.ok()) {
      // It is the first in its folder, or the second of its name.
      RETURN_IF_ERROR(MakeFolders(disk_, path.parent_path()));
      disk_.Remove(path).IgnoreError();
      ASSIGN_OR_RETURN(file, disk_.Create(path));
    }
    RETURN_IF_ERROR((*file)->Append(bytes));
    return (*file)->Close();
  };
  if (const absl::Status status = write(); !status.ok()) {
    return {status.code(),
            absl::StrReplaceAll(status.message(), {{path.native(), (folder_ / name).native()}})};
  }
  std::string mark = MarkOf(name, bytes);
  const bool labelled = !options_.always_list && disk_.SetLabel(path, mark).ok();
  const std::scoped_lock lock(mutex_);
  needs_list_ |= !labelled;
  added_[name] = std::move(mark);
  return absl::OkStatus();
}

absl::Status OutputSet::FindOurs(const std::string& prefix, Marks& ours) const {
  ASSIGN_OR_RETURN(const std::vector<std::string> entries, disk_.List(folder_ / prefix));
  for (const std::string& entry : entries) {
    const std::string name = prefix + entry;
    if (options_.may_have(name + "/")) {
      ASSIGN_OR_RETURN(const FileSystem::Info info, disk_.Stat(folder_ / name));
      if (IsPlainFolder(info)) RETURN_IF_ERROR(FindOurs(name + "/", ours));
    }
    if (!options_.may_have(name)) continue;
    ASSIGN_OR_RETURN(Found found, Examine(name));
    if (found.ours) ours[name] = std::move(found.mark);
  }
  return absl::OkStatus();
}

absl::Status OutputSet::MakeRoom(const Marks& earlier, std::vector<fs::path>& changed) {
  std::set<fs::path> folders;
  AddFoldersOf(options_.list, folders);
  for (auto file = added_.begin(); file != added_.end();) {
    const auto& [name, mark] = *file;
    AddFoldersOf(name, folders);
    ASSIGN_OR_RETURN(const Found found, earlier.contains(name) ? Found() : Examine(name));
    const bool in_the_way = !IsVacant(found.info);
    if (in_the_way && found.mark != mark) {
      RETURN_IF_ERROR(inputs_.Protect(folder_ / name, found.info));
      return NotOurs(folder_ / name);
    }
    file = in_the_way ? added_.erase(file) : std::next(file);
  }
  for (const fs::path& folder : folders) {
    ASSIGN_OR_RETURN(const FileSystem::Info info, disk_.Stat(folder_ / folder));
    if (IsPlainFolder(info)) continue;
    if (!IsVacant(info)) return NotOurs(folder_ / folder);
    RETURN_IF_ERROR(MakeFolders(disk_, folder_ / folder, &changed));
  }
  return absl::OkStatus();
}

// The list has both sets before either moves, so whatever a crash leaves is known to be ours.
absl::Status OutputSet::Record(const Marks& earlier, const std::vector<fs::path>& changed) {
  std::vector<fs::path> unflushed = changed;
  std::string lines;
  for (const auto& [name, mark] : earlier) absl::StrAppend(&lines, mark, "\n");
  for (const auto& [name, mark] : added_) {
    absl::StrAppend(&lines, mark, "\n");
    unflushed.push_back(staged_ / name);
  }
  if (!needs_list_) return Flush(unflushed);
  if (list_) return list_->Append(lines);
  const fs::path list = folder_ / options_.list;
  ASSIGN_OR_RETURN(list_, disk_.Create(unflushed.emplace_back(workspace_ / "list")));
  RETURN_IF_ERROR(list_->Append(lines));
  RETURN_IF_ERROR(Flush(unflushed));
  RETURN_IF_ERROR(disk_.Rename(unflushed.back(), list));
  return Flush({list.parent_path()});
}

// The keystone is the first to leave, and the last to come.
absl::Status OutputSet::Exchange(const Marks& earlier) {
  const std::string& keystone = options_.keystone;
  const auto retire = [&](const std::string& name) {
    return Move(folder_ / name, workspace_ / absl::StrCat(moves_.size()));
  };
  if (earlier.contains(keystone)) {
    RETURN_IF_ERROR(retire(keystone));
    RETURN_IF_ERROR(Flush({folder_}));
  }
  std::set<fs::path> changed;
  for (const auto& [name, mark] : earlier) {
    if (name != keystone) RETURN_IF_ERROR(retire(name));
    changed.insert((folder_ / name).parent_path());
  }
  for (const auto& [name, mark] : added_) {
    if (name != keystone) RETURN_IF_ERROR(Move(staged_ / name, folder_ / name));
    changed.insert((folder_ / name).parent_path());
  }
  RETURN_IF_ERROR(Flush({changed.begin(), changed.end()}));
  if (added_.contains(keystone)) RETURN_IF_ERROR(Move(staged_ / keystone, folder_ / keystone));
  return Flush({folder_});
}

absl::Status OutputSet::Move(const fs::path& from, const fs::path& to) {
  RETURN_IF_ERROR(disk_.Rename(from, to));
  moves_.emplace_back(from, to);
  return absl::OkStatus();
}

absl::Status OutputSet::Flush(const std::vector<fs::path>& paths) const {
  return options_.keystone.empty() ? absl::OkStatus() : disk_.Flush(paths);
}

absl::Status OutputSet::Commit() {
  ASSIGN_OR_RETURN(const FileSystem::Lock lock, disk_.LockFolder(folder_, /*wait=*/true));
  Marks earlier;
  if (!std::exchange(committed_, true)) {
    // Another run may have committed since this one opened.
    RETURN_IF_ERROR(ReadList());
    RETURN_IF_ERROR(FindOurs("", earlier));
  }
  std::vector<fs::path> changed;
  RETURN_IF_ERROR(MakeRoom(earlier, changed));
  RETURN_IF_ERROR(Record(earlier, changed));
  moves_.clear();
  if (absl::Status status = Exchange(earlier); !status.ok()) {
    while (!moves_.empty() && disk_.Rename(moves_.back().second, moves_.back().first).ok())
      moves_.pop_back();
    return status;
  }
  added_.clear();
  std::set<fs::path> maybe_empty;
  for (const auto& [name, mark] : earlier) AddFoldersOf(name, maybe_empty);
  std::for_each(maybe_empty.rbegin(), maybe_empty.rend(),
                [&](const fs::path& folder) { disk_.Remove(folder_ / folder).IgnoreError(); });
  return absl::OkStatus();
}

}  // namespace frameproof
