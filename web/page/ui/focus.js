// Keeps the keyboard's place across a redraw. News never moves it.

/**
 * @param {() => void} draw
 * @param {boolean} newScreen
 */
export function keepingFocus(draw, newScreen) {
  const before = document.activeElement;
  draw();
  if (document.querySelector('dialog[open]') || isTyping(document.activeElement)) return;
  const lost = before && (!before.isConnected || before.matches(':disabled'));
  if (newScreen || lost) focusHome();
}

/** Goes to what the screen marks as its starting point, or else to its heading. */
export function focusHome() {
  const home = document.querySelector('main [data-home]') ?? document.querySelector('main h1');
  if (home instanceof HTMLElement) home.focus({ preventScroll: true });
}

/** @param {EventTarget | null} target */
export function isTyping(target) {
  return (
    target instanceof Element &&
    target.matches('select, textarea, input:not([type=radio], [type=range])')
  );
}

/**
 * Whether a key belongs to an input method, which is putting a word together. Safari says so only
 * by this code, for the key that ends the word.
 * @param {KeyboardEvent} event
 */
export const isComposing = (event) => event.isComposing || event.keyCode === 229;
