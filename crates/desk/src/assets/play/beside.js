import { h, redraw, renew } from "../dom.js";
import { pickButton } from "./picks.js";
import { rove } from "./roving.js";

/** @import { Beside, Level, Page, Pick } from "./types.js" */
/** @typedef {Beside["trays"][number]} Tray */

/** A tray with more pieces than this is shut, unless one of them can be picked. */
const MOST_SHOWN = 8;

/**
 * The tracks, hands, pools and boxes. Their pieces are picked like those on the map.
 * @param {Page} page
 */
export function Trays(page) {
  const tracks = h(".tracks"), trays = h(".trays");
  /** @type {Map<string, boolean>} The trays that the player has opened or shut. */
  const opened = new Map();
  /** @type {Map<string, HTMLElement>} Drawing a counter is slow enough to matter, so each is kept. */
  const pictures = new Map();
  /** @type {Beside} */
  let beside = { trays: [], levels: [] };

  /** @param {Tray["pieces"][number]} piece */
  function face({ picture, name, text }) {
    if (!picture) return h("span.card-face", h("b", name), h("small", text));
    // The program's own drawing, with all text escaped.
    if (!pictures.has(picture)) pictures.set(picture, Object.assign(h("span"), { innerHTML: picture }));
    return pictures.get(picture)?.cloneNode(true);
  }

  /** @param {Pick[]} picks */
  function draw(picks) {
    const byPiece = new Map(picks.toReversed().map(pick => [pick.piece ?? pick.unit ?? pick.id, pick]));
    const track = (/** @type {Level} */ { id, name, level, likely }) => {
      const pick = byPiece.get(`track ${id}`);
      const shown = [h("b", level, likely !== null && h("i", { title: "If your orders go as planned" }, ` → ${likely}?`)), h("small", name)];
      return pick ? pickButton(page, pick, h("span.track", shown)) : h("span.track", shown);
    };
    const piece = (/** @type {Tray["pieces"][number]} */ one) => {
      const pick = byPiece.get(one.id), shown = [face(one), one.count > 1 && h("b.count", `×${one.count}`)];
      return pick ? pickButton(page, pick, shown) : h("span.piece", { title: one.name, role: "img", "aria-label": `${one.name}, ${one.text}` }, shown);
    };
    const tray = (/** @type {Tray} */ { name, pieces }) => {
      const open = pieces.some(one => byPiece.has(one.id)) || (opened.get(name) ?? pieces.length <= MOST_SHOWN);
      const row = rove(h(".pieces", { "aria-label": name }, open && pieces.map(piece)));
      const onclick = () => { opened.set(name, !details.open); redraw(row, pieces.map(piece)); rove(row); };
      const details = h("details", { open }, h("summary", { onclick }, `${name} (${pieces.reduce((sum, one) => sum + one.count, 0)})`), row);
      return details;
    };
    // What can be picked belongs to one question, and is never kept for the next.
    renew(tracks, beside.levels.map(one => byPiece.has(`track ${one.id}`) ? null : JSON.stringify(one)), index => track(beside.levels[index]));
    renew(trays, beside.trays.map(one => one.pieces.some(({ id }) => byPiece.has(id)) ? null : JSON.stringify(one)), index => tray(beside.trays[index]));
  }

  return {
    tracks,
    trays,
    draw,
    /** @param {Beside} given */
    set(given) { beside = given; },
    /** @param {string} id */
    holds: id => beside.trays.some(tray => tray.pieces.some(one => one.id === id)),
  };
}
