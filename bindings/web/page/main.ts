// Joins the parts of the page, and keeps the address in step with them.

import init from "../package/jiugong.js";
import { copyOnClick, find, findAll, onClick, setLanguage, writeMarkup } from "./dom.js";
import { Game } from "./game.js";
import { answer, type Board } from "./library.js";
import { Player } from "./player.js";
import { Puzzle } from "./puzzle.js";
import { Verdict } from "./verdict.js";

const asked = new URLSearchParams(location.search).get("lang") ?? navigator.language;
let isChinese = asked.startsWith("zh");
writeMarkup();
showLanguage();
await init();

const setStart = (start: Board) => puzzle.set("start", start);
const puzzle: Puzzle = new Puzzle(change);
const verdict = new Verdict(setStart, refresh);
const player = new Player(verdict.tables);
const game = new Game(verdict.tables, setStart);
const playTab = find<HTMLInputElement>("#play-tab");

for (const tab of findAll("[name=tab]")) tab.addEventListener("change", change);
copyOnClick("#share", () => new URL(fragment(), location.href).href);
onClick("#language", () => {
  isChinese = !isChinese;
  history.replaceState(null, "", `?lang=${isChinese ? "zh" : "en"}${location.hash}`);
  showLanguage();
});
addEventListener("hashchange", openAddress);
openAddress();
document.body.classList.add("loaded");

function showLanguage(): void {
  setLanguage(isChinese ? "zh" : "en");
  const other = isChinese
    ? { lang: "en", textContent: "English" }
    : { lang: "zh", textContent: "中文" };
  Object.assign(find("#language"), other);
}

function openAddress(): void {
  const fields = new URLSearchParams(location.hash.slice(1));
  find<HTMLInputElement>(fields.has("play") ? "#play-tab" : "#solution-tab").checked = true;
  // A part with an unknown name may be the missing board, mangled. It is read, or else refused.
  const strays = [...fields].filter(([name]) => !["start", "goal", "play"].includes(name));
  const text = (side: string) => fields.get(side) ?? strays.shift()?.join("=") ?? null;
  puzzle.open({ start: text("start"), goal: text("goal") });
  refresh();
}

/** It has no space and no final dot, at which a chat program would end the link. */
function fragment(): string {
  const { start, goal } = puzzle.pair;
  return `#start=${start.join("/")}&goal=${goal.join("/")}${playTab.checked ? "&play" : ""}`;
}

function change(): void {
  refresh();
  history.replaceState(null, "", fragment());
}

function refresh(): void {
  const { pair } = puzzle;
  const obstacle = answer("obstacle", pair.start, pair.goal);
  puzzle.editors.start.grid.mark(obstacle?.tiles ?? []);
  verdict.show(pair, obstacle);
  find("#game").hidden = !playTab.checked;
  find("#solution").hidden = playTab.checked;
  if (playTab.checked) {
    player.hide();
    game.show(pair);
  } else {
    game.hide();
    player.show(pair);
  }
}
