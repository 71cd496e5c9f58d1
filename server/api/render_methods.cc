// FrameproofService.

#include "server/api/method.h"
#include "server/engine/jobs/unary.h"

namespace frameproof {
namespace {

bool IsLast(const pb::RenderSequenceResponse& response) {
  return response.missing().empty() && response.done() == response.total();
}

// Its responses don't say.
bool IsLast(const pb::DiffManyResponse& /*response*/) { return false; }

// One call of RenderSequence or DiffMany.
template <typename Request, typename Response>
class StreamCall {
 public:
  explicit StreamCall(Call& call) : call_(call) {}

  absl::Status Serve(Engine& engine, ContentStore& content) {
    Request first;
    RETURN_IF_ERROR(call_.Read(first));
    if (!first.has_job()) return InvalidField("job", "the first message must give it");
    return engine.Run(first.job(), content.ForCall(std::bind_front(&StreamCall::Fetch, this)),
                      std::bind_front(&StreamCall::Send, this), call_.cancelled());
  }

 private:
  absl::Status Send(const Response& response) {
    if (response.ByteSizeLong() <= kPieceBytes)
      return IsLast(response) ? call_.WriteLast(response) : call_.Write(response);
    absl::Status sent;
    SendInPieces(response.SerializeAsString(), [&](pb::Piece& piece) {
      Response part;
      part.mutable_piece()->Swap(&piece);
      return (sent = call_.Write(part)).ok();
    });
    return sent;
  }

  absl::Status Fetch(std::span<const std::string> hashes, const ContentStore::Receive& receive) {
    Response ask;
    for (const std::string& hash : hashes) ask.add_missing(hash);
    RETURN_IF_ERROR(Send(ask));
    for (const std::string& hash : hashes) {
      ASSIGN_OR_RETURN(std::string bytes, At(hash, ReadUpload<Request>(call_, limits::kFileBytes)));
      RETURN_IF_ERROR(receive(std::move(bytes)));
    }
    return absl::OkStatus();
  }

  Call& call_;
};

}  // namespace

std::vector<Method> RenderMethods(Engine& engine, ContentStore& content) {
  const auto answer = [&](const auto& request, Call& call, const Caller& /*caller*/) {
    return Answer(engine, request, content.ForCall(), call.cancelled());
  };
  constexpr absl::string_view kUseSequence = "; use RenderSequence, which sends it in pieces";
  const auto render_sequence = [&](Call& call) {
    return StreamCall<pb::RenderSequenceRequest, pb::RenderSequenceResponse>(call).Serve(engine,
                                                                                         content);
  };
  const auto diff_many = [&](Call& call) {
    return StreamCall<pb::DiffManyRequest, pb::DiffManyResponse>(call).Serve(engine, content);
  };
  return MethodsOf(
      kRenderService,
      {
          Unary<pb::RenderRequest>(Access::kRead, answer, kUseSequence),
          Unary<pb::CheckClaimsRequest>(Access::kRead, answer, kUseSequence),
          Unary<pb::MeasureTextRequest>(Access::kRead, answer, kUseSequence),
          Unary<pb::ReadSceneRequest>(Access::kRead, answer),
          Unary<pb::DiffRequest>(Access::kRead, answer, "; use DiffMany, which sends it in pieces"),
          Streaming<pb::RenderSequenceRequest>(Access::kRead, render_sequence),
          Streaming<pb::DiffManyRequest>(Access::kRead, diff_many),
      });
}

}  // namespace frameproof
