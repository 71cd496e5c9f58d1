import { useCallback, useMemo } from "preact/hooks";
import type { CaseJson, ViewJson } from "../api/messages";
import { pointOf } from "../pixels/geometry";
import { factsOfFigures } from "../review/figures";
import { explainClaim } from "../review/sentences";
import { capitalized, messageOf } from "../text/words";
import { Facts } from "../ui/Facts";
import { Badge } from "../ui/Status";
import { CLAIM_KINDS, claimNamed } from "./claimKinds";
import { check, type Compiled } from "./engine";
import { NumberInput } from "./NumberInput";
import { PointField } from "./PointField";
import { MOST_STEPS, type Settings } from "./settings";
import { claimOf } from "./suiteCase";
import { useLatest } from "./useLatest";

type Change = (some: Partial<Settings>) => void;

function Verdict(props: { compiled: Compiled; claim: CaseJson; change: Change }) {
  const { compiled, claim } = props;
  const { value, error, current } = useLatest(
    useCallback((signal: AbortSignal) => check(compiled, claim, signal), [compiled, claim]),
  );
  const result = error ? undefined : value;
  const view = result?.counterexample?.view;
  const broken = result?.outcome === "COUNTEREXAMPLE";
  return (
    <div class="verdict" role="group" aria-label="Verdict" aria-busy={!current}>
      {!!error && <Badge status="error" label="Not checked" />}
      {result?.holds && <Badge status="passed" label="Holds" />}
      {result && !result.holds && <Badge status="failed" label={broken ? "Fails" : "Not judged"} />}
      {!!error && <p class="reason">{capitalized(messageOf(error))}</p>}
      {result && !result.holds && <p class="reason">{explainClaim(result)}</p>}
      {result && <Facts facts={{ ...factsOfFigures(result.figures), Box: undefined }} />}
      {view && broken && (
        <button
          type="button"
          onClick={() => props.change({ camera: pointOf(view.camera), tick: view.tick ?? 0 })}
        >
          Go to the counterexample
        </button>
      )}
    </div>
  );
}

function Chips(props: {
  label: string;
  names: string[];
  chosen: string[];
  onChange: (chosen: string[]) => void;
}) {
  const { label, chosen } = props;
  const toggled = (name: string) =>
    chosen.includes(name) ? chosen.filter((other) => other !== name) : [...chosen, name];
  return (
    <div class="chips" role="group" aria-label={label}>
      <span>{label}</span>
      {props.names.map((name) => (
        <button
          key={name}
          type="button"
          aria-pressed={chosen.includes(name)}
          onClick={() => props.onChange(toggled(name))}
        >
          {name}
        </button>
      ))}
    </div>
  );
}

/** The claim that the user makes, checked from the view on show. */
export function Claims(props: {
  compiled: Compiled;
  view: ViewJson;
  settings: Settings;
  change: Change;
}) {
  const { compiled, view, change } = props;
  const { claim, claimed, excused, pan, ticks } = props.settings;
  const { layers } = compiled;
  const kind = claim && CLAIM_KINDS[claim];
  const made = useMemo(
    () => claimOf({ claim, claimed, excused, pan, ticks }, view, layers),
    [claim, claimed, excused, pan, ticks, view, layers],
  );
  const others = layers.filter((name) => !claimed.includes(name));

  return (
    <section class="claim" aria-label="Claim">
      <h3>Claim</h3>
      <select
        aria-label="Claim to check"
        value={claim ?? ""}
        onChange={(event) => change({ claim: claimNamed(event.currentTarget.value), excused: [] })}
      >
        <option value="">None</option>
        {Object.entries(CLAIM_KINDS).map(([name, { title }]) => (
          <option key={name} value={name}>
            {title}
          </option>
        ))}
      </select>
      {kind && (
        <>
          <p class="faint">{kind.statement}</p>
          <Chips
            label="Layers"
            names={layers}
            chosen={claimed}
            onChange={(chosen) => change({ claimed: chosen })}
          />
          {kind.others && made && others.length > 0 && (
            <Chips
              label={kind.others}
              names={others}
              chosen={excused}
              onChange={(chosen) => change({ excused: chosen })}
            />
          )}
          {kind.over === "pan" ? (
            <PointField
              label="Pan by"
              value={pan}
              most={MOST_STEPS}
              onChange={(by) => change({ pan: by })}
            />
          ) : (
            <label class="field">
              <span>Ticks</span>
              <NumberInput
                label="Ticks to check"
                value={ticks}
                min={1}
                max={MOST_STEPS}
                onChange={(count) => change({ ticks: count })}
              />
            </label>
          )}
          {made ? (
            // One claim's verdict is never shown for another.
            <Verdict
              key={JSON.stringify(made.claims)}
              compiled={compiled}
              claim={made}
              change={change}
            />
          ) : (
            <p>Choose the layers that it is about.</p>
          )}
        </>
      )}
    </section>
  );
}
