/** The line that commands are typed on, with colour, a suggestion, completions and history. */

import type { ComponentChildren, VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Colouring, Completion, State } from "../engine/protocol";
import type { Shell } from "../engine/shell";
import { Icon } from "../page/icons";
import { text } from "../page/text";

const MOST_COMPLETIONS = 30;
/** A longer line is pasted data, and gets no help. */
const LONGEST_HELPED = 2000;

/** What is typed, on either side of the cursor. */
export type Line = { before: string; after: string };

type Props = {
  shell: Shell;
  state: State;
  history: string[];
  line: Line;
  isBusy: boolean;
  setLine(line: Line): void;
  run(lines: string): void;
  cancel(): void;
  end(): void;
  children: ComponentChildren;
};

type Aid = Colouring & { line: Line; completions: Completion[] };

/** As much as all the `completions` have in common, if that adds to the line; or else the first. */
function byTab(line: Line, completions: Completion[]): Line | undefined {
  const [first] = completions;
  if (!first) return undefined;
  let common = first.before;
  while (!completions.every(({ before }) => before.startsWith(common))) common = common.slice(0, -1);
  return common.length > line.before.length && common !== first.before ? { before: common, after: line.after } : first;
}

export function CommandLine(props: Props): VNode {
  const { shell, state, history, line, isBusy, setLine } = props;
  const input = useRef<HTMLTextAreaElement>(null);
  const [aid, setAid] = useState<Aid | undefined>(undefined);
  /** While Up and Down go through the history: what was typed, and how far back they are. */
  const recall = useRef<{ typed: string; back: number } | undefined>(undefined);
  const whole = line.before + line.after;
  const current = aid?.line === line ? aid : undefined;

  const complete = async (): Promise<Completion[]> =>
    (await shell.ask({ kind: "complete", data: [line.before, line.after] })) ?? [];
  useEffect(() => {
    if (state.is_secret || isBusy || !whole || whole.length > LONGEST_HELPED) return setAid(undefined);
    void Promise.all([shell.ask({ kind: "colour", data: whole }), complete()]).then(
      ([colouring, completions]) => colouring && setAid({ ...colouring, line, completions }),
    );
  }, [line, isBusy]);

  useLayoutEffect(() => {
    const element = input.current;
    if (!element || element.value === whole) return;
    element.value = whole;
    element.setSelectionRange(line.before.length, line.before.length);
  }, [line, state.is_secret]);
  // On a phone that would bring up the keyboard over the examples.
  useEffect(() => void (matchMedia("(pointer: fine)").matches && input.current?.focus()), [state.is_secret]);

  const edit = (edited: Line): void => {
    recall.current = undefined;
    setLine({ before: edited.before, after: edited.after });
  };
  const submit = (typed: string): void => {
    props.run(typed);
    edit({ before: "", after: "" });
  };
  const step = (by: number): void => {
    const { typed, back } = recall.current ?? { typed: whole, back: 0 };
    const lines = [typed, ...new Set(history.filter((old) => old.startsWith(typed) && old !== typed).reverse())];
    const recalled = lines[back + by];
    if (recalled === undefined) return;
    recall.current = { typed, back: back + by };
    setLine({ before: recalled, after: "" });
  };
  const actionOf = ({ key, ctrlKey, shiftKey, isComposing }: KeyboardEvent): (() => unknown) | undefined => {
    const { value = "", selectionStart = 0, selectionEnd = 0 } = input.current ?? {};
    if (isComposing) return undefined;
    if (key === "Enter" && !shiftKey) return () => submit(value);
    if (key === "ArrowUp" && !value.slice(0, selectionStart).includes("\n")) return () => step(1);
    if (key === "ArrowDown" && recall.current) return () => step(-1);
    // On an empty line, and where there is nothing to complete, Tab moves on to the next control.
    if (key === "Tab" && !shiftKey && value && current?.completions.length !== 0)
      return async () => edit(byTab(line, await complete()) ?? line);
    if ((key === "ArrowRight" || key === "End") && selectionStart === value.length && current?.suggestion) {
      return () => edit({ before: value + current.suggestion, after: "" });
    }
    if (ctrlKey && key === "c" && selectionStart === selectionEnd)
      return () => [edit({ before: "", after: "" }), props.cancel()];
    return ctrlKey && key === "d" && !value ? props.end : undefined;
  };

  const completions = (whole && aid?.completions) || [];
  return (
    <form
      class="command-line"
      translate={false}
      onSubmit={(event) => {
        event.preventDefault();
        submit(state.is_secret ? String(new FormData(event.currentTarget).get("secret")) : whole);
        if (state.is_secret) event.currentTarget.reset();
      }}
    >
      <ul class="chips completions" aria-label={text.shell.completions}>
        {completions.slice(0, MOST_COMPLETIONS).map((completion) => (
          <li key={completion.label}>
            <button
              type="button"
              class="chip"
              tabIndex={-1}
              onMouseDown={(event) => event.preventDefault()}
              onClick={() => edit(completion)}
            >
              {completion.label}
            </button>
          </li>
        ))}
      </ul>
      <div class="line-box">
        <span class="line-prompt">{state.prompt}</span>
        {state.is_secret ? (
          <input
            name="secret"
            type="password"
            autocomplete="off"
            aria-label={state.prompt ?? ""}
            ref={(secret) => secret?.focus()}
          />
        ) : (
          <div class="line-text">
            <div aria-hidden="true">
              {current
                ? current.spans.map(([syntax, piece], at) => (
                    <span key={at} class={syntax ? `syntax-${syntax}` : ""}>
                      {piece}
                    </span>
                  ))
                : whole}
              <span class="suggestion">{line.after ? "" : current?.suggestion}</span>{" "}
            </div>
            <textarea
              ref={input}
              rows={1}
              aria-label={text.shell.line}
              autocomplete="off"
              autocapitalize="none"
              autocorrect="off"
              spellcheck={false}
              enterkeyhint="go"
              onInput={({ currentTarget: { value, selectionStart } }) =>
                edit({ before: value.slice(0, selectionStart), after: value.slice(selectionStart) })
              }
              onKeyDown={(event) => {
                const action = actionOf(event);
                if (action) event.preventDefault();
                action?.();
              }}
            />
          </div>
        )}
        {props.children}
        <button type="submit" class="icon-button primary" aria-label={text.shell.run} title={text.shell.run}>
          <Icon name="enter" />
        </button>
      </div>
    </form>
  );
}
