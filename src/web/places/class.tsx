/** `#class`: a teacher's list as a quiz or on paper, and the results that come back. */

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { report, request } from "../class/desk";
import { Ways } from "../class/handout";
import { Corrections, keepSource, ListForm, lastSource, loading, openList, Preview, type Source } from "../class/list";
import { Paper } from "../class/paper";
import { Choice, Said, Switch } from "../class/parts";
import { Results } from "../class/results";
import type { HandedOut, Reading } from "../engine/classroom";
import type { Listed } from "../engine/protocol";
import { messageOf, titleOf } from "../page/format";
import { useLoaded } from "../page/loaded";
import { Loading } from "../page/notices";
import { useOverview } from "../page/player";
import { type Route, remember } from "../page/route";
import { text } from "../page/text";

const STEPS = ["quiz", "paper", "results"] as const;
type Step = (typeof STEPS)[number];

/** How a list was read, all its entries, and its quiz or why it makes none. */
type Read = { source: Source; rules: string; reading: Reading; whole: HandedOut; quiz: HandedOut | string };

async function read(source: Source, test: string, game: string, noHelp: boolean): Promise<Read> {
  const reading = await report<Reading>(loading(source));
  const whole = await request({ kind: "hand_out", data: [test, true] });
  const quiz = await request({ kind: "hand_out", data: [game, noHelp] }).catch(messageOf);
  return { source, rules: `${game} ${noHelp}`, reading, whole, quiz };
}

function Teacher({ games, first }: { games: Listed[]; first: Step }): VNode {
  const offered = games.toSorted((one, other) => Number(other.is_test) - Number(one.is_test));
  const test = offered[0]?.name ?? "";
  const [step, setStep] = useState(first);
  const [source, setSource] = useState(lastSource);
  const [{ game, noHelp }, setRules] = useState({ game: test, noHelp: true });
  const list = useLoaded(async () => source && read(source, test, game, noHelp), [source, game, noHelp]);
  const found = list instanceof Error ? undefined : list;
  // No link is offered for an earlier choice.
  const isCurrent = found?.source === source && found?.rules === `${game} ${noHelp}`;
  const take = (next: Source | undefined): void => {
    keepSource(next);
    setSource(next);
  };
  const show = (next: Step): void => {
    setStep(next);
    remember({ class: next });
  };
  const quiz = found && source && (
    <section class="panel">
      <h2>{text.class.handOut}</h2>
      <Choice
        name={text.write.game}
        note={games.find(({ name }) => name === game)?.about}
        value={game}
        choices={offered.filter((it) => it.suits_quiz).map(({ name }) => [name, titleOf(name)])}
        onChange={(name) => setRules({ game: name, noHelp: name === test })}
      />
      <Switch
        name={text.class.noHelp[0] ?? ""}
        note={text.class.noHelp[1] ?? ""}
        isOn={noHelp}
        onChange={(noHelp) => setRules({ game, noHelp })}
      />
      {typeof found.quiz === "string" ? (
        <Said kind="failure">{found.quiz}</Said>
      ) : (
        <>
          {found.quiz.left_out.length > 0 && (
            <Said kind="warning">{text.class.leftOut(found.quiz.left_out.join(", "))}</Said>
          )}
          {isCurrent && <Ways handout={found.quiz.handout} />}
        </>
      )}
    </section>
  );
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: a button does the same.
    <div
      class="place teacher"
      onDragOver={(event) => event.dataTransfer?.types.includes("Files") && event.preventDefault()}
      onDrop={(event) => {
        if (!event.dataTransfer?.files.length) return;
        event.preventDefault();
        if (step !== "results") void openList(event.dataTransfer.files[0], take);
      }}
    >
      <header class="intro">
        <h1>{text.class.title}</h1>
        <p class="faint">{text.class.about}</p>
      </header>
      <fieldset class="segments">
        <legend class="unseen">{text.class.name}</legend>
        {STEPS.map((name) => (
          <label key={name}>
            <input type="radio" name="step" checked={name === step} onChange={() => show(name)} />
            {text.class.steps[name]}
          </label>
        ))}
      </fieldset>
      <div class="panels">
        {step === "results" && <Results />}
        {step !== "results" && (
          <section class="panel">
            <header>
              <h2>{source?.name ?? text.list.title}</h2>
              {source && (
                <button type="button" class="button small" onClick={() => take(undefined)}>
                  {text.list.another}
                </button>
              )}
            </header>
            {!source && <ListForm take={take} />}
            {source && list instanceof Error && <Said kind="failure">{list.message.replaceAll("/class/", "")}</Said>}
            {source && found && <Preview handout={found.whole.handout} reading={found.reading} />}
            {source && list && <Corrections key={source.name} source={source} reading={found?.reading} change={take} />}
          </section>
        )}
        {step === "quiz" && quiz}
        {step === "paper" && (
          <section class="panel">
            <h2>{text.paper.title}</h2>
            <Paper games={offered.filter((it) => it.suits_paper)} load={source && loading(source)} />
          </section>
        )}
      </div>
    </div>
  );
}

export function ClassPlace({ route }: { route: Route }): VNode {
  const overview = useOverview();
  const first = STEPS.find((step) => step === route.fields.get("class")) ?? "quiz";
  return overview ? <Teacher games={overview.games} first={first} /> : <Loading />;
}
