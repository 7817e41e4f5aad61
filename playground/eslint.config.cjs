// The scripts share one global scope, as a page's do. TypeScript checks the names between them.
module.exports = [
  require("@eslint/js").configs.recommended,
  {
    languageOptions: { sourceType: "script" },
    rules: {
      "no-undef": "off",
      "no-unused-vars": ["error", { vars: "local", argsIgnorePattern: "^_" }],
      "max-len": ["error", { code: 110, ignoreStrings: true }],
    },
  },
];
