// Lines typed into the command box, which may do anything that a terminal can.

import { openAccount } from '../dialogs/account.js';
import { rememberName, rememberPlayer } from '../net/sign-in.js';
import { request } from './actions.js';
import { showAnyRace, visit } from './navigation.js';
import { addTalk, state, tableInView, toast } from './state.js';

/** @param {string} line */
export function runCommand(line) {
  const [word, ...rest] = line.split(/\s+/);
  return request(async (send) => {
    const nameBefore = state.me.name;
    const reply = await send(line);
    if (state.prompt === 'password') {
      // The box shows what is typed, so passwords go through a form.
      await send('');
      return openAccount(word.toLowerCase() === 'register' ? 'register' : 'login');
    }
    if (state.prompt === 'file') {
      // The box holds one line, so files go through a form.
      const { error } = await send('.');
      if (error?.code === 'wrong_place') return toast(error.text);
      return (await import('../dialogs/submit.js')).openSubmit();
    }

    const changesPlayer = reply.info('account') !== undefined;
    addTalk({ type: 'command', text: changesPlayer ? word : line });
    for (const message of reply.messages) {
      // The page keeps a resume code itself, and this screen may be on a projector.
      if (message.type === 'error' || (message.type === 'info' && message.topic !== 'resume')) {
        addTalk({ type: 'answer', text: message.text });
      }
    }

    if (changesPlayer) await rememberPlayer(send, rest.join('-'));
    else if (state.me.name !== nameBefore) await rememberName(send);

    // A plain `replay` sends a whole game at once, and is better stepped through.
    const id = reply.scene?.game;
    if (id && id !== tableInView()?.scene.game) await visit(send, { to: 'watch', id });
    else if (!id) await showAnyRace(send);
  });
}
