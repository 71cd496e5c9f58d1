import { useMemo } from "preact/hooks";

/** A plain text editor, with line numbers. */
export function Editor(props: {
  text: string;
  faultyLine: number | undefined;
  onChange: (text: string) => void;
}) {
  const { text, faultyLine } = props;
  const numbers = useMemo(
    () =>
      text
        .split("\n")
        .map((_, i) => i + 1)
        .join("\n"),
    [text],
  );
  return (
    <div class="editor">
      <div class="lines">
        {faultyLine !== undefined && <mark style={{ "--line-number": faultyLine }} />}
        <pre class="numbers" aria-hidden="true">
          {numbers}
        </pre>
        <div class="text">
          {/* Gives the text area its size, so that it scrolls with the numbers. */}
          <pre aria-hidden="true">{`${text}\n`}</pre>
          <textarea
            aria-label="Scene text"
            aria-invalid={faultyLine !== undefined}
            wrap="off"
            spellcheck={false}
            autocapitalize="off"
            value={text}
            onInput={(event) => props.onChange(event.currentTarget.value)}
          />
        </div>
      </div>
    </div>
  );
}
