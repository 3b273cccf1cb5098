// A teacher in the page, and the class that they load.

import { click, sees, submit, visit } from './browser.js';
import { PASSWORD } from './server.js';

/** Makes the first host, and goes to the screen for a new class. */
export async function teacherOf(test, server, device) {
  const page = await visit(test, await server.claimLink(), device);
  await click(page, 'Register or sign in');
  await submit(page, 'Register', {
    Name: 'teach',
    'New password': PASSWORD,
    'The same again': PASSWORD,
  });
  await sees(page, 'You are now the host.');
  await click(page, /^Classes Lists/, 'link');
  return page;
}

export async function pickList(page, name, content) {
  const file = { name, mimeType: 'application/octet-stream', buffer: Buffer.from(content) };
  await page.getByLabel('Its list, as CSV or .xlsx').setInputFiles(file);
}

/** The name and the password on each slip in view. */
export async function slipsOn(page) {
  await page.locator('.slips li').first().waitFor();
  return page.locator('.slips li').evaluateAll((slips) =>
    slips.map((slip) => {
      const [, name, password] = [...slip.querySelectorAll('code')].map((it) => it.textContent);
      return { name, password };
    }),
  );
}
