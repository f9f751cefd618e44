/** How many positions there are. */

import { expect } from "@playwright/test";

import { figures } from "../scripts/figures.js";
import stored from "../src/count/stored.json" with { type: "json" };
import type { CensusRow } from "../src/count/stored";
import type { Estimate } from "../src/engine/protocol";
import { PROGRAM, command, test } from "./support";

test("the stored figures are those of the records; `npm run figures` renews them", () => {
  expect(stored).toEqual(figures(PROGRAM));
});

test("it opens with plain sentences, and a figure survives copying", async ({ ui, page }) => {
  await page.goto("#view=count");
  await page.locator(".answer").selectText();
  const copied = await page.evaluate(() => String(getSelection()).replaceAll("\u00a0", " "));
  expect(copied).toContain(
    "About 1.31 × 10⁶⁹ positions can arise in shogi: a number of 70 digits.",
  );
  expect(copied).toContain("between 1.033 × 10⁶⁹ and 1.322 × 10⁶⁹, so its first digit is 1.");
  expect(copied).toContain("not been refereed");

  const rows = page.locator(".bounds li");
  await expect(rows.nth(1)).toContainText("4.653 × 10⁶² to 9.073 × 10⁶⁹");
  await expect(rows.nth(3)).toContainText("2.772 × 10⁶⁸ to 1.460 × 10⁶⁹ a factor of 5.26");
  await expect(rows.filter({ hasText: ui.words.best })).toContainText("a factor of 1.28");
  await expect(page.locator(".counts")).not.toContainText("--");
  await expect(page.locator(".references")).toContainText(/Shinoda.*Miyako.*2604\.06189/);
});

test("each of the four games has its own count, and the command's estimate", async ({
  ui,
  page,
}) => {
  await ui.open("rbsgk/4p/5/P4/KGSBR b - 1");
  await ui.view("count");
  await expect(page.locator(".answer h2")).toContainText("4.76 × 10¹⁸ positions can arise in mini");
  await expect(page.locator(".proven")).toHaveText(/9\.695.×.10¹⁶ and 4\.890.×.10¹⁸\.$/);
  for (const [index, variant] of Object.keys(stored).entries()) {
    await ui.press(page.locator(".answer .chip").nth(index));
    const [estimate] = command<Estimate>(["estimate", "--samples=100000", `--variant=${variant}`]);
    const readout = page.locator(".readout");
    await expect(readout).toHaveAttribute("data-estimate", String(estimate?.estimate));
  }
  await page.reload();
  await expect(page.locator(".answer h2")).toContainText("Judkins shogi: a number of 25 digits");
});

test("a long run says how long it takes, and that it was stopped", async ({ ui, page }) => {
  await page.goto("#view=count");
  const standing = page.locator(".standing");
  await expect(standing).toContainText("Finished");
  const size = page.getByRole("combobox", { name: "Samples" });
  await size.selectOption("100000000");
  await expect(size.locator(":checked")).toHaveText(/about \d+ (min|h)/);
  await ui.press(ui.button("Run"));
  await expect(standing).toHaveText(/so far; about \d+ (min|h) left/);
  await ui.press(ui.button("Stop"));
  await expect(standing).toContainText("Stopped early");
  // A run that is stopped has drawn the same samples as a shorter one.
  const samples = await page.locator("progress").getAttribute("value");
  const [estimate] = command<Estimate>(["estimate", `--samples=${samples}`]);
  await expect(page.locator(".readout")).toHaveAttribute("data-estimate", `${estimate?.estimate}`);
});

test("the bars show in print and in forced colours", async ({ page }, { outputDir }) => {
  await page.goto("#view=count");
  await expect(page.locator(".standing")).toContainText("Finished");
  const track = page.locator(".bounds .track").first();
  // A printer leaves out backgrounds.
  await page.locator(".counts *").evaluateAll((all) => {
    for (const part of all) (part as HTMLElement).style.background = "none";
  });
  for (const [name, media] of [
    ["print", { media: "print" }],
    ["forced", { media: "screen", forcedColors: "active", colorScheme: "dark" }],
  ] as const) {
    await page.emulateMedia(media);
    await page.screenshot({ path: `${outputDir}/${name}.png`, fullPage: true });
    const whole = await track.screenshot();
    await track.locator(".span").evaluate((bar) => (bar.style.visibility = "hidden"));
    expect(whole.equals(await track.screenshot())).toBe(false);
    await track.locator(".span").evaluate((bar) => (bar.style.visibility = ""));
  }
});

test("the tables have the command's census, and the parts of the count", async ({ ui, page }) => {
  await page.goto("#view=count");
  const rows = page.locator(".by-ply tbody tr");
  const cells = async (ply: number): Promise<string[]> =>
    (await rows.nth(ply).locator("td").allTextContents()).map((cell) => cell.replaceAll(",", ""));
  await expect(rows).toHaveCount(12);
  expect(await cells(9)).toEqual(["", "", "", "34873", "657904"]);
  await expect(page.locator(".by-kind")).toContainText(
    /About 4\.0\d.×.10⁶⁷ of them are checkmates/,
  );
  await ui.press(ui.button("Pieces in hand"));
  await expect(page.locator(".by-kind tbody tr").last()).toContainText(/^386\.344.×.10⁸/);

  await ui.press(page.locator(".answer .chip").nth(1));
  await expect(page.locator(".by-kind")).toHaveCount(0);
  const row = command<CensusRow>(["census", "--plies=5", "--variant=minishogi"]).at(-1);
  expect(await cells(5)).toEqual([
    row?.positions,
    row?.new_positions,
    row?.games,
    row?.mate_positions,
    row?.mates,
  ]);
});
