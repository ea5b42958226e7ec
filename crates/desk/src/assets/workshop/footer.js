// The foot of the workshop's page: Undo, Redo, and whether all is saved.
import { app, button, h, undoKey, whenChanged } from "../dom.js";

/** @import { Bench } from "./bench.js" */

/** @type {(bench: Bench, page: { unsavedTexts(): string[], show(tab: string): void }) => { element: HTMLElement, draw(): void }} */
export function Footer(bench, { unsavedTexts, show }) {
  const [undo, redo] = /** @type {const} */ (["undo", "redo"]).map(step => button(step === "undo" ? "Undo" : "Redo", () => bench.work(step, { step })));
  const status = h(".pane-status", { role: "status" }), element = h("footer", undo, redo, status), drawStatus = whenChanged(status);
  const hasUnsavedCell = () => Boolean(app.querySelector("[data-unsaved]"));

  function draw() {
    const { contents: { mistakes, undo: last, redo: next }, isStopped } = bench, waiting = bench.waiting();
    const [words, tab] = isStopped ? [waiting ? `Not saved: the desk has stopped. Keep this page open, and ${waiting === 1 ? "your change" : `your ${waiting} changes`} will be saved when it is back.` : "The desk has stopped. Nothing more can be saved until it is back."]
      : waiting ? ["Saving…"] : hasUnsavedCell() ? ["A cell is not saved yet."] : unsavedTexts().length ? [`Your text in ${unsavedTexts().join(" and ")} is not saved yet.`, "Files"]
        : bench.wasRefused ? ["Your last change was not made."] : mistakes.length ? [`Saved, with ${mistakes.length} to mend`, "Share"] : ["Saved."];
    drawStatus(words, () => tab ? h("button.link.fault", { onclick: () => show(tab) }, words) : h(isStopped ? "span.fault" : "small", words));
    [undo.disabled, redo.disabled, undo.title, redo.title] = [!last && !waiting, !next, last ? `Undo: ${last}` : "", next ? `Redo: ${next}` : ""];
  }

  document.onkeydown = event => {
    const way = undoKey(event);
    if (!way || document.querySelector("dialog")) return;
    event.preventDefault();
    (way === "redo" ? redo : undo).click();
  };
  addEventListener("beforeunload", event => { if (bench.waiting() || element.isConnected && hasUnsavedCell()) event.preventDefault(); });
  return { element, draw };
}
