import { spawnSync } from "node:child_process";

import { type Locator, type Page, test as base, expect } from "@playwright/test";

import type { Lang } from "../src/engine/protocol";
import { en } from "../src/words/en";
import { ja } from "../src/words/ja";

export const START = "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1";

/** The objects that `shogi-reach ARGUMENTS --json` writes for `input`. */
export function command<T>(words: string[], input: string | Buffer = ""): T[] {
  const program = process.env.SHOGI_REACH ?? "shogi-reach";
  const { stdout, error } = spawnSync(program, [...words, "--json"], {
    input,
    maxBuffer: Infinity,
  });
  if (error)
    throw new Error("put shogi-reach on the PATH, or name it in SHOGI_REACH", { cause: error });
  return stdout
    .toString()
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line) as T);
}

/** The page as a user meets it. */
export class Ui {
  readonly words;
  readonly verdict;
  readonly text;
  readonly panel;

  constructor(
    readonly page: Page,
    readonly lang: Lang,
    private readonly hasTouch: boolean,
  ) {
    this.words = { en, ja }[lang];
    this.verdict = page.getByRole("region", { name: this.words.verdict });
    this.text = page.getByRole("textbox", { name: this.words.sourceLabel });
    this.panel = page.getByRole("tabpanel");
  }

  async open(sfen?: string, more = ""): Promise<void> {
    await this.page.goto(sfen ? `#sfen=${encodeURIComponent(sfen)}${more}` : "");
    await expect(this.text).toHaveValue(sfen ?? /./);
  }

  square(name: string): Locator {
    return this.page.locator(`[data-square="${name}"]`);
  }

  slot(tray: string, kind: string): Locator {
    return this.page.locator(`[data-tray="${tray}"] [data-kind="${kind}"]`);
  }

  button(name: string, within: Locator | Page = this.page): Locator {
    return within.getByRole("button", { name, exact: true });
  }

  /** Taps or clicks each in turn. */
  async press(...targets: Locator[]): Promise<void> {
    for (const target of targets) await (this.hasTouch ? target.tap() : target.click());
  }

  async paste(text: string): Promise<void> {
    await this.page.evaluate((text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, text);
  }

  async expectPosition(sfen: string): Promise<void> {
    await expect(this.text).toHaveValue(sfen);
  }

  async expectVerdict(verdict: string): Promise<void> {
    await expect(this.verdict).toHaveAttribute("data-verdict", verdict);
  }

  async expectMarked(mark: string, squares: string[]): Promise<void> {
    const marked = (): Promise<(string | undefined)[]> =>
      this.page
        .locator(`.square.${mark}`)
        .evaluateAll((all) => all.map((at) => at.dataset.square).sort());
    await expect.poll(marked).toEqual(squares.toSorted());
  }
}

/** Every test fails on an error in the console, which includes a breach of the page's policy. */
export const test = base.extend<{ ui: Ui }>({
  ui: async ({ page, locale, hasTouch }, use) => {
    const errors: string[] = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    await use(new Ui(page, locale?.startsWith("ja") ? "ja" : "en", hasTouch));
    expect(errors).toEqual([]);
  },
});
