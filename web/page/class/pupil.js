// What a host can do about one pupil, and deleting a class.

import { attempt, request } from '../app/actions.js';
import { go } from '../app/navigation.js';
import { toast } from '../app/state.js';
import { closeDialog, confirmFirst, openDialog } from '../dialogs/dialog.js';
import { button, checkbox, form } from '../ui/controls.js';
import { h } from '../ui/dom.js';
import { change } from './grid.js';
import { makeSlips } from './slips.js';

/**
 * @param {Wire.GridRow} pupil
 * @param {string} className
 */
export function openPupil(pupil, className) {
  const { name, full_name: fullName } = pupil;
  const back = () => openPupil(pupil, className);
  const unenrol = () =>
    confirmFirst(
      `Take ${fullName} out?`,
      'Their row, their marks and any file that is not due yet go for good. Their account stays, and can then be deleted only from a shell.',
      'Take out',
      () => change(`unenrol ${name} class ${className}`),
      back,
    );
  const remove = () =>
    confirmFirst(
      `Delete ${fullName}?`,
      'Their account, their row and marks in each class, their files and their solo games go for good.',
      'Delete',
      () => deleteFor(name, className),
      back,
    );
  openDialog(fullName, () => [
    h('p', 'Signs in as ', h('strong', h('bdi', name)), '. A new password ends the old one.'),
    h(
      'div.buttons',
      button('New password', () => makeSlips(`newpassword ${name}`, className), { primary: true }),
      button('Take out of the class', unenrol),
      button('Delete', remove),
    ),
  ]);
}

/** @param {string} name */
export function askToDeleteClass(name) {
  /** @param {Record<string, string>} values */
  const submit = ({ accounts = '' }) => {
    closeDialog();
    deleteFor(`class ${name} ${accounts}`, '');
  };
  openDialog(`Delete ${name}?`, () =>
    form(
      'form.stack',
      submit,
      h('p', 'Its list, its assignments and its marks go for good. Download the gradebook first.'),
      checkbox('Also delete the accounts of pupils who are in no other class', {
        name: 'accounts',
        value: 'with accounts',
      }),
      h('div.buttons', h('button.button.primary', 'Delete'), button('Cancel', closeDialog)),
    ),
  );
}

/**
 * @param {string} whom
 * @param {string} classToShow Afterwards.
 */
function deleteFor(whom, classToShow) {
  toast('Deleting…');
  return request(async (send) => {
    const done = (await attempt(send, `delete ${whom} yes`)).info('host');
    if (done) toast(done.text);
    go({ to: 'class', name: classToShow });
  });
}
