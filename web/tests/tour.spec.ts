/** Every view once, at each width and in both languages. The pictures go to test-results/. */

import { readFileSync } from "node:fs";

import { expect } from "@playwright/test";

import type { Answer, Solved } from "../src/engine/protocol";
import { EXAMPLES } from "../src/examples";
import { capitalized } from "../src/widgets";
import { AUDIT, ONE_KING, START, command, test } from "./support";

test("tour", async ({ ui, page }, { project, outputDir }) => {
  const { words, lang } = ui;
  const look = async (name: string): Promise<void> => {
    const width = await page.evaluate(() => document.documentElement.scrollWidth);
    expect.soft(width).toBeLessThanOrEqual(project.use.viewport?.width ?? 0);
    await page.evaluate(() => scrollTo(0, 0));
    await page.screenshot({ path: `${outputDir}/${name}.png`, fullPage: true });
    expect.soft(await page.evaluate(AUDIT)).toEqual([]);
  };
  const example = async (english: string): Promise<string> => {
    const { name, subject } = EXAMPLES.find(({ name }) => name.en === english) ?? EXAMPLES[0];
    await ui.press(ui.button(name[lang], page.getByRole("group", { name: words.examples })));
    await ui.expectPosition(subject.sfen);
    return subject.sfen;
  };
  const bar = page.locator(".bar");

  await test.step("it opens on an example, in the browser's language", async () => {
    await ui.open();
    await expect(page.locator("html")).toHaveAttribute("lang", lang);
    const [answer] = command<Answer>(["check", `--lang=${lang}`], EXAMPLES[0].subject.sfen);
    await expect(ui.verdict).toContainText(capitalized(answer?.reason ?? "?"));
    await look("opening");
  });

  await test.step("a refutation is walked on the board", async () => {
    const sfen = await example("Six plies deep");
    await ui.expectVerdict("unreachable");
    await ui.press(ui.panel.getByRole("listitem").nth(1).getByRole("button"));
    await expect(page.locator(".moved:visible").last()).toBeInViewport();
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
    await look("last-moves");
    await ui.press(moves.first());
    await ui.expectPosition("8K/9/7S1/7Nk/9/9/9/9/9 w 2r2b4g3s3n4l18p 1");
    await ui.pause();
    await ui.press(moves.first());
    const trail = ui.panel.getByRole("group", { name: words.takenBack }).getByRole("button");
    await expect(trail).toHaveCount(2);
    await expect(ui.panel.getByRole("listitem").first()).toBeVisible();
    await look("taken-back");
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
    await ui.paste(ONE_KING);
    await ui.expectVerdict("unreachable");
    await ui.press(ui.square("9i"));
    await ui.expectMarked("tried", ["9i"]);
    await ui.expectVerdict("unreachable");
    await look("king");
  });

  await test.step("a problem is sound at its length, and another is cooked", async () => {
    for (const [name, verdict] of [
      ["A sound proof game", "sound"],
      ["A cooked one", "cooked"],
    ] as const) {
      const [solved] = command<Solved>(["solve", `--lang=${lang}`], await example(name));
      await expect(ui.panel.getByRole("status")).toHaveAttribute("data-verdict", verdict);
      await expect(ui.panel).toContainText(capitalized(solved?.reason ?? "?"));
      await expect(ui.panel.getByRole("heading")).toContainText(
        words.games(solved?.games ?? "?", false),
      );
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
    await page.goto("#sfen=lnsgkgsnl/1r5b1/ppp");
    await expect(ui.verdict).toContainText(words.brokenLink);
    await look("broken-link");
  });

  await test.step("the counts are told, drawn and estimated", async () => {
    await ui.view("count");
    await expect(page.getByText(words.finished(100_000))).toBeVisible();
    await look("count");
    await ui.press(page.locator(".answer .chip").nth(2));
    await expect(page.locator(".bounds li")).toHaveCount(1);
    await expect(page.getByText(words.finished(100_000))).toBeVisible();
    await look("count-small");
  });

  await test.step("clues are read, counted and mended", async () => {
    await ui.view("deduce");
    const solved = page.locator(".deducing .solved[aria-busy=false]");
    await expect(solved).toHaveAttribute("data-verdict", "sound");
    await expect(page.locator(".replaying")).toBeVisible();
    await look("clues");
    await ui.press(page.locator(".deducing .trail .chip").nth(1));
    await ui.press(
      ui.button(words.solution(2), page.locator(".replaying")),
      ui.button(words.deduce.intend),
    );
    await expect(page.locator(".advice")).not.toBeEmpty();
    await expect(solved).toBeVisible();
    await look("clues-cooked");
  });
});
