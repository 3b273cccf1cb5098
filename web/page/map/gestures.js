// Turns a drag, a pinch or a wheel into a move and a zoom.

/** @import { Point } from './layout.js' */

/** A finger wobbles this many pixels in a tap. */
const TAP_PX = 8;
const WHEEL_PX_TO_DOUBLE = 300;

/**
 * @param {HTMLElement} element
 * @param {(gesture: {by?: Point, zoom?: number, about?: Point}) => void} steer In pixels, from the element's centre.
 */
export function followGestures(element, steer) {
  /** @type {Map<number, Point>} */
  const pointers = new Map();
  let hasDragged = false;

  /** @param {MouseEvent} event */
  const pointOf = ({ clientX, clientY }) => {
    const { left, top, width, height } = element.getBoundingClientRect();
    return { x: clientX - left - width / 2, y: clientY - top - height / 2 };
  };

  element.addEventListener('pointerdown', (event) => {
    if (event.isPrimary) {
      pointers.clear();
      hasDragged = false;
    }
    pointers.set(event.pointerId, pointOf(event));
  });

  element.addEventListener('pointermove', (event) => {
    const last = pointers.get(event.pointerId);
    const now = pointOf(event);
    if (!last || !event.buttons || (!hasDragged && apart(last, now) < TAP_PX)) return;
    hasDragged = true;
    element.setPointerCapture(event.pointerId);
    const before = grip([...pointers.values()]);
    pointers.set(event.pointerId, now);
    const after = grip([...pointers.values()]);
    const by = { x: after.middle.x - before.middle.x, y: after.middle.y - before.middle.y };
    steer({ by, zoom: after.span / before.span, about: before.middle });
  });

  const lift = (/** @type {PointerEvent} */ { pointerId }) => pointers.delete(pointerId);
  element.addEventListener('pointerup', lift);
  element.addEventListener('pointercancel', lift);

  // A drag that ends on a cave is no wish to go there.
  element.addEventListener('click', (event) => hasDragged && event.stopPropagation(), true);

  /** @param {WheelEvent} event */
  const onWheel = (event) => {
    event.preventDefault();
    steer({ zoom: 2 ** (-event.deltaY / WHEEL_PX_TO_DOUBLE), about: pointOf(event) });
  };
  element.addEventListener('wheel', onWheel, { passive: false });
}

/** @type {(a: Point, b: Point) => number} */
const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @param {Point[]} fingers One or more, of which two count. */
function grip([first, second = first]) {
  const middle = { x: (first.x + second.x) / 2, y: (first.y + second.y) / 2 };
  return { middle, span: Math.max(1, apart(first, second)) };
}
