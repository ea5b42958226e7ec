import { Refusal, whileBusy } from "../api.js";
import { app, fill, h, paragraphs, undoKey } from "../dom.js";
import { clearComplaint, confirmed, notice } from "../notices.js";
import { Tabs } from "../tabs.js";
import { Trays } from "./beside.js";
import { Board } from "./board.js";
import { Composer } from "./composer.js";
import { DraftKeeper, EMPTY, same } from "./draft.js";
import { Projector } from "./film.js";
import { History } from "./history.js";
import { Lights } from "./lights.js";
import { plainly } from "./picks.js";
import { Prompt } from "./prompt.js";
import { Sending } from "./sending.js";
import { StandingOrders } from "./standing.js";
import { DraftText } from "./text.js";
import { WhatIf } from "./whatif.js";

/** @import { Host, Page, Position } from "./types.js" */

/** How often the page asks whether the game has moved on, in milliseconds. */
const PULSE = 2000;
/** On opening, no more turn files than this are stepped through. */
const MOST_NEWS = 12;

/** @type {(sections: Position["survey"], open: boolean) => HTMLElement[]} */
const listing = (sections, open) => sections.map(one => h("details", { open }, h("summary", one.heading), paragraphs(one.lines.map(plainly))));

/**
 * The game page: the prompt, the map, and beside it the orders, the history and the position.
 * @param {Host} host
 */
