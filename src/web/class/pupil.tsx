/** `#quiz=…`: a pupil gives a name, plays, and gets a code to hand in. */

import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { Board } from "../board/board";
import type { HandIn, Handout, Seat } from "../engine/classroom";
import type { State } from "../engine/protocol";
import type { Screen } from "../engine/screen";
import { Shell, warnOfTrouble } from "../engine/shell";
import { messageOf, titleOf } from "../page/format";
import { unpackLink } from "../page/links";
import { useLoaded } from "../page/loaded";
import { Loading, Refusal } from "../page/notices";
import { useObserved } from "../page/observed";
import type { Route } from "../page/route";
import { text } from "../page/text";
import { tell, warn } from "../page/warnings";
import { copy, download, readNote, writeNote } from "../storage/device";
import { disk } from "../storage/disk";
import { request } from "./desk";
import { LINK_VERSION } from "./handout";
import { Button, Said } from "./parts";
import { Mark } from "./results";
import { useVoice } from "./voice";

const LONGEST_NAME = 40;

function isHandout({
  name,
  game,
  no_help,
  language,
  phrases,
  entries,
}: Partial<Record<keyof Handout, unknown>>): boolean {
  const areTexts = (values: unknown): boolean =>
    Array.isArray(values) && values.length === 2 && values.every((it) => typeof it === "string");
  return (
    areTexts([name, game]) &&
    [no_help, phrases].every((it) => typeof it === "boolean") &&
    (language === null || typeof language === "string") &&
    Array.isArray(entries) &&
    entries.every(areTexts)
  );
}

function NameForm({
  handout,
  failure,
  begin,
}: {
  handout: Handout;
  failure: string;
  begin(name: string): void;
}): VNode {
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    begin(String(new FormData(event.target as HTMLFormElement).get("name")).trim());
  };
  return (
    <form class="place pupil" onSubmit={submit}>
      <header class="intro">
        <p class="eyebrow">{titleOf(handout.game)}</p>
        <h1 dir="auto">{handout.name}</h1>
        <p class="faint">{text.pupil.about(handout.entries.length)}</p>
      </header>
      <label class="field stacked">
        <strong>{text.pupil.yourName}</strong>
        <input name="name" required pattern=".*\S.*" maxLength={LONGEST_NAME} autocomplete="off" spellcheck={false} />
      </label>
      <button type="submit" class="button primary large">
        {text.pupil.begin}
      </button>
      {failure && <Said kind="failure">{failure}</Said>}
      <p class="faint">{text.pupil.privacy}</p>
    </form>
  );
}

type EndProps = { seat: Seat; handIn: HandIn; again(): void; leave(): void };

