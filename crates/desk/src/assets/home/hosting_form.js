import { ask } from "../api.js";
import { app, bar, card, choice, fill, h, labelled } from "../dom.js";
import { catchDrops } from "../dropping.js";
import { announce, submitting } from "../notices.js";
import { addressOf, go } from "../router.js";
import { withSigning } from "../signing.js";
import { Kit } from "./kit.js";
import { Invitee, NamedSeats, typed } from "./seats.js";
import { LATE, TitleFields } from "./title_fields.js";

/** @import { Miss } from "../types/desk.requests.js" */

/** The page on which a host starts a game. */
export async function showHostingForm() {
  const home = await ask("home");
  const fields = TitleFields(home, { mayReferee: true, onchange: drawSeats }), seats = h("div"), verdict = h("div");
  const name = h("input", { name: "name", maxlength: 100, placeholder: "Optional, such as Spring rematch", autocomplete: "off" });
  const ownName = h("input", { name: "own-name", maxlength: 100, value: home.name ?? "" });
  const days = h("input", { name: "days", type: "number", min: 1, max: 3650, placeholder: "No deadline" });
  const miss = choice(LATE, { name: "miss" });
  const [witness, arbiter] = [Invitee("witness", "Witness", false), Invitee("arbiter", "Arbiter", false)];
  /** @type {(ReturnType<typeof Invitee> & { side: string })[]} */
  let players = [];
  const named = NamedSeats(), namesSeats = () => !fields.title().sides.length;
  const kit = Kit(() => fields.title().id, brought => {
    name.value ||= brought.name ?? "";
    named.suggest(brought.sides);
  });
  named.menu.addEventListener("change", drawSeats);

  /** What has been typed for the first guest, the second and so on stays when the game or the side changes. */
  function drawSeats() {
    kit.element.hidden = !fields.title().takes_lists;
    const own = namesSeats() ? named.menu.value : fields.chosen().side, before = players.map(one => [...one.element.querySelectorAll("input")].map(input => input.value));
    players = fields.title().sides.filter(side => side.id !== own).map(side => ({ side: side.id, ...Invitee(side.id, side.name, true) }));
    players.forEach((one, at) => one.element.querySelectorAll("input").forEach((input, field) => input.value = before[at]?.[field] ?? ""));
    const hasGuests = players.length > 0 || namesSeats();
    fill(seats, namesSeats() && labelled("You play", named.menu), own && labelled("Your name", ownName),
      hasGuests && h("p", "Ask each player for the line that their desk shows under “To be invited”."), players.map(one => one.element), namesSeats() && named.element,
      own && hasGuests && h("p.warning", "A host who plays can read every sealed order and secret, and the others are told so. They witness your dice, so you cannot choose those."));
  }

  async function start() {
    const chosen = { ...fields.chosen(), ...namesSeats() && { side: named.own() } };
    await kit.settle();
    const request = {
      chosen, name: typed(name), own_name: typed(ownName),
      players: namesSeats() ? named.players() : players.map(one => ({ side: one.side, person: one.person() })),
      order: namesSeats() ? named.order() : [], lists: kit.lists(),
      witness: witness.isGiven() ? witness.person() : null, arbiter: arbiter.isGiven() ? arbiter.person() : null,
      deadline_days: Number(days.value) || null, miss: /** @type {Miss} */ (miss.value),
    };
    let started = { folder: "", said: [""] };
    if (!await withSigning(async ({ passphrase }) => { started = await ask("start", { ...request, passphrase }); return {}; })) return;
    if (chosen.side && !home.name) await ask("set-name", { name: ownName.value });
    // Going back must not come to a form that would start the game again.
    history.replaceState(null, "", addressOf("game", started.folder));
    await go(location.hash);
    announce(started);
  }

  drawSeats();
  document.title = "Start a game · Fieldpost";
  fill(app, bar(), h("main.home.narrow", h("h1", "Start a game"),
    h("p.lead", "You are its host: your desk referees it. ", home.mail.state === "off"
      ? ["You will pass files to and from the players, unless you ", h("a", { href: "#mail" }, "set up mail"), " first."]
      : "Each player whose address you give is invited by mail."),
    h("form", { name: "host", onsubmit: submitting(verdict, start) },
      card("The game", fields.element, labelled("Its name", name)),
      kit.element,
      card("The players", seats),
      card("Time", labelled("Days for a move", days), labelled("When late", miss)),
      h("details", h("summary", "A witness or an arbiter"),
        h("p", "A witness adds to every roll, so that the host and a player together cannot choose the dice. An arbiter can correct the game alone."), witness.element, arbiter.element),
      verdict, h(".row", h("button.primary", { type: "submit" }, "Start the game"), h("a.button", { href: "#" }, "Cancel")))));
  catchDrops(seats, file => /\.(vmod|csv|tsv)$/i.test(file.name), files => {
    const taker = home.titles.find(one => one.takes_lists);
    if (taker && !fields.title().takes_lists) fields.choose(taker.id);
    return kit.take(files);
  });
}
