import js from "@eslint/js";
import globals from "globals";

const MESSAGE = "CallExpression[callee.name=/^(msg|plural|term)$/]";
const missedByBabel = [
  `${MESSAGE} ${MESSAGE}`,
  `TemplateLiteral ${MESSAGE}`,
  `${MESSAGE}[arguments.0.type!="Literal"]`,
  `${MESSAGE}[callee.name!="msg"][arguments.1.type!="Literal"]`,
];
const message = "Babel would miss this message. Give it literal ids, outside other messages and templates.";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      "no-restricted-syntax": ["error", ...missedByBabel.map((selector) => ({ selector, message }))],
    },
  },
];
