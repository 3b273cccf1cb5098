// The frame round a map, and the part of the map that it shows.

import { redraw } from '../app/state.js';
import { iconButton } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { aim, shows, steer } from './camera.js';
import { drawingOf } from './drawing.js';
import { followGestures } from './gestures.js';
import { layOut } from './layout.js';

/** @import { View } from './camera.js' */
/** @import { Chart } from './drawing.js' */
/** @import { Point } from './layout.js' */

const ZOOM_STEP = 1.5;

const frame = { width: 0, height: 0, rem: 16 };

/**
 * The map as it was last drawn. It `isSteered` once someone has dragged or zoomed it.
 * @type {{game: number, here: number, points: Point[], view: View, isSteered: boolean} | null}
 */
let shown = null;

const sizes = new ResizeObserver(([{ contentRect }]) => {
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  Object.assign(frame, { width: contentRect.width, height: contentRect.height, rem });
  redraw();
});

/** @param {HTMLElement} element */
function watchFrame(element) {
  sizes.disconnect();
  sizes.observe(element);
  followGestures(element, steerBy);
}

/** @param {Parameters<typeof steer>[1]} gesture */
function steerBy(gesture) {
  if (!shown) return;
  shown = { ...shown, view: steer(shown.view, gesture, shown.points, frame), isSteered: true };
  redraw();
}

function resetView() {
  if (shown) shown.isSteered = false;
  redraw();
}

/** @param {Chart} chart */
export function mapView(chart) {
  const places = layOut(chart.explored);
  const focus = places.get(chart.here);
  if (!focus || !frame.width) return h('div.map', h('div.glass', { mounted: watchFrame }));

  const { game, here } = chart;
  const points = [...places.values()];
  const steered = shown?.isSteered && shown.game === game ? shown : null;
  let view = steered?.view ?? aim(points, focus, frame, chart.leastRems);
  // A party must not walk out of sight.
  if (steered && steered.here !== here && !shows(view, focus, frame)) {
    view = { ...view, centre: focus };
  }
  shown = { game, here, points, view, isSteered: steered !== null };

  const { layers, spacing } = drawingOf(chart, places, view.scale / frame.rem);
  const x = frame.width / 2 - view.centre.x * view.scale;
  const y = frame.height / 2 - view.centre.y * view.scale;
  const cssTransform = `translate(${x}px, ${y}px) scale(${view.scale / spacing})`;
  return h(
    'div.map',
    h(
      'div.glass',
      { mounted: watchFrame },
      h(
        'svg.chart',
        { role: 'img', 'aria-label': chart.label },
        h('g.camera', { cssTransform, class: { steered } }, layers),
      ),
    ),
    h(
      'div.zoom',
      iconButton('plus', 'Zoom in', () => steerBy({ zoom: ZOOM_STEP })),
      iconButton('minus', 'Zoom out', () => steerBy({ zoom: 1 / ZOOM_STEP })),
      iconButton('target', 'Reset the map', resetView, { disabled: !steered }),
    ),
  );
}