export async function showPlay(host) {
  app.dispatchEvent(new Event("leave"));
  const leaving = new AbortController(), { signal } = leaving, { ask } = host;
  app.addEventListener("leave", () => leaving.abort(), { signal });
  const [setting, first] = await Promise.all([ask("board", {}), ask("position", {})]);
  let queue = Promise.resolve(), drawing = 0, waiting = 0, tab = "Orders";

  /** @type {Page} */
  const page = {
    host, ask, setting, position: first,
    board: Board(setting.viewer),
    draft: DraftKeeper(ask, host.name, () => enqueue(() => composer.reset().then(draw))),
    act: work => enqueue(() => perform(work)),
    acting: work => () => {
      const clicked = drawing;
      return enqueue(() => clicked === drawing && perform(work));
    },
    put(question, layers) {
      drawing++;
      if (layers) page.board.draw(layers);
      prompt.say(question.prompt);
      root.classList.toggle("past", Boolean(question.isPast));
      lights.put(question);
      trays.draw(question.picks ?? []);
      sending.draw();
    },
  };

  /** Nothing is done while typed text has a fault, since it would be lost. @param {() => unknown} work */
  async function perform(work) {
    if (!await text.settle()) return tabs.show("Text");
    clearComplaint();
    projector.close();
    const before = page.board.counters();
    await work();
    if (!projector.isOnMap() && !composer.isBusy()) page.board.follow(before);
    if (composer.isBusy() && tab !== "Orders" && tab !== "Standing") tabs.show("Orders");
    else if (tab === "Text") await text.draw();
  }

  /** @param {() => unknown} work */
  function enqueue(work) {
    const before = queue, done = whileBusy(() => before.then(async () => {
      waiting++;
      try { if (!signal.aborted) await work(); } finally { waiting--; sending.draw(); }
    }));
    queue = done.catch(() => {});
    // A promise of its own, so that a failure nobody awaits is still shown.
    return done.then(() => {});
  }

  const root = h(setting.viewer ? ".play" : ".play.mapless"), prompt = Prompt(), trays = Trays(page);
  const reveal = () => lights.reveal(trays.holds);
  const composer = Composer(page, { prompt, trays, reveal });
  const rest = (/** @type {string} */ words) => page.put({ prompt: words }, page.position.layers);
  const standing = StandingOrders(page, () => rest("Choose what is done for you when play is interrupted."));
  const text = DraftText(page, async () => { message.value = page.draft.get().message; await composer.reset(); draw(); });
  const tryOut = (/** @type {number} */ number) => enqueue(async () => {
    projector.close();
    await whatIf.show(number);
    [whatIf.element.hidden, tabs.element.hidden] = [false, true];
  });
  const whatIf = WhatIf(page, () => tabs.show(tab));
  const projector = Projector(page, { live(hasStrayed) { draw(); if (hasStrayed) showOwnUnits(); reveal(); }, whatIf: tryOut });
  const history = History(page, { watch: entries => projector.play(entries, false), visit: entry => entry ? projector.play([entry], false, -1) : projector.close(), whatIf: tryOut });
  const step = async (/** @type {"undo" | "redo"} */ way) => { await composer.step(way); if (tab !== "Orders") tabs.show(tab); };
  const sending = Sending(page, composer, { step, sent: () => catchUp(true) });
  const message = h("input.message", { "aria-label": "A message", placeholder: setting.is_practice ? "A note to keep with this turn" : "A message to send with your orders", oninput: () => { page.draft.say(message.value); sending.draw(); } });
  const [survey, briefing] = [h(".pane"), h(".briefing")];
  const isPlayer = setting.side !== null;
  const panes = {
    Orders: h(".pane", host.cards, composer.asking, trays.trays, composer.listed, isPlayer && [message, page.draft.status], host.enclosures, briefing),
    History: history.element,
    Position: survey,
    ...setting.occasions.length > 0 && { Standing: standing.element },
    ...isPlayer && { Text: text.element },
    More: h(".pane", host.more),
  };
  const tabs = Tabs(panes, name => {
    [tab, whatIf.element.hidden, tabs.element.hidden] = [name, true, false];
    if (!projector.close()) draw();
    if (name === "History") history.draw();
    if (name === "Text") text.draw();
  });

  /** Draws what the open tab asks. The map takes orders under any tab but Standing. */
  function draw() {
    tab === "Standing" ? standing.draw() : composer.draw();
  }

  function showOwnUnits() {
    const counters = [...page.board.counters().values()], own = counters.filter(one => one.side === setting.side);
    const places = new Set((own.length ? own : counters).filter(one => !trays.holds(one.id)).map(one => one.place));
    // Before set-up a side's only counters lie in one box, which is no place to start.
    if (places.size > 1) page.board.show([...places], true);
  }

  /** Draws the latest position, and steps through what has happened since the last. */
  async function open(/** @type {number} */ newsFrom) {
    const { pulse, kept, survey: sections } = page.position;
    page.draft.open(page.position);
    if (document.activeElement !== message || !page.draft.get().message) message.value = page.draft.get().message;
    message.hidden = ["joins", "nothing"].includes(page.position.due);
    fill(survey, listing(sections, true));
    fill(briefing, listing(page.position.briefing.slice(0, 1), false));
    if (kept.unread !== null && text.isUsed()) text.type(kept.unread);
    if (kept.is_carried_over) notice("lasting", "The game moved on before your draft was sent. Its message and standing orders are still here. Any orders in it were for the old position, and are gone.");
    await composer.open();
    tabs.show(text.isUsed() ? tab : "Text");
    const seen = `seen ${setting.game} ${host.name}`, from = Math.max(newsFrom, Number(localStorage.getItem(seen) ?? -1) + 1, pulse.number - MOST_NEWS + 1);
    localStorage.setItem(seen, String(pulse.number));
    const news = from > pulse.number ? [] : await ask("history", { from, to: pulse.number });
    return news.filter(one => one.rulings.length || one.notes.length || one.message);
  }

  /** @param {boolean} [isOwnDoing] Whether this tab has just sent the draft. */
  async function catchUp(isOwnDoing = false) {
    const [before, hadOrders] = [page.position, page.draft.get().order.length > 0 || composer.isBusy()];
    [page.position] = await Promise.all([ask("position", {}), host.refresh()]);
    if (!isOwnDoing && hadOrders && (before.position !== page.position.position || page.position.sent)) {
      notice("lasting", "This turn has been played from elsewhere, such as another tab. The orders that were open here have not been sent from here.");
    }
    const news = await open(before.pulse.number + 1);
    if (news.length && before.position !== page.position.position || news.some(one => one.message)) await projector.play(news, true);
  }

  async function beat() {
    if (signal.aborted) return;
    try {
      const pulse = await ask("pulse", {}, { quiet: true }), { number, is_sent } = page.position.pulse;
      const isBehind = pulse.number !== number || pulse.is_sent !== is_sent;
      if (!page.draft.isKept() && !isBehind) await page.draft.keep();
      else if (!waiting && (isBehind || pulse.revision !== page.draft.revision() && !composer.isBusy())) await enqueue(catchUp);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    } finally {
      setTimeout(beat, PULSE);
    }
  }

  /** @param {string} dropped */
  async function offerDraft(dropped) {
    const isBlank = same(page.draft.get(), EMPTY) && text.isUsed() && !composer.isBusy();
    if (!isBlank && !await confirmed("Replace my draft", h("p", "You have a draft for this game. Put the dropped file in its place? Undo brings back the orders that were whole."))) return;
    text.type(dropped);
    await page.act(() => tabs.show("Orders"));
  }

  /** Adds a whole order to the draft, unless it is there. @param {Position["kept"]["draft"]["order"][number]} block */
  const addOrder = block => page.act(() => {
    const { order } = page.draft.get();
    if (order.every(one => !same(one, block))) page.draft.change({ order: [...order, block] });
    return composer.reset();
  });

  /** Says afresh what the game waits for. */
  const restate = () => enqueue(() => page.position.due !== "orders" && !projector.isOnMap() && whatIf.element.hidden && draw());

  if (signal.aborted) return { catchUp: async () => {}, offerDraft: async () => {}, addOrder: async () => {}, restate: async () => {} };
  fill(root, host.bar, prompt.element, h("aside", trays.tracks, projector.element, tabs.element, whatIf.element, sending.element), setting.viewer && page.board.element);
  fill(app, root);
  page.board.mount();
  const lights = Lights(page, () => projector.stop() || !whatIf.element.hidden);
  listen(root, signal, { escape: () => page.act(() => tab === "Standing" ? standing.close() : composer.escape()), step: way => page.act(() => step(way)) });
  addEventListener("beforeunload", event => { if (!page.draft.isKept() || !text.isUsed()) event.preventDefault(); }, { signal });
  signal.addEventListener("abort", projector.close);
  await enqueue(async () => {
    const news = await open(first.news_from);
    showOwnUnits();
    await projector.play(news, true);
  });
  setTimeout(beat, PULSE);
  return { catchUp: () => enqueue(catchUp), offerDraft, addOrder, restate };
}

/**
 * The keys of the whole page. The second half of a double click does nothing, since the first has changed what lies under it.
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 * @param {{ escape(): unknown, step(way: "undo" | "redo"): unknown }} keys
 */
function listen(root, signal, { escape, step }) {
  root.addEventListener("click", event => {
    if (event.detail > 1 && event.target instanceof Element && event.target.closest("button:not([data-repeat], .tools *)")) event.stopPropagation();
  }, true);
  addEventListener("keydown", event => {
    if (document.querySelector("dialog[open]")) return;
    if (event.key === "Escape") escape();
    const way = undoKey(event);
    if (!way) return;
    event.preventDefault();
    step(way);
  }, { signal });
}
