// Joins the parts of the page. Each changes the state in the store, and all are drawn from it.

import init from "../package/jiugong.js";
import { sendArrowsTo } from "./arrows.js";
import { copyOnClick, find, onClick, writeMarkup } from "./dom.js";
import { Game } from "./game.js";
import { Generator } from "./generator.js";
import { Player } from "./player.js";
import { ignoreStrayClicks } from "./pointer.js";
import { Puzzle } from "./puzzle.js";
import { Searcher } from "./searcher.js";
import { Shortener } from "./shortener.js";
import { Store } from "./store.js";
import { drawVerdict, verdictOn } from "./verdict.js";
import { setLanguage, words } from "./words.js";
import { WorkBar } from "./work.js";

showLanguage(new URLSearchParams(location.search).get("lang") ?? navigator.language);
await init();

const store = new Store(draw);
const searcher = new Searcher(draw);
const puzzle = new Puzzle(store);
const player = new Player(store, searcher, draw);
const shortener = new Shortener(store, searcher, draw);
const game = new Game(store, searcher, draw);
const generator = new Generator(store, searcher, draw);
const workBar = new WorkBar(searcher, draw);

onClick("#solution-tab", () => store.amend({ isPlaying: false }));
onClick("#play-tab", () => store.amend({ isPlaying: true }));
copyOnClick("#share", () => store.link);
onClick("#language", () => {
  const language = words.otherTag;
  showLanguage(language);
  store.setLanguage(language);
  draw();
});
sendArrowsTo(() => (store.state.isPlaying ? game : player));
ignoreStrayClicks();
// Boards are measured as they are drawn, so they must be on show first.
document.body.classList.add("loaded");
draw();

function draw(): void {
  // A search that has just ended may change the state.
  generator.takeResult();
  shortener.takeResult();

  const { state } = store;
  const verdict = verdictOn(state, searcher);
  find("#bad-link").hidden = !state.isLinkBad;
  find("main").classList.toggle("playing", state.isPlaying);
  find("#solution-tab").ariaPressed = String(!state.isPlaying);
  find("#play-tab").ariaPressed = String(state.isPlaying);
  find("#solution").hidden = state.isPlaying;
  find("#game").hidden = !state.isPlaying;
  drawVerdict(verdict);
  if (state.isPlaying) {
    game.draw(verdict);
    generator.draw();
  }
  player.draw(verdict);
  shortener.draw(verdict);
  puzzle.draw(verdict);
  searcher.startWanted(state.goal);
  workBar.draw();
}

function showLanguage(tag: string): void {
  setLanguage(tag);
  document.documentElement.lang = words.tag;
  find("#language").lang = words.otherTag;
  writeMarkup();
}
