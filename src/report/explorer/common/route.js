// What is open lives in the address, as in `#function=shop.py::share&node=4`, so that a link, Reload
// and Back all lead to it.

const currentRoute = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

function addressOf(route) {
  const readable = (value) => encodeURIComponent(value).replace(/%(2F|3A|2C)/g, decodeURIComponent);
  const given = Object.entries(route).filter(([, value]) => (value ?? "") !== "");
  return `#${given.map(([name, value]) => `${name}=${readable(value)}`).join("&")}`;
}

function link(route, classes, ...children) {
  const made = element("a", classes, children);
  made.href = addressOf(route);
  return made;
}

const goTo = (route) => location.assign(addressOf(route));

/** Notes a change within the open page. Back passes over it. */
function amendRoute(changes) {
  try {
    history.replaceState(null, "", addressOf({ ...currentRoute(), ...changes }));
  } catch {
    // Browsers refuse more than a few each second, as when a key is held down.
  }
}
