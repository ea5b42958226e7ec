import { Refusal, whileBusy } from "../api.js";
import { capital, paragraphs } from "../dom.js";
import { notice } from "../notices.js";
import { ask } from "./api.js";
import { keepAttending } from "./duties.js";
import { showGame } from "./game.js";
import { showHome } from "./home.js";
import { comeBack, showDoor, showInvitation } from "./joining.js";
import { STORED, ownKey } from "./key.js";
import { showMailedLink } from "./mail.js";
import { showNewGame } from "./new_game.js";
import { showMe } from "./personal.js";
import { showRoster } from "./roster.js";
import { showGames } from "./rows.js";
import { showAnnouncing, showStandings } from "./standings.js";

/** @import { Front } from "../types/club.answers.js" */

/** @param {unknown} error */
function complain(error) {
  notice("error", paragraphs(String(error instanceof Error ? error.message : error).split("\n").map(capital)));
  if (!(error instanceof Refusal)) reportError(error);
}

/** @type {(front: Front, path: string) => Promise<unknown>} */
async function show(front, path) {
  const [, page, game] = path.split("/"), key = await ownKey();
  if (showMailedLink(front)) return;
  if (page === "games") return game ? showGame(front, game) : showGames(front);
  if (page === "standings") return showStandings(front);
  if (!front.me || !key) return showDoor(front, Boolean(key));
  /** @type {Record<string, (front: Front) => unknown>} */
  const pages = { new: showNewGame, announce: front.me.is_officer ? showAnnouncing : showStandings, members: showRoster, me: () => showMe(front, key) };
  return (pages[page] ?? showHome)(front);
}

async function start() {
  const { hash, href, pathname } = location, secret = hash.match(/^#invitation=(\w*)/)?.[1];
  if (hash.startsWith("#key=")) {
    // The key must not stay in the address bar, from where it would be shared.
    history.replaceState(null, "", pathname);
    await comeBack(href).catch(complain);
  }
  const front = await ask("front");
  if (front.me) keepAttending();
  try {
    await (secret === undefined ? show(front, pathname) : showInvitation(front, secret));
  } catch (error) {
    history.replaceState(null, "", "/");
    await show(front, "/");
    throw error;
  }
}

addEventListener("unhandledrejection", event => {
  event.preventDefault();
  complain(event.reason);
});
addEventListener("hashchange", () => location.hash.length > 1 && location.reload());
// A page that comes back from the browser's cache is out of date.
addEventListener("pageshow", event => event.persisted && location.reload());
// Another tab has changed whose browser this is.
addEventListener("storage", event => (event.key === null || event.key === STORED) && location.reload());
whileBusy(start);
