const PATHS = {
  alert: "M8 2.2 14.3 13.3H1.7zM8 6.5v3M8 11.4v.1",
  check: "m3 8.5 3.2 3.2L13 4.8",
  changed: "M2.75 2.75h10.5v10.5H2.75zM6.75 6.75h2.5v2.5h-2.5zM8 7v2",
  commit: "M8 5.25a2.75 2.75 0 1 0 0 5.5 2.75 2.75 0 0 0 0-5.5M1.5 8h3.75M10.75 8h3.75",
  copy: "M5.75 5.75h7.5v7.5h-7.5zM10.25 3.5v-.75h-7.5v7.5h.75",
  cross: "m4 4 8 8M12 4l-8 8",
  download: "M8 2.5v8M4.8 7.5 8 10.7l3.2-3.2M3 13.25h10",
  failed: "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2M6 6l4 4M10 6l-4 4",
  fit: "M2.75 6V2.75H6M10 2.75h3.25V6M13.25 10v3.25H10M6 13.25H2.75V10",
  grid: "M2.5 5.75h11M2.5 10.25h11M5.75 2.5v11M10.25 2.5v11",
  history: "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2M8 5v3.2l2 1.3",
  key: "M5.5 7.5a3 3 0 1 0 0 6 3 3 0 0 0 0-6M7.7 8.3 13 3M11 5l2 2",
  keyboard: "M1.75 3.75h12.5v8.5H1.75zM5 9.75h6M4.7 6.7h.1M8 6.7h.1M11.2 6.7h.1",
  left: "M10 3.5 5.5 8l4.5 4.5",
  marker: "M8 3.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9M8 1.5v3M8 11.5v3M1.5 8h3M11.5 8h3",
  minus: "M3.5 8h9",
  new: "M2.75 2.75h10.5v10.5H2.75zM5.5 8h5M8 5.5v5",
  obsolete: "M2.75 2.75h10.5v10.5H2.75zM5.5 8h5",
  pause: "M5.5 3.5v9M10.5 3.5v9",
  play: "M5 3.2v9.6L12.5 8z",
  plus: "M3.5 8h9M8 3.5v9",
  refresh: "M13.2 8a5.2 5.2 0 1 1-1.8-3.9L13 5.5M13.2 2.5v3.2H10",
  right: "M6 3.5 10.5 8 6 12.5",
  tolerated: "M3 6.3c3.3-3 6.7 2.7 10-.3M3 10.5c3.3-3 6.7 2.7 10-.3",
  undo: "M5.8 3 2.8 6l3 3M3 6h6.5a3.5 3.5 0 0 1 0 7H7",
};

export type IconName = keyof typeof PATHS;

export const Icon = ({ name }: { name: IconName }) => (
  <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
    <path d={PATHS[name]} />
  </svg>
);
