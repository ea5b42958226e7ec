import { action, choice, h, labelled, mainAction, paragraphs } from "../dom.js";
import { pairs } from "../home/title_fields.js";
import { confirmed } from "../notices.js";
import { ask } from "./api.js";
import { hex, random } from "./bytes.js";
import { HIGHEST_BID, attendToAll } from "./duties.js";
import { go } from "./frame.js";

/** @import { Offered } from "../types/club.answers.js" */

/** The fields of a sealed bid. @param {{ id: string, name: string }[]} sides */
export function BidFields(sides) {
  const side = choice(pairs(sides)), points = h("input", { type: "number", min: 0, max: HIGHEST_BID, step: 1, value: 0, required: true });
  return {
    parts: [labelled("You want", side), labelled("Your bid", points),
      h("p.hint", "If you both want one side, the higher bid has it and pays that many points. The bids are written into the game's terms; Fieldpost does not change the score.")],
    bid: () => ({ side: side.value, points: Number(points.value) }),
  };
}

/** @type {(offer: Offered, side?: string) => Promise<unknown>} */
async function accept({ id, sides, free }, side) {
  const fields = sides.by === "bid" ? BidFields(free) : null;
  if (fields && !await confirmed("Bid", fields.parts)) return;
  const entry = sides.by === "choice" ? null : { number: hex(random()), bid: fields?.bid() ?? null };
  const { game } = await ask("accept", { offer: id, side, entry });
  return game ? go(`/games/${game}`) : attendToAll();
}

/** A challenge or an open game. @param {Offered} offer */
export function offerCard(offer) {
  const { id, heading, players, terms, sides, free, part, is_answered } = offer, mayTake = part === "challenged" || part === "none";
  const leave = (/** @type {string} */ text) => action(text, () => ask("withdraw", { offer: id }).then(attendToAll), { "data-path": `${text} ${id}` });
  const taking = sides.by === "choice" ? free.map(side => mainAction(`Play ${side.name}`, () => accept(offer, side.id))) : mainAction(sides.by === "bid" ? "Bid" : "Accept", () => accept(offer));
  const waiting = is_answered ? "Sides are settled as soon as the poster has the club open." : "The game starts when every seat is taken.";
  return h(part === "challenged" ? "section.card.offer.due" : "section.card.offer", h("h3", heading), h("p", players), h(".terms", paragraphs(terms)),
    !mayTake && h("p.hint", waiting),
    h(".row", mayTake && taking, part === "poster" ? leave("Withdraw") : part === "seated" ? leave("Give the seat back") : part === "challenged" && leave("Decline")));
}
