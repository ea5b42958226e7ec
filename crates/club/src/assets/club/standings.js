import { action, card, choice, fill, h, labelled, mainAction, paragraphs } from "../dom.js";
import { confirmed, download } from "../notices.js";
import { ask, fetchFile } from "./api.js";
import { hex, random } from "./bytes.js";
import { form, given, go, showPage, submit } from "./frame.js";
import { TermsFields } from "./terms_fields.js";

/** @import { Announced, Front, Line, Table } from "../types/club.answers.js" */
/** @import { Announcing, Stepping } from "../types/club.requests.js" */

/** @type {Record<Announced["system"], [name: string, how: string]>} */
const SYSTEMS = {
  "round-robin": ["Round robin", "Each pair plays twice, once on each side. All the games start together."],
  "knock-out": ["Knock-out", "The winner goes on. A level game is played again with the sides changed; after three, the better seed goes on."],
  swiss: ["Swiss", "In each round you meet someone with a score like yours. Nobody is knocked out."],
};

/** @param {Table} table */
function tableOf({ name, lines }) {
  /** @type {[heading: string, meaning: string, cell: (line: Line) => unknown][]} */
  const all = [
    ["Rating", "Glicko-2", line => line.rating], ["±", "How unsure the rating is", line => line.deviation], ["Points", "Points", line => line.points],
    ["W", "Won", line => line.won], ["D", "Drawn", line => line.drawn], ["L", "Lost", line => line.lost],
    ["Byes", "Rounds sat out, each worth a win", line => line.byes || null], ["Tie", "The points of those beaten, and half of those drawn with", line => line.tie_break],
  ];
  const columns = all.filter(([, , cell]) => lines.some(line => cell(line) !== null));
  return h("table.standings", { "aria-label": name },
    h("thead", h("tr", h("th", "#"), h("th", "Player"), columns.map(([heading, title]) => h("th", h("abbr", { title }, heading))))),
    h("tbody", lines.map(line => h("tr", h("td", String(line.place)), h("td", h("a", { href: `/games?member=${encodeURIComponent(line.member)}` }, line.name)),
      columns.map(([, , cell]) => h("td", String(cell(line) ?? "")))))));
}

/** @type {(front: Front, tournament: Announced, table: Table | undefined, redraw: () => Promise<void>) => HTMLElement} */
function tournamentCard({ me }, { id, name, title, system, terms, stage, round, entrants, is_entered }, table, redraw) {
  const step = (/** @type {Stepping["step"]} */ step) => ask("step", { tournament: id, step }).finally(redraw), isOpen = stage === "open";
  /** @type {(text: string, question: string, what: Stepping["step"]) => HTMLElement} */
  const power = (text, question, what) => action(text, async () => await confirmed(text, h("p", question)) && step(what));
  const where = { open: "open for entries", running: round > 1 ? `in round ${round}` : "under way", over: "finished", "called-off": "called off" }[stage];
  return h("section.card.offer", { "data-stage": stage }, h("h3", name), h("p", `${title} · ${SYSTEMS[system][0]} · ${where}`),
    stage !== "over" && h(".terms", paragraphs([SYSTEMS[system][1], ...terms])),
    table ? tableOf(table) : h("p", entrants.length ? `Entered: ${entrants.join(", ")}.` : "Nobody has entered yet."),
    h(".row", me && isOpen && (is_entered ? action("Withdraw", () => step("withdraw")) : mainAction("Enter", () => step("enter"))),
      !isOpen && h("a", { href: `/games?tournament=${id}` }, "Its games"),
      me?.is_officer && isOpen && entrants.length > 1 && power("Start it", `Close the entries and start the first games? Their clocks start at once.${is_entered ? " As you play, you will have no officer's powers over it." : ""}`, "start"),
      me?.is_officer && (isOpen || stage === "running" && !is_entered) && power("Call it off", "No more of its games will start. Those that have begun go on.", "call-off")));
}

/** The tournaments and the ladders. @param {Front} front */
export async function showStandings(front) {
  const all = h("div");
  async function draw() {
    const [announced, { ladders, tournaments }] = await Promise.all([ask("tournaments"), ask("standings")]);
    const others = tournaments.filter(table => announced.every(one => one.id !== table.id));
    const plain = (/** @type {Table} */ table) => card(table.name, tableOf(table));
    fill(all, h("h2", "Tournaments"), announced.length + others.length === 0 && h("p.hint", "None has been announced."),
      announced.map(one => tournamentCard(front, one, tournaments.find(table => table.id === one.id), draw)), others.map(plain),
      front.me?.is_officer && h("p", h("a.button", { href: "/announce" }, "Announce a tournament")),
      h("h2", "Ladders"), ladders.length ? ladders.map(plain) : h("p.hint", "A game's ladder starts when its first rated game ends."));
  }
  const saving = (/** @type {string} */ kind) => action(`Save as ${kind.toUpperCase()}`, async () => download({ name: `standings.${kind}`, text: await fetchFile(`/standings.${kind}`) }).click());
  await draw();
  showPage(front, "Standings", h("h1", "Standings"), all, h(".row", saving("csv"), saving("json")),
    h("p.footnote", "These follow from the games' signed records. ", h("code", "fieldpost standings"), " works them out again from their public packets."));
  addEventListener("focus", draw);
}

/** @param {Front} front */
export function showAnnouncing(front) {
  const once = hex(random()), fields = TermsFields({ ...front, titles: front.titles.filter(title => title.sides.length !== 1) }, { isStrict: true });
  const how = h("small"), explain = () => how.textContent = SYSTEMS[system()][1];
  const menu = choice(Object.entries(SYSTEMS).map(([id, [name]]) => [id, name]), { name: "system", onchange: explain });
  const system = () => /** @type {Announcing["system"]} */ (menu.value);
  /** @param {FormData} data */
  async function announce(data) {
    await ask("announce", { ...await fields.read(data), name: given(data, "called"), system: system(), once });
    return go("/standings");
  }
  explain();
  showPage(front, "A new tournament", h("h1", "A new tournament"), form(announce, labelled("Called", h("input", { name: "called", required: true, maxlength: 60 })),
    labelled("System", menu, how), fields.game, h("label.tick", h("input", { type: "checkbox", name: "rated", checked: true }), "Rated: the results count on the ladder"),
    fields.rest, h(".row", submit("Announce it"), h("a.button", { href: "/standings" }, "Cancel"))));
}
