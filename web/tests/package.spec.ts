/** The npm package, installed from its tarball in a folder of its own. */

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { stripVTControlCharacters } from "node:util";

import { expect } from "@playwright/test";

import { version } from "../scripts/engine.js";
import type { Solved } from "../src/engine/protocol";
import { EXAMPLES } from "../src/examples";
import { ONE_KING, START, command, test } from "./support";

const path = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));
let folder = "";

const run = (program: string, ...words: string[]): string =>
  execFileSync(program, words, { cwd: folder, encoding: "utf8", maxBuffer: Infinity });

/** The value of `expression` in a program that has loaded an `engine`. */
function evaluate(expression: string): unknown {
  const program = `import { load } from "shogi-reach";
    const engine = await load();
    const failure = (call) => { try { call(); } catch (error) { return String(error); } };
    console.log(JSON.stringify(${expression}));`;
  return JSON.parse(run(process.execPath, "--input-type=module", "--eval", program));
}

test.beforeAll(() => {
  folder = mkdtempSync(join(tmpdir(), "shogi-reach-"));
  const tarball = process.env.PACKAGE ?? path(`../dist/shogi-reach-${version()}.tgz`);
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  run("npm", "install", "--offline", "--no-audit", tarball);
});

test.afterAll(() => rmSync(folder, { recursive: true }));

test("the README's example prints what it says @dist", () => {
  const readme = readFileSync(join(folder, "node_modules/shogi-reach/README.md"), "utf8");
  const example = /```js\n([^`]*)```/.exec(readme)?.[1] ?? "";
  const said = [...example.matchAll(/; \/\/ (.*)/g)].map(([, line]) => line);
  expect(said).toHaveLength(5);
  const printed = run(process.execPath, "--no-warnings", "--input-type=module", "--eval", example);
  expect(stripVTControlCharacters(printed).trim().split("\n")).toEqual(said);
});

test("its answers are the command's", () => {
  const text = JSON.stringify(`${START}\n${EXAMPLES[0].subject.sfen}\n4k4/9/9\n`);
  expect(evaluate(`engine.check(${text}, { lang: "ja", proof: true })`)).toEqual(
    command(["check", "--lang=ja", "--proof"], JSON.parse(text) as string),
  );
  const game = "startpos moves 7g7f 3c3d 2g2f";
  expect(evaluate(`engine.retract("${game}")`)).toEqual(command(["retract"], game));
  const [{ games, verdict, reason } = {}] = command<Partial<Solved>>(["solve", "--plies=5"], game);
  expect(evaluate(`engine.solve("${game}", { plies: 5 })`)).toMatchObject({
    games,
    verdict,
    reason,
  });
  const clues = "mate 8; #1: G; last: promote";
  const [deduced] = command<Solved>(["deduce", "--without-each", "--lang=ja"], clues);
  expect(evaluate(`engine.deduce("${clues}", { without_each: true, lang: "ja" })`)).toEqual(
    deduced,
  );
  // ▲７六歩 in Shift_JIS.
  expect(evaluate('engine.check(Buffer.from("81a38256985a95e0", "hex"))')).toMatchObject([
    { verdict: "reachable", ply: 1 },
  ]);
});

test("a mistake is thrown in words, and the engine goes on", () => {
  expect(
    evaluate(`[
      failure(() => engine.solve("4k4/9", { lang: "ja" })),
      failure(() => engine.check("startpos", { maxNodes: 1 })),
      failure(() => engine.check(null)),
      engine.check("startpos")[0].verdict,
      failure(() => engine.solve("startpos", { plies: 12, onNodes() { throw "enough"; } })),
      failure(() => engine.check("startpos")),
    ]`),
  ).toEqual([
    expect.stringMatching(/^Refused: 1行目/),
    expect.stringMatching(/^Refused: .*maxNodes/),
    expect.stringMatching(/^TypeError/),
    "reachable",
    "enough",
    expect.stringMatching(/^Crashed/),
  ]);
});

test("its types accept a right program, and refuse a wrong one", () => {
  writeFileSync(
    join(folder, "use.ts"),
    `import { type Answer, type Soundness, load } from "shogi-reach";
    const engine = await load();
    export const answers: Answer[] = engine.check("startpos", { variant: "minishogi" });
    export const verdict: Soundness = engine.solve("startpos", { plies: 4 }).verdict;
    export const moves: string[] = engine.retract("startpos").map((last) => last.move);
    // @ts-expect-error
    engine.check("startpos", { variant: "chess" });`,
  );
  const tsc = path("../node_modules/typescript/bin/tsc");
  expect(run(process.execPath, tsc, "--noEmit", "--strict", "--module", "nodenext", "use.ts")).toBe(
    "",
  );
});

test("it runs in a browser @dist", async ({ page }) => {
  await page.route("**/package/*", (route) => {
    const name = new URL(route.request().url()).pathname.replace("/package/", "");
    if (name === "") return route.fulfill({ contentType: "text/html", body: "" });
    return route.fulfill({ path: join(folder, "node_modules/shogi-reach", name) });
  });
  await page.goto("package/");
  const verdict = await page.evaluate(`import("./index.js")
    .then(({ load }) => load())
    .then((engine) => engine.check(${JSON.stringify(ONE_KING)})[0].verdict)`);
  expect(verdict).toBe("unreachable");
});
