// Suggests players under any <input data-names>. With data-names="or-new", the last choice is a new player.

const settings = document.getElementById("names").dataset;
const PAUSE = 120; // Milliseconds without a key, before the server is asked.

const list = document.createElement("ul");
list.id = "suggestions";
list.role = "listbox";
list.ariaLabel = settings.label;
let field = null;
let suggestions = [];
let active = -1;
let timer = 0;

function close() {
  clearTimeout(timer);
  list.remove();
  suggestions = [];
  field?.setAttribute("aria-expanded", "false");
  field?.removeAttribute("aria-activedescendant");
}

// Those who are new tonight are not in the ledger yet, but may play again.
function newcomers(typed) {
  const names = new Set();
  for (const other of document.querySelectorAll('[data-names="or-new"]')) {
    const isNew = other.form.elements[`${other.name}-new`].checked;
    if (other !== field && isNew && other.value.toLowerCase().includes(typed.toLowerCase())) names.add(other.value);
  }
  return [...names].map((name) => ({ value: name, name, details: settings.new }));
}

async function suggest() {
  const asking = field;
  const typed = asking.value.trim();
  let players = [];
  try {
    const response = await fetch(`${settings.address}?${new URLSearchParams({ q: typed })}`);
    players = await response.json();
  } catch {
    return; // The name can still be typed in full.
  }
  if (asking !== document.activeElement || asking.value.trim() !== typed) return;
  suggestions = players;
  if (asking.dataset.names === "or-new") {
    suggestions = [...newcomers(typed), ...players];
    suggestions.push({ value: typed, name: `＋ ${typed}`, details: settings.new, isNew: true });
  }
  show();
}

function show() {
  const options = suggestions.map((suggestion, position) => {
    const option = document.createElement("li");
    const details = document.createElement("small");
    option.id = `suggestion-${position}`;
    option.role = "option";
    details.textContent = suggestion.details;
    option.append(suggestion.name, " ", details);
    option.addEventListener("click", () => choose(suggestion));
    return option;
  });
  if (!options.length) return close();
  list.replaceChildren(...options);
  list.style.top = `${field.offsetTop + field.offsetHeight}px`;
  list.style.left = `${field.offsetLeft}px`;
  list.style.width = `${field.offsetWidth}px`;
  (field.closest("label") ?? field).after(list);
  field.setAttribute("aria-expanded", "true");
  active = -1;
  list.scrollIntoView({ block: "nearest" });
}

function highlight(position) {
  active = (position + suggestions.length) % suggestions.length;
  for (const option of list.children) option.ariaSelected = option === list.children[active];
  field.setAttribute("aria-activedescendant", list.children[active].id);
  list.children[active].scrollIntoView({ block: "nearest" });
}

function choose(suggestion) {
  field.value = suggestion.value;
  close();
  field.dispatchEvent(new CustomEvent("picked", { bubbles: true, detail: suggestion }));
}

document.addEventListener("focusin", ({ target }) => {
  if (!target.matches("[data-names]")) return;
  field = target;
  field.role = "combobox";
  field.ariaAutoComplete = "list";
  field.setAttribute("aria-controls", list.id);
  field.setAttribute("aria-expanded", "false");
});
document.addEventListener("focusout", close);
list.addEventListener("mousedown", (event) => event.preventDefault()); // The field keeps the focus.

document.addEventListener("input", ({ target }) => {
  if (target !== field) return;
  clearTimeout(timer);
  active = -1;
  if (field.value.trim()) timer = setTimeout(suggest, PAUSE);
  else close();
});

function onKey(event) {
  if (event.target !== field || event.isComposing || !suggestions.length) return;
  if (event.key === "ArrowDown") highlight(active + 1);
  else if (event.key === "ArrowUp") highlight(Math.max(active, 0) - 1);
  else if (event.key === "Escape") close();
  else if (event.key === "Enter") active < 0 ? highlight(0) : choose(suggestions[active]);
  else return;
  event.preventDefault();
}
document.addEventListener("keydown", onKey, { capture: true });
