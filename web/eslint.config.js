import js from '@eslint/js';
import globals from 'globals';

const writesMarkup = ['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => ({
  property,
  message: 'Names and talk must stay text. Build elements with h().',
}));

export default [
  js.configs.recommended,
  {
    rules: {
      curly: ['error', 'multi-line'],
      eqeqeq: 'error',
      'no-nested-ternary': 'error',
      'no-shadow': 'error',
      'no-var': 'error',
      'prefer-const': 'error',
    },
  },
  {
    files: ['page/**'],
    languageOptions: { globals: globals.browser },
    rules: {
      'no-console': 'error',
      'no-restricted-globals': ['error', 'close', 'event', 'name', 'open', 'screen', 'status'],
      'no-restricted-properties': ['error', ...writesMarkup],
    },
  },
  {
    // Tests hand some of their functions to the browser to run.
    files: ['tests/**'],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
