import { clamp } from "../pixels/geometry";
import { useKeys } from "../ui/useKeys";

/** J and K move the focus between the links of a table's rows. */
export function useRowKeys() {
  const move = (step: number) => () => {
    const links = [...document.querySelectorAll<HTMLElement>("a.row-link")];
    const from = links.findIndex((link) => link === document.activeElement);
    links[clamp(from + step, 0, links.length - 1)]?.focus();
  };
  useKeys({ j: move(1), k: move(-1) });
}
