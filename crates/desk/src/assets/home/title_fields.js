import { choice, fill, h, labelled } from "../dom.js";

/** @import { Home } from "../types/desk.answers.js" */

/** What may follow a missed deadline, for a menu. */
export const LATE = [["wait", "The game waits"], ["pass", "The player passes"], ["autopilot", "The computer moves"], ["forfeit", "The player forfeits"]];

/** @type {(list: { id: string, name: string }[]) => string[][]} */
export const pairs = list => list.map(one => [one.id, one.name]);

/**
 * The fields that choose a game, its scenario and options, and the user's side.
 * @param {Home} home
 * @param {{ mayReferee: boolean, onchange?: () => void }} how `onchange` is called when the title, the scenario or the side changes.
 */
export function TitleFields({ titles: all, sets }, { mayReferee, onchange = () => {} }) {
  const titles = all.filter(one => mayReferee || one.sides.length);
  const menu = choice(pairs(titles), { name: "title", onchange: () => { draw(); onchange(); } }), rest = h("div");
  const title = () => titles[menu.selectedIndex];
  const picked = (/** @type {string} */ name) => /** @type {HTMLSelectElement | null} */ (rest.querySelector(`[name=${name}]`))?.value || null;

  function draw() {
    const { id, sides, scenarios, options } = title(), own = sets.filter(set => set.title === id);
    fill(rest, scenarios.length > 1 && labelled("Scenario", choice(pairs(scenarios), { name: "scenario", onchange })),
      sides.length > 0 && labelled("You play", choice([...pairs(sides), ...mayReferee ? [["", "Nobody: I only referee"]] : []], { name: "side", onchange })),
      own.length > 0 && labelled("Components", choice([["", "Built in"], ...own.map(set => [set.name, set.name])], { name: "set" })),
      options.length > 0 && h("details", h("summary", "Optional rules"), options.map(one => h("label.tick", h("input", { type: "checkbox", name: "option", value: one.id }), one.name))));
  }

  draw();
  return {
    element: h("div", labelled("Game", menu), rest),
    title,
    /** @param {string} id */
    choose(id) {
      menu.value = id;
      menu.dispatchEvent(new Event("change"));
    },
    chosen: () => ({
      title: title().id, scenario: picked("scenario"), side: picked("side"), set: picked("set"),
      options: [...rest.querySelectorAll("input")].filter(box => box.checked).map(box => box.value),
    }),
  };
}
