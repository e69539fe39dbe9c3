// The Create page answers each change at once, and keeps its state in its address.

const form = document.querySelector("#recipe");
const matches = document.querySelector("#matches");

form.addEventListener("change", ({ target }) => {
  // Leaving the words for a click elsewhere must not replace what is being clicked.
  if (!["q", "words"].includes(target.name)) form.requestSubmit();
});

form.elements.q.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  matches.querySelector("button")?.click();
});

document.addEventListener("htmx:afterSettle", ({ target, detail }) => {
  if (target.id !== "answer") return;
  history.replaceState(null, "", target.dataset.address);
  if (detail.requestConfig.triggeringEvent.submitter?.name !== "seeds") return;
  matches.replaceChildren();
  form.elements.q.value = "";
  form.elements.q.focus();
});
