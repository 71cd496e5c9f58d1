import { fromBase64 } from "../api/base64";
import type { ReportJson } from "../api/messages";
import { AbsentPicture, PictureStore } from "../pixels/store";
import { approvalOfFolder } from "./approval";
import { Decisions, UNDECIDED } from "./decisions";
import { isCommitted, itemsOf } from "./items";
import type { Source } from "./Review";

/** Base64 by digest. Thousands of these elements would slow every change to the document. */
function takePngs() {
  const pngs = new Map<string, string>();
  for (const element of document.querySelectorAll('script[id^="png-"]')) {
    pngs.set(element.id.slice("png-".length), element.textContent);
    element.remove();
  }
  return pngs;
}

/** The report and pictures that the CLI wrote into this page. */
export function embeddedSource(): Source {
  const element = document.getElementById("report");
  if (!element) throw new Error("this file holds no report");
  const report = JSON.parse(element.textContent) as ReportJson;
  const folder = element.dataset.folder ?? ".";
  const from = `--from ${folder} --expect=${element.dataset.changes ?? ""}`;
  const pngs = takePngs();
  const items = itemsOf(report);
  const decisions = new Decisions(items);
  const hasGoldens = !!report.goldenFolder || items.some(({ test }) => test.suite);
  const pending = decisions.frames.filter((item) => !isCommitted(item));
  return {
    report,
    items,
    decisions,
    pictures: new PictureStore((digest) => {
      const base64 = pngs.get(digest);
      if (base64) return Promise.resolve(fromBase64(base64));
      const where = `This report has room for only so many pictures. Those of every failure are in the folder ${folder}, under images/. Look at them there: a frame can't be accepted here unseen.`;
      return Promise.reject(new AbsentPicture(where));
    }),
    hasUnsaved: () => decisions.having(UNDECIDED).length < decisions.frames.length,
    approval: hasGoldens
      ? (accepted) => approvalOfFolder(from, report, accepted, pending)
      : undefined,
  };
}
