import { request } from "./http";
import type * as pb from "./messages";

type Method<Request, Response> = (body: Request, signal?: AbortSignal) => Promise<Response>;

const method =
  <Request extends object, Response>(name: string): Method<Request, Response> =>
  async (body, signal) =>
    (await (await request(`frameproof.v1.${name}`, body, signal)).json()) as Response;

export const readScene = method<pb.ReadSceneRequestJson, pb.ReadSceneResponseJson>(
  "FrameproofService/ReadScene",
);
export const render = method<pb.RenderRequestJson, pb.RenderResponseJson>(
  "FrameproofService/Render",
);
export const checkClaims = method<pb.CheckClaimsRequestJson, pb.CheckClaimsResponseJson>(
  "FrameproofService/CheckClaims",
);
export const listRuns = method<pb.ListRunsRequestJson, pb.ListRunsResponseJson>(
  "HistoryService/ListRuns",
);
export const getRun = method<pb.GetRunRequestJson, pb.GetRunResponseJson>("HistoryService/GetRun");
export const getCaseHistory = method<pb.GetCaseHistoryRequestJson, pb.GetCaseHistoryResponseJson>(
  "HistoryService/GetCaseHistory",
);
export const reviewFrames = method<pb.ReviewFramesRequestJson, pb.ReviewFramesResponseJson>(
  "HistoryService/ReviewFrames",
);
export const listDecisions = method<pb.ListDecisionsRequestJson, pb.ListDecisionsResponseJson>(
  "HistoryService/ListDecisions",
);
export const listReviews = method<pb.ListReviewsRequestJson, pb.ListReviewsResponseJson>(
  "HistoryService/ListReviews",
);

export async function storedPng(digest: string, signal?: AbortSignal) {
  const response = await request(`frames/${encodeURIComponent(digest)}.png`, undefined, signal);
  return new Uint8Array(await response.arrayBuffer());
}
