// Picks out what mattered most in a round: the code's fate, or else what befell one's own party.

import { h } from '../../ui/dom.js';
import { figure, portrait } from '../../ui/figures.js';
import { icon } from '../../ui/icons.js';
import { verdict } from './council.js';
import { crest, myParty, partyName } from './parties.js';

/** @import { RivalsTable } from './index.js' */

/**
 * @param {RivalsTable} table
 * @returns {Moment | null}
 */
export function momentOf(table) {
  const { summary } = table.scene;
  if (summary?.winner) {
    const art = [crest(summary.winner), passing(), portrait('wizard')];
    return {
      tone: 'gold',
      art,
      headline: verdict(table, summary),
      detail: 'The code is delivered.',
    };
  }
  const events = /** @type {RivalsEvent[]} */ (table.latest);
  /** @param {typeof aboutTheCode} read */
  const last = (read) => events.map((event) => read(table, event)).findLast(Boolean);
  return last(aboutTheCode) ?? last(aboutAParty) ?? null;
}

const passing = () => h('span.passing', figure('code'));

/**
 * @param {RivalsTable} table
 * @param {RivalsEvent} event
 * @returns {Moment | null}
 */
function aboutTheCode(table, event) {
  const me = myParty(table)?.party;
  /** @type {(from: string | null, art: Content, headline: string) => Moment} */
  const moment = (from, art, headline) => {
    const fight = table.latest.findLast((each) => each.event === 'clashed');
    return { tone: from === me ? 'bad' : 'gold', art, headline, detail: fight?.text ?? '' };
  };
  switch (event.event) {
    case 'code_taken': {
      const { party, from } = event;
      const taker = party === me ? 'You take' : `${partyName(table.scene, party)} takes`;
      return moment(from, [from && crest(from), passing(), crest(party)], `${taker} the code!`);
    }
    case 'code_stolen': {
      const art = [crest(event.from), passing(), portrait(event.creature)];
      return moment(event.from, art, `The ${event.creature} steals the code!`);
    }
    case 'code_dropped':
      return moment(null, portrait('skull'), 'The code falls to the floor!');
    default:
      return null;
  }
}

/**
 * A player is shown their own party's fortunes, and a watcher those between parties.
 * @param {RivalsTable} table
 * @param {RivalsEvent} event
 * @returns {Moment | null}
 */
function aboutAParty(table, event) {
  const me = myParty(table)?.party;
  const detail = event.text;
  if (event.event === 'regrouped' && (!me || event.party === me)) {
    return { tone: 'bad', art: portrait('skull'), headline: 'Wiped out', detail };
  }
  if (event.event !== 'clashed' && event.event !== 'blocked') return null;
  const { party, rival } = event;
  if (me ? party !== me && rival !== me : !rival) return null;

  if (event.event === 'blocked') {
    const art = [crest(party), icon('close'), crest(event.rival)];
    return { tone: party === me ? 'bad' : 'good', art, headline: 'The carrier is blocked', detail };
  }
  const { won, creature } = event;
  const sides = [crest(party), creature ? portrait(creature) : crest(rival ?? '')];
  const art = h('span.clash', sides[won ? 0 : 1], icon('sword'), sides[won ? 1 : 0]);
  const winner = won ? party : rival;
  if (winner === me) return { tone: 'good', art, headline: 'You win a fight', detail };
  if (me || !winner) return { tone: 'bad', art, headline: 'You lose a fight', detail };
  return { tone: 'good', art, headline: `${partyName(table.scene, winner)} wins a fight`, detail };
}
