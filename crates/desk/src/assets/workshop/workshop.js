// The page on which one set of components is entered.
import { Refusal, ask } from "../api.js";
import { app, bar, fill, h, whenChanged } from "../dom.js";
import { afterDrops, catchDrops } from "../dropping.js";
import { isModule } from "../home/module.js";
import { Tabs } from "../tabs.js";
import { isUnder, openBench } from "./bench.js";
import { MapCanvas } from "./canvas.js";
import { Footer } from "./footer.js";
import { Gallery } from "./gallery.js";
import { offer } from "./offer.js";
import { Palette } from "./palette.js";
import { Album, isPicture } from "./photos.js";
import { ScanPane } from "./scan.js";
import { SetUpPane } from "./set_up.js";
import { SharePane } from "./share.js";
import { spotOf } from "./spots.js";
import { TablesPane } from "./tables.js";
import { TextsPane } from "./texts.js";

/** @import { Grid, Mistake, Spot } from "../types/desk.answers.js" */

/** @type {(grid: Grid) => boolean} */
const isCounters = grid => grid.file === "counters.toml";

/** @param {string} set */
export async function showWorkshop(set) {
  const opened = await ask("open-set", { set }), bench = openBench(set, opened, { changed: () => bench.isOpen && draw(), status: () => footer.draw() });
  const album = Album(set), canvas = MapCanvas(bench, album), gallery = Gallery(bench, album, () => counters.draw());
  const scan = ScanPane(bench, canvas, { album, aligned: () => tabs.show("Map") }), texts = TextsPane(bench, () => footer.draw());
  const counters = TablesPane(bench, isCounters, gallery), charts = TablesPane(bench, grid => !isCounters(grid));
  /** @type {Record<string, { pane: HTMLElement, draw(wanted?: string, spot?: Spot): unknown, element?: HTMLElement }>} Those with no element of their own show the map. */
  const panes = { Picture: scan, Map: Palette(bench, canvas), Counters: counters, Charts: charts, "Set-up": SetUpPane(bench, canvas), Share: SharePane(bench, goTo), Files: texts };
  const offered = h(".offer-holder"), drawOffer = whenChanged(offered), stages = [canvas.element, counters.element, charts.element, offered];
  const footer = Footer(bench, { unsavedTexts: texts.unsaved, show: name => tabs.show(name) });
  let tab = "";
  const tabs = Tabs(Object.fromEntries(Object.entries(panes).map(([name, { pane }]) => [name, pane])), name => {
    sessionStorage[`tab ${set}`] = tab = name;
    Object.assign(canvas, { tool: null, tap: null, photo: null }).hand.anchor = undefined;
    fill(canvas.over);
    draw();
    if (name === "Counters") gallery.load().then(() => counters.draw());
  });

  function draw() {
    const differences = bench.contents.offered, stage = differences ? offered : panes[tab].element ?? canvas.element;
    for (const one of stages) one.hidden = one !== stage;
    drawOffer(differences, () => differences && offer(bench, differences));
    if (stage === canvas.element || !canvas.sheet) canvas.draw();
    if (tab === "Counters") gallery.draw();
    panes[tab].draw();
    footer.draw();
  }

  /** Opens the pane in which a mistake is best mended. @param {Mistake} mistake */
  function goTo(mistake) {
    const { file, path } = mistake, spot = spotOf(bench, mistake);
    const grid = bench.contents.grids.find(one => one.file === file && one.rows.some(row => isUnder(path, row)));
    const [name, wanted] = spot ? ["Set-up", spot.group] : file === "map.toml" && canvas.sheet ? ["Map"] : grid ? [isCounters(grid) ? "Counters" : "Charts", grid.name] : ["Files", file];
    tabs.show(name);
    panes[name].draw(wanted, spot);
    app.querySelector(".grid-holder:not([hidden]) .mistaken")?.scrollIntoView({ block: "center" });
  }

  /** @param {File[]} files */
  async function takeDropped(files) {
    if (tab === "Counters" && files.every(isPicture)) return gallery.takeFiles(files);
    if (files.length > 1 && files.some(file => isPicture(file) || isModule(file))) throw new Refusal([{ message: "Drop one picture of the map, or one module", help: "pictures of counters are dropped under Counters" }]);
    for (const file of files) {
      if (isModule(file) || isPicture(file)) tabs.show("Picture");
      await (isModule(file) ? scan.takeModule(file) : isPicture(file) ? scan.takePicture(file) : charts.take(file, file.name));
    }
  }

  const page = h(".game.workshop", { oninput: footer.draw, onkeyup: footer.draw }, bar(h(".title", h("b", opened.title.name), ` · the set ${set}`)), h(".table", stages), h("aside", tabs.element, footer.element));
  fill(app, page);
  document.title = `${set} · Fieldpost`;
  app.addEventListener("leave", () => bench.isOpen = false, { once: true });
  catchDrops(page, file => isModule(file) || isPicture(file) || /\.[ct]sv$/i.test(file.name), takeDropped);
  afterDrops(page, () => bench.edit("look again", {}));
  const { fit, undo } = opened.contents, last = sessionStorage[`tab ${set}`];
  tabs.show(last in panes ? last : fit?.loose || !fit && !undo ? "Picture" : "Map");
}
