import { action, card, h, labelled } from "../dom.js";
import { confirmed, download, notice } from "../notices.js";
import { ask } from "./api.js";
import { copyable, form, given, go, showPage, submit } from "./frame.js";
import { keepKey } from "./key.js";
import { mailCard } from "./mail.js";
import { qrCode } from "./qr.js";

/** @import { Front } from "../types/club.answers.js" */
/** @import { Key } from "./key.js" */

const SAVED = "link saved";
export const isLinkSaved = () => localStorage.getItem(SAVED) !== null;
export const noteLinkSaved = () => localStorage.setItem(SAVED, "");

/** The ways to keep the personal link. @type {(front: Front, key: Key) => import("../dom.js").Part} */
export function personalLink({ settings }, key) {
  const text = `Your personal link to ${settings.name}. Whoever has it can play as you.\n\n${key.link}\n`;
  const saving = (/** @type {HTMLElement} */ link) => Object.assign(link, { className: "button", onclick: noteLinkSaved });
  return [
    h("p", "This link is your key. It is the only way back in if this browser forgets you, and it lets you play on a second device. Keep it in a password manager or a private note. Whoever has it can play as you, so never mail or post it."),
    copyable(key.link, "Your personal link", noteLinkSaved),
    h(".row", saving(download({ name: "fieldpost-club-link.txt", text }, "Save it as a file")), saving(download({ name: "fieldpost-club.key", text: key.file() }, "Save it as an OpenSSH key"))),
    h("details", h("summary", "Show it as a QR code, for a phone"), qrCode(key.link, "Your personal link as a QR code")),
  ];
}

export const TRUST = "Your key stays in this browser, and the club never has it. But the club serves this page, and a dishonest host could serve one that leaks the key. "
  + "To trust nobody, play from Fieldpost on your own computer with a fresh key: each game's More tab says how.";

/** @type {(front: Front, key: Key) => void} */
export function showMe(front, key) {
  const rename = async (/** @type {FormData} */ data) => { await ask("rename", { name: given(data, "name") }); notice("passing", "Your name is changed. Games that have begun keep the old one."); };
  async function signOut() {
    if (!await confirmed("Forget me", h("p", "This browser will forget your key. Only your personal link can bring you back, so be sure that you have saved it."))) return;
    keepKey(null);
    await go("/");
  }
  showPage(front, "You", h("h1", front.me?.name),
    card("Your personal link", personalLink(front, key)),
    mailCard(),
    card("Your name", form(rename, labelled("Name", h("input", { name: "name", value: front.me?.name, required: true, maxlength: 40 })), h(".row", submit("Change it")))),
    card("Whom you trust", h("p", TRUST)),
    h(".row", action("Forget me on this device", signOut)));
}
