import { token } from "./token";

const BUSY_RETRIES = 5;
const CODES: Partial<Record<number, string>> = {
  401: "unauthenticated",
  404: "not_found",
  429: "resource_exhausted",
  502: "unavailable",
  503: "unavailable",
  504: "unavailable",
};

/** A failed call. `code` is one of Connect's. */
export class ApiError extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

export const hasCode = (error: unknown, code: string) =>
  error instanceof ApiError && error.code === code;

/** Whether a call ended without the daemon's word on it, and so may have been carried out. */
export const isUnanswered = (error: unknown) =>
  !(error instanceof ApiError) ||
  ["unavailable", "deadline_exceeded", "canceled"].includes(error.code);

export const pause = (milliseconds: number) =>
  new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Asks the daemon whether it knows a token. */
export async function isKnown(bearer: string) {
  const response = await send("frameproof.v1.HistoryService/ListRuns", bearer, { pageSize: 1 });
  const error = response.ok ? undefined : await errorOf(response);
  if (error && isUnanswered(error)) throw error;
  return error?.code !== "unauthenticated";
}

/** Fetches from the daemon. It asks for a token if it must, and waits while the daemon is busy. */
export async function request(path: string, body?: object, signal?: AbortSignal) {
  for (let retries = 0; ;) {
    const sent = token.value;
    const response = await send(path, sent, body, signal);
    if (response.ok) return response;
    const error = await errorOf(response);
    if (error.code === "unauthenticated") {
      await token.replace(sent);
    } else if (error.code === "resource_exhausted" && retries < BUSY_RETRIES) {
      await pause(100 * 2 ** retries++ * (1 + Math.random()));
    } else {
      throw error;
    }
  }
}

async function send(path: string, bearer: string, body?: object, signal?: AbortSignal) {
  const headers = new Headers();
  if (bearer) headers.set("Authorization", `Bearer ${bearer}`);
  if (body) headers.set("Content-Type", "application/json");
  const content = body && { method: "POST", body: JSON.stringify(body) };
  try {
    return await fetch(path, { headers, signal, ...content });
  } catch {
    signal?.throwIfAborted();
    throw new ApiError("unavailable", "The daemon didn't answer. Check that it is running.");
  }
}

// A proxy's errors aren't Connect's.
async function errorOf(response: Response) {
  const body = (await response.json().catch(() => null)) as Record<string, string> | null;
  return new ApiError(
    body?.code ?? CODES[response.status] ?? "unknown",
    body?.message ?? `The server answered with HTTP status ${response.status}.`,
  );
}
