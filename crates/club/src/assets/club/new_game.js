import { choice, fill, h, labelled } from "../dom.js";
import { pairs } from "../home/title_fields.js";
import { ask } from "./api.js";
import { hex, random } from "./bytes.js";
import { sealing } from "./duties.js";
import { form, go, showPage, submit } from "./frame.js";
import { BidFields } from "./offers.js";
import { TermsFields } from "./terms_fields.js";

/** @import { Front } from "../types/club.answers.js" */
/** @import { Sides } from "../types/club.requests.js" */

const [ANYONE, COMPUTER, LOT, BID] = ["", "the computer", "by lot", "by bid"];
/** The form that challenges a member, posts an open game or starts one against the computer. @param {Front} front */
export async function showNewGame(front) {
  const { members } = await ask("roster", {}), once = hex(random());
  const others = members.filter(one => !one.is_removed && one.id !== front.me?.id);
  const opponent = choice([[ANYONE, "Anyone: post an open game"], [COMPUTER, "The computer"], ...pairs(others)], { name: "opponent", onchange: drawSides });
  opponent.value = others.find(one => one.id === new URLSearchParams(location.search).get("against"))?.id ?? ANYONE;
  const [side, bidding] = [h("select", { name: "side", onchange: drawBid }), h("div")];
  const rated = h("input", { type: "checkbox", name: "rated", checked: true }), fields = TermsFields(front, { changed: drawSides });
  let bid = BidFields([]);

  function drawSides() {
    const sides = fields.sides(), isMatch = sides.length === 2 && opponent.value !== COMPUTER, before = side.value;
    const all = [...pairs(sides), ...isMatch ? [[LOT, "Whichever is drawn by lot"], [BID, "Whichever I win by sealed bid"]] : []];
    fill(side, all.map(([value, text]) => h("option", { value, selected: value === before }, text)));
    rated.disabled = sides.length < 2 || opponent.value === COMPUTER;
    drawBid();
  }

  function drawBid() {
    bid = BidFields(fields.sides());
    fill(bidding, side.value === BID && bid.parts);
  }

  /** @returns {Promise<Sides>} */
  async function sides() {
    if (side.value !== LOT && side.value !== BID) return { by: "choice", side: side.value };
    const label = hex(random()), isBid = side.value === BID;
    return { by: isBid ? "bid" : "lot", label, commitment: await (await sealing(label)).seal(isBid ? bid.bid() : null) };
  }

  /** @param {FormData} data */
  async function post(data) {
    const computer = opponent.value === COMPUTER, to = computer || opponent.value === ANYONE ? [] : [opponent.value];
    const { game } = await ask("post", { ...await fields.read(data), sides: await sides(), to, computer, once });
    return go(game ? `/games/${game}` : "/");
  }

  drawSides();
  showPage(front, "A new game", h("h1", "A new game"), form(post, fields.game, labelled("Against", opponent), labelled("You play", side), bidding,
    h("label.tick", rated, "Rated: the result counts on the ladder"), fields.rest, h(".row", submit("Start"), h("a.button", { href: "/" }, "Cancel"))));
}
