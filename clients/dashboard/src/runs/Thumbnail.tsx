import { useCallback } from "preact/hooks";
import { toBase64 } from "../api/base64";
import { storedPng } from "../api/services";
import { useLoad } from "../ui/useLoad";

/** A stored picture in small. It is fetched, since an `img` can't send the token. */
export function Thumbnail({ digest }: { digest: string | undefined }) {
  const { value } = useLoad(
    useCallback(async (signal) => digest && toBase64(await storedPng(digest, signal)), [digest]),
  );
  return (
    <span class="thumbnail">{value && <img alt="" src={`data:image/png;base64,${value}`} />}</span>
  );
}
