import { expect } from "@playwright/test";

import { START, test } from "./support";

test("a finger drags a piece without scrolling the page", async ({ ui, page }) => {
  await ui.open(START);
  const browser = await page.context().newCDPSession(page);
  const touch = async (type: "touchStart" | "touchMove", square: string): Promise<void> => {
    const { x = 0, y = 0 } = (await ui.square(square).boundingBox()) ?? {};
    await browser.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: [{ x: x + 15, y: y + 15 }],
    });
  };
  await touch("touchStart", "2h");
  await touch("touchMove", "2f");
  await touch("touchMove", "2c");
  await browser.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await ui.expectPosition("lnsgkgsnl/1r5b1/pppppppRp/9/9/9/PPPPPPPPP/1B7/LNSGKGSNL b P 1");
  expect(await page.evaluate(() => scrollY)).toBe(0);

  await ui.press(ui.square("2c"), ui.button(ui.words.promote));
  await expect(ui.square("2c")).toHaveAccessibleName("2三, 先手の龍");
});
