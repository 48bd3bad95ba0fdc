/** Small things that the teacher's and the pupil's pages have in common. */

import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { Prose } from "../draw/prose";
import { messageOf } from "../page/format";
import { Icon, type IconName } from "../page/icons";

export function Said({ kind, children }: { kind: "failure" | "warning"; children: string }): VNode {
  return (
    <p class={`said ${kind}`} role={kind === "failure" ? "alert" : undefined}>
      <Prose text={children} />
    </p>
  );
}

type ButtonProps = { icon: IconName; isPrimary?: boolean; onClick(): void; children: ComponentChildren };

export function Button({ icon, isPrimary, onClick, children }: ButtonProps): VNode {
  return (
    <button type="button" class={isPrimary ? "button primary" : "button"} onClick={onClick}>
      <Icon name={icon} />
      {children}
    </button>
  );
}

type ChoiceProps = {
  name: string;
  note?: string;
  value: string;
  choices: [string, string][];
  onChange(value: string): void;
};

export function Choice({ name, note, value, choices, onChange }: ChoiceProps): VNode {
  return (
    <label class="field">
      <span class="card-text">
        <strong>{name}</strong>
        {note && <span class="faint">{note}</span>}
      </span>
      <select onChange={(event) => onChange(event.currentTarget.value)}>
        {choices.map(([own, label]) => (
          <option key={own} value={own} selected={own === value}>
            {label}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Switch(props: { name: string; note: string; isOn: boolean; onChange(isOn: boolean): void }): VNode {
  return (
    <label class="field">
      <span class="card-text">
        <strong>{props.name}</strong>
        <span class="faint">{props.note}</span>
      </span>
      <input
        type="checkbox"
        class="switch"
        checked={props.isOn}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
    </label>
  );
}

/** What runs some work, and why the latest has failed. */
export function useAttempt(): [(work: () => Promise<unknown>) => void, string] {
  const [failure, setFailure] = useState("");
  const attempt = (work: () => Promise<unknown>): void => {
    setFailure("");
    work().catch((cause) => setFailure(messageOf(cause)));
  };
  return [attempt, failure];
}
