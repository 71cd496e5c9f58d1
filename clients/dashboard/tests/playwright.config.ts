import { defineConfig } from "@playwright/test";
import { onPath } from "./project";

const { CHROMIUM, XML_OUTPUT_FILE, TEST_UNDECLARED_OUTPUTS_DIR } = process.env;

export default defineConfig({
  workers: 1,
  forbidOnly: !!XML_OUTPUT_FILE,
  // Generous, for a busy machine. No test measures time.
  timeout: 120_000,
  expect: { timeout: 20_000 },
  outputDir: `${TEST_UNDECLARED_OUTPUTS_DIR ?? ".."}/test-results`,
  reporter: XML_OUTPUT_FILE ? [["list"], ["junit", { outputFile: XML_OUTPUT_FILE }]] : "list",
  use: {
    viewport: { width: 1440, height: 900 },
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath: CHROMIUM ?? onPath("chromium"),
      args: ["--disable-gpu", "--disable-quic"],
    },
  },
});
