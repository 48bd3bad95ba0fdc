import type { VNode } from "preact";

/** Strokes on a square of 24. */
const ICONS = {
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  close: "M6 6l12 12M18 6L6 18",
  check: "M5 12.5l4.5 4.5L19 7.5",
  today: "M4 4h7v7H4zM13 4h7v7h-7zM4 13h7v7H4zM13 13h7v7h-7z",
  hint: "M9.5 18h5M10.5 21h3M9 15c0-2-3-3-3-6.5a6 5.5 0 0112 0c0 3.5-3 4.5-3 6.5z",
  shell: "M5 7l5 5-5 5M13 17h6",
  write: "M4 20l1-4.5L16 4.5a1.5 1.5 0 012 0L19.5 6a1.5 1.5 0 010 2l-11 11zM14 6.5l3.5 3.5",
  settings:
    "M4 7h9M19 7h1M4 17h1M11 17h9M16 4.5a2.5 2.5 0 100 5 2.5 2.5 0 000-5M8 14.5a2.5 2.5 0 100 5 2.5 2.5 0 000-5",
  help: "M12 3a9 9 0 100 18 9 9 0 000-18M9.5 9.5a2.5 2.5 0 114 2c-1 .7-1.5 1-1.5 2M12 16.8v.1",
  statistics: "M5 20v-7M12 20V4M19 20V9",
  clue: "M8 11a4 4 0 100 8 4 4 0 000-8M11 12l8-8M16 7l3 3",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 010 10h-3",
  give_up: "M6 21V4M6 5h13l-3 4 3 4H6",
  shuffle: "M4 7h3l9 10h4M4 17h3l9-10h4M17.5 4.5L20 7l-2.5 2.5M17.5 14.5L20 17l-2.5 2.5",
  erase: "M9 5h11v14H9l-6-7zM11.5 9.5l5 5M16.5 9.5l-5 5",
  enter: "M19 6v7H6M10 9l-4 4 4 4",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  review: "M10.5 4a6.5 6.5 0 100 13 6.5 6.5 0 000-13M15.5 15.5L20 20",
  link: "M10 14l4-4M11 7l1.5-1.5a4.2 4.2 0 016 6L17 13M13 17l-1.5 1.5a4.2 4.2 0 01-6-6L7 11",
  play: "M7 5l12 7-12 7z",
  stop: "M7 7h10v10H7z",
  open: "M12 16V4M7 9l5-5 5 5M5 20h14",
  download: "M12 4v12M7 11l5 5 5-5M5 20h14",
  files: "M3 6h6l2 2.5h10V19H3z",
  remove: "M5 7h14M10 4h4M7 7l1 13h8l1-13",
  class: "M3 9l9-4.5L21 9l-9 4.5zM7 11.5V16c1.5 2.5 8.5 2.5 10 0v-4.5M21 9v5",
  speak: "M4 9.5v5h3.5L12 18.5v-13L7.5 9.5zM15.5 9a4 4 0 010 6M18 6.5a7.5 7.5 0 010 11",
  print: "M7 9V4h10v5M7 17H4V9h16v8h-3M7 14h10v6H7z",
  qr: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h2v2h-2zM18 18h2v2h-2z",
  add: "M12 5v14M5 12h14",
};

export type IconName = keyof typeof ICONS;

export function hasIcon(name: string): name is IconName {
  return name in ICONS;
}

export function Icon({ name }: { name: IconName }): VNode {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}

/** A button that shows only its icon. */
export function IconButton(props: { icon: IconName; label: string; onClick(): void }): VNode {
  return (
    <button type="button" class="icon-button" aria-label={props.label} title={props.label} onClick={props.onClick}>
      <Icon name={props.icon} />
    </button>
  );
}
