const js = require("@eslint/js");
const globals = require("globals");

module.exports = [
  { ignores: ["target/", "benches/students/", "crates/referee/tests/data/"] },
  js.configs.recommended,
  { languageOptions: { sourceType: "commonjs", globals: globals.node } },
  { files: ["crates/render/templates/**"], languageOptions: { sourceType: "script", globals: globals.browser } },
  { files: ["crates/runner/hosts/browser/**"], languageOptions: { sourceType: "script", globals: globals.worker } },
  // A starter names all that its function is given, and exports nothing.
];
