/** A value that components follow. */

import { useLayoutEffect, useState } from "preact/hooks";

export class Observed<T> {
  private readonly observers = new Set<() => void>();

  constructor(public value: T) {}

  set(value: T): void {
    this.value = value;
    for (const observer of [...this.observers]) observer();
  }

  /** Gives what ends the observing. */
  observe(observer: () => void): () => void {
    this.observers.add(observer);
    return () => void this.observers.delete(observer);
  }
}

/** The value, and the component is drawn again when it changes. */
export function useObserved<T>(observed: Observed<T>): T {
  const [, setSeen] = useState<[T]>();
  useLayoutEffect(() => observed.observe(() => setSeen([observed.value])), [observed]);
  return observed.value;
}
