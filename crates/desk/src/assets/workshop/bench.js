// One set, as the page holds it. Changes show at once and are sent in order; none is called saved until the desk has it.
import { Refusal, Stopped, ask, whileBusy } from "../api.js";
import { announce, clearComplaint } from "../notices.js";

/** @import { Contents, Opened, Step } from "../types/desk.answers.js" */
/** @import { Edit, Job } from "../types/desk.requests.js" */
/** @typedef {{ what: string, job: Job, done(value: void): void, failed(reason: unknown): void }} Waiting */
/** @typedef {ReturnType<typeof openBench>} Bench */

export const MAP = "map.toml";
/** Between looks for changes from elsewhere, and between tries while the desk is stopped. In milliseconds. */
const BEAT = 2000;

/** @type {(value: unknown, path: Step[]) => unknown} */
export const valueAt = (value, path) => path.reduce((inner, step) => /** @type {Record<Step, unknown> | undefined} */ (inner)?.[step], value);

/** @type {(path: Step[], start: Step[]) => boolean} */
export const isUnder = (path, start) => start.every((step, at) => String(step) === String(path[at]));

/** @param {Waiting[]} lost */
const overtaken = lost => new Refusal([{
  message: "This set was changed in another tab or by another program, and the page now shows that",
  help: `do this again if you still want it: ${[...new Set(lost.map(one => one.what))].join(", ")}`,
}]);

/**
 * @param {string} set
 * @param {Opened} opened
 * @param {{ changed(): void, status(): void }} tell `changed` is called when `contents` has been replaced.
 */
export function openBench(set, opened, tell) {
  /** @type {Waiting[]} */
  const queue = [];
  let latest = opened.contents, isBehind = false, isSending = false, holds = 0;

  /** Shows what the desk last said, unless that would take the sheet from under the owner's hand. */
  function catchUp() {
    if (isBehind && !queue.length && !holds) {
      const own = bench.contents.documents[MAP];
      isBehind = false;
      bench.contents = structuredClone(latest);
      if (own && JSON.stringify(own) === JSON.stringify(latest.documents[MAP])) bench.contents.documents[MAP] = own;
      tell.changed();
    }
    tell.status();
  }

  /** @param {Waiting | undefined} next Without one, it only looks. */
  async function send(next) {
    try {
      const { stale, said, contents } = await ask("workshop", { set, revision: latest.revision, what: next?.what ?? "", job: next?.job ?? "look" }, { quiet: true });
      // A stroke that began before the news came is made from the old set, and must be refused in its turn.
      if (stale && holds && !queue.length) return;
      [bench.isStopped, latest, isBehind] = [false, contents ?? latest, isBehind || Boolean(contents)];
      if (next) bench.wasRefused = stale;
      const finished = queue.splice(0, stale ? queue.length : Number(Boolean(next)));
      catchUp();
      if (stale) return finished.forEach(one => one.failed(overtaken(finished)));
      if (next) clearComplaint();
      announce({ said });
      next?.done();
    } catch (error) {
      bench.isStopped = error instanceof Stopped;
      if (next && !bench.isStopped) bench.wasRefused = isBehind = Boolean(queue.shift());
      catchUp();
      if (!bench.isStopped) next?.failed(error);
    }
  }

  async function pump() {
    if (isSending) return;
    isSending = true;
    do await send(queue[0]); while (queue.length && !bench.isStopped);
    isSending = false;
  }

  /** @type {(what: string, job: Job) => Promise<void>} */
  const work = (what, job) => whileBusy(() => new Promise((done, failed) => {
    queue.push({ what, job: structuredClone(job), done, failed });
    tell.status();
    pump();
  }));

  const bench = {
    set, opened, work, isStopped: false, wasRefused: false, isOpen: true,
    /** The page may change these in place, and then sends what it changed. @type {Contents} */
    contents: structuredClone(latest),
    waiting: () => queue.length,
    /** @type {(what: string, edit: Edit) => Promise<void>} */
    edit: (what, edit) => work(what, { edit }),
    /** Sends the map as it now is. Strokes of one tool that the desk has fallen behind with go as one. @param {string} what */
    saveMap(what) {
      const edit = { puts: [{ file: MAP, path: [], value: bench.contents.documents[MAP] }], examples: bench.contents.examples };
      if (queue.length > 2 && queue.at(-1)?.what === what) queue.pop()?.done();
      return work(what, { edit });
    },
    /** Keeps `contents` as they are until what it gives is called. */
    hold() {
      holds++;
      return () => { holds--; catchUp(); };
    },
  };
  const beat = setInterval(() => {
    if (queue.length || bench.isOpen && !holds && !document.hidden) pump();
    else if (!bench.isOpen) clearInterval(beat);
  }, BEAT);
  return bench;
}
