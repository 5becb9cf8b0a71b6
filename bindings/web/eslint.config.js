import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import ts from "typescript-eslint";

export default defineConfig(
  globalIgnores(["dist", "package/wasm", "pkg", "target"]),
  js.configs.recommended,
  { files: ["**/*.js"], languageOptions: { globals: globals.node } },
  // Tests hand functions to the browser.
  { files: ["tests/*.js"], languageOptions: { globals: globals.browser } },
  {
    files: ["{package,page,tools}/*.ts"],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
  },
  { files: ["tests/*.ts"], extends: [ts.configs.recommended] },
);
