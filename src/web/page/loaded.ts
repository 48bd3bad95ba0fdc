import { useEffect, useState } from "preact/hooks";
import { messageOf } from "./format";

/** What `load` comes to, or why it does not; nothing until then. It is asked again when `inputs` change. */
export function useLoaded<T>(load: () => Promise<T>, inputs: unknown[] = []): T | Error | undefined {
  const [loaded, setLoaded] = useState<T | Error | undefined>(undefined);
  useEffect(() => {
    let isWanted = true;
    const take = (value: T | Error): void => void (isWanted && setLoaded(value));
    load().then(take, (cause) => take(new Error(messageOf(cause))));
    return () => {
      isWanted = false;
    };
  }, inputs);
  return loaded;
}
