import { Refusal, Stopped } from "../api.js";
import { button, capital, h, primary } from "../dom.js";
import { confirmed, notice } from "../notices.js";

/** @import { Page } from "./types.js" */

/**
 * The buttons under the orders: Undo, Suggest, Roll now and End turn.
 * They are made once, so that no click is lost between a press and its release.
 * @param {Page} page
 * @param {ReturnType<typeof import("./composer.js").Composer>} composer
 * @param {{ step(way: "undo" | "redo"): unknown, sent(): Promise<unknown> }} then
 */
export function Sending(page, composer, { step, sent }) {
  /** An order that is whole goes with the rest. One that is not is dropped only if the player says so. */
  async function finishOrder() {
    const form = composer.unfinished();
    if (form?.order) await composer.confirm();
    else if (form) return confirmed("Send without it", h("p", `Your order “${form.title}” is only half made, and would not be sent.`));
    return true;
  }

  /** The help that comes with a refusal is for those who write their orders as text. @param {unknown} error @returns {never} */
  function refuse(error) {
    if (!(error instanceof Refusal) || error instanceof Stopped) throw error;
    throw new Refusal([{ message: "Nothing was sent." }, ...error.findings.map(({ message, rule }) => ({ message, rule }))]);
  }

  /** @param {"roll-now" | "end-turn" | "note"} manner */
  async function send(manner) {
    const open = composer.unfinished();
    if (!await finishOrder()) return;
    const words = manner === "roll-now" ? "Roll now" : ending.textContent ?? "";
    const { text, warnings, afterwards } = await page.ask("review", { position: page.position.position, draft: page.draft.get(), manner }).catch(refuse);
    if (open?.order) warnings.unshift(`The order that you had not confirmed, “${open.title}${open.odds ? ` at ${open.odds}` : ""}”, goes with the rest`);
    const isPlain = manner === "note" || manner === "roll-now" && page.setting.is_practice || page.setting.is_practice && !warnings.length;
    const summary = [
      h("h3", `${words}?`),
      warnings.length > 0 && h("ul", warnings.map(line => h("li", capital(line)))),
      h("p", manner === "roll-now" ? "The orders so far are played, and then the game comes back to you." : afterwards),
      !page.setting.is_practice && h("p.hint", "Once sent, orders cannot be taken back. ", page.host.caution),
    ];
    if (!isPlain && !await confirmed(words, summary) || !await page.host.sign(text)) return;
    await page.draft.forget();
    await sent();
  }

  async function suggest() {
    const had = page.draft.get().order.length || composer.unfinished();
    if (had && !await confirmed("Replace them", h("p", "The computer's plan would take the place of the orders that you have made. Undo brings back those that were whole."))) return;
    const { order, standing } = await page.ask("suggest", { position: page.position.position, draft: page.draft.get(), after: 0 });
    page.draft.change({ order, standing });
    await composer.reset();
    if (standing) notice("passing", "The plan has standing orders too. They are under Standing.");
  }

  /** A click that waited behind another is for the position at which it was made. @param {() => unknown} work */
  const once = work => () => {
    const { number } = page.position.pulse;
    return page.act(() => number === page.position.pulse.number && work());
  };
  const isDue = () => page.position.due === "orders";
  const undo = button("Undo", () => page.act(() => step("undo")), { "data-do": "undo", "data-repeat": true });
  const redo = button("Redo", () => page.act(() => step("redo")), { "data-do": "redo", "data-repeat": true });
  const suggesting = button("Suggest", once(suggest), { "data-do": "suggest", title: "Have the computer write your orders. You can change them." });
  const rolling = button("Roll now", once(() => isDue() && send("roll-now")), { "data-do": "roll-now", title: "Play the orders so far, see the dice, and then go on with your turn." });
  const ending = primary("End turn", once(() => send(isDue() ? "end-turn" : "note")), { "data-do": "end-turn" });

  function draw() {
    const { message, order, standing } = page.draft.get(), start = composer.start();
    element.hidden = !page.setting.side || page.position.due === "joins" || page.position.due === "nothing";
    [undo.disabled, redo.disabled] = [!page.draft.canUndo() && !composer.isBusy(), !page.draft.canRedo()];
    [suggesting.hidden, rolling.hidden] = [!isDue() || !page.setting.has_computer, !isDue()];
    rolling.disabled = !start || !order.length && !composer.unfinished()?.order;
    ending.disabled = !isDue() && !message && !standing;
    const label = !isDue() ? standing ? "Send standing orders" : "Send message" : !start || start.interruption ? "Send" : "End turn";
    if (ending.textContent !== label) ending.textContent = label;
  }

  const element = h("footer", undo, redo, suggesting, rolling, ending);
  return { element, draw };
}
