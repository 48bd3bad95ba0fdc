/** The shell that Today, Help and the boards share. */

import { useEffect } from "preact/hooks";
import type { Overview } from "../engine/protocol";
import { Shell } from "../engine/shell";
import { disk } from "../storage/disk";
import { Observed, useObserved } from "./observed";

export const player = new Shell(disk);

export const overview = new Observed<Overview | undefined>(undefined);

export async function refreshOverview(): Promise<void> {
  overview.set((await player.ask({ kind: "overview" })) ?? overview.value);
}

/** What there is to play. It follows other tabs, and the date. */
export function useOverview(): Overview | undefined {
  const news = useObserved(disk.news);
  useEffect(() => {
    const refresh = (): void => void (document.hidden || refreshOverview());
    void refreshOverview();
    document.addEventListener("visibilitychange", refresh);
    const timer = setInterval(refresh, 60_000);
    return () => {
      document.removeEventListener("visibilitychange", refresh);
      clearInterval(timer);
    };
  }, [news]);
  return useObserved(overview);
}
