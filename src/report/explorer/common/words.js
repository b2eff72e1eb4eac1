// Numbers and values, as the page writes them.

const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** Writes `{a: "1"}` as "a=1". */
function assignments(bindings, between = "=") {
  return Object.entries(bindings).map(([name, text]) => name + between + text).join(", ");
}

/** A call to read rather than to run: without the imports that make it stand alone. */
const withoutImports = (call) => call.replace(/__import__\('([\w.]+)'\)([\w.]*\.)?/g,
  (_, module, rest = "") => rest.slice(1).split(".").slice(module.split(".").length - 1).join("."));
