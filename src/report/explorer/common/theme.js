/** Follows the system's theme until the button is pressed. Calls `changed` after each switch. */
function offerThemes(changed) {
  const { dataset } = document.documentElement;
  const choose = (isDark) => {
    dataset.theme = isDark ? "dark" : "light";
    changed();
  };
  const system = matchMedia("(prefers-color-scheme: dark)");
  system.addEventListener("change", () => choose(system.matches));
  byId("theme").addEventListener("click", () => choose(dataset.theme !== "dark"));
  choose(system.matches);
}
