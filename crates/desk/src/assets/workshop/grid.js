// A sheet of counters or a chart, as a grid to type and paste in.
import { Refusal, whileBusy } from "../api.js";
import { button, fill, h, redraw, spoken } from "../dom.js";
import { upload } from "../files.js";
import { confirmed } from "../notices.js";
import { isUnder, valueAt } from "./bench.js";
import { pastedCells } from "./clipboard.js";
import { Forms } from "./forms.js";

/** @import { Part } from "../dom.js" */
/** @import { Grid, Step } from "../types/desk.answers.js" */
/** @import { Bench } from "./bench.js" */

/** A cell without the apostrophe that guards it from a spreadsheet. @type {(cell: string | undefined) => string} */
export const bare = cell => (cell ?? "").replace(/^'/, "");
/** Whether a value is too deep to be typed in one cell. @type {(value: unknown) => boolean} */
const isNested = value => value instanceof Object && (!Array.isArray(value) || value.some(item => item instanceof Object));

/** Edits a value that has parts, in a form. @type {(bench: Bench, file: string, path: Step[]) => Promise<void>} */
async function editNested(bench, file, path) {
  const form = h("div"), forms = Forms(bench.opened.schemas[file], () => draw()), node = forms.at(path);
  let value = structuredClone(valueAt(bench.contents.documents[file], path));
  const draw = () => redraw(form, forms.control(node, value, next => value = next, String(path.at(-1)), false));
  draw();
  if (await confirmed("Keep it", h("h3", path.map(step => typeof step === "number" ? step + 1 : spoken(step)).join(" · ")), form)) await bench.edit(`change ${path.at(-1)}`, { puts: [{ file, path, value }] });
}

/** A row like another, with an id and a name of its own. @type {(grid: Grid, row: string[]) => string[]} */
function copyOf({ cells }, row) {
  const free = (/** @type {number} */ column, /** @type {string} */ stem) => cells.map((_, at) => `${stem}${at + 1}`).find(one => cells.every(other => other[column] !== one)) ?? stem;
  return row.map((cell, column) => ["id", "(key)"].includes(cells[0][column]) ? free(column, "new-") : cells[0][column] === "name" ? free(column, "New ") : cell);
}

/** The cells with a block laid over them. Rows are added to hold it. @type {(grid: Grid, block: string[][], at: number[]) => string[][]} */
function overlaid(grid, block, [top, left]) {
  const cells = grid.cells.map(row => [...row]), width = cells[0].length, wide = Math.max(...block.map(row => row.length));
  // A table of results may be copied with the rolls at its side.
  const first = grid.form === "grid" && left === 1 && wide === width ? 0 : left;
  if (first + wide > width) throw new Refusal([{ message: `That is ${wide} columns wide, and there is room for ${width - first} from here`, help: "copy the headings too, and the columns may be in any order" }]);
  block.forEach((row, down) => row.forEach((cell, across) => (cells[top + down] ??= cells[0].map((_, at) => grid.form === "grid" && !at ? String(top + down) : ""))[first + across] = cell));
  return cells;
}

/** The cells with a block's values in the rows that have its ids, if every heading and id in it is known. @type {(grid: Grid, block: string[][]) => string[][] | undefined} */
function updated(grid, [head, ...body]) {
  const plain = (/** @type {string | undefined} */ cell) => bare(cell).trim().toLowerCase(), cells = grid.cells.map(row => [...row]), headings = cells[0].map(plain);
  const columns = head.map(cell => headings.indexOf(plain(cell))), id = headings.indexOf("id");
  const rows = body.map(row => cells.slice(1).find(one => plain(one[id]) === plain(row[columns.indexOf(id)])));
  if (id < 0 || !columns.includes(id) || columns.includes(-1) || rows.includes(undefined)) return undefined;
  rows.forEach((row = [], down) => columns.forEach((column, across) => { if (column !== id) row[column] = body[down][across] ?? ""; }));
  return cells;
}

/**
 * @param {Bench} bench
 * @param {(grid: Grid, row: string[]) => Part} beside What stands at the start of a row.
 */
export function GridEditor(bench, beside) {
  const element = h(".grid-holder");
  /** @type {Map<string, string>} What was typed and refused, by cell. It stays there to be mended. */
  const refused = new Map();
  let name = "", layout = "";
  const current = () => bench.contents.grids.find(one => one.name === name);
  const cellAt = (/** @type {number} */ row, /** @type {number} */ column) => /** @type {HTMLInputElement | null} */ (element.querySelector(`[data-path="${row} ${column}"]`));

  /** @type {(what: string, cells: string[][]) => Promise<void>} */
  function save(what, cells) {
    Object.assign(current() ?? {}, { cells });
    return bench.work(what, { cells: { sheet: name, cells } });
  }

  /** @type {(row: number, column: number, text: string) => Promise<void>} */
  async function commit(row, column, text) {
    const { cells = [] } = current() ?? {}, key = `${name} ${row} ${column}`;
    refused.delete(key);
    await save(`change ${bare(cells[0][column])} in row ${row}`, cells.with(row, cells[row].with(column, text))).catch(error => {
      refused.set(key, text);
      draw(name);
      element.dispatchEvent(new Event("input", { bubbles: true }));
      throw error;
    });
  }

  /** @type {(event: ClipboardEvent, at: number[]) => Promise<void> | undefined} */
  function paste(event, at) {
    const text = event.clipboardData?.getData("text/plain") ?? "", block = pastedCells(text), grid = current();
    if (!grid || block.flat().length < 2) return;
    event.preventDefault();
    const headings = grid.cells[0].map(cell => bare(cell).toLowerCase()), isHead = block[0].filter(cell => headings.includes(bare(cell).toLowerCase())).length > 1;
    if (!isHead || block.length < 2) return save("paste cells", overlaid(grid, block, at));
    const cells = updated(grid, block);
    if (cells) return save("paste cells", cells);
    const question = `These ${block.length - 1} rows will take the place of all ${grid.cells.length - 1}. To add rows, paste them without headings in a new row.`;
    return (async () => {
      if (block.length < grid.cells.length && !await confirmed("Replace the sheet", h("p", question))) return;
      await whileBusy(async () => bench.work("paste a sheet", { import: { sheet: name, upload: await upload(new File([text], "the pasted cells")) } }));
    })();
  }

  /** @type {(grid: Grid, row: number, column: number, forms: ReturnType<typeof Forms>) => Part} */
  function cell(grid, row, column, forms) {
    const within = grid.columns[column], path = within && row ? [...grid.rows[row - 1] ?? [], ...within] : [], document = bench.contents.documents[grid.file];
    const hasOwnHeadings = grid.form === "grid" && column > 0 && valueAt(document, [...grid.path, "columns"]);
    if (row ? !within && grid.form !== "keyed" : !hasOwnHeadings) return h("th", row || grid.form !== "grid" || column ? bare(grid.cells[row][column]).replace("(key)", "").replaceAll(/[_.]/g, " ") : "roll");
    const shape = forms.shape(path.length ? forms.at(path) : {}), more = { "data-path": `${row} ${column}`, "aria-label": `${bare(grid.cells[0][column])}, row ${row}`, title: shape.about };
    if (path.length && isNested(valueAt(document, path)) || shape.kind === "list" && forms.shape(shape.item).kind === "record") return h("td", button("Edit…", () => editNested(bench, grid.file, path), more));
    const words = shape.kind === "flag" ? ["true", "false"] : shape.kind === "list" ? forms.shape(shape.item).words : shape.words, list = words.length ? `words-${words.join("-")}` : null;
    if (list && !lists.has(list)) lists.set(list, h("datalist", { id: list }, words.map(value => h("option", { value }))));
    const input = h("input", { ...more, list, autocomplete: "off", spellcheck: "false", style: `width: ${.55 * Math.min(26, Math.max(3, ...grid.cells.slice(1).map(one => bare(one[column]).length))) + 1.2}em` });
    input.oninput = () => input.toggleAttribute("data-unsaved", true);
    input.onchange = () => { input.removeAttribute("data-unsaved"); return commit(row, column, input.value); };
    input.onpaste = event => paste(event, [row, column]);
    input.onfocus = () => input.select();
    input.onkeydown = event => {
      const down = event.key === "Enter" ? event.shiftKey ? -1 : 1 : !list && { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (down && cellAt(row + down, column)) { event.preventDefault(); cellAt(row + down, column)?.focus(); }
      if (event.key === "Escape") { input.removeAttribute("data-unsaved"); refused.delete(`${name} ${row} ${column}`); draw(name); }
    };
    return h(row ? "td" : "th", input);
  }
  /** @type {Map<string, HTMLElement>} */
  const lists = new Map();

  /** @param {Grid} grid */
  function build(grid) {
    const forms = Forms(bench.opened.schemas[grid.file]), now = () => current() ?? grid, grows = ["list", "keyed"].includes(grid.form), typing = element.querySelector("input:focus[data-unsaved]");
    const ends = (/** @type {number} */ row) => h("td.ends", grows && row > 0 && [
      button("+", () => save("add a row", now().cells.toSpliced(row + 1, 0, copyOf(now(), now().cells[row]))), { "aria-label": `Add a row like row ${row}`, title: "Add a row like this" }),
      button("×", event => event.detail < 2 && save("remove a row", now().cells.toSpliced(row, 1)), { "aria-label": `Remove row ${row}`, title: "Remove this row" })]);
    // What is half typed is taken in before its cell goes.
    if (typing instanceof HTMLInputElement) typing.onchange?.(new Event("change"));
    redraw(element, h("table.grid", { "data-sheet": name }, grid.cells.map((row, at) => h("tr", grid.form !== "grid" && h("th.number", at || ""), h("td.beside"), row.map((_, column) => cell(grid, at, column, forms)), ends(at)))), [...lists.values()]);
  }

  /** Shows a sheet. Cells that are there already are only brought up to date, so that typing goes on undisturbed. @param {string} wanted */
  function draw(wanted) {
    name = wanted;
    const grid = current(), mistakes = bench.contents.mistakes.filter(one => one.file === grid?.file);
    if (!grid) return fill(element, layout = "");
    if (layout !== (layout = JSON.stringify([name, grid.rows, grid.columns]))) build(grid);
    element.querySelectorAll("tr").forEach((line, row) => {
      const own = row ? mistakes.filter(one => isUnder(one.path, grid.rows[row - 1] ?? [""])) : [];
      line.classList.toggle("mistaken", own.length > 0);
      line.title = own.map(one => one.message).join("\n");
      redraw(/** @type {Element} */ (line.querySelector(".beside")), row > 0 && grid.cells[row] && beside(grid, grid.cells[row]));
      for (const input of line.querySelectorAll("input")) {
        const column = Number(input.dataset.path?.split(" ")[1]), kept = refused.get(`${name} ${row} ${column}`), text = kept ?? bare(grid.cells[row]?.[column]);
        if (input.matches(":focus[data-unsaved]") && kept === undefined) continue;
        if (input.value !== text) input.value = text;
        input.toggleAttribute("data-unsaved", kept !== undefined);
      }
    });
  }
  return { element, draw };
}
