import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

/** An element's size in CSS pixels, and how many of the screen's pixels each of those spans. */
export function useSize(ref: RefObject<HTMLElement>) {
  const [size, setSize] = useState({ width: 0, height: 0, density: devicePixelRatio });
  useLayoutEffect(() => {
    const element = ref.current;
    if (!element) return;
    const measure = () =>
      setSize({
        width: element.clientWidth,
        height: element.clientHeight,
        density: devicePixelRatio,
      });
    measure();
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    const density = matchMedia(`(resolution: ${size.density}dppx)`);
    density.addEventListener("change", measure);
    return () => {
      observer.disconnect();
      density.removeEventListener("change", measure);
    };
  }, [ref, size.density]);
  return size;
}
