import { action, card, fill, h, labelled } from "../dom.js";
import { confirmed, notice } from "../notices.js";
import { ask } from "./api.js";
import { copyable, form, given, showPage, submit } from "./frame.js";
import { qrCode } from "./qr.js";

/** @import { Front, Member, Roster } from "../types/club.answers.js" */
/** @import { Decree } from "../types/club.requests.js" */

const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
const day = (/** @type {number} */ seconds) => new Date(seconds * 1000).toLocaleDateString(undefined, { dateStyle: "medium" });

/** The members and the minutes, and for an officer the running of the club. @param {Front} front */
export async function showRoster(front) {
  const [lists, made] = [h("div"), h("div")], { me, settings } = front;

  /** @type {(decree: Decree, linkIs?: string) => Promise<void>} */
  async function decree(request, linkIs = "") {
    const { link } = await ask("decree", request);
    if (link) fill(made, h("p", `${linkIs} It works for 14 days, and is shown only now.`), copyable(link, "The link"), h("details", h("summary", "As a QR code"), qrCode(link, "The link as a QR code")));
    if (link) made.scrollIntoView({ block: "nearest" });
    await draw();
  }

  /** @type {(text: string, question: string, request: Decree, linkIs?: string) => HTMLElement} */
  const tool = (text, question, request, linkIs) => action(text, async () => await confirmed(text, h("p", question)) && decree(request, linkIs), { class: "link" });

  /** @type {(member: Member, all: Member[]) => import("../dom.js").Part} */
  function powers({ id: member, name, is_officer, is_removed, runs_server }, all) {
    if (is_removed) return tool("Take back", `Make ${name} a member again?`, { kind: "restore", member });
    const mayMark = all.every(one => !one.runs_server || one.id === me?.id);
    return [
      tool(is_officer ? "Unmake officer" : "Make officer", is_officer ? `Make ${name} an ordinary member?` : `Make ${name} an officer?`, { kind: "appoint", member, is_officer: !is_officer }),
      tool("Replace lost key", `Make a link by which ${name} comes back with a new key? Whoever opens it becomes ${name}, so hand it over with care.`, { kind: "let-back-in", member }, `Give this link to ${name} alone.`),
      mayMark && (runs_server ? tool("Unmark as host", "Say that no member runs the server or can read its files? New games of yours will no longer be marked and witnessed.", { kind: "host", member: null })
        : tool("Mark as host", `Say that ${name} runs the server? Their new games are marked, and their opponents witness the dice.`, { kind: "host", member })),
      member !== me?.id && tool("Remove", `Remove ${name}? They can finish their running games, and start no more.`, { kind: "remove", member }),
    ];
  }

  /** @type {(member: Member, index: number, all: Member[]) => HTMLElement} */
  const row = (member, _, all) => h("li", h("a", { href: `/games?member=${member.id}` }, member.name),
    h("small", [member.is_officer && "officer", member.runs_server && "runs the server", member.is_removed && "removed"].filter(Boolean).join(", ")),
    h("span.row-tools", member.id !== me?.id && !member.is_removed && h("a", { href: `/new?against=${member.id}` }, "Challenge"), me?.is_officer && powers(member, all)));

  /** @param {Roster["invitations"][number]} open */
  const invited = ({ hash, invitation, uses_left, expires }) => h("li",
    invitation.kind === "new-key" ? `A new key for ${invitation.name}` : invitation.kind === "member" ? `For ${uses_left} more, from ${invitation.by}` : "The host's link for an officer",
    h("small", `until ${day(expires)}`), h("span.row-tools", action("Withdraw", () => decree({ kind: "uninvite", hash }), { class: "link" })));

  async function draw() {
    const { members, minutes, invitations } = await ask("roster", {}), lines = h("div");
    const minute = (/** @type {Roster["minutes"][number]} */ { time, line }) => h("p", h("small", `${day(time)} `), line);
    const earlier = action("Earlier", async () => lines.append(...(await ask("roster", { skipping: lines.children.length })).minutes.map(minute)));
    fill(lines, minutes.map(minute));
    fill(lists, invitations.length > 0 && [h("h2", "Open invitations"), h("ul.people", invitations.map(invited))],
      h("h2", "The roster"), h("ul.people", members.filter(one => me?.is_officer || !one.is_removed).map(row)),
      h("h2", "What officers have done"), lines, minutes.length >= 200 && earlier);
  }

  const invite = (/** @type {FormData} */ data) => decree({ kind: "invite", uses: Number(given(data, "uses")) }, isLocal ? "This club has no public address, so this link opens only on this computer." : "Send this link to whoever you invite.");
  /** @param {FormData} data */
  async function settle(data) {
    await decree({ kind: "settle", settings: { name: given(data, "name"), open_sign_up: data.has("open"), members_only: data.has("private") } });
    notice("passing", "The settings are saved.");
  }
  /** @type {(name: string, checked: boolean, text: string) => HTMLElement} */
  const tick = (name, checked, text) => h("label.tick", h("input", { type: "checkbox", name, checked }), text);
  await draw();
  showPage(front, "Members", h("h1", "Members"),
    me?.is_officer && card("Invite", form(invite, h(".row", submit("Make an invitation"), h("label", "People it lets in: ", h("input.few", { name: "uses", type: "number", min: 1, max: 100, value: 1, required: true })))), made),
    lists,
    me?.is_officer && card("Settings", form(settle, labelled("Club's name", h("input", { name: "name", value: settings.name, required: true, maxlength: 60 })),
      tick("open", settings.open_sign_up, "Anyone may join, with no invitation"), tick("private", settings.members_only, "Only members may watch games"), h(".row", submit("Save")))));
}
