// Finds elements, and writes in them. Text is never parsed as markup.

import { words, type Plain } from "./words.js";

const MS_SHOWING_COPIED = 1500;

export function find<E extends Element = HTMLElement>(selector: string): E {
  const element = document.querySelector<E>(selector);
  if (!element) throw new Error(`the page has no ${selector}`);
  return element;
}

export function findAll<E extends Element = HTMLElement>(selector: string): E[] {
  return [...document.querySelectorAll<E>(selector)];
}

/** Sets an element's text. The same text is left alone, or a screen reader would say it again. */
export function write(selector: string, text: string): void {
  const element = find(selector);
  if (element.textContent !== text) element.textContent = text;
}

/** Fills in the words that the markup names. */
export function writeMarkup(): void {
  for (const element of findAll("[data-text]")) {
    element.textContent = words[element.dataset.text as Plain];
  }
  for (const element of findAll("[data-label]")) {
    element.ariaLabel = words[element.dataset.label as Plain];
  }
}

/** Turns a button off without taking the keyboard's focus from it, as `disabled` would. */
export function enable(selector: string, isEnabled: boolean): void {
  find(selector).ariaDisabled = String(!isEnabled);
}

/** Sets a slider, and colours its track up to the thumb. */
export function setSlider(slider: HTMLInputElement, value: number, max: number): void {
  slider.max = String(max);
  slider.valueAsNumber = value;
  const min = Number(slider.min);
  const share = max > min ? (value - min) / (max - min) : 0;
  slider.style.setProperty("--share", String(share));
}

export function onClick(selector: string, action: () => void): void {
  const button = find(selector);
  button.addEventListener("click", () => {
    if (button.ariaDisabled !== "true") action();
  });
}

export function copyOnClick(selector: string, text: () => string): void {
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text());
      write(selector, words.copied);
    } catch {
      write(selector, words.notCopied);
    }
    const name = find(selector).dataset.text as Plain;
    setTimeout(() => write(selector, words[name]), MS_SHOWING_COPIED);
  };
  onClick(selector, () => void copy());
}

/** Whether the middle of an element is within the window. */
export function isInView(element: Element): boolean {
  const { top, bottom } = element.getBoundingClientRect();
  const middle = (top + bottom) / 2;
  return middle > 0 && middle < innerHeight;
}
