/** Getting a quiz to pupils: as a link, a QR code or one file. */

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Handout } from "../engine/classroom";
import { site } from "../engine/site";
import { packLink } from "../page/links";
import { useLoaded } from "../page/loaded";
import { offerLink } from "../page/notices";
import { address, go, OPENING } from "../page/route";
import { Sheet } from "../page/sheet";
import { text } from "../page/text";
import { download } from "../storage/device";
import { Button, Said, useAttempt } from "./parts";

export const LINK_VERSION = 1;
/** Mail and school platforms cut longer links short. */
const LONGEST_LINK = 16_000;
/** What the largest QR code holds. */
const LONGEST_QR = 2950;

/** The single file, made to open with the quiz. */
async function fileOf(packed: string): Promise<string> {
  const fetched = async (): Promise<string> => {
    const response = await fetch("wordsh.html").catch(() => undefined);
    if (!response?.ok) throw new Error(text.class.noFile);
    return response.text();
  };
  const html = site.isSingleFile ? document.documentElement.outerHTML : await fetched();
  const tag = `<meta name="${OPENING}" content="quiz=${packed}">`;
  // As text, since a parsed copy would be held to this page's policy.
  const bare = html
    .replace(new RegExp(`<meta name="${OPENING}" content="[^"]*">`), "")
    .replace(/<div id="page">.*?<noscript>/s, '<div id="page"></div><noscript>');
  return `${site.isSingleFile ? "<!doctype html>" : ""}${bare.replace("<title>", () => `${tag}<title>`)}`;
}

function QrCode({ link }: { link: string }): VNode {
  const code = useLoaded(async () => (await import("uqr")).encode(link, { ecc: "L", border: 4 }), [link]);
  if (code instanceof Error) return <Said kind="failure">{code.message}</Said>;
  const dark = code?.data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : "")));
  return (
    <svg class="qr" viewBox={`0 0 ${code?.size ?? 1} ${code?.size ?? 1}`} role="img" aria-label={text.class.qr}>
      <path d={dark?.join("")} />
    </svg>
  );
}

export function Ways({ handout }: { handout: Handout }): VNode | null {
  const packed = useLoaded(() => packLink(LINK_VERSION, handout), [handout]);
  const [showsQr, setShowsQr] = useState(false);
  const [attempt, failure] = useAttempt();
  if (packed instanceof Error) return <Said kind="failure">{text.class.tooLong}</Said>;
  if (!packed) return null;
  const link = address({ quiz: packed });
  const hasLink = link.length <= LONGEST_LINK && location.protocol !== "file:";
  const hasQr = hasLink && link.length <= LONGEST_QR;
  const lack = link.length > LONGEST_LINK ? text.class.noLink : hasLink ? text.class.noQr : text.class.onlyFile;
  const save = async (): Promise<void> => download(`${handout.name}.html`, await fileOf(packed));
  return (
    <>
      <div class="actions">
        {hasLink && (
          <Button icon="link" isPrimary onClick={() => offerLink(link, text.class.copied)}>
            {text.class.link}
          </Button>
        )}
        {hasQr && (
          <Button icon="qr" onClick={() => setShowsQr(true)}>
            {text.class.qr}
          </Button>
        )}
        <Button icon="download" isPrimary={!hasLink} onClick={() => attempt(save)}>
          {text.class.file}
        </Button>
        <Button icon="play" onClick={() => go({ quiz: packed })}>
          {text.class.tryIt}
        </Button>
      </div>
      {!hasQr && <Said kind="warning">{lack}</Said>}
      {failure && <Said kind="failure">{failure}</Said>}
      {showsQr && (
        <Sheet title={handout.name} onClose={() => setShowsQr(false)}>
          <QrCode link={link} />
        </Sheet>
      )}
    </>
  );
}
