import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { files: ["game/**"], languageOptions: { globals: globals.browser } },
  { files: ["**/service-worker.js"], languageOptions: { globals: globals.serviceworker } },
  { files: ["tools/**"], languageOptions: { globals: globals.node } },
  { rules: { "no-unused-vars": ["error", { argsIgnorePattern: "^_" }] } },
];
