// What the lobby shows of classes: a pupil's homework, and a host's way to the marks.

import { enter } from '../app/actions.js';
import { isPupil } from '../app/classes.js';
import { classLink, replayLink, watchLink } from '../app/routes.js';
import { redraw, state } from '../app/state.js';
import { openSubmitFor } from '../dialogs/submit.js';
import { button, panel, spoken } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { capital, nameList } from '../ui/words.js';
import { dueInWords, inClass, standingView } from './words.js';

/** A term's homework must not push the games out of the lobby. All that lacks a mark is shown. */
const MARKED_AT_FIRST = 3;

let showsAll = false;

export function lobbyView() {
  return [state.homework?.host && hostView(), isPupil() && homeworkView()];
}

function hostView() {
  const words = h('span', h('b', 'Classes'), ' ', h('small', 'Lists, homework and marks'));
  return h(
    'a.call.to-classes',
    { href: classLink() },
    words,
    ' ',
    h('span.verb', 'Open', icon('forward')),
  );
}

function homeworkView() {
  const { assignments = [], classes = [] } = state.homework ?? {};
  const open = assignments.filter(({ mark }) => mark === null);
  const marked = assignments.filter(({ mark }) => mark !== null).sort((a, b) => b.id - a.id);
  const shown = [...open, ...(showsAll ? marked : marked.slice(0, MARKED_AT_FIRST))];
  const showAll = () => {
    showsAll = true;
    redraw();
  };
  const rows = shown.map((homework) => rowView(homework, classes.length > 1));
  return panel(
    'Homework',
    rows.length > 0
      ? h('ul.homework', rows)
      : h('p.empty', `Nothing is set for ${nameList(classes)}.`),
    shown.length < assignments.length && button('Show all', showAll),
  );
}

/**
 * @param {Wire.Homework} homework
 * @param {boolean} namesClass
 */
function rowView(homework, namesClass) {
  const { id, name, about } = homework;
  const details = [namesClass && homework.class, capital(about), dueInWords(homework)];
  return h(
    'li',
    { key: id },
    h('span.task', h('b', h('bdi', name)), ' ', h('small', details.filter(Boolean).join(' · '))),
    h('span', standingView(homework, homework)),
    actionView(homework),
  );
}

/** @param {Wire.Homework} homework */
function actionView(homework) {
  const { name, task, status, mark, race, game } = homework;
  /** @param {string} verb */
  const label = (verb) => [verb, spoken(` ${name}`)];
  const primary = mark === null;
  if (task === 'make') {
    const verb = status === 'done' ? 'Replace' : 'Hand in';
    return button(label(verb), () => openSubmitFor(name), { primary });
  }
  if (task === 'race' && !race) return null;
  if (race && (status === 'done' || homework.closed)) {
    return h('a.button', { href: watchLink(race) }, label('Standings'));
  }
  if (mark === 100 && game) return h('a.button', { href: replayLink(game) }, label('Replay'));
  const verb = { missing: race ? 'Join' : 'Start', begun: 'Continue', done: 'Try again' }[status];
  return button(label(verb), () => enter(`homework ${name} ${inClass(homework)}`), { primary });
}
