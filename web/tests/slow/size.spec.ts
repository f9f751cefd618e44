/** The size is that of the engine that is released, and a draft's is larger. */

import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

import { expect, test } from "@playwright/test";

test("the page is under 2.5 MB compressed", () => {
  const page = readFileSync(new URL("../../dist/index.html", import.meta.url));
  expect(gzipSync(page).length).toBeLessThan(2.5e6);
});
