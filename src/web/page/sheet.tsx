import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { IconButton } from "./icons";
import { text } from "./text";

type Props = { title: string; onClose(): void; children: ComponentChildren };

/** Something to read or fill in, over the place. It is open for as long as it is drawn. */
export function Sheet({ title, onClose, children }: Props): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    const closeOutside = (event: MouseEvent): void => void (event.target === element && element?.close());
    const opener = document.activeElement;
    element?.addEventListener("mousedown", closeOutside);
    element?.showModal();
    return () => {
      if (opener instanceof HTMLElement) queueMicrotask(() => opener.focus({ preventScroll: true }));
    };
  }, []);
  return (
    <dialog ref={dialog} class="sheet" aria-label={title} onClose={onClose}>
      <header>
        <h2>{title}</h2>
        <IconButton icon="close" label={text.page.close} onClick={() => dialog.current?.close()} />
      </header>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it. */}
      <div class="sheet-body" tabIndex={0} autofocus>
        {children}
      </div>
    </dialog>
  );
}
