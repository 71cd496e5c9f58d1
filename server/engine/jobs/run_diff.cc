// Runs a DiffJob.

#include "absl/strings/match.h"
#include "renderer/formats/png/png_chunks.h"
#include "renderer/formats/png/png_reader.h"
#include "server/checks/compare/digest.h"
#include "server/engine/jobs/engine.h"
#include "server/engine/jobs/frame_reporter.h"
#include "server/engine/tasks/free_list.h"

namespace frameproof {
namespace {

constexpr int64_t kChunkPairs = 8;

// One file of a pair, read in the two steps of a PngReader.
struct Side {
  absl::Status Start(const pb::File& file, absl::string_view bytes) {
    png = {};
    if (!absl::StartsWith(bytes, kPngSignature)) return ReadFrameFile(file, bytes, image);
    const absl::Status status = png.Start(bytes, Fidelity::kExact, image);
    return file.name().empty() ? status : At(file.name(), status);
  }

  absl::Status Finish() {
    png.Finish();
    return absl::OkStatus();
  }

  PngReader png;
  Image image;
};

class PairComparer {
 public:
  PairComparer(const Tolerance& tolerance, const DifferenceOptions& options)
      : tolerance_(tolerance), options_(options) {}

  // An unreadable file is a verdict, not an error.
  absl::Status Compare(const pb::DiffJob::Pair& pair, const OpenFiles& open, TaskGroup& tasks,
                       pb::Comparison& out) {
    absl::Status status = TryToCompare(pair, open, tasks, out);
    if (absl::IsCancelled(status) || absl::IsResourceExhausted(status)) return status;
    if (!status.ok()) MarkUnreadable(status, out);
    return absl::OkStatus();
  }

 private:
  absl::Status TryToCompare(const pb::DiffJob::Pair& pair, const OpenFiles& open, TaskGroup& tasks,
                            pb::Comparison& out) {
    if (!IsGiven(pair.after())) {
      out.set_verdict(pb::OBSOLETE);
      return absl::OkStatus();
    }
    ASSIGN_OR_RETURN(const Bytes after, open(pair.after()));
    if (!IsGiven(pair.before())) {
      out.set_verdict(pb::NEW);
      return tasks.Run([&] {
        RETURN_IF_ERROR(ReadFrameFile(pair.after(), *after, after_.image));
        out.set_after_digest(Digest(after_.image));
        return absl::OkStatus();
      });
    }
    ASSIGN_OR_RETURN(const Bytes before, open(pair.before()));
    // Equal bytes may be equally broken, so they are read too, but once.
    const bool is_copy = *before == *after;
    const auto start_before = [&] { return before_.Start(pair.before(), *before); };
    RETURN_IF_ERROR(is_copy ? tasks.Run(start_before) : tasks.RunBoth(start_before, [&] {
      return after_.Start(pair.after(), *after);
    }));
    if ((is_copy || before_.png.HasSamplesOf(after_.png)) &&
        !tolerance_.ExaminesNothing(before_.image.size())) {
      out.set_verdict(pb::PASSED);
      return absl::OkStatus();
    }
    RETURN_IF_ERROR(tasks.RunBoth([&] { return before_.Finish(); },
                                  [&] { return is_copy ? absl::OkStatus() : after_.Finish(); }));
    const Image& later = (is_copy ? before_ : after_).image;
    RETURN_IF_ERROR(tasks.Run([&] {
      // Whatever two such files hide, they would be equal.
      if (!is_copy && !CheckNotClear(before_.image).ok())
        RETURN_IF_ERROR(At(pair.after().name(), CheckNotClear(after_.image)));
      Judge(before_.image, later, tolerance_, options_, differ_, out);
      return absl::OkStatus();
    }));
    if (options_.digests || out.verdict() != pb::CHANGED) return absl::OkStatus();
    const auto hash = [](const Image& image, std::string* digest) {
      return [&image, digest] {
        *digest = Digest(image);
        return absl::OkStatus();
      };
    };
    return tasks.RunBoth(hash(before_.image, out.mutable_before_digest()),
                         hash(later, out.mutable_after_digest()));
  }

  const Tolerance& tolerance_;
  const DifferenceOptions& options_;
  Side before_;
  Side after_;
  Differ differ_;
};

}  // namespace

absl::Status Engine::Run(const pb::DiffJob& job, const FileSource& files,
                         const Sink<pb::DiffManyResponse>& sink, const Cancelled& cancelled) {
  if (job.pairs().empty()) return InvalidField("pairs", "there is nothing to compare");
  RETURN_IF_ERROR(CheckRange("first_pair", job.first_pair(), 0, job.pairs_size()));
  ASSIGN_OR_RETURN(const Tolerance tolerance,
                   In("options.tolerance", Tolerance::Read(job.options().tolerance())));
  ASSIGN_OR_RETURN(const std::vector<Rect> regions,
                   ReadRects("options.regions", job.options().regions()));
  const int64_t count = job.pairs_size() - job.first_pair();
  // A lone pair's digests are taken afterwards, on two workers.
  const DifferenceOptions options{
      .regions = regions, .explain = true, .image = job.options().image(), .digests = count > 1};

  const int64_t chunk = std::clamp<int64_t>(count / (32 * int64_t{pool_.size()}), 1, kChunkPairs);
  FreeList<PairComparer> comparers;
  const auto make = [&] { return std::make_unique<PairComparer>(tolerance, options); };
  using Task = std::function<absl::StatusOr<pb::DiffManyResponse>()>;
  int64_t started = 0;
  const auto next = [&]() -> absl::StatusOr<Task> {
    if (started == count) return Task();
    const auto begin = job.pairs().begin() + job.first_pair() + started;
    const auto end = begin + std::min(chunk, count - started);
    started += end - begin;
    std::vector<const pb::File*> needed;
    for (auto pair = begin; pair != end; ++pair)
      needed.insert(needed.end(), {&pair->before(), &pair->after()});
    ASSIGN_OR_RETURN(OpenFiles open, files(needed));
    return [&, begin, end, open = std::move(open)] {
      return comparers.With(
          make, [&](PairComparer& comparer) -> absl::StatusOr<pb::DiffManyResponse> {
            TaskGroup tasks(pool_, pool_.IsCurrent() ? nullptr : cancelled);
            pb::DiffManyResponse response;
            for (auto pair = begin; pair != end; ++pair)
              RETURN_IF_ERROR(comparer.Compare(*pair, open, tasks, *response.add_comparisons()));
            return response;
          });
    };
  };
  if (count == 1) {
    // Begun from this thread, it decodes its two files on two workers.
    ASSIGN_OR_RETURN(const Task only, next());
    ASSIGN_OR_RETURN(pb::DiffManyResponse response, only());
    return sink(response);
  }
  return TaskGroup(pool_, cancelled)
      .RunInOrder(
          4 * int64_t{pool_.size()}, next,
          [&](pb::DiffManyResponse response) { return sink(response); }, [] { return false; });
}

}  // namespace frameproof
