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

const banner = (tint, ...text) => element("p", `banner ${tint}`, text);
const section = (title, ...content) => [element("h2", "", title), content];

function button(classes, clicked, ...children) {
  const made = element("button", classes, children);
  made.addEventListener("click", () => clicked(made));
  return made;
}

/** Scrolls `pane`, and nothing around it, so that `child` is in view. */
function scrollWithin(pane, child, where = "nearest") {
  if (!child) return;
  const top = child.getBoundingClientRect().top - pane.getBoundingClientRect().top;
  const isInView = top >= 0 && top + child.offsetHeight <= pane.clientHeight;
  if (where === "start") pane.scrollTop += top - 8;
  else if (!isInView) pane.scrollTop += top - Math.max(pane.clientHeight - child.offsetHeight, 0) / 2;
}

/** The item `direction` places from `current`, going round; from none, the first or the last. */
function neighbourIn(items, current, direction) {
  const at = items.indexOf(current);
  return items.at(at < 0 ? Math.min(direction, 0) : (at + direction) % items.length);
}
