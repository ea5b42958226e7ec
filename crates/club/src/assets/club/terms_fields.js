// The fields for the terms of a game or a tournament.
import { Refusal } from "../api.js";
import { choice, fill, h, labelled } from "../dom.js";
import { LATE, pairs } from "../home/title_fields.js";
import { given } from "./frame.js";

/** @import { Front } from "../types/club.answers.js" */
/** @import { Terms } from "../types/club.requests.js" */

const LARGEST_SET = 1 << 20;

/**
 * They are read from the form that holds them.
 * @param {Front} front
 * @param {{ changed?: () => void, isStrict?: boolean }} options `changed` is called when the title or its seats change. Strict terms have a deadline with a penalty.
 */
export function TermsFields({ titles }, { changed = () => {}, isStrict = false }) {
  const menu = choice(pairs(titles), { name: "title", onchange: () => { draw(); changed(); } }), own = h("div");
  const seats = h("input", { name: "seats", value: "north, south", required: true, onchange: changed });
  const file = h("input", { type: "file", name: "components" });
  const title = () => titles[menu.selectedIndex], seatNames = () => seats.value.split(",").map(name => name.trim()).filter(Boolean);

  function draw() {
    const { sides, scenarios, options } = title();
    fill(own, scenarios.length > 1 && labelled("Scenario", choice(pairs(scenarios), { name: "scenario" })),
      !sides.length && labelled("Seats", seats, h("small", "From 1 to 12 names, with commas between them.")),
      options.length > 0 && h("details", h("summary", "Optional rules"), options.map(one => h("label.tick", h("input", { type: "checkbox", name: "option", value: one.id }), one.name))));
  }

  /** @type {(data: FormData) => Promise<{ terms: Terms, components: string | null }>} */
  async function read(data) {
    const [chosen] = file.files ?? [];
    if (chosen?.size > LARGEST_SET) throw new Refusal([{ message: `${chosen.name} is too large to be a set of components` }]);
    const terms = {
      title: title().id, scenario: given(data, "scenario") || null, options: data.getAll("option").map(String), seats: title().sides.length ? [] : seatNames(),
      name: given(data, "name") || null, house_rules: given(data, "rules").split("\n").map(line => line.trim()).filter(Boolean),
      days: Number(given(data, "days")) || null, miss: /** @type {Terms["miss"]} */ (given(data, "miss")), rated: data.has("rated"),
    };
    return { terms, components: await chosen?.text() ?? null };
  }

  draw();
  return {
    game: [labelled("Game", menu), own],
    rest: [
      labelled("Days a move", h("input", { name: "days", type: "number", min: 1, max: 365, placeholder: "No deadline", ...isStrict && { value: 7, required: true } })),
      labelled("When late", choice(isStrict ? LATE.slice(1).reverse() : LATE, { name: "miss" })),
      h("details", h("summary", "A name, house rules, components"),
        labelled("Name", h("input", { name: "name", maxlength: 100 })),
        labelled("House rules", h("textarea", { name: "rules", rows: 3, placeholder: "One to a line. They are shown, and not enforced." })),
        labelled("Components", file, h("small", "A set that the workshop has shared, or an open table's table.toml."))),
    ],
    sides: () => title().sides.length ? title().sides : seatNames().map(name => ({ id: name, name })),
    read,
  };
}
