import js from "@eslint/js";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  {
    // The page's scripts share one scope. The type checker sees them together, and finds any name
    // that is not defined.
    files: ["src/**/*.js"],
    languageOptions: { sourceType: "script" },
    rules: { "no-undef": "off" },
  },
  {
    files: ["tests/**/*.js"],
    languageOptions: {
      globals: { process: "readonly", document: "readonly", location: "readonly" },
    },
  },
];
