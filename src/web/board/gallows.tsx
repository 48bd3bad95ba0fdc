import type { VNode } from "preact";
import type { Gallows } from "../engine/screen";

/** The strokes in order. With fewer misses allowed, the first ones stand from the start. */
const STROKES = [
  "M14 132h72",
  "M34 132V10",
  "M34 10h62M34 36l26-26",
  "M96 10v20",
  "M96 30a13 13 0 100 26 13 13 0 000-26",
  "M96 56v36",
  "M96 66l-17 15",
  "M96 66l17 15",
  "M96 92l-15 24",
  "M96 92l15 24",
];
const FIGURE = 6;
const BALLOONS = ["red", "blue", "yellow", "green", "purple", "orange"];

function Scaffold({ misses, limit }: Gallows): VNode {
  const toDraw = Math.min(STROKES.length, Math.max(FIGURE, limit));
  const drawn = STROKES.length - toDraw + Math.floor((misses * toDraw) / Math.max(1, limit));
  return (
    <g class="scaffold">
      {STROKES.map((stroke, at) => (
        <path key={stroke} d={stroke} class={at < drawn ? "drawn" : ""} />
      ))}
    </g>
  );
}

function Balloons({ misses, limit }: Gallows): VNode {
  const count = Math.min(limit, 26);
  const balloon = (at: number): VNode => {
    const [x, y] = [70 + (count > 1 ? (at / (count - 1) - 0.5) * 104 : 0), 30 + (at % 2) * 26];
    return (
      <g key={at} class={`balloon c-${BALLOONS[at % BALLOONS.length]}`}>
        <path d={`M${x} ${y + 18}Q${x} 100 70 134`} />
        <ellipse cx={x} cy={y} rx={15} ry={19} />
      </g>
    );
  };
  return <>{Array.from({ length: Math.max(0, Math.min(count, limit - misses)) }, (_, at) => balloon(at))}</>;
}

export function GallowsView({ gallows }: { gallows: Gallows }): VNode {
  return (
    <figure class="gallows">
      <svg viewBox="0 0 140 140" aria-hidden="true">
        {gallows.is_gentle ? <Balloons {...gallows} /> : <Scaffold {...gallows} />}
      </svg>
      <figcaption>{gallows.label}</figcaption>
    </figure>
  );
}
