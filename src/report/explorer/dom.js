// Program text reaches the page only as text nodes and canvas text, never as markup.

const byId = (id) => document.getElementById(id);

/** An element with these classes. Strings among the children become text; absent ones are skipped. */
function element(tag, classes, ...children) {
  const made = document.createElement(tag);
  if (classes) made.className = classes;
  return fill(made, children);
}

function fill(parent, ...children) {
  parent.replaceChildren();
  for (const child of children.flat(Infinity)) if (child) parent.append(child);
  return parent;
}

const code = (text, classes = "") => element("code", classes, text);
const badge = (text, tint) => element("span", `badge ${tint}`, text);

/** Writes `{a: "1"}` as "a=1". */
function assignments(bindings, between = "=") {
  return Object.entries(bindings).map(([name, text]) => name + between + text).join(", ");
}
