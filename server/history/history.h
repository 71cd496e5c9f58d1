#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "frameproof/v1/history.pb.h"
#include "server/history/database.h"
#include "server/history/spool.h"
#include "server/reports/report.h"

namespace frameproof {

// A run that has been checked and put in order, ready to store.
struct Submission {
  // Errors carry the field at fault.
  static absl::StatusOr<Submission> Of(pb::NewRun run);

  pb::NewRun run;
  // The digests of the pictures that its report refers to.
  std::set<std::string> images;
};

// Stored runs, their pictures, and what people decided. Any thread may call it. A method
// that fails changes nothing, and what one changes is on disk when it returns.
class History {
 public:
  // A run whose state the forge has not been told.
  struct Notice {
    int32_t run;
    // Grows with each change to the run's decisions.
    int64_t version;
  };
  // Hears of a run that is new, or whose decisions changed, once that is on disk. No lock is held.
  using Listener = std::function<void(int32_t run)>;

  // Makes the folder if need be. Past `capacity` bytes, the oldest runs are evicted.
  static absl::StatusOr<std::unique_ptr<History>> Open(const std::string& folder, int64_t capacity,
                                                       Listener on_change = nullptr);

  // A place for the pictures of one run while they arrive.
  Spool MakeSpool() const { return {folder_, capacity_}; }
  // Drops those of the run's pictures that are stored but damaged, so that Publish asks for them.
  absl::Status DropDamaged(const Submission& submission);
  // Gives the stored run; or else stores nothing, and lists the images that are neither here nor
  // in the spool.
  absl::StatusOr<pb::PublishRunResponse> Publish(const Submission& submission, const Spool& spool,
                                                 int64_t now);
  // Records every decision of the request, or none. Here and above, `now` is in Unix seconds.
  absl::StatusOr<pb::ReviewFramesResponse> Review(const pb::ReviewFramesRequest& request,
                                                  const std::string& author, int64_t now);

  absl::StatusOr<pb::ListRunsResponse> Answer(const pb::ListRunsRequest& request);
  absl::StatusOr<pb::GetRunResponse> Answer(const pb::GetRunRequest& request);
  absl::StatusOr<pb::GetCaseHistoryResponse> Answer(const pb::GetCaseHistoryRequest& request);
  absl::StatusOr<pb::GetFrameResponse> Answer(const pb::GetFrameRequest& request);
  absl::StatusOr<pb::ListDecisionsResponse> Answer(const pb::ListDecisionsRequest& request);
  absl::StatusOr<pb::ListReviewsResponse> Answer(const pb::ListReviewsRequest& request);

  // One for each run, the oldest first. They outlast a restart. A run gets its first only while
  // there is a listener.
  absl::StatusOr<std::vector<Notice>> PendingNotices();
  // Clears a notice, unless its run has changed again since.
  absl::Status MarkTold(int32_t run, int64_t version);

  // Sets the addresses that runs give in their links.
  void SetAddresses(std::string dashboard_url, std::string server) {
    addresses_ =
        std::make_shared<const Addresses>(Addresses{std::move(dashboard_url), std::move(server)});
  }

 private:
  struct Addresses {
    std::string dashboard_url;
    std::string server;
  };

  History(std::unique_ptr<Database> database, std::string folder, int64_t capacity,
          Listener on_change)
      : database_(std::move(database)),
        folder_(std::move(folder)),
        capacity_(capacity),
        on_change_(std::move(on_change)) {}

  void Announce(const std::vector<int32_t>& runs) const;

  // These run inside a transaction.
  absl::Status ReadRun(int64_t id, pb::Run& out);
  int64_t InsertRun(const pb::NewRun& run, int64_t now);
  absl::Status InsertImages(const Submission& submission, const Spool& spool, int64_t run);
  absl::Status EvictBefore(int64_t run);
  void QueueNotices(const std::vector<int32_t>& runs);
  absl::StatusOr<std::string> FindDigest(const pb::GetFrameRequest& request);

  std::unique_ptr<Database> database_;
  const std::string folder_;
  const int64_t capacity_;
  const Listener on_change_;
  std::atomic<std::shared_ptr<const Addresses>> addresses_ = std::make_shared<const Addresses>();
};

}  // namespace frameproof
