import { useState } from "preact/hooks";
import { messageOf } from "../text/words";
import { Dialog } from "../ui/Dialog";
import { Callout } from "../ui/Notice";
import { useObserved } from "../ui/observable";
import { isKnown } from "./http";
import { token } from "./token";

const REFUSED = "The daemon refused that token.";

/** Appears whenever a call needs a token. */
export function TokenDialog() {
  useObserved(token);
  return token.question ? <Question question={token.question} /> : null;
}

function Question({ question }: { question: typeof token.question }) {
  const [problem, setProblem] = useState(question === "refused" ? REFUSED : undefined);

  /** The token in use stays until the daemon has taken the new one. */
  async function offer(form: HTMLFormElement) {
    const fields = new FormData(form);
    const value = (fields.get("token") as string).trim();
    try {
      if (await isKnown(value)) return token.set(value, fields.has("remember"));
      setProblem(REFUSED);
    } catch (error) {
      setProblem(messageOf(error));
    }
    form.querySelector("input")?.select();
  }

  return (
    <Dialog
      title="Enter an access token"
      onClose={question === "another" ? () => token.ask(undefined) : undefined}
    >
      <form
        onSubmit={(event) => {
          event.preventDefault();
          void offer(event.currentTarget);
        }}
      >
        <p>
          Ask whoever runs this daemon. It is in the daemon's <code>--token-file</code>, or in{" "}
          <code>FRAMEPROOF_TOKEN</code>.
        </p>
        {problem && <Callout tone="bad">{problem}</Callout>}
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
