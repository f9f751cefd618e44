/** The view for clues. */

import { type Locator, type Page, expect } from "@playwright/test";

import type { Deduced } from "../src/engine/engine";
import { deduceEn, deduceJa } from "../src/words/deduce";
import { command, test } from "./support";

const COOKED = "mate 8\n#1: G\nlast: promote\nsome promote";

const box = (page: Page): Locator => page.locator(".deducing textarea").first();

async function expectCount(page: Page, clues: string): Promise<Deduced | undefined> {
  const [deduced] = command<Deduced>(["deduce", "--without-each", "--list=10"], clues);
  await expect(page.locator(".deducing .solved[aria-busy=false] .reason")).toHaveText(
    new RegExp(`^${deduced?.reason}$`, "i"),
  );
  return deduced;
}

test("the count follows the clues, which are typed or chosen, and are in the link", async ({
  ui,
  page,
}) => {
  await page.goto("#view=deduce");
  await expect(page.locator(".deducing .solved")).toHaveAttribute("data-verdict", "sound");
  await box(page).fill(COOKED);
  const deduced = await expectCount(page, COOKED);
  const readings = page.locator(".readings li");
  await expect(readings.first()).toHaveText(
    `Ply 1 is by a gold. Games without it: ${deduced?.clues[0]?.games_without}.`,
  );
  await expect(readings.nth(2)).toHaveClass(/needless/);
  await expect(page.locator(".replaying")).toHaveAttribute(
    "data-sfen",
    deduced?.sfen.replace(/9$/, "1") ?? "",
  );
  await ui.press(ui.button("First", page.locator(".replaying")));
  await page.keyboard.press("ArrowRight");
  await expect(page.locator(".replaying .cell.moved")).toHaveCount(2);

  await page.getByRole("combobox", { name: "Which move" }).selectOption({ label: "No move" });
  await page.getByRole("combobox", { name: "What it does" }).selectOption({ label: "drop" });
  await ui.press(ui.button("Add the clue"));
  await expectCount(page, `${COOKED}\nno drop`);
  await page.goto(page.url().replace("#", "?again#"));
  await expect(box(page)).toHaveValue(`${COOKED}\nno drop`);
  await expectCount(page, `${COOKED}\nno drop`);
  expect(command(["check"], page.url())).toMatchObject([{ verdict: "unreachable" }]);
});

test("a proposal makes a cooked problem sound", async ({ ui, page }) => {
  await page.goto(`#view=deduce&clues=${encodeURIComponent(COOKED)}`);
  await page
    .getByLabel("Intended game", { exact: true })
    .fill("▲58金右 △84歩 ▲68玉 △85歩 ▲78玉 △86歩 ▲68金寄 △87歩成");
  await ui.press(page.locator(".proposals button").first());
  await expect(page.locator(".deducing .solved")).toHaveAttribute("data-verdict", "sound");
  await expect(page.locator(".advice")).toHaveText("That is the intended game.");
});

test("a mistake is named as text, a file is read, and a long problem waits", async ({
  ui,
  page,
}) => {
  await page.goto("#view=deduce");
  await box(page).fill("mate 8\nno <b>promotion</b>");
  await expect(page.getByRole("alert")).toContainText(
    "Line 2, column 4: expected a test of a move",
  );
  await expect(page.getByRole("alert")).toContainText("<b>promotion</b>");
  await expect(page.locator(".replaying")).toHaveCount(0);

  // "7手で詰み" in Shift_JIS.
  await ui.drop({ "problem.txt": [0x37, 0x8e, 0xe8, 0x82, 0xc5, 0x8b, 0x6c, 0x82, 0xdd] });
  await expect(box(page)).toHaveValue("7手で詰み");
  await expectCount(page, "mate 7");

  const tight = 'mate 10; #1: "58金右", "84歩", "68玉", "85歩", "78玉", "86歩", P, L';
  await box(page).fill(tight);
  await expect(page.locator(".findings")).toContainText("the command is needed");
  await expect(page.locator(".readings li")).toHaveCount(1);
  await expect(page.locator(".deducing .solved")).toHaveCount(0);
  await ui.press(ui.button("Search here anyway"));
  await expect(page.locator(".deducing .solved[aria-busy=false]")).toHaveAttribute(
    "data-verdict",
    "cooked",
  );
});

test("every example and every word of the menus means the same in both languages", () => {
  const meanings = ({ examples, forms, menus, atPly }: typeof deduceEn): unknown[] => {
    const tests = menus.flatMap(([, words]) => words).map((word) => atPly(3)[1].replace("…", word));
    const whole = menus.map(([, words]) => words[0]).join(" ");
    const clues = [...tests, ...forms.map(([, form]) => form.replace("…", whole))];
    const texts = [clues.slice(0, 30), clues.slice(30)].map((some) => `mate 7\n${some.join("\n")}`);
    return [...texts, ...examples.map(([, text]) => text)].map((text) => {
      const [deduced] = command<Deduced>(["deduce"], text);
      expect(deduced, text).toBeDefined();
      return [
        deduced?.games,
        ...(texts.includes(text) ? (deduced?.clues ?? []) : []).map(({ meaning }) => meaning),
      ];
    });
  };
  expect(meanings(deduceJa)).toEqual(meanings(deduceEn));
  for (const { helpRows } of [deduceEn, deduceJa]) {
    const text = `mate 8\n${helpRows.map(([clue]) => clue).join("\n")}`;
    expect(command<Deduced>(["deduce"], text)[0]?.clues).toHaveLength(helpRows.length);
  }
});
