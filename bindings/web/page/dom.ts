// Finds elements, and writes in them in the current language. Text is never parsed as markup.

import { en, zh, type Words } from "./words.js";

export type Phrase = (words: Words) => string;

/** The names of the words that take no arguments. */
type Plain = { [Name in keyof Words]: Words[Name] extends string ? Name : never }[keyof Words];

const MS_SHOWING_COPIED = 1500;

let words = en;
/** For each element, what rewrites its text or label in another language. */
const texts = new WeakMap<Element, () => void>();
const labels = new WeakMap<Element, () => void>();

export function find<E extends Element = HTMLElement>(selector: string): E {
  const element = document.querySelector<E>(selector);
  if (!element) throw new Error(`the page has no ${selector}`);
  return element;
}

export function findAll<E extends Element = HTMLElement>(selector: string): E[] {
  return [...document.querySelectorAll<E>(selector)];
}

export function write(element: Element, phrase: Plain | Phrase | null): void {
  const rewrite = () => (element.textContent = phrase && spell(phrase));
  texts.set(element, rewrite);
  rewrite();
}

/** Names an element for a screen reader. */
export function label(element: Element, phrase: Plain | Phrase): void {
  const rewrite = () => element.setAttribute("aria-label", spell(phrase));
  labels.set(element, rewrite);
  rewrite();
}

function spell(phrase: Plain | Phrase): string {
  return typeof phrase === "string" ? words[phrase] : phrase(words);
}

/** Fills in the words that the markup names. */
export function writeMarkup(): void {
  for (const element of findAll("[data-text]")) write(element, element.dataset.text as Plain);
  for (const element of findAll("[data-label]")) label(element, element.dataset.label as Plain);
}

export function setLanguage(language: "en" | "zh"): void {
  words = { en, zh }[language];
  document.documentElement.lang = { en: "en", zh: "zh-Hans" }[language];
  for (const element of findAll("*")) {
    texts.get(element)?.();
    labels.get(element)?.();
  }
}

/** Turns a button off without taking the keyboard's focus from it, as `disabled` would. */
export function enable(button: Element, isEnabled: boolean): void {
  button.setAttribute("aria-disabled", String(!isEnabled));
}

export function onClick(selector: string, action: () => void): void {
  const button = find(selector);
  button.addEventListener("click", () => {
    if (button.getAttribute("aria-disabled") !== "true") action();
  });
}

export function copyOnClick(selector: string, text: () => string): void {
  const button = find(selector);
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text());
      write(button, "copied");
    } catch {
      write(button, "notCopied");
    }
    setTimeout(() => write(button, button.dataset.text as Plain), MS_SHOWING_COPIED);
  };
  onClick(selector, () => void copy());
}
