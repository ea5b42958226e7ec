// The fields for those whom a host invites, and for seats that the host names.
import { button, choice, fill, h, labelled } from "../dom.js";

/** @type {(input: HTMLInputElement) => string | null} */
export const typed = input => input.value.trim() || null;

/**
 * The fields for one person. The line from their desk fills in their name and address.
 * @param {string} seat
 * @param {string} heading
 * @param {boolean} required
 */
export function Invitee(seat, heading, required) {
  const key = h("input.line", { name: `key-${seat}`, required, placeholder: "ssh-ed25519 …", autocomplete: "off", spellcheck: "false" });
  const name = h("input", { name: `name-${seat}`, maxlength: 100, autocomplete: "off" });
  const address = h("input", { name: `address-${seat}`, type: "email", autocomplete: "off" });
  let filled = ["", ""];
  key.oninput = () => {
    const [, ...found] = /ssh-ed25519\s+\S+\s*([^<]*?)\s*(?:<([^<>\s]+)>.*)?$/.exec(key.value) ?? [];
    // A stock key's comment is a login such as ann@laptop, which is neither.
    const given = [found[0]?.includes("@") ? "" : found[0] ?? "", found[1] ?? ""];
    [name, address].forEach((input, at) => { if (input.value === filled[at]) input.value = given[at]; });
    filled = given;
  };
  return {
    element: h("fieldset", h("legend", heading), labelled("Their line", key), labelled("Name", name), labelled("Mail address", address)),
    person: () => ({ key: key.value, name: typed(name), address: typed(address) }),
    isGiven: () => [key, name, address].some(typed),
  };
}

const MOST_SEATS = 12;

/** @type {(name: string) => string} */
const seatId = name => name.trim().toLowerCase().replaceAll(/\s+/g, "-");

/**
 * The fields for a seat that the host names.
 * @param {number} number
 * @param {() => void} renamed
 */
function NamedSeat(number, renamed) {
  const called = h("input", { name: `seat-${number}`, required: true, maxlength: 28, pattern: "[A-Za-z0-9][A-Za-z0-9 \\-]*", title: "Plain letters, digits and spaces", placeholder: "Such as allies", autocomplete: "off", oninput: renamed });
  const invitee = Invitee(String(number), `Seat ${number}`, true), fields = [...invitee.element.querySelectorAll("label")];
  invitee.element.querySelector("legend")?.after(labelled("Called", called));
  /** @param {boolean} isOwn */
  const own = isOwn => fields.forEach(field => {
    field.hidden = isOwn;
    field.querySelectorAll("input").forEach(input => input.disabled = isOwn);
  });
  return { ...invitee, called, own, side: () => seatId(called.value) };
}

/** The seats of a game whose host names them, in the order of play. */
export function NamedSeats() {
  /** @type {ReturnType<typeof NamedSeat>[]} */
  const seats = [];
  const list = h("div"), own = choice([], { name: "own-seat", onchange: draw });
  const [more, fewer] = [button("Add a seat", () => resize(seats.length + 1)), button("Remove the last", () => resize(seats.length - 1))];

  function draw() {
    const chosen = own.options.length ? own.value : "0";
    fill(own, seats.map((seat, at) => h("option", { value: at }, seat.called.value.trim() || `Seat ${at + 1}`)), h("option", { value: "" }, "Nobody: I only referee"));
    own.value = Number(chosen) < seats.length ? chosen : "0";
    seats.forEach((seat, at) => seat.own(own.value === String(at)));
    [more.disabled, fewer.disabled] = [seats.length >= MOST_SEATS, seats.length < 2];
  }
  /** @param {number} count */
  function resize(count) {
    while (seats.length < Math.min(count, MOST_SEATS)) list.append(seats[seats.push(NamedSeat(seats.length + 1, draw)) - 1].element);
    for (const seat of seats.splice(count)) seat.element.remove();
    draw();
  }

  resize(2);
  return {
    element: h("div", list, h(".row", more, fewer)),
    menu: own,
    order: () => seats.map(seat => seat.side()),
    own: () => own.value ? seats[Number(own.value)].side() : null,
    players: () => seats.filter((_, at) => own.value !== String(at)).map(seat => ({ side: seat.side(), person: seat.person() })),
    /** Names the seats, unless the host has. @param {string[]} names */
    suggest(names) {
      if (!names.length || seats.some(seat => seat.called.value)) return;
      resize(names.length);
      seats.forEach((seat, at) => seat.called.value = names[at]);
      draw();
    },
  };
}
