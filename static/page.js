// Small conveniences on every page. Charts load only where there are some.

const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const ticksOf = (form) => [...form.querySelectorAll("input[type=checkbox]")];

function showTicks(form) {
  const label = form?.querySelector("[data-ticked]");
  if (!label) return;
  const ticked = ticksOf(form).filter((tick) => tick.checked).length;
  const removals = form.querySelectorAll("[data-removes]:checked").length;
  const noun = "songs" in form.dataset ? "song" : "playlist";
  label.textContent = `${counted(ticked - removals, noun)} ticked${removals ? `, ${removals} to remove` : ""}`;
  form.querySelector("[data-tick-all]").textContent = ticked ? "Untick all" : "Tick all";
}

function showFiles(input) {
  const files = [...input.files];
  const limit = Number(input.form.dataset.uploadLimit);
  const tooLarge = files.reduce((sum, file) => sum + file.size, 0) > limit;
  const names = files.map((file) => file.name).join(", ");
  input.setCustomValidity(tooLarge ? `${names}: that is more than ${limit / 1e6} MB.` : "");
  input.form.querySelector("[data-chosen]").textContent = input.validationMessage || names;
}

async function copy(button) {
  const label = (button.dataset.label ??= button.textContent);
  const { copy, copyFrom } = button.dataset;
  const text = copy ? Promise.resolve(copy) : fetch(copyFrom).then((reply) => reply.text());
  try {
    // Safari allows the write only if it begins within the click, so it is handed a promise.
    const blob = text.then((value) => new Blob([value], { type: "text/plain" }));
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    const lines = (await text).split("\n").filter(Boolean).length;
    button.textContent = copy ? "Copied" : `Copied ${counted(lines, "link")}`;
  } catch {
    button.textContent = "The browser refused to copy";
  }
  setTimeout(() => (button.textContent = label), 2500);
}

document.addEventListener("click", ({ target }) => {
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(target);
  if (target.matches("[data-copy], [data-copy-from]")) copy(target);
  if (target.matches("[data-tick-all]")) {
    const ticks = ticksOf(target.form);
    const some = ticks.some((tick) => tick.checked);
    for (const tick of ticks) tick.checked = !some;
    showTicks(target.form);
  }
});

document.addEventListener("keydown", ({ key }) => {
  const menu = document.querySelector(".menu[open]");
  if (key !== "Escape" || !menu) return;
  menu.open = false;
  menu.querySelector("summary").focus();
});

// A menu may open below the edge of a small screen.
document.addEventListener(
  "toggle",
  ({ target }) => {
    if (!target.matches(".menu[open]")) return;
    target.querySelector(".panel").scrollIntoView({ block: "nearest" });
    target.querySelector("[name=name]")?.select();
  },
  true,
);

document.addEventListener("change", ({ target }) => {
  if (target.type === "file") showFiles(target);
  else showTicks(target.form);
});

document.addEventListener("input", ({ target }) => {
  if (target.id !== "count") return;
  target.form.querySelector("output").value = target.value;
  target.form.elements.automatic.checked = false;
});

for (const type of ["dragenter", "dragleave", "drop"]) {
  document.addEventListener(type, ({ target }) => {
    target.closest?.(".dropzone")?.classList.toggle("over", type === "dragenter");
  });
}

document.addEventListener("submit", ({ submitter }) => {
  if (submitter?.dataset.busy) submitter.textContent = submitter.dataset.busy;
});

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  const { status } = detail.xhr;
  document.querySelector("#offline").hidden = status > 0 && status < 500;
});

// While a regrouping is on its way, a further change would be lost when its answer arrives.
for (const [type, busy] of [["htmx:beforeSend", true], ["htmx:afterRequest", false]]) {
  document.addEventListener(type, ({ target }) => {
    if (target.matches("[data-options]")) target.toggleAttribute("data-waiting", busy);
  });
}
for (const type of ["click", "keydown"]) {
  document.addEventListener(type, (event) => {
    if (event.target.closest?.("[data-waiting]") && event.key !== "Tab") event.preventDefault();
  });
}

async function enhance() {
  for (const form of document.forms) showTicks(form);
  const fresh = (selector) => [...document.querySelectorAll(`${selector}:not([data-drawn])`)];
  for (const [selector, module] of [["[data-figure]", "./charts.js"], ["[data-map]", "./map.js"]]) {
    for (const element of fresh(selector)) {
      element.dataset.drawn = "";
      import(module).then(({ draw }) => draw(element));
    }
  }
}

document.addEventListener("htmx:afterSettle", enhance);
addEventListener("pageshow", enhance);
enhance();
