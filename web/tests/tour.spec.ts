/** Every view once, at both widths and in both languages. The pictures go to test-results/. */

import { existsSync, readFileSync } from "node:fs";

import { expect } from "@playwright/test";

import type { Answer, Estimate, Solutions } from "../src/engine/protocol";
import { EXAMPLES } from "../src/examples";
import { capitalized } from "../src/widgets";
import { START, command, test } from "./support";

const STORED = ["tight", "tightest"]
  .map((flag) => new URL(`../../docs/research/bounds-${flag}.json`, import.meta.url))
  .filter((file) => existsSync(file))
  .map((file) => JSON.parse(readFileSync(file, "utf8")) as { lower: string; upper: string });

test("tour", async ({ ui, page }, { project, outputDir }) => {
  const { words, lang } = ui;
  const look = async (name: string): Promise<void> => {
    const width = await page.evaluate(() => document.documentElement.scrollWidth);
    expect(width).toBeLessThanOrEqual(project.use.viewport?.width ?? 0);
    await page.screenshot({ path: `${outputDir}/${name}.png`, fullPage: true });
  };
  const example = async (english: string): Promise<string> => {
    const { name, place } = EXAMPLES.find(({ name }) => name.en === english) ?? EXAMPLES[0];
    await ui.press(ui.button(name[lang], page.getByRole("group", { name: words.examples })));
    await ui.expectPosition(place.sfen);
    return place.sfen;
  };
  const bar = page.locator(".bar");

  await test.step("it opens on an example, in the browser's language", async () => {
    await ui.open();
    await expect(page.locator("html")).toHaveAttribute("lang", lang);
    const [answer] = command<Answer>(["check", `--lang=${lang}`], EXAMPLES[0].place.sfen);
    await expect(ui.verdict).toContainText(capitalized(answer?.reason ?? "?"));
    await look("opening");
  });

  await test.step("a refutation is walked on the board", async () => {
    const sfen = await example("Six plies deep");
    await ui.expectVerdict("unreachable");
    await ui.press(ui.panel.getByRole("listitem").nth(1).getByRole("button"));
    await expect(page.locator(".square.moved").first()).toBeInViewport();
    await ui.press(ui.button(words.next, bar));
    await look("refutation");
    await ui.expectPosition(sfen);
    await ui.press(ui.button(words.leave));
    await ui.expectMarked("moved", []);
  });

  await test.step("the verdict follows each edit, and Back undoes", async () => {
    await example("Pawn-drop mate");
    await ui.expectMarked("guilty", ["1a", "1b"]);
    await ui.press(ui.square("1c"), ui.square("2c"));
    await ui.expectPosition("6G1k/8P/7K1/9/9/9/9/9/9 w 2r2b3g4s4n4l17p 1");
    await ui.expectVerdict("reachable");
    await page.goBack();
    await ui.expectVerdict("unreachable");
  });

  await test.step("a game is stepped through and saved", async () => {
    const sfen = await example("Losing a move");
    await expect(ui.panel.getByRole("listitem")).toHaveCount(6);
    await ui.press(ui.button(words.first, ui.panel), ui.button(words.next, bar));
    await expect(page.locator(".square.moved")).toHaveCount(2);
    await look("game");
    const saving = page.waitForEvent("download");
    await ui.press(ui.button(words.saveKif));
    const file = readFileSync(await (await saving).path());
    expect(new TextDecoder("shift_jis").decode(file)).toContain("手合割：平手");
    expect(command(["convert"], file)).toMatchObject([{ sfen: sfen.replace(/1$/, "6"), ply: 5 }]);
  });

  await test.step("last moves are taken back one after another", async () => {
    const sfen = await example("Last moves");
    const moves = ui.panel.getByRole("listitem").getByRole("button");
    await expect(moves).toHaveCount(14);
    await ui.press(moves.first());
    await ui.expectPosition("8K/9/7S1/7Nk/9/9/9/9/9 w 2r2b4g3s3n4l18p 1");
    await ui.press(moves.first());
    const trail = ui.panel.getByRole("group", { name: words.takenBack }).getByRole("button");
    await expect(trail).toHaveCount(2);
    await expect(moves.first()).toBeVisible();
    await look("last-moves");
    await ui.press(trail.first());
    await ui.expectPosition(sfen);
  });

  await test.step("a problem with one king is completed on request", async () => {
    const sfen = await example("One king");
    await ui.expectVerdict("incomplete");
    await look("incomplete");
    await ui.press(ui.button(words.complete));
    await ui.expectVerdict("reachable");
    const [answer] = command<Answer>(["check", "--complete", "--effort=quick"], sfen);
    await ui.expectMarked("open", answer?.completion?.sente_king ?? ["none"]);
    await expect(ui.button(words.saveKif)).toBeVisible();
    await look("completed");
  });

  await test.step("a problem is sound at its length, and another is cooked", async () => {
    for (const [name, verdict] of [
      ["A sound proof game", "sound"],
      ["A cooked one", "cooked"],
    ] as const) {
      const [solved] = command<Solutions["solved"]>(
        ["solve", `--lang=${lang}`],
        await example(name),
      );
      await expect(ui.panel.getByRole("status")).toHaveAttribute("data-verdict", verdict);
      await expect(ui.panel).toContainText(capitalized(solved?.reason ?? "?"));
      await expect(ui.panel.getByRole("heading")).toContainText(words.games(solved?.games ?? "?"));
    }
    await ui.press(ui.button(words.solution(2)));
    await look("solve");
  });

  await test.step("bad input gets the library's message, and the board stays", async () => {
    await ui.paste("startpos");
    await ui.expectPosition(START);
    const bad = "4k4/9/9/9/9/9/9/9/4X4 b -";
    await ui.text.fill(bad);
    await ui.press(ui.button(words.load));
    const [answer] = command<Answer>(["check", `--lang=${lang}`], bad);
    await expect(page.getByRole("alert")).toHaveText(capitalized(answer?.reason ?? "?"));
    await expect(page.locator(".square.filled")).toHaveCount(40);
    await look("mistake");
  });

  await test.step("the bounds are drawn, and the estimate runs until it is stopped", async () => {
    await ui.press(page.getByRole("link", { name: words.views.count }));
    await expect(page.locator(".bounds li").nth(1)).toContainText("4.653 × 1062");
    const ours = page.locator(".bounds li:has(.ours) .figure");
    await expect(ours).toHaveCount(2 * STORED.length);
    const shown = (await ours.allTextContents()).map((text) => Number(text.replace(" × 10", "e")));
    for (const [index, { lower, upper }] of STORED.entries()) {
      // Four digits, rounded outwards.
      const [low = 0, high = 0] = shown.slice(2 * index);
      for (const slack of [Number(lower) / low, high / Number(upper)]) {
        expect(slack).toBeGreaterThanOrEqual(1);
        expect(slack).toBeLessThan(1.001);
      }
    }
    await expect
      .poll(() => page.locator("progress").getAttribute("value").then(Number))
      .toBeGreaterThan(9000);
    await ui.press(ui.button(words.stop));
    await expect(ui.button(words.stop)).toBeDisabled();
    // A run that is stopped has drawn the same samples as a shorter one.
    const samples = await page.locator("progress").getAttribute("value");
    const [estimate] = command<Estimate>(["estimate", `--samples=${samples}`]);
    await expect(page.locator(".readout")).toHaveAttribute(
      "data-estimate",
      String(estimate?.estimate),
    );
    await look("count");
  });
});
