import { Refusal } from "./api.js";
import { button, capital, fill, h, once, paragraphs } from "./dom.js";

/** @typedef {import("./dom.js").Part} Part */
/** @typedef {{ said?: string[], file?: { name: string, text: string, path: string } | null }} Told */

const notices = /** @type {HTMLElement} */ (document.getElementById("notices"));

export const clearNotices = () => fill(notices);

/** Takes away the complaint about the last thing that was tried. What was said of a dropped file stays. */
export const clearComplaint = () => notices.querySelector(".error:not(:has(.answer))")?.remove();

/**
 * Shows a message in place of the last. Only one that is `passing` goes by itself.
 * @param {"passing" | "file" | "lasting" | "error"} kind
 * @param {Part[]} parts
 */
export function notice(kind, ...parts) {
  const close = button("×", () => box.remove(), { "aria-label": "Close" });
  const box = h(`.notice.${kind}`, { role: kind === "error" ? "alert" : "status" }, h("div", parts), close);
  fill(notices, box);
  if (kind === "passing") setTimeout(() => box.remove(), 7000);
}

/**
 * A link that saves a file.
 * @param {{ name: string, text: BlobPart }} file
 * @param {Part} [words]
 */
export function download({ name, text }, words = name) {
  return h("a", { download: name, href: URL.createObjectURL(new Blob([text], { type: "application/octet-stream" })) }, words);
}

/**
 * Saves a file that the program handed over, and gives a line that says where it is.
 * @param {NonNullable<Told["file"]>} file
 */
export function saved(file) {
  const link = download(file);
  link.click();
  return h("p", link, " is in your downloads. ", h("small", "A copy is at ", h("code", file.path)));
}

/**
 * Shows what the program said, and saves any file that it handed over.
 * @param {Told} told
 */
export function announce({ said = [], file }) {
  if (file) notice("file", paragraphs(said), saved(file));
  else if (said.length) notice("passing", paragraphs(said));
}

/**
 * A form's handler, which acts once and shows any refusal in the form itself.
 * @param {HTMLElement} verdict
 * @param {() => Promise<unknown>} work
 */
export const submitting = (verdict, work) => once(async () => {
  fill(verdict);
  try {
    await work();
  } catch (error) {
    if (!(error instanceof Refusal && verdict.isConnected)) throw error;
    fill(verdict, error.message.split("\n").map(line => h("p.fault", { role: "alert" }, capital(line))));
    verdict.scrollIntoView({ block: "nearest" });
  }
});

/**
 * Asks a question in a dialog.
 * @param {string} yes The words on the button that agrees.
 * @param {Part[]} parts
 * @returns {Promise<boolean>} Whether the answer was yes.
 */
export function confirmed(yes, ...parts) {
  return new Promise(resolve => {
    /** @type {HTMLFormElement} */
    const form = h("form", { method: "dialog" }, parts, h(".row", h("button.primary", { type: "submit", value: "yes" }, yes), button("Cancel", () => dialog.close())));
    const dialog = h("dialog", { onclose: () => { dialog.remove(); resolve(dialog.returnValue === "yes"); } }, form);
    // The second half of the double click that opened it is no answer.
    dialog.addEventListener("click", event => {
      if (event.detail < 2 || !(event.target instanceof HTMLButtonElement)) return;
      event.preventDefault();
      event.stopPropagation();
    }, true);
    document.body.appendChild(dialog).showModal();
  });
}
