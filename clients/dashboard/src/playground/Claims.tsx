import type { ComponentChildren } from "preact";
import { useCallback } from "preact/hooks";
import type { ClaimResultJson, ViewJson } from "../api/messages";
import { pointOf } from "../pixels/geometry";
import { factsOfFigures } from "../review/figures";
import { explainClaim } from "../review/sentences";
import { capitalized, messageOf } from "../text/words";
import { Facts } from "../ui/Facts";
import { Badge } from "../ui/Status";
import { checkPan, checkTicks, PAN, TICKS, type Compiled } from "./engine";
import type { Settings } from "./settings";
import { useLatest, type Latest } from "./useLatest";

function Claim(props: {
  name: string;
  statement: string;
  result: Latest<ClaimResultJson>;
  change: (some: Partial<Settings>) => void;
  children?: ComponentChildren;
}) {
  const { error, current } = props.result;
  const result = error ? undefined : props.result.value;
  const view = result?.counterexample?.view;
  return (
    <section class="claim" aria-label={props.name} aria-busy={!current}>
      <h3>
        {props.name}
        {!!error && <Badge status="error" label="Not checked" />}
        {result &&
          (result.holds ? (
            <Badge status="passed" label="Holds" />
          ) : (
            <Badge
              status="failed"
              label={result.outcome === "COUNTEREXAMPLE" ? "Fails" : "Not judged"}
            />
          ))}
      </h3>
      <p class="faint">{props.statement}</p>
      {props.children}
      {!!error && <p class="reason">{capitalized(messageOf(error))}</p>}
      {result && !result.holds && <p class="reason">{explainClaim(result)}</p>}
      {result && <Facts facts={{ ...factsOfFigures(result.figures), Box: undefined }} />}
      {view && result.outcome === "COUNTEREXAMPLE" && (
        <button
          type="button"
          onClick={() => props.change({ camera: pointOf(view.camera), tick: view.tick ?? 0 })}
        >
          Go to the counterexample
        </button>
      )}
    </section>
  );
}

/** Pan-invariance and tick-delta for one layer, checked from the view on show. */
export function Claims(props: {
  compiled: Compiled;
  view: ViewJson;
  layer: string;
  mayChange: string[];
  change: (some: Partial<Settings>) => void;
}) {
  const { compiled, view, layer, mayChange, change } = props;
  const pan = useLatest(
    useCallback(
      (signal: AbortSignal) => checkPan(compiled, view, layer, signal),
      [compiled, view, layer],
    ),
  );
  const ticks = useLatest(
    useCallback(
      (signal: AbortSignal) => {
        const others = mayChange.filter((name) => name !== layer && compiled.layers.includes(name));
        return checkTicks(compiled, view, { mustChange: [layer], mayChange: others }, signal);
      },
      [compiled, view, layer, mayChange],
    ),
  );
  const toggled = (name: string) =>
    mayChange.includes(name) ? mayChange.filter((other) => other !== name) : [...mayChange, name];
  const others = compiled.layers.filter((name) => name !== layer);

  return (
    <>
      <Claim
        name="Pan-invariance"
        statement={`It stays put as the camera moves ${PAN.x} right and ${PAN.y} down.`}
        result={pan}
        change={change}
      />
      <Claim
        name="Tick-delta"
        statement={`It changes on each of the next ${TICKS} ticks. Of the others, only those chosen may:`}
        result={ticks}
        change={change}
      >
        <div class="chips" role="group" aria-label="Layers that may change">
          {others.map((name) => (
            <button
              key={name}
              type="button"
              aria-pressed={mayChange.includes(name)}
              onClick={() => change({ mayChange: toggled(name) })}
            >
              {name}
            </button>
          ))}
        </div>
      </Claim>
    </>
  );
}
