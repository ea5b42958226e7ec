// Sealed statements and attached files. Nothing here knows of folders or keys.
import { Refusal } from "../api.js";
import { action, button, card, fill, h, labelled, mainAction } from "../dom.js";
import { filePicker, upload } from "../files.js";
import { confirmed, download } from "../notices.js";

/** @import { Part } from "../dom.js" */
/** @import { Enclosures, Fetched, Listed, Round } from "../types/desk.answers.js" */
/** @import { Send } from "./affairs.js" */

const FILES_SHOWN = 3;
const LARGEST = 5 << 20;
const together = new Intl.ListFormat("en-GB");

/**
 * Asks for a statement, and seals it. What was typed is offered again if it is refused.
 * @param {Send} send
 * @param {Round} [round]
 */
function sealing(send, round) {
  const id = h("input", { name: "id", required: true, maxlength: 40, placeholder: "Such as plot-3", autocomplete: "off" });
  const text = h("textarea", { name: "text", required: true, rows: 6, maxlength: 8000 }), all = h("input", { type: "checkbox" });
  return async () => {
    const parts = round ? h("p", `It opens with the others' “${round.id}” once all are in.`) : [labelled("Its name, which everyone sees", id)];
    const choice = !round && h("label.tick", all, "Everyone seals one of this name, and all open together");
    if (!await confirmed("Seal it", h("h3", "Seal a statement"), parts, labelled("What it says, which cannot be changed", text), choice)) return;
    await send({ kind: "seal", id: round?.id ?? id.value, text: text.value, with: round?.with ?? (all.checked ? ["all"] : []) });
  };
}

/** Each round of seals that waits for the user's. @type {(enclosures: Enclosures, send: Send) => Part} */
export const roundsDue = ({ rounds }, send) => rounds.map(round =>
  card(`${round.begun_by} has sealed “${round.id}”, and yours is due`, h(".row", mainAction("Seal mine", sealing(send, round)))));

/** @type {(enclosures: Enclosures, open: ((id: string) => unknown) | null) => Part} */
export const seals = (enclosures, open) => enclosures.seals.map(({ id, owner, is_own, text, lacking }) => h(".sealed",
  h(".row", h("span", h("b", id), ` · sealed by ${is_own ? "you" : owner}`, lacking.length > 0 && h("small", `, waiting for ${together.format(lacking)}`)),
    is_own && open && button("Open", () => open(id), { title: "Add an order that shows it to everyone", "aria-label": `Open ${id}` })),
  text && h("blockquote", text)));

/** @type {(send: Send) => HTMLElement} */
export const sealButton = send => action("Seal a statement…", sealing(send), { title: "A hidden setup, a plot or a bid: fixed now, and read when you open it" });

/**
 * Attached files, each with a button that saves it.
 * @param {Listed[]} files
 * @param {(file: Listed) => Promise<Fetched>} fetched
 */
export function attached(files, fetched) {
  /** @param {Listed} file */
  async function save(file) {
    const { name, bytes } = await fetched(file), contents = Uint8Array.from(atob(bytes), letter => letter.charCodeAt(0));
    download({ name, text: contents }).click();
  }
  return files.map(file => h(".row.attached", h("span", file.label, h("small", ` from ${file.from}, no. ${file.turn_file}`)),
    file.held ? action("Save", () => save(file), { "aria-label": `Save ${file.name}` }) : h("small", "Ask the host for it")));
}

/** @type {(enclosures: Enclosures) => Listed[]} */
export const latest = ({ files }) => files.slice(0, FILES_SHOWN);

/** Each game's files that are attached and not yet sent. Only this tab has them. @type {Map<string, Awaited<ReturnType<typeof upload>>[]>} */
const unsent = new Map();
addEventListener("beforeunload", event => { if ([...unsent.values()].some(files => files.length)) event.preventDefault(); });

/**
 * The files that will go with the next thing that is sent.
 * @param {string} game
 * @param {() => unknown} sendNow
 */
export function Attaching(game, sendNow) {
  let files = unsent.get(game) ?? [];
  const element = h("div");
  /** @param {typeof files} now */
  function keep(now) {
    unsent.set(game, files = now);
    const chips = files.map(file => h("button.chip", { onclick: () => keep(files.filter(one => one !== file)), "aria-label": `Take off ${file.name}` }, `${file.name} ×`));
    fill(element, files.length > 0 && [h("p", "To go with your next orders or message, for everyone:"), h(".row", chips, action("Send now", sendNow))]);
  }
  /** @param {File[]} more */
  async function add(more) {
    const large = more.find(one => one.size > LARGEST);
    if (large) throw new Refusal([{ message: `${large.name} is too large: attachments may be ${LARGEST >> 20} MB in all` }]);
    keep([...files.filter(old => more.every(one => one.name !== old.name)), ...await Promise.all(more.map(upload))]);
  }
  keep(files);
  return {
    element, add,
    picker: () => filePicker("Attach a file…", add, { multiple: true, name: "attach" }),
    /** Signs something with them, and forgets them if it was signed. @param {(attach: typeof files) => Promise<boolean>} sign */
    async goWith(sign) {
      const sent = files, isSigned = await sign(sent);
      if (isSigned) keep(files.filter(one => !sent.includes(one)));
      return isSigned;
    },
  };
}
