// Beside the map: how the round stands, and a player's order, or the result once it is over.

import { enter } from '../../app/actions.js';
import { scoresLink } from '../../app/routes.js';
import { recallWork } from '../../net/person.js';
import { botMark, button, lobbyButton, placeView } from '../../ui/controls.js';
import { h } from '../../ui/dom.js';
import { portrait } from '../../ui/figures.js';
import { count, nameList } from '../../ui/words.js';
import { afterARound, rematchButton, replayButton } from '../endings.js';
import { question } from '../parts.js';
import { clockView } from './clock.js';
import { controlsView } from './controls.js';
import { crest, myParty, partyName } from './parties.js';

/** @import { RivalsTable } from './index.js' */

/** @param {RivalsTable} table */
export function councilView(table) {
  const { summary } = table.scene;
  if (summary) return h('div.encounter', ending(table, summary));
  const mine = myParty(table);
  return h(
    'div.encounter',
    clockView(table),
    h('p.prompt', { role: 'status', tabindex: -1, 'data-home': '' }, prompt(table, mine)),
    mine && controlsView(table, mine),
  );
}

/**
 * @param {RivalsTable} table
 * @param {Party | undefined} mine
 */
function prompt({ scene, local }, mine) {
  const waiting = scene.turn.length > 0 ? `Waiting for ${nameList(scene.turn, 3)}.` : '';
  if (!mine) return waiting;
  if (mine.dazed) return `You are dazed. ${waiting}`;
  if (local.given) return `Ordered, but you can change it. ${waiting}`;
  if (!mine.ordered && !scene.turn.includes(mine.player ?? '')) {
    return 'Rounds no longer wait for you. Give an order, and they will.';
  }
  if (scene.round === 1) return 'Pick a way, or a cave next to you.';
  if (scene.code.party && scene.code.party !== mine.party) {
    return `To cut ${scene.code.party} off, head for door ${scene.code.party}.`;
  }
  return local.deadline
    ? 'If time runs out, you take the dashed way.'
    : 'The dashed way is the shortest.';
}

/**
 * @param {RivalsTable} table
 * @param {RivalsSummary} summary
 */
function verdict(table, { outcome, winner }) {
  if (outcome === 'abandoned') return 'The game was abandoned';
  if (outcome === 'out_of_time') return 'Out of time';
  if (!winner) return 'No one delivered the code';
  return winner === myParty(table)?.party ? 'You win!' : `${partyName(table.scene, winner)} wins!`;
}

/**
 * @param {RivalsTable} table
 * @param {RivalsSummary} summary
 */
function ending(table, summary) {
  const { scene, role } = table;
  const { winner, rounds } = summary;
  const places = summary.places.map(({ party, place }) =>
    h(
      'li',
      { key: party },
      placeView(place),
      ' ',
      crest(party),
      ' ',
      partyName(scene, party),
      botMark(scene.parties?.find((each) => each.party === party)),
    ),
  );
  const story = winner
    ? `The code was delivered at door ${winner} in round ${rounds}.`
    : `It ended after ${count(rounds, 'round')}.`;
  return [
    question(verdict(table, summary)),
    h('div.foe', portrait(winner ? 'wizard' : 'skull'), h('p', story)),
    keptLine('rating', scene),
    keptLine('tally', scene),
    places.length > 0 && h('ul.places', { 'aria-label': 'Places' }, places),
    role !== 'replay' && (scene.race ? afterARound(table, scene.race) : afterATable(table)),
  ];
}

/**
 * @param {'rating' | 'tally'} topic
 * @param {RivalsScene} scene
 */
function keptLine(topic, { game }) {
  const info = /** @type {Info<typeof topic> | undefined} */ (recallWork(topic));
  return (
    info?.game === game && h('p', { class: { 'running-score': topic === 'tally' } }, info.text)
  );
}

/** @param {RivalsTable} table */
function afterATable(table) {
  const { scene, role } = table;
  const alone = () => enter(scene.name === 'new' ? 'rivals' : `rivals ${scene.name}`);
  const again =
    scene.players.length > 1
      ? rematchButton(table)
      : button('Play again', alone, { primary: true });
  return h(
    'div.buttons',
    role === 'player' && again,
    replayButton(table),
    h('a.button', { href: scoresLink('rivals') }, 'Scores'),
    lobbyButton(),
  );
}
