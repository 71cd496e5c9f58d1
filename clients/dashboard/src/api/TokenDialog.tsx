import { Dialog } from "../ui/Dialog";
import { Callout } from "../ui/Notice";
import { useObserved } from "../ui/observable";
import { token } from "./token";

/** Appears whenever a call needs a token. */
export function TokenDialog() {
  useObserved(token);
  const { question } = token;
  if (!question) return null;
  return (
    <Dialog
      title="Enter an access token"
      onClose={question === "another" ? () => token.ask(undefined) : undefined}
    >
      <form
        onSubmit={(event) => {
          event.preventDefault();
          const form = new FormData(event.currentTarget);
          token.set((form.get("token") as string).trim(), form.has("remember"));
        }}
      >
        <p>
          Ask whoever runs this daemon. It is in the daemon's <code>--token-file</code>, or in{" "}
          <code>FRAMEPROOF_TOKEN</code>.
        </p>
        {question === "refused" && <Callout tone="bad">The daemon refused that token.</Callout>}
        <input
          name="token"
          type="password"
          aria-label="Token"
          placeholder="Token"
          autocomplete="off"
          autofocus
          required
          pattern="\s*[!-~]+\s*"
          title="ASCII, without spaces"
        />
        <div class="actions">
          <label class="check">
            <input name="remember" type="checkbox" /> Remember it in this browser
          </label>
          <span class="spacer" />
          <button type="submit" class="primary">
            Continue
          </button>
        </div>
      </form>
    </Dialog>
  );
}
