// Keeps a finger or a mouse from doing what the person didn't mean.

/** Two clicks within this time and distance are one double click, or double tap. */
const DOUBLE_CLICK_MS = 500;
const DOUBLE_CLICK_PX = 30;

/**
 * Ignores the second half of a double click if the first half took its button away. It would land
 * on whatever has come into that place, such as Shuffle under the keypad's last key.
 */
export function ignoreStrayClicks(): void {
  let first: { click: MouseEvent; button: Element } | undefined;

  const isStray = (event: MouseEvent): boolean => {
    if (!first) return false;
    const { clientX: x, clientY: y, timeStamp } = first.click;
    // The system counts a mouse's clicks in `detail`, by the person's own setting.
    const isSoon = event.detail > 1 || event.timeStamp - timeStamp < DOUBLE_CLICK_MS;
    const isNear = Math.hypot(event.clientX - x, event.clientY - y) < DOUBLE_CLICK_PX;
    return isSoon && isNear && !first.button.contains(document.elementFromPoint(x, y));
  };

  const guard = (event: MouseEvent): void => {
    const isFromKeyboard = event.detail === 0;
    if (isFromKeyboard) return;
    if (isStray(event)) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.type === "click") {
      const button = (event.target as Element).closest("button");
      first = button ? { click: event, button } : undefined;
    }
  };
  // A menu opens, and a text box takes the focus, before the click.
  addEventListener("mousedown", guard, { capture: true });
  addEventListener("click", guard, { capture: true });
}

/**
 * Calls `action` when a slider is moved. A browser moves a slider as soon as a finger lands on it,
 * so the old value is put back if that finger goes on to scroll the page.
 */
export function onSlide(slider: HTMLInputElement, action: (value: number) => void): void {
  let valueBeforeTouch = slider.valueAsNumber;
  slider.addEventListener("pointerdown", () => (valueBeforeTouch = slider.valueAsNumber));
  slider.addEventListener("pointercancel", () => action(valueBeforeTouch));
  slider.addEventListener("input", () => action(slider.valueAsNumber));
}
