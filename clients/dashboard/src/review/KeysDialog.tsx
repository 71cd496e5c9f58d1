import { Dialog } from "../ui/Dialog";

const GROUPS = {
  Move: [
    ["J ↓", "Next in the list"],
    ["K ↑", "Previous in the list"],
    ["⇧J", "Next group"],
    ["C ⇧C", "Next and previous case"],
    ["← →", "Scrub through the sequence"],
    ["N P", "Next and previous change"],
    ["I", "Inspect pixels with the arrows"],
    ["/", "Find by name"],
  ],
  Look: [
    ["1 2 3 4", "Side by side, blink, swipe, highlight"],
    ["B", "Blink by hand"],
    ["[ ]", "Move the swipe's divider"],
    ["+ − 0", "Zoom in, out, and to the whole frame"],
    ["G", "Grid"],
    ["M", "Boxes around changes"],
  ],
  Decide: [
    ["A", "Accept"],
    ["R", "Reject"],
    ["⇧A ⇧R", "Likewise, the group's listed frames"],
    ["S", "Accept all that was already seen"],
    ["X", "Clear the decision"],
    ["U", "Undo"],
    ["F", "Finish, and get the goldens"],
  ],
} satisfies Record<string, [keys: string, action: string][]>;

export const KeysDialog = ({ onClose }: { onClose: () => void }) => (
  <Dialog title="Keys" wide onClose={onClose}>
    <div class="keys">
      {Object.entries(GROUPS).map(([group, rows]) => (
        <section key={group}>
          <h3>{group}</h3>
          <dl>
            {rows.map(([keys, action]) => (
              <div key={keys}>
                <dt>
                  {keys.split(" ").map((key) => (
                    <kbd key={key}>{key}</kbd>
                  ))}
                </dt>
                <dd>{action}</dd>
              </div>
            ))}
          </dl>
        </section>
      ))}
    </div>
  </Dialog>
);
