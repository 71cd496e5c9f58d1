// HistoryService.

#include <ctime>

#include "server/api/method.h"

namespace frameproof {
namespace {

// Gives the history a thread of its own, so that waiting for the disk holds up no drawing.
class HistoryService {
 public:
  HistoryService(History* history, WorkerPool& pool) : history_(history), pool_(pool) {}

  template <typename Use>
  std::invoke_result_t<Use, History&> With(Call& call, Use use) {
    RETURN_IF_ERROR(CheckKept());
    return TaskGroup(thread_, call.cancelled()).Run([&] { return use(*history_); });
  }

  absl::Status Publish(Call& call) {
    RETURN_IF_ERROR(CheckKept());
    ASSIGN_OR_RETURN(pb::NewRun run, ReadRun(call));
    TaskGroup tasks(pool_, call.cancelled());
    ASSIGN_OR_RETURN(const Submission submission,
                     In("run", tasks.Run([&] { return Submission::Of(std::move(run)); })));
    RETURN_IF_ERROR(With(call, [&](History& history) { return history.DropDamaged(submission); }));
    Spool spool = history_->MakeSpool();
    // Another run may evict a picture that this one counted on, which is then asked for too.
    while (true) {
      ASSIGN_OR_RETURN(const pb::PublishRunResponse response, With(call, [&](History& history) {
                         return history.Publish(submission, spool, std::time(nullptr));
                       }));
      RETURN_IF_ERROR(call.Write(response));
      if (response.has_run()) return absl::OkStatus();
      RETURN_IF_ERROR(Receive(call, response, tasks, spool));
    }
  }

 private:
  absl::Status CheckKept() const {
    if (history_ != nullptr) return absl::OkStatus();
    return absl::FailedPreconditionError(
        "this daemon keeps no history; start it with --data-dir DIR");
  }

  static absl::StatusOr<pb::NewRun> ReadRun(Call& call) {
    pb::PublishRunRequest first;
    RETURN_IF_ERROR(call.Read(first));
    if (first.has_run()) return std::move(*first.mutable_run());
    if (!first.has_upload()) return InvalidField("run", "the first message must give it");
    ASSIGN_OR_RETURN(const std::string bytes, ReadUpload(call, limits::kRunBytes, first));
    pb::NewRun run;
    RETURN_IF_ERROR(ParseRequest(bytes, run));
    return run;
  }

  static absl::Status Receive(Call& call, const pb::PublishRunResponse& asked, TaskGroup& tasks,
                              Spool& spool) {
    using Task = std::function<absl::StatusOr<Picture>()>;
    auto digest = asked.missing().begin();
    const auto next = [&]() -> absl::StatusOr<Task> {
      if (digest == asked.missing().end()) return Task();
      ASSIGN_OR_RETURN(std::string file,
                       At(*digest, ReadUpload<pb::PublishRunRequest>(call, limits::kFileBytes)));
      return [file = std::move(file), &wanted = *digest++]() -> absl::StatusOr<Picture> {
        ASSIGN_OR_RETURN(Picture picture, At("upload: " + wanted, Picture::Of(file)));
        if (picture.digest == wanted) return picture;
        return InvalidField("upload", "the picture sent for ", wanted, " has another digest");
      };
    };
    return tasks.RunInOrder(
        std::min(2 * tasks.threads(), 8), next,
        [&](const Picture& picture) { return spool.Add(picture); }, [] { return false; });
  }

  History* history_;
  WorkerPool& pool_;
  WorkerPool thread_{1};
};

}  // namespace

std::vector<Method> HistoryMethods(History* history, WorkerPool& pool) {
  const auto service = std::make_shared<HistoryService>(history, pool);
  const auto answer = [service](const auto& request, Call& call, const Caller& /*caller*/) {
    return service->With(call, [&](History& kept) { return kept.Answer(request); });
  };
  const auto review = [service](const auto& request, Call& call, const Caller& caller) {
    return service->With(
        call, [&](History& kept) { return kept.Review(request, caller.name, std::time(nullptr)); });
  };
  const auto reviews = [answer](const auto& request, Call& call, const Caller& caller) {
    absl::StatusOr<pb::ListReviewsResponse> response = answer(request, call, caller);
    if (response.ok()) {
      response->set_caller(caller.name);
      response->set_may_decide(caller.may_write);
    }
    return response;
  };
  const auto publish = [service](Call& call) { return service->Publish(call); };
  return MethodsOf(kHistoryService, {
                                        Streaming<pb::PublishRunRequest>(Access::kWrite, publish),
                                        Unary<pb::ReviewFramesRequest>(Access::kWrite, review),
                                        Unary<pb::ListRunsRequest>(Access::kRead, answer),
                                        Unary<pb::GetRunRequest>(Access::kRead, answer),
                                        Unary<pb::GetCaseHistoryRequest>(Access::kRead, answer),
                                        Unary<pb::GetFrameRequest>(Access::kRead, answer),
                                        Unary<pb::ListDecisionsRequest>(Access::kRead, answer),
                                        Unary<pb::ListReviewsRequest>(Access::kRead, reviews),
                                    });
}

}  // namespace frameproof
