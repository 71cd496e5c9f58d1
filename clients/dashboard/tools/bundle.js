// Writes the dashboard's files and the offline report's template: bundle.js OUT_DIR GOLDENS_DIR
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { build } from "esbuild-wasm";

const [out, goldens] = process.argv.slice(2);

const { outputFiles } = await build({
  entryPoints: { app: "src/app.tsx", report: "src/report.tsx" },
  outdir: "/",
  write: false,
  bundle: true,
  minify: true,
  target: ["chrome123", "firefox121", "safari17.5"],
  alias: { goldens: resolve(goldens) },
  loader: { ".txtpb": "text" },
  logLevel: "warning",
});
const bundled = (name) => outputFiles.find((file) => file.path === `/${name}`).text;

function offlineReport() {
  const script = bundled("report.js");
  const style = bundled("report.css");
  if (/<!--|<\/?script/i.test(script) || /<\/style/i.test(style)) {
    throw new Error("the report's code holds markup, which would end its inline element");
  }
  const allowed = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
  const parts = {
    policy: `default-src 'none'; script-src ${allowed(script)}; style-src ${allowed(style)}; img-src data: 'self' file:; connect-src 'self'; base-uri 'none'; form-action 'none'`,
    icon: `data:image/svg+xml;base64,${readFileSync("static/icon.svg", "base64")}`,
    style: `<style>${style}</style>`,
    script: `<script>${script}</script>`,
  };
  return readFileSync("static/report.html", "utf8").replace(
    /\{\{(\w+)\}\}/g,
    (_, key) => parts[key],
  );
}

mkdirSync(out, { recursive: true });
for (const name of ["app.js", "app.css"]) writeFileSync(join(out, name), bundled(name));
for (const name of ["index.html", "icon.svg"])
  writeFileSync(join(out, name), readFileSync(join("static", name)));
writeFileSync(join(out, "report.html"), offlineReport());
