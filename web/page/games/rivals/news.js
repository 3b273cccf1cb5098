// The banner over the map: what the last round did to you, and then who has the code and why.

import { h } from '../../ui/dom.js';
import { figure } from '../../ui/figures.js';
import { count } from '../../ui/words.js';
import { memberName } from '../quest/lore.js';
import { carrierOf, caveAt, crest, distance, myParty, partyName } from './parties.js';

/** @import { RivalsTable } from './index.js' */

/** @typedef {{words: string, tone?: 'good' | 'bad'}} Item */

/** @param {RivalsTable} table */
export function newsView(table) {
  const story = /** @type {RivalsEvent[]} */ (table.story);
  const mine = myParty(table);
  const round = lastRound(story);
  const satOut = lastRound(story.slice(0, -round.length)).some(
    (event) => event.event === 'dazed' && event.party === mine?.party,
  );
  const items = mine ? ownNews(table.scene, mine, round, satOut) : othersNews(table.scene, round);
  const tone = items.some((item) => item.tone === 'bad')
    ? 'bad'
    : items.find((item) => item.tone)?.tone;
  return h(
    'div.round-news',
    { class: { [tone ?? 'plain']: true }, role: 'status' },
    mine ? crest(mine.party) : figure('code'),
    h(
      'p',
      items.length > 0 && [h('strong', items.map(({ words }) => words).join(' ')), ' '],
      h('span', whereTheCodeIs(table.scene, mine, story)),
    ),
  );
}

/** @param {RivalsEvent[]} story */
function lastRound(story) {
  const start = story.findLastIndex(({ event }) => event === 'round_closed');
  return start < 0 ? story : story.slice(start);
}

/**
 * @param {RivalsScene} scene
 * @param {Party} mine
 * @param {RivalsEvent[]} round
 * @param {boolean} satOut
 * @returns {Item[]}
 */
function ownNews(scene, { party: me }, round, satOut) {
  const items = round.flatMap((event) => itemFor(scene, me, event) ?? []);
  if (items.length > 0) return items;
  if (satOut) return [{ words: 'You sat that round out.' }];
  const move = round.find((event) => event.event === 'moved' && event.party === me);
  if (move?.event === 'moved') return [{ words: `You went ${move.direction}.` }];
  return [{ words: scene.round === 1 ? `You are ${me}.` : 'You stayed.' }];
}

/**
 * @param {RivalsScene} scene
 * @param {string} me
 * @param {RivalsEvent} event
 * @returns {Item | null}
 */
function itemFor(scene, me, event) {
  if (event.event === 'clashed' && (event.party === me || event.rival === me)) {
    const other = event.party === me ? event.rival : event.party;
    const foe = other ? partyName(scene, other) : `the ${event.creature}`;
    const hasWon = event.won === (event.party === me);
    const how = event.weapon && event.rival_weapon ? 'Weapons clashed. ' : '';
    return hasWon
      ? { words: `${how}You beat ${foe}.`, tone: 'good' }
      : { words: `${how}You lost to ${foe}.`, tone: 'bad' };
  }
  if (event.event === 'blocked' && event.rival === me) {
    return { words: `You blocked ${partyName(scene, event.party)}.`, tone: 'good' };
  }
  if (!('party' in event) || event.party !== me) return null;
  switch (event.event) {
    case 'blocked':
      return { words: `${partyName(scene, event.rival)} blocked you.`, tone: 'bad' };
    case 'member_died':
      return { words: `${memberName(event.member)} died.`, tone: 'bad' };
    case 'rearmed':
      return { words: `${memberName(event.member)} has a new weapon.`, tone: 'good' };
    case 'regrouped':
      return { words: 'You were wiped out.', tone: 'bad' };
    default:
      return null;
  }
}

/**
 * A watcher is told of the last fight between two parties.
 * @param {RivalsScene} scene
 * @param {RivalsEvent[]} round
 * @returns {Item[]}
 */
function othersNews(scene, round) {
  const clash = round.findLast((event) => event.event === 'clashed' && event.rival);
  if (clash?.event !== 'clashed' || !clash.rival) return [];
  const [winner, loser] = clash.won ? [clash.party, clash.rival] : [clash.rival, clash.party];
  return [{ words: `${partyName(scene, winner)} beat ${partyName(scene, loser)}.` }];
}

/**
 * @param {RivalsScene} scene
 * @param {Party | undefined} mine
 * @param {RivalsEvent[]} story
 */
function whereTheCodeIs(scene, mine, story) {
  const { code } = scene;
  const why = howItGotThere(scene, mine, story);
  const carrier = carrierOf(scene);
  if (carrier) {
    const who = carrier === mine ? 'You have' : `${partyName(scene, carrier.party)} has`;
    return `${who} the code${why}, ${distance(carrier.to_door, 'home')}.`;
  }
  const guard = code.creature && caveAt(scene, code.cave)?.creature?.kind;
  const holder = guard ? `The ${guard} has the code${why}` : `The code lies unguarded${why}`;
  if (!mine) return `${holder}.`;
  return mine.to_code === 0
    ? `${holder}. It is here.`
    : `${holder}, ${count(mine.to_code, 'move')} away.`;
}

/**
 * The clause for the code's last change of hands, if it has had one.
 * @param {RivalsScene} scene
 * @param {Party | undefined} mine
 * @param {RivalsEvent[]} story
 */
function howItGotThere(scene, mine, story) {
  const at = story.findLastIndex(({ event }) => event.startsWith('code_'));
  const change = story[at];
  const name = (/** @type {string} */ party) =>
    party === mine?.party ? 'you' : partyName(scene, party);
  switch (change?.event) {
    case 'code_stolen':
      return `, stolen from ${name(change.from)}`;
    case 'code_dropped':
      return ', dropped by the dead';
    case 'code_taken': {
      if (change.from) return `, won from ${name(change.from)}`;
      const cause = story
        .slice(0, at)
        .findLast(({ event }) => ['clashed', 'round_closed', 'code_dropped'].includes(event));
      const hasFought =
        cause?.event === 'clashed' && cause.party === change.party && cause.creature;
      return hasFought ? `, won from the ${cause.creature}` : ', picked up';
    }
    default:
      return '';
  }
}
