import css from '@eslint/css';
import js from '@eslint/js';
import globals from 'globals';

const writesMarkup = ['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => ({
  property,
  message: 'Names and talk must stay text. Build elements with h().',
}));

/** A browser that lacks one of these loses only a nicety, or has it under a prefix. */
const CAN_BE_MISSING = {
  allowAtRules: ['property'],
  allowProperties: [
    'accent-color',
    'forced-color-adjust',
    'resize',
    'scrollbar-width',
    'text-size-adjust',
    'text-wrap',
    'user-select',
  ],
  allowPropertyValues: { 'font-family': ['ui-monospace'] },
  allowSelectors: ['fullscreen'],
};

const longString = {
  selector: 'TemplateElement[value.raw=/\\n/]',
  message: 'The server trims each line of a script, so a string must keep to one.',
};

const nestedName = {
  selector: 'Rule Rule > SelectorList > Selector > TypeSelector:first-child',
  message: 'Safari before 17.2 drops a nested selector that begins with a name. Put & before it.',
};

export default [
  { files: ['**/*.js'], ...js.configs.recommended },
  {
    files: ['**/*.js'],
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
    files: ['page/**/*.js'],
    languageOptions: { globals: globals.browser },
    rules: {
      'no-console': 'error',
      'no-restricted-syntax': ['error', longString],
      'no-restricted-globals': ['error', 'close', 'event', 'name', 'open', 'screen', 'status'],
      'no-restricted-properties': ['error', ...writesMarkup],
    },
  },
  {
    // It must run in the browsers that it turns away.
    files: ['page/boot.js'],
    languageOptions: { ecmaVersion: 5, sourceType: 'script' },
    rules: { 'no-var': 'off' },
  },
  {
    files: ['page/**/*.css'],
    language: 'css/css',
    plugins: { css },
    rules: {
      ...css.configs.recommended.rules,
      // It misreads a var() that stands inside a function.
      'css/no-invalid-properties': 'off',
      'css/use-baseline': ['error', { available: 2023, ...CAN_BE_MISSING }],
      'no-restricted-syntax': ['error', nestedName],
    },
  },
  {
    // Tests hand some of their functions to the browser to run.
    files: ['tests/**', 'scripts/**'],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
