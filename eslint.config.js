import js from "@eslint/js";

export default [
  { ignores: ["*/", "!src/"] },
  js.configs.recommended,
  {
    files: ["src/**/*.js"],
    rules: {
      // tsc knows the browser's names.
      "no-undef": "off",
      eqeqeq: "error",
      "prefer-const": "error",
      "no-restricted-imports": ["error", { patterns: [{ regex: "^[./]", message: "An exported file imports by name." }] }],
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property, message: "Use dom.js." })),
      ],
    },
  },
];
