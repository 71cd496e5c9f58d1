import type { ViewJson } from "../api/messages";
import { cameraOf, pointOf, rectOf } from "../pixels/geometry";
import { grouped, spelledPoint, spelledRect, spelledView, spelledWriter } from "../text/words";
import { Command } from "../ui/Command";
import { Facts } from "../ui/Facts";
import { factsOfFigures } from "./figures";
import type { ClaimItem, FrameItem } from "./items";
import { labelOfExample } from "./sentences";

const factsOfView = (view: ViewJson) => ({
  Camera: spelledPoint(cameraOf(view.camera)),
  Tick: view.tick ?? 0,
  Seed: view.seed ?? 0,
  Target: view.target === "ONE_BIT" ? "One-bit" : "Colour",
  ...Object.fromEntries(
    Object.entries(view.variables ?? {}).map(([name, value]) => [`{${name}}`, value]),
  ),
});

export function FrameDetails({ item }: { item: FrameItem }) {
  const { comparison, view, golden } = item.frame;
  const difference = comparison?.difference;
  const first = difference?.first;
  return (
    <>
      {difference && (
        <section>
          <h3>Difference</h3>
          <Facts
            facts={{
              "Changed pixels": grouped(difference.changedPixels),
              Within: difference.bounds && spelledRect(rectOf(difference.bounds)),
              "Largest channel change": difference.maxChannelChange,
              "First pixel": first && spelledPoint(pointOf(first.at)),
              "Now drawn by": first?.writer && spelledWriter(first.writer),
            }}
          />
        </section>
      )}
      {view && (
        <section>
          <h3>View</h3>
          <Facts facts={factsOfView(view)} />
        </section>
      )}
      {golden && (
        <section>
          <h3>Golden file</h3>
          <p class="path">{golden}</p>
        </section>
      )}
    </>
  );
}

export function ClaimDetails({ item: { claim } }: { item: ClaimItem }) {
  const example = claim.result?.counterexample;
  const pixel = example?.pixel;
  return (
    <>
      <section>
        <h3>Figures</h3>
        <Facts facts={factsOfFigures(claim.result?.figures)} />
      </section>
      {example && (
        <section>
          <h3>{labelOfExample(claim.result)}</h3>
          <Facts
            facts={{
              Frame: grouped(example.index),
              ...(example.view && factsOfView(example.view)),
              Against: example.earlierView && spelledView(example.earlierView),
              "First wrong pixel": pixel && spelledPoint(pointOf(pixel.at)),
              "Now drawn by": pixel?.writer && spelledWriter(pixel.writer),
            }}
          />
        </section>
      )}
      {claim.reproduce && (
        <section>
          <h3>To see it again</h3>
          <Command label="Command that checks the counterexample" text={claim.reproduce} />
        </section>
      )}
    </>
  );
}
