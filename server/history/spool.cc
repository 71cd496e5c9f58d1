#include "server/history/spool.h"

#include <fcntl.h>
#include <unistd.h>

#include "renderer/base/room.h"
#include "server/history/database.h"

namespace frameproof {

absl::Status RunTooLarge(int64_t capacity) {
  return absl::OutOfRangeError(absl::StrCat("this run alone is past the history's limit of ",
                                            capacity >> 20, " MiB; raise --history-mib"));
}

Spool::~Spool() {
  if (descriptor_ >= 0) close(descriptor_);
}

absl::Status Spool::Add(const Picture& picture) {
  const int64_t size = std::ssize(picture.png);
  if (size_ + size > capacity_) return RunTooLarge(capacity_);
  if (descriptor_ < 0) descriptor_ = open(folder_.c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, 0600);
  if (descriptor_ < 0) return DiskError(errno);
  for (int64_t done = 0; done < size;) {
    const ssize_t written = pwrite(descriptor_, &picture.png[done], size - done, size_ + done);
    if (written < 0) return DiskError(errno);
    done += written;
  }
  places_[picture.digest] = {std::exchange(size_, size_ + size), size};
  return absl::OkStatus();
}

absl::StatusOr<std::string> Spool::Read(const std::string& digest) const {
  const Place& place = places_.at(digest);
  NeedRoom(place.size);
  std::string png(place.size, '\0');
  if (pread(descriptor_, png.data(), place.size, place.offset) != place.size) return DiskError(EIO);
  return png;
}

}  // namespace frameproof
