// The pane in which a set is checked, vouched for and shared.
import { Refusal, ask, finding } from "../api.js";
import { action, capital, fill, h, mainAction, redraw } from "../dom.js";
import { announce } from "../notices.js";
import { deleteSet, renameSet } from "./card.js";
import { spotOf } from "./spots.js";
import { sheetTitle } from "./tables.js";

/** @import { Mistake, Part } from "../types/desk.answers.js" */
/** @import { Errand } from "../types/desk.requests.js" */
/** @import { Bench } from "./bench.js" */

/** @type {(part: Part) => string} */
const nameOf = ({ file, path }) => [file.replace(".toml", ""), ...path].join(".");
/** @type {(parts: Part[]) => string} */
const titles = parts => parts.map(part => sheetTitle(nameOf(part))).join(", ");

/**
 * @param {Bench} bench
 * @param {(mistake: Mistake) => void} goTo
 */
export function SharePane(bench, goTo) {
  const pane = h(".pane"), verdict = h(".verdict-of-set"), { set } = bench;
  let checked = "";
  const run = (/** @type {Errand} */ errand) => ask("set-errand", { set, errand });

  /** @param {Mistake} one */
  function mistake(one) {
    const spot = spotOf(bench, one);
    return h("p.fault", `${spot?.label ? `${spot.label}: ${one.message}` : capital(one.message)}. `, spot && "Mend the map there, or ",
      h("button.link.try", { onclick: () => goTo(one) }, spot ? "point at another place" : `Show it in ${one.file.replace(".toml", "")}`));
  }

  /** The whole check plays the opening of every scenario, so it is made only here, and once for each state of the set. */
  async function check() {
    const { mistakes, documents } = bench.contents, state = JSON.stringify(documents, (key, value) => key === "source" ? undefined : value);
    if (checked === (checked = state + mistakes.length)) return;
    const mine = checked, show = (/** @type {import("../dom.js").Part} */ parts) => mine === checked && fill(verdict, parts);
    if (mistakes.length) return show([mistakes.map(mistake), h("p.hint", "More may show once these are mended.")]);
    show(h("p.hint", "The computer is setting up every scenario…"));
    try {
      const { said } = await run("check");
      show([h(said.length ? "p" : "p.sound", `Every scenario loads, and the computer has set it up and begun it.${said.length ? " But:" : ""}`), said.map(line => h("p.warning", line))]);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      show(error.findings.map(one => h("p.fault", capital(finding(one)))));
      checked = "";
    }
  }

  /** @param {Part} part */
  function vouching(part) {
    const { file, path, source } = part, name = nameOf(part), box = h("input", { type: "checkbox", checked: source === "owner", "data-part": name, "data-path": name });
    box.onchange = () => bench.edit(`mark ${name}`, { puts: [{ file, path: [...path, "source"], value: box.checked ? "owner" : "stand-in" }] });
    return h("label.tick", box, sheetTitle(name));
  }

  function draw() {
    const { parts } = bench.contents, isRule = (/** @type {Part} */ part) => bench.opened.parts.some(one => nameOf(one) === nameOf(part) && one.source === "rulebook");
    const [printed, changed] = [true, false].map(same => parts.filter(part => isRule(part) && (part.source === "rulebook") === same));
    redraw(pane, h("h3", "What the check finds"), verdict,
      h("h3", "What is now as printed?"), h("p.hint", "Reports call a part a stand-in until you tick it."), parts.filter(part => !isRule(part)).map(vouching),
      changed.length > 0 && h("p.warning", `You have changed what the rulebook prints in: ${titles(changed)}.`),
      printed.length > 0 && h("p", h("small", `From the rulebook: ${titles(printed)}.`)),
      h(".row", mainAction("Save one file to share", async () => announce(await run("share"))), action("See it as others will", async () => announce(await run("proof")))),
      h("h3", "This set"), h("p", h("small", `To play with it, choose it under Components when you start a game. Its files are in ${bench.opened.folder}.`)),
      h(".row", action("Rename…", () => renameSet(set)), action("Delete…", () => deleteSet(set))));
    return check();
  }
  return { pane, draw };
}
