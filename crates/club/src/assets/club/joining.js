import { Refusal } from "../api.js";
import { card, h, labelled, mainAction } from "../dom.js";
import { filePicker } from "../files.js";
import { confirmed } from "../notices.js";
import { ask } from "./api.js";
import { random } from "./bytes.js";
import { form, given, go, showPage, submit } from "./frame.js";
import { keepKey, keyFrom, ownKey, seedIn } from "./key.js";
import { TRUST, noteLinkSaved, personalLink } from "./personal.js";

/** @import { Front } from "../types/club.answers.js" */

/** @type {(front: Front, secret: string | null, name: string) => Promise<void>} */
async function join(front, secret, name) {
  // The key is kept before it is used, so that a lost answer loses no membership.
  const key = !front.is_removed && await ownKey() || await keyFrom(random());
  keepKey(key);
  const me = await ask("join", { secret, name });
  history.replaceState(null, "", "/");
  showPage({ ...front, me: null }, "Your personal link", h("h1", `Welcome, ${me.name}`),
    card("Save your personal link", personalLink(front, key)), h(".row", mainAction("Continue", () => go("/"))));
}

/** @type {(front: Front, secret: string | null) => HTMLElement} */
const nameForm = (front, secret) => form(data => join(front, secret, given(data, "name")),
  labelled("Your name", h("input", { name: "name", required: true, maxlength: 40, autocomplete: "nickname", autofocus: true }), h("small", "Everyone who sees your games sees it.")),
  h(".row", submit("Join the club")), h("p.footnote", TRUST));

/** @type {(front: Front, secret: string) => Promise<unknown>} */
export async function showInvitation(front, secret) {
  const invitation = await ask("invitation", { secret }), { name } = front.settings;
  if (front.me && invitation.kind === "first-officer") return ask("join", { secret, name: "" }).then(() => go("/members"));
  if (front.me) throw new Refusal([{ message: `This browser is already ${front.me.name}'s, so the invitation has not been used`, help: "pass it on, or first choose Forget me under You" }]);
  if (invitation.kind === "new-key") {
    return showPage(front, "Welcome back", h("h1", `Welcome back, ${invitation.name}`),
      h("p.lead", "This gives you a new key in place of the one that you lost. After two days an officer can give you back your seat in each running game, and that is put on its record."),
      h(".row", mainAction("Make my new key", () => join(front, secret, ""))));
  }
  const lead = invitation.kind === "member" ? `${invitation.by} invites you to play board wargames here, a turn at a time.` : "You will be this club's first officer, and can then invite the others.";
  showPage(front, "Join", h("h1", `Join ${name}`), h("p.lead", lead), nameForm(front, secret));
}

/** Takes the key from a personal link, or from a file that was saved here. @param {string} text */
export async function comeBack(text) {
  const seed = seedIn(text);
  if (!seed) throw new Refusal([{ message: "That is not a whole personal link, or a key file that this page saved", help: "a link ends with #key= and 43 more characters" }]);
  const [key, before] = [await keyFrom(seed), await ownKey()];
  const [{ me, is_removed }, { me: present }] = [await ask("front", {}, { as: key }), await ask("front")];
  if (!me) throw new Refusal([{ message: is_removed ? "That link's member has been removed from the club" : "That key is not a member's here", help: "an officer can give you a link to come back with a new one" }]);
  const question = `This browser is ${present?.name}'s. It will forget their key, which only their personal link can bring back.`;
  if (present && before?.line !== key.line && !await confirmed(`Switch to ${me.name}`, h("p", question))) return;
  keepKey(key);
  noteLinkSaved();
}

/** The first page, for someone who is not a member. @type {(front: Front, hasKey: boolean) => void} */
export function showDoor(front, hasKey) {
  const { name, open_sign_up, members_only } = front.settings, enter = (/** @type {string} */ text) => comeBack(text).then(() => go(location.pathname));
  showPage(front, "Welcome", h("h1", name), h("p.lead", "Board wargames, a turn at a time, with dice that anyone can check."),
    front.is_removed && h("p.warning", "You have been removed from this club. You can still finish your games from their own addresses."),
    hasKey && !front.is_removed && h("p.warning", "This browser's key is no member's. If you have just come back with a new key, another device still has your old one and has undone that: your personal link is there, under You."),
    card("New here?", open_sign_up ? nameForm(front, null) : h("p", "Ask an officer of the club for an invitation."),
      !members_only && h("p", h("a", { href: "/games" }, "Watch the club's games"))),
    card("Been here before?", form(data => enter(given(data, "link")),
      labelled("Your link", h("input", { name: "link", type: "password", required: true, autocomplete: "current-password", placeholder: "Paste your personal link" })),
      h(".row", submit("Come back in"), filePicker("Open a saved link or key…", async ([file]) => enter(await file.slice(0, 4096).text()))),
      h("p.footnote", "Lost it? An officer can give you a link to come back with a new key."))));
}
