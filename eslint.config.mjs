// The JavaScript of bench/ and scripts/ keeps the page's rules.
export { default } from './web/eslint.config.js';
