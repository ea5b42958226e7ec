// One position, one signature: a signed file is stored before it is posted, and is posted again as the same bytes.
import { Refusal, Stopped } from "../api.js";
import { h } from "../dom.js";
import { confirmed, notice } from "../notices.js";
import { ask } from "./api.js";
import { digest, hex, utf8 } from "./bytes.js";
import { ownKey } from "./key.js";

/** @import { Unsigned } from "../types/club.answers.js" */
/** @import { Deed, Upload } from "../types/club.requests.js" */
/** @typedef {{ game: string, file: string, isOrders: boolean, isRefused?: boolean }} Posted */

const POSTED = "posted ";
/** The `seq` of each game's last orders that were taken, in case the club should ask for that turn again. */
const TAKEN = "taken ";
const RETRY = 2000;

/** One of the keys at the head of a file that the club wrote. @type {(text: string, key: string) => string | undefined} */
const valueOf = (text, key) => text.match(new RegExp(`^${key} = "?([^"\\n]*)`, "m"))?.[1];

/** The files that have been signed here, and that the club has not said it has taken. @returns {[string, Posted][]} */
const outstanding = () => Object.entries(localStorage).filter(([name]) => name.startsWith(POSTED)).map(([name, json]) => [name, JSON.parse(json)]);

/** @type {(name: string, posted: Posted) => Promise<{ again: boolean }>} */
async function post(name, posted) {
  try {
    const accepted = await ask("send", { game: posted.game, file: posted.file }, { quiet: true });
    if (posted.isOrders) localStorage.setItem(TAKEN + posted.game, valueOf(posted.file, "seq") ?? "");
    localStorage.removeItem(name);
    return accepted;
  } catch (error) {
    // The club has seen refused orders, so they still count against signing others.
    if (error instanceof Refusal && !(error instanceof Stopped)) posted.isOrders ? localStorage.setItem(name, JSON.stringify({ ...posted, isRefused: true })) : localStorage.removeItem(name);
    throw error;
  }
}

/** Posts again whatever has had no answer. Says whether there was any. @param {string} [game] */
export async function resend(game) {
  const unanswered = outstanding().filter(([, one]) => !one.isRefused && one.game === (game ?? one.game));
  for (const [name, posted] of unanswered) await post(name, posted).catch(error => { if (error instanceof Stopped || !(error instanceof Refusal)) throw error; });
  return unanswered.length > 0;
}

/**
 * Adds the salt and a witness's links below `after`, and signs. The salt follows from the key and the text.
 * So the club cannot foresee it, and one text gives one file on every device.
 * @type {(game: string, unsigned: Unsigned) => Promise<string>}
 */
async function complete(game, { text, witness }) {
  const key = await ownKey(), [seq, hold] = [Number(valueOf(text, "seq")), valueOf(text, "hold")];
  if (!key || valueOf(text, "game") !== game) throw new Refusal([{ message: "This browser cannot sign that file" }]);
  let added = `salt = "${(await key.secret(`fieldpost/salt\n${text}`)).slice(0, 32)}"\n`;
  if (witness && hold && witness.pledged !== null) {
    const given = `link ${game} ${witness.pledged}`;
    if ((localStorage.getItem(given) ?? hold) !== hold) throw new Refusal([{ message: "You have given this link to another roll already, and a link is never given twice", help: "tell the other players: the club has dropped or changed a turn" }]);
    localStorage.setItem(given, hold);
    added += `link = "${hex(await key.witnessLink(witness.charter, witness.pledged))}"\n`;
  }
  if (witness && (hold || valueOf(text, "join"))) added += `next = "${hex(await digest("SHA-256", await key.witnessLink(witness.charter, seq)))}"\n`;
  return key.sign("fieldpost-orders", text.replace(/^after = .*\n/m, line => line + added));
}

/** @type {(game: string, text: string, attach: Upload[]) => Promise<string> | string} */
const withAttachments = (game, text, attach) => attach.length ? ask("attach", { game, text, attach }) : text;

/** @type {(posted: Posted) => Promise<string>} */
async function store(posted) {
  const name = POSTED + hex(await digest("SHA-256", utf8(posted.file)));
  localStorage.setItem(name, JSON.stringify(posted));
  return name;
}

/** Signs and sends a file that holds no orders. @type {(game: string, deed: Deed, options?: { quiet?: boolean, attach?: Upload[] }) => Promise<{ again: boolean }>} */
export async function sendDeed(game, deed, { quiet = false, attach = [] } = {}) {
  if (await resend(game)) return { again: true };
  const { text, witness } = await ask("deed", { game, deed }, { quiet });
  const posted = { game, file: await complete(game, { text: await withAttachments(game, text, attach), witness }), isOrders: false };
  return post(await store(posted), posted);
}

/**
 * Signs a draft, and posts it until the club answers.
 * @type {(game: string, text: string, attach: Upload[]) => Promise<boolean>} False if nothing was signed.
 */
export async function sendDraft(game, text, attach) {
  if (await resend(game)) {
    notice("lasting", "A file that you had signed before has now been delivered. Look at the game as it stands before you send anything more.");
    return false;
  }
  const posted = { game, file: await complete(game, { text: await withAttachments(game, text, attach), witness: null }), isOrders: /^\[\[order\]\]/m.test(text) };
  const rivals = outstanding().filter(([, one]) => posted.isOrders && one.game === game && one.file !== posted.file);
  const isDropped = posted.isOrders && Number(localStorage.getItem(TAKEN + game)) >= Number(valueOf(text, "seq"));
  const what = isDropped ? "The club said that it had taken your last orders, but they are not on its record." : "You have signed other orders in this game, and the club did not take them.";
  const why = `${what} If it holds both, it can choose between them, knowing the dice of each.`;
  if ((rivals.length || isDropped) && !await confirmed("Sign anyway", h("p", why))) return false;
  const name = await store(posted);
  for (const [rival] of rivals) localStorage.removeItem(rival);
  for (let isLate = false; ; isLate = true) {
    try {
      await post(name, posted);
      if (isLate) notice("passing", "Your file has been delivered.");
      return true;
    } catch (error) {
      if (!(error instanceof Stopped)) throw error;
      notice("lasting", "Your file is signed and stored in this browser, but not yet delivered. It is sent again by itself, now or when you next open the club here. Do not sign this turn on another device.");
      await new Promise(resolve => setTimeout(resolve, RETRY));
    }
  }
}
