// What is typed outlives Back and reload. Firefox keeps nothing of a page that it may not store.
// The night's form keeps itself.

const PREFIX = "typed ";

// A long text is kept until it is sent, even if the user has to log in again.
for (const field of document.querySelectorAll("[data-keep]")) {
  const key = `${PREFIX}${location.pathname} ${field.form.elements.corrects?.value} ${field.name}`;
  field.value = sessionStorage.getItem(key) ?? field.value;
  field.addEventListener("input", () => sessionStorage.setItem(key, field.value));
  field.form.addEventListener("submit", () => sessionStorage.removeItem(key));
}

const pageKey = PREFIX + location.pathname + location.search;
const fields = [...document.querySelectorAll('form[method="post"]:not(#night)')]
  .flatMap((form) => [...form.elements])
  .filter((field) => field.matches("input, select, textarea"))
  .filter((field) => !field.matches('[type="hidden"], [type="password"], [type="file"]'));
const asShown = fields.map((field) => field.outerHTML).join("");
const stateOf = (field) => (field.matches('[type="checkbox"], [type="radio"]') ? "checked" : "value");

function keep({ target }) {
  if (!fields.includes(target)) return;
  const values = fields.map((field) => field[stateOf(field)]);
  sessionStorage.setItem(pageKey, JSON.stringify({ asShown, values }));
}

function restore(values) {
  fields.forEach((field, position) => {
    if (field[stateOf(field)] === values[position]) return;
    field[stateOf(field)] = values[position];
    field.closest("details")?.setAttribute("open", "");
  });
}

// If the fields have changed since, old values might land in another row, or undo somebody's edit.
const kept = JSON.parse(sessionStorage.getItem(pageKey));
const isRevisit = ["reload", "back_forward"].includes(performance.getEntriesByType("navigation")[0]?.type);
if (isRevisit && kept?.asShown === asShown) restore(kept.values);
else sessionStorage.removeItem(pageKey);

document.addEventListener("input", keep);
document.addEventListener("picked", keep);

// The next user of this tab sees none of it.
document.querySelector('form[action$="/logout"]')?.addEventListener("submit", () => {
  const keys = Object.keys(sessionStorage).filter((key) => key.startsWith(PREFIX));
  for (const key of keys) sessionStorage.removeItem(key);
});
