import { card, choice, h, mainAction, whenChanged } from "../dom.js";
import { ask } from "./api.js";
import { hex, random } from "./bytes.js";
import { attendToAll } from "./duties.js";
import { go, showPage } from "./frame.js";
import { offerCard } from "./offers.js";
import { isLinkSaved } from "./personal.js";
import { gameRow, isDue } from "./rows.js";

/** @import { Front, Lobby } from "../types/club.answers.js" */

/** A game against the computer, at one press. @param {Front} front */
function quickStart(front) {
  const seats = front.titles.flatMap(title => title.sides.map(side => ({ title, side }))), once = hex(random());
  const menu = choice(seats.map(({ title, side }, index) => [index, `${title.name}, as ${side.name}`]), { "aria-label": "The game and your side" });
  async function play() {
    const { title, side } = seats[menu.selectedIndex];
    const { game } = await ask("post", { terms: { title: title.id }, sides: { by: "choice", side: side.id }, computer: true, once });
    return go(`/games/${game}`);
  }
  return card("Start a game", h(".row", menu, mainAction("Play the computer", play)),
    h(".row", h("a.button", { href: "/new" }, "Challenge a member, or post an open game")));
}

/** A member's first page. @param {Front} front */
export async function showHome(front) {
  const [games, offers] = [h("div"), h("div")], [drawGames, drawOffers] = [games, offers].map(whenChanged);
  /** @param {Lobby} lobby */
  function draw(lobby) {
    const rows = lobby.games.toSorted((a, b) => Number(isDue(b)) - Number(isDue(a))), due = rows.filter(isDue).length;
    document.title = `${due ? `(${due}) ` : ""}${front.settings.name}`;
    drawGames(rows, () => [rows.length ? h("ul.rows", rows.map(gameRow)) : h("p.lead", "You have no games yet.")]);
    drawOffers([lobby.offers, lobby.tournaments], () => [
      lobby.tournaments.map(name => h("p", h("a", { href: "/standings" }, `Enter the tournament ${name}`))),
      lobby.offers.length > 0 && [h("h2", "Games on offer"), lobby.offers.map(offerCard)]]);
  }
  const lobby = await attendToAll();
  showPage(front, "Your games", h("h1", `Hello, ${front.me?.name}`),
    !isLinkSaved() && h("p.warning", "You have not saved your personal link. Without it, clearing this browser locks you out. ", h("a", { href: "/me" }, "Save it now")),
    games, offers, quickStart(front), front.me?.is_officer && h("p", h("a", { href: "/members" }, "Invite members and run the club")));
  draw(lobby);
  addEventListener("lobby", event => draw(/** @type {CustomEvent<Lobby>} */ (event).detail));
}
