import js from "@eslint/js";
import globals from "globals";

// exports/html.py joins the modules into one script, and knows only these forms.
const UNJOINABLE = [
  "ExportDefaultDeclaration", "ExportAllDeclaration", "ExportSpecifier", "ImportExpression",
  "ImportDefaultSpecifier", "ImportNamespaceSpecifier",
  "ExportNamedDeclaration > VariableDeclaration[kind!=const]",
];

export default [
  { ignores: [".venv/", "output/", "deckforge/web/report/"] },
  js.configs.recommended,
  { rules: { "eqeqeq": "error", "no-var": "error", "prefer-const": ["error", { destructuring: "all" }] } },
  { files: ["tests/**"], languageOptions: { globals: globals.node } },
  {
    files: ["deckforge/**"],
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
    rules: {
      // A deck's text must stay text.
      "no-restricted-properties": ["error", ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property }))],
    },
  },
  { files: ["deckforge/web/player/**"], rules: { "no-restricted-syntax": ["error", ...UNJOINABLE] } },
];