function End({ seat: { handout, player }, handIn, again, leave }: EndProps): VNode {
  const answers = handIn.sittings.at(-1)?.attempts ?? [];
  const slips = answers.filter((answer) => !answer.won);
  const codes = handIn.codes.map((code) => `${player}: ${code}`).join("\n");
  const copyCodes = async (): Promise<void> =>
    (await copy(codes)) ? tell(text.page.copied) : warn(text.pupil.notCopied);
  return (
    <div class="place pupil">
      <header class="intro">
        <p class="eyebrow">{`${player} · ${handout.name}`}</p>
        <h1>{text.pupil.score(answers.length - slips.length, answers.length)}</h1>
      </header>
      {slips.length > 0 && (
        <table class="entries">
          <thead>
            <tr>
              <th>{text.pupil.word}</th>
              <th>{text.pupil.typed}</th>
            </tr>
          </thead>
          <tbody translate={false}>
            {slips.map((slip) => (
              <tr key={slip.entry}>
                <td dir="auto">{slip.entry}</td>
                <td dir="auto">
                  <Mark answer={slip} /> {slip.wrong.join(", ")}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      <section class="panel">
        <h2>{text.pupil.handIn}</h2>
        <p class="code" translate={false}>
          {codes}
        </p>
        <div class="actions">
          <Button icon="copy" isPrimary onClick={copyCodes}>
            {text.pupil.copy}
          </Button>
          <Button icon="download" onClick={() => download(`${player} ${handout.name}.json`, handIn.file)}>
            {text.pupil.file}
          </Button>
        </div>
      </section>
      <div class="actions">
        {slips.length > 0 && (
          <Button icon="undo" onClick={again}>
            {text.pupil.again}
          </Button>
        )}
        <Button icon="forward" onClick={leave}>
          {text.pupil.next}
        </Button>
      </div>
    </div>
  );
}

type PlayProps = { shell: Shell; state: State; screen: Screen; handout: Handout; leave(): void };

function Playing({ shell, state, screen, handout, leave }: PlayProps): VNode {
  const [word, say] = [state.playing?.quiz?.spoken, useVoice(handout.language ?? "en")];
  useEffect(() => {
    const hasClue = handout.entries.some(([entry, clue]) => clue && entry.toLowerCase() === word?.toLowerCase());
    if (word && !hasClue) say?.(word);
    if (word) document.querySelector<HTMLElement>(".entry input")?.focus();
  }, [word, Boolean(say)]);
  const hear = word && say && (
    <Button icon="speak" onClick={() => say(word)}>
      {text.pupil.hear}
    </Button>
  );
  return <Board shell={shell} screen={screen} onBack={leave} underCaption={hear} />;
}

/** The tab remembers whose quiz it has, so that a reload goes on with it. */
function Sitting({ handout, note }: { handout: Handout; note: string }): VNode {
  const shell = useMemo(() => new Shell(disk), []);
  const state = useObserved(shell.state);
  const [player, setPlayer] = useState(() => readNote<string>("sessionStorage", note) ?? "");
  const [stage, setStage] = useState<"opening" | "playing" | HandIn>("opening");
  const [failure, setFailure] = useState("");
  const seat = { handout, player };
  const become = (name: string, cause = ""): void => {
    writeNote("sessionStorage", note, name);
    setPlayer(name);
    setStage("opening");
    setFailure(cause);
  };
  const fail = (cause: unknown): void => become("", messageOf(cause));
  const sit = async (missed: boolean): Promise<void> => {
    setStage("opening");
    let cause = "";
    await shell.send({ kind: "sit", data: { ...seat, missed } }, (message) => {
      if (message.kind === "failure") cause = message.data.text;
      else warnOfTrouble(message);
    });
    if (cause) fail(cause);
    else setStage("playing");
  };
  const handIn = (): Promise<HandIn> => request({ kind: "hand_in", data: seat }, { shell });

  useEffect(() => () => shell.close(), []);
  useEffect(() => {
    if (player)
      handIn().then((own) => (own.is_unfinished || own.codes.length === 0 ? sit(false) : setStage(own)), fail);
  }, [player]);
  const isOver = stage === "playing" && state?.playing?.quiz?.is_over;
  useEffect(() => {
    if (isOver) handIn().then(setStage, fail);
    else if (stage === "playing" && !state?.screen) become("");
  }, [isOver, stage, Boolean(state?.screen)]);

  if (!player) return <NameForm handout={handout} failure={failure} begin={become} />;
  if (typeof stage === "object")
    return <End seat={seat} handIn={stage} again={() => sit(true)} leave={() => become("")} />;
  if (stage === "opening" || isOver || !state?.screen) return <Loading />;
  return <Playing shell={shell} state={state} screen={state.screen} handout={handout} leave={() => become("")} />;
}

export function Pupil({ route }: { route: Route }): VNode {
  const link = route.fields.get("quiz") ?? "";
  const handout = useLoaded(() => unpackLink<Handout>(LINK_VERSION, link, isHandout));
  if (handout instanceof Error) return <Refusal cause={handout.message} />;
  // A link ends in its checksum.
  return handout ? <Sitting handout={handout} note={`pupil-${link.slice(-12)}`} /> : <Loading />;
}
