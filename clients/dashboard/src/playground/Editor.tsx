import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { Compartment, EditorState } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { useLayoutEffect, useRef } from "preact/hooks";
import { syntax } from "./syntax";

const theme = EditorView.theme({
  "&": { height: "100%" },
  "&.cm-focused": { outline: "0" },
  ".cm-scroller": {
    font: "12px/19px var(--mono)",
    fontVariantLigatures: "none",
    scrollbarWidth: "thin",
  },
  ".cm-content": { padding: "10px 0", caretColor: "var(--text)" },
  ".cm-line": { paddingLeft: "calc(6px + 4ch)", textIndent: "-4ch" },
  ".cm-gutters": { border: "0", background: "var(--panel)", color: "var(--faint)" },
  ".cm-lineNumbers .cm-gutterElement": { minWidth: "34px" },
  ".faulty": { background: "color-mix(in srgb, var(--red) 16%, transparent)" },
});

/** Typing over a selection, Chromium adds a style attribute, which the page's policy forbids. */
const plainTyping = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    if (inputType !== "insertText" || !data || view.state.selection.main.empty) return false;
    view.dispatch(view.state.replaceSelection(data), {
      userEvent: "input.type",
      scrollIntoView: true,
    });
    return true;
  },
});

const fault = new Compartment();

function marking({ doc }: EditorState, line: number | undefined) {
  if (line === undefined) return [];
  const { from } = doc.line(Math.min(line, doc.lines));
  return [
    EditorView.decorations.of(Decoration.set(Decoration.line({ class: "faulty" }).range(from))),
    EditorView.contentAttributes.of({ "aria-invalid": "true" }),
  ];
}

export function Editor(props: {
  text: string;
  faultyLine: number | undefined;
  onChange: (text: string) => void;
}) {
  const { text, faultyLine } = props;
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>();
  const held = useRef<string>();
  const onChange = useRef(props.onChange);
  onChange.current = props.onChange;

  useLayoutEffect(() => {
    // Only in a shadow root does it do without a style element, which the page's policy forbids.
    const parent = host.current?.attachShadow({ mode: "open" });
    view.current = new EditorView({ parent, root: parent });
    return () => view.current?.destroy();
  }, []);

  useLayoutEffect(() => {
    const editor = view.current;
    if (!editor) return;
    // Another scene starts afresh, so that undoing can't bring the last one into it.
    if (text !== held.current) {
      held.current = text;
      const extensions = [
        lineNumbers(),
        history(),
        indentOnInput(),
        bracketMatching(),
        keymap.of([...defaultKeymap, ...historyKeymap]),
        plainTyping,
        syntax,
        theme,
        fault.of([]),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": "Scene text" }),
        EditorView.updateListener.of(({ docChanged, state }) => {
          if (docChanged) onChange.current((held.current = state.doc.toString()));
        }),
      ];
      editor.setState(EditorState.create({ doc: text, extensions }));
    }
    editor.dispatch({ effects: fault.reconfigure(marking(editor.state, faultyLine)) });
  }, [text, faultyLine]);

  // Scrolling while the user types would take the caret out of sight.
  useLayoutEffect(() => {
    const editor = view.current;
    if (!editor || faultyLine === undefined || editor.hasFocus) return;
    const { from } = editor.state.doc.line(Math.min(faultyLine, editor.state.doc.lines));
    editor.dispatch({ effects: EditorView.scrollIntoView(from) });
  }, [faultyLine]);

  return <div ref={host} class="editor" />;
}
