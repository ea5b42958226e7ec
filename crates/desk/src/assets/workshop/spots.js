// The values that are places, each as one line to point for, however its file holds it.
import { isUnder, valueAt } from "./bench.js";
import { hexName } from "./hexes.js";

/** @import { Mistake, Specimen, Spot, Step } from "../types/desk.answers.js" */
/** @import { Put } from "../types/desk.requests.js" */
/** @import { Bench } from "./bench.js" */
/**
 * @typedef {object} Entry
 * @property {string} key
 * @property {string} label
 * @property {Spot} spot
 * @property {Specimen} [counter]
 * @property {string[]} places
 * @property {(places: string[]) => Put} put Gives it other places on the page, and gives the change to send.
 */

/** @type {(bench: Bench, spot: Spot, value: unknown) => Put} */
function change(bench, { file, path }, value) {
  /** @typedef {Record<Step, unknown>} Holder */
  const holder = path.slice(0, -1).reduce((/** @type {Holder} */ above, step) => /** @type {Holder} */ (above[step] ??= {}), bench.contents.documents[file]);
  holder[path[path.length - 1]] = value;
  return { file, path, value };
}

/** A table from places to counters has a line for each counter of its side. @type {(bench: Bench, spot: Spot, roster?: string[]) => Entry[]} */
function stacked(bench, spot, roster) {
  const table = Object.entries(valueAt(bench.contents.documents[spot.file], spot.path) ?? {}).map(([hex, ids]) => ({ hex: hexName(hex), ids: /** @type {string[]} */ ([ids].flat()) }));
  const placesOf = (/** @type {string} */ id) => table.filter(stack => stack.ids.includes(id)).map(stack => stack.hex);
  const order = JSON.stringify(bench.contents.documents["counters.toml"] ?? "");
  const own = bench.contents.counters.filter(one => one.key === one.id && spot.path.includes(one.side ?? "")).sort((a, b) => order.indexOf(`"${a.id}"`) - order.indexOf(`"${b.id}"`));
  return own.filter(one => !roster || roster.includes(one.id) || placesOf(one.id).length).map(counter => ({
    key: counter.id, label: counter.name, spot, counter, places: placesOf(counter.id),
    put([place]) {
      const stacks = Object.fromEntries(table.map(({ hex, ids }) => [hex, ids.filter(id => id !== counter.id)]));
      if (place) (stacks[place] ??= []).push(counter.id);
      return change(bench, spot, Object.fromEntries(Object.entries(stacks).filter(([, ids]) => ids.length)));
    },
  }));
}

/** @type {(bench: Bench, spots: Spot[], roster?: string[]) => Entry[]} `roster` are the counters that take part, if that is known. */
export const entriesOf = (bench, spots, roster) => spots.flatMap(spot => spot.holding === "stacks" ? stacked(bench, spot, roster) : {
  key: spot.path.join(" "), label: spot.label, spot, counter: bench.contents.counters.find(one => one.key === spot.counter),
  places: [valueAt(bench.contents.documents[spot.file], spot.path) ?? []].flat().map(one => spot.naming === "hex" ? hexName(String(one)) : String(one)),
  put: (/** @type {string[]} */ places) => change(bench, spot, spot.holding === "one" ? places[0] ?? null : places),
});

/** The spot that a mistake is in, if it is in any. @type {(bench: Bench, mistake: Mistake) => Spot | undefined} */
export const spotOf = (bench, { file, path }) => bench.contents.spots.find(spot => spot.file === file && isUnder(path, spot.path));
