import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import { defineConfig } from "@playwright/test";

const PORT = process.env.PORT ?? "8417";

/** The browser named in CHROMIUM, or the one on the PATH, or else Playwright's own. */
const executablePath =
  process.env.CHROMIUM ??
  (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, "chromium"))
    .find((path) => existsSync(path));

const desk = { viewport: { width: 1280, height: 800 } };
const phone = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

export default defineConfig({
  testDir: "tests",
  workers: 1,
  timeout: 180_000,
  expect: { timeout: 60_000 },
  forbidOnly: true,
  reporter: "list",
  use: {
    baseURL: `http://127.0.0.1:${PORT}/`,
    launchOptions: { executablePath },
    actionTimeout: 60_000,
  },
  webServer: { command: "node scripts/serve.js", url: `http://127.0.0.1:${PORT}/`, env: { PORT } },
  // The tour runs at both widths in both languages, and the rest wherever it differs.
  projects: [
    { name: "desk-en", use: { ...desk, locale: "en-GB" }, testIgnore: "touch.spec.ts" },
    { name: "desk-ja", use: { ...desk, locale: "ja-JP" }, testMatch: "tour.spec.ts" },
    { name: "phone-en", use: { ...phone, locale: "en-GB" }, testMatch: "tour.spec.ts" },
    { name: "phone-ja", use: { ...phone, locale: "ja-JP" }, testMatch: /(tour|touch)\.spec/ },
  ],
});
