// Joins the parts of the page. Each changes the state in the store, and all are drawn from it.

import init from "../package/jiugong.js";
import { arrowOf, copyOnClick, enable, find, onClick, writeMarkup } from "./dom.js";
import { Game } from "./game.js";
import { answer } from "./library.js";
import { Player } from "./player.js";
import { Puzzle } from "./puzzle.js";
import { Searcher } from "./searcher.js";
import { Store } from "./store.js";
import { Verdict } from "./verdict.js";
import { setLanguage, words } from "./words.js";
import { Work } from "./work.js";

showLanguage(new URLSearchParams(location.search).get("lang") ?? navigator.language);
await init();

const store = new Store(draw);
const searcher = new Searcher(draw);
const puzzle = new Puzzle(store);
const verdict = new Verdict(store, searcher);
const player = new Player(store, searcher, draw);
const game = new Game(store, searcher, draw);
const work = new Work(searcher, draw);

onClick("#solution-tab", () => store.amend({ isPlaying: false }));
onClick("#play-tab", () => store.amend({ isPlaying: true }));
for (const button of ["#undo", "#undo-edit"]) onClick(button, () => store.undo());
copyOnClick("#share", () => store.link);
onClick("#language", () => {
  const language = words.otherTag;
  showLanguage(language);
  store.setLanguage(language);
  draw();
});
addEventListener("keydown", (event) => {
  const arrow = arrowOf(event);
  const hasOwnArrows = "input, select, textarea, dialog, #boards .board";
  if (!arrow || (event.target instanceof Element && event.target.closest(hasOwnArrows))) return;
  if ((store.state.isPlaying ? game : player).takeArrow(...arrow)) event.preventDefault();
});
draw();
document.body.classList.add("loaded");

function draw(): void {
  game.finishDeal();
  const { start, goal, isPlaying, isLinkBad } = store.state;
  const obstacle = answer("obstacle", start, goal);
  find("#bad-link").hidden = !isLinkBad;
  find("main").classList.toggle("playing", isPlaying);
  find("#solution-tab").ariaPressed = String(!isPlaying);
  find("#play-tab").ariaPressed = String(isPlaying);
  for (const button of ["#undo", "#undo-edit"]) enable(button, store.canUndo);
  game.draw(!obstacle);
  verdict.draw(obstacle);
  player.draw(!obstacle);
  puzzle.draw(obstacle);
  searcher.settle();
  work.draw();
}

function showLanguage(tag: string): void {
  setLanguage(tag);
  document.documentElement.lang = words.tag;
  find("#language").lang = words.otherTag;
  writeMarkup();
}
