// Changing a hex map's data in place.
import { allHexes, banks, hexName, isOn, parts, sideId } from "./hexes.js";
import { isWater } from "./inks.js";
import { remains } from "./links.js";

/** @import { Hex, HexMap, Layer } from "./types.js" */

/** @type {(layer: Layer, hex: string) => string | undefined} */
export function wordAt(layer, hex) {
  const [column, row] = parts(hex);
  return layer.legend[(layer.rows[row - 1] ?? "").replace(/\s/g, "")[column - 1]];
}

/** What a hex is before anything is drawn on it. @type {(layer: Layer) => string} */
export const plainWord = ({ legend }) => Object.values(legend).find(word => word === "none") ?? Object.values(legend)[0];
/** @type {(layer: Layer, word: string) => string} */
const letterOf = ({ legend }, word) => Object.keys(legend).find(letter => legend[letter] === word) ?? Object.keys(legend)[0];

/** @type {(layer: Layer, hex: string, word: string) => void} */
export function paint(layer, hex, word) {
  // A row may have spaces between its letters.
  const [column, row] = parts(hex), text = layer.rows[row - 1] ?? "", at = [...text.matchAll(/\S/g)][column - 1]?.index;
  if (at !== undefined) layer.rows[row - 1] = text.slice(0, at) + letterOf(layer, word) + text.slice(at + 1);
}

/** Cuts the roads wherever two neighbours on them are to part. @type {(map: HexMap, isCut: (from: string, to: string) => boolean) => void} */
export function cutRoads(map, isCut) {
  map.road = (map.road ?? []).flatMap(road => remains(road.hexes, (from, to) => isCut(hexName(from), hexName(to))).map(hexes => ({ ...road, hexes })));
}

/** Lays a road in place of any that ran the same way. @type {(map: HexMap, line: { kind: string, name: string }, hexes: string[]) => void} */
export function layRoad(map, { kind, name }, hexes) {
  const steps = new Set(hexes.slice(1).map((hex, at) => sideId(hexes[at], hex)));
  cutRoads(map, (from, to) => steps.has(sideId(from, to)));
  const last = map.road?.at(-1), goesOn = last?.kind === kind && (last.name ?? "") === name && hexName(last.hexes[last.hexes.length - 1]) === hexes[0];
  if (goesOn) last.hexes.push(...hexes.slice(1));
  else if (steps.size) map.road?.push({ ...name && { name }, kind, hexes });
}

/** What runs along each hexside that has anything. @type {(map: HexMap) => Map<string, string>} */
export const edgeKinds = map => new Map((map.edge ?? []).flatMap(({ kind, hexsides }) => hexsides.map(side => { const [a, b] = banks(side); return /** @type {const} */ ([sideId(a, b), kind]); })));

/** Gives hexsides a kind, or none. Without a new name, one that has the kind already keeps its own. @type {(map: HexMap, line: { kind: string, name: string }, sides: string[]) => void} */
export function laySides(map, { kind, name }, sides) {
  const known = edgeKinds(map), changed = new Set(sides.filter(side => name || known.get(side) !== kind)), edges = map.edge ?? [];
  for (const edge of edges) edge.hexsides = edge.hexsides.filter(side => { const [a, b] = banks(side); return !changed.has(sideId(a, b)); });
  const same = edges.find(edge => edge.kind === kind && (edge.name ?? "") === name);
  if (same) same.hexsides.push(...changed);
  else if (kind) edges.push({ ...name && { name }, kind, hexsides: [...changed] });
  map.edge = edges.filter(edge => edge.hexsides.length);
}

/** Gives the sheet a new size, and drops whatever then lies off it. @type {(map: HexMap, columns: number, rows: number) => void} */
export function resize(map, columns, rows) {
  for (const layer of [map.terrain, map.country]) {
    const old = layer.rows, plain = letterOf(layer, plainWord(layer));
    layer.rows = Array.from({ length: rows }, (_, row) => (old[row] ?? "").replace(/\s/g, "").padEnd(columns, plain).slice(0, columns).replace(/.{5}(?=.)/g, "$& "));
  }
  Object.assign(map, { columns, rows });
  const stays = (/** @type {Hex} */ hex) => isOn(map, ...parts(hex));
  cutRoads(map, (from, to) => !stays(from) || !stays(to));
  laySides(map, { kind: "", name: "" }, [...edgeKinds(map).keys()].filter(side => !banks(side).every(stays)));
  map.place = (map.place ?? []).filter(place => stays(place.hex));
  map.areas = Object.fromEntries(Object.entries(map.areas ?? {}).map(([name, hexes]) => [name, hexes.filter(stays)]));
}

/** @param {HexMap} map */
export function clear(map) {
  const { columns, rows } = map;
  resize(map, 0, 0);
  resize(map, columns, rows);
}

/** Puts out of play the hexes that are not on the print. @type {(map: HexMap, isOff: (hex: string) => boolean) => void} */
export function sink(map, isOff) {
  const water = Object.values(map.terrain.legend).find(isWater) ?? plainWord(map.terrain);
  for (const hex of allHexes(map).filter(isOff)) {
    paint(map.terrain, hex, water);
    paint(map.country, hex, plainWord(map.country));
  }
}
