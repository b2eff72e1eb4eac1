// The keyboard. Each page has a table of actions by key.

const KEYS_OF_A_SLIDER = /^(Arrow|Home|End|Page)/;

function belongsToControl({ target, key }) {
  if (target.matches("[type=range]")) return KEYS_OF_A_SLIDER.test(key);
  return target.matches("input") || (key === " " && target.matches("button, summary"));
}

/** `currentKeys()` gives the table. A letter is looked up in lower case, and its action gets the event. */
function listenToKeys(currentKeys) {
  document.addEventListener("keydown", (event) => {
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || belongsToControl(event)) return;
    const action = currentKeys()[event.key.length === 1 ? event.key.toLowerCase() : event.key];
    if (!action) return;
    event.preventDefault();
    action(event);
  });
}

/** The keys that move the focus along the entries of a page. */
function keysAlongEntries(page) {
  const move = (direction) =>
    neighbourIn([...page.querySelectorAll("a.entry")], document.activeElement, direction)?.focus();
  return { j: () => move(1), k: () => move(-1) };
}
