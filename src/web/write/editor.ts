/** The code editor and the scripts to start from. They are a download of their own, made when Write is opened. */

import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import {
  bracketMatching,
  HighlightStyle,
  indentUnit,
  StreamLanguage,
  type StringStream,
  syntaxHighlighting,
} from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { Failure } from "../engine/protocol";

/** Every script under `scripts/`, by its path there. `tools/site.ts` fills it in. */
declare const SCRIPTS: string;

export const scripts: Record<string, string> = JSON.parse(SCRIPTS);

export type Editor = {
  /** Marks the line of a failure, or with none clears the mark. */
  mark(failure: Failure | undefined): void;
  /** Puts the cursor at the start of a line, counted from 1. */
  goTo(line: number): void;
  destroy(): void;
};

const KEYWORDS =
  /^(fn|let|const|if|else|switch|for|in|while|loop|do|until|break|continue|return|throw|try|catch|import|export|as|private|global|this)$/;

/** What ends the comment or the text that a line begins in. */
type Open = { until: string };

function token(stream: StringStream, open: Open): string | null {
  if (!open.until) {
    if (stream.match("//")) {
      stream.skipToEnd();
      return "comment";
    }
    if (stream.match(/^("(\\.|[^"\\])*"?|'(\\.|[^'\\])')/)) return "string";
    if (stream.match(/^\d[\w]*(\.\d+)?/)) return "number";
    if (stream.match(/^[A-Za-z_]\w*/)) {
      if (/^(true|false)$/.test(stream.current())) return "number";
      return KEYWORDS.test(stream.current()) ? "keyword" : stream.peek() === "(" ? "name" : null;
    }
    open.until = stream.match("/*") ? "*/" : stream.next() === "`" ? "`" : "";
    if (!open.until) return null;
  }
  const kind = open.until === "`" ? "string" : "comment";
  if (!stream.skipTo(open.until)) stream.skipToEnd();
  else if (stream.match(open.until)) open.until = "";
  return kind;
}

const RHAI = StreamLanguage.define<Open>({
  startState: () => ({ until: "" }),
  token,
  languageData: { commentTokens: { line: "//" } },
});

const COLOURS = HighlightStyle.define([
  { tag: tags.comment, color: "var(--faint)" },
  { tag: tags.string, color: "var(--syntax-quoted)" },
  { tag: tags.number, color: "var(--syntax-number)" },
  { tag: tags.keyword, color: "var(--syntax-keyword)" },
  { tag: tags.name, color: "var(--syntax-command)" },
]);

const THEME = EditorView.theme({
  "&": { height: "100%" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.55" },
  ".cm-content": { padding: "12px 0", caretColor: "var(--ink)" },
  ".cm-gutters": { background: "var(--surface)", color: "var(--faint)", border: "none" },
  ".cm-activeLine": { background: "transparent" },
  "&.cm-focused .cm-activeLine": { background: "var(--wash)" },
  ".cm-tooltip": { background: "var(--surface)", border: "1px solid var(--line)", maxWidth: "min(90vw, 40rem)" },
  ".cm-diagnostic": { fontFamily: "var(--mono)" },
});

export function createEditor(host: HTMLElement, code: string, label: string, onChange: (code: string) => void): Editor {
  // In a shadow root its styles need no <style> element, which the content security policy forbids.
  const root = host.attachShadow({ mode: "open" });
  const view = new EditorView({
    doc: code,
    root,
    parent: root,
    extensions: [
      lintGutter(),
      lineNumbers(),
      history(),
      highlightActiveLine(),
      bracketMatching(),
      indentUnit.of("    "),
      keymap.of([...defaultKeymap, ...historyKeymap, indentWithTab]),
      RHAI,
      syntaxHighlighting(COLOURS),
      THEME,
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      EditorView.updateListener.of((update) => update.docChanged && onChange(update.state.doc.toString())),
    ],
  });
  const lineAt = (number: number) => view.state.doc.line(Math.max(1, Math.min(number, view.state.doc.lines)));
  return {
    mark(failure) {
      const line = failure?.place && lineAt(failure.place.line);
      const from = line ? line.from + Math.max(0, line.text.search(/\S/)) : 0;
      view.dispatch(
        setDiagnostics(view.state, line ? [{ from, to: line.to, severity: "error", message: failure.text }] : []),
      );
    },
    goTo(line) {
      view.dispatch({ selection: { anchor: lineAt(line).from }, scrollIntoView: true });
      view.focus();
    },
    destroy: () => view.destroy(),
  };
}
