import { useEffect, useRef, useState } from "preact/hooks";
import { Icon } from "./Icon";

/** A shell command or other such text, with a button that copies it. */
export function Command({ text, label }: { text: string; label: string }) {
  const code = useRef<HTMLElement>(null);
  const [copied, setCopied] = useState<string>();
  useEffect(() => {
    const timer = setTimeout(() => setCopied(undefined), 2000);
    return () => clearTimeout(timer);
  }, [copied]);

  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(text);
    } catch {
      // A page on plain HTTP has no clipboard API. At worst the text is left selected.
      if (code.current) getSelection()?.selectAllChildren(code.current);
      // eslint-disable-next-line @typescript-eslint/no-deprecated
      if (document.execCommand("copy")) setCopied(text);
    }
  }

  return (
    <div class="command" role="group" aria-label={label}>
      <code ref={code}>
        {/* A line mustn't break at a flag's hyphens. */}
        {text.split(/(--[a-z-]+)/).map((part, i) => (i % 2 ? <span key={i}>{part}</span> : part))}
      </code>
      <button type="button" class="quiet square" title="Copy" onClick={() => void copy()}>
        <Icon name={copied === text ? "check" : "copy"} />
        <span class="unseen" aria-live="polite">
          {copied === text ? "Copied" : "Copy"}
        </span>
      </button>
    </div>
  );
}
