import { token } from "./token";

const BUSY_RETRIES = 5;
const CODES: Partial<Record<number, string>> = {
  401: "unauthenticated",
  404: "not_found",
  429: "resource_exhausted",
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
      const pause = 100 * 2 ** retries++ * (1 + Math.random());
      await new Promise((resolve) => setTimeout(resolve, pause));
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
