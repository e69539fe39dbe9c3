// The inbox by keyboard. Each control names its key in aria-keyshortcuts.

const shownIn = (menu) => [...menu.querySelectorAll(".tick:not([hidden]) input")];

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  const chooser = target.closest(".chooser");
  if (chooser && key === "Enter") {
    // The form's own default button is the first suggestion, which is not what was meant.
    event.preventDefault();
    if (target.value && target.matches("[data-narrows]")) shownIn(chooser)[0]?.toggleAttribute("checked", true);
    chooser.querySelector("[data-files]").click();
  } else if (!target.matches("[data-narrows]")) {
    const controls = [...document.querySelectorAll("[aria-keyshortcuts]")];
    const control = controls.find((each) => each.ariaKeyShortcuts === key.toLowerCase());
    if (!control) return;
    event.preventDefault();
    control.click();
    control.closest(".menu[open]")?.querySelector("[data-narrows]").focus();
  }
});

document.addEventListener("input", ({ target }) => {
  if (!target.matches("[data-narrows]")) return;
  for (const row of target.parentElement.querySelectorAll(".tick")) {
    row.hidden = !row.querySelector("bdi").textContent.toLowerCase().includes(target.value.toLowerCase());
  }
});
