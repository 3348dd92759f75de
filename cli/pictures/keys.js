// The keyboard belongs to the page, unless the reader has tabbed to a control that needs the key.

/** `actions` is by key, with "Shift+" before an arrow that is shifted. Each is told of a repeat. */
function bindKeys(actions) {
  let tabbed = false;
  addEventListener("pointerdown", () => (tabbed = false), { capture: true });
  addEventListener("keydown", (event) => {
    const { key, target } = event;
    tabbed ||= key === "Tab";
    const action = (event.shiftKey && actions[`Shift+${key}`]) || actions[key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    const takers = key === " " ? "select, button, [type=checkbox]" : "select";
    if (tabbed && target.matches(takers)) return;
    event.preventDefault();
    if (!tabbed) target.blur?.(); // or a button would still take the release of Space as a click
    action(event.repeat);
  });
}
