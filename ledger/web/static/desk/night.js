// The night's form: it grows as it is filled in, and is kept as it is typed. It also works without this.

const form = document.getElementById("night");
const games = document.getElementById("games");
const kept = document.getElementById("kept");
const PAUSE = 1000; // Milliseconds without a change, before the form is sent to be kept.
const OF_THIS_PAGE = ["csrf_token", "from_page", "ticket"];

const keyOf = (game) => Number(game.querySelector('[name="game"]').value);
const roundOf = (game) => game.querySelector(".round-field input");
const isBlank = (game) => [...game.querySelectorAll("[data-names]")].every((field) => !field.value);
const typed = () => [...new FormData(form)].filter(([name]) => !OF_THIS_PAGE.includes(name));
let nextKey = keyOf(games.lastElementChild) + 1;

// Rows.

function addGame(key = nextKey) {
  const game = document.getElementById("blank-game").content.firstElementChild.cloneNode(true);
  for (const field of game.querySelectorAll("[name]")) field.name = field.name.replace(/\d+/, key);
  game.querySelector('[name="game"]').value = key;
  nextKey = Math.max(nextKey, key + 1);
  games.append(game);
  return game;
}

function tidy() {
  if (!games.lastElementChild || !isBlank(games.lastElementChild)) addGame();
  [...games.children].forEach((game, position) => {
    game.querySelector("legend").textContent = games.dataset.legend.replace("#", position + 1);
    game.querySelector(".remove").hidden = isBlank(game);
  });
}

form.addEventListener("click", (event) => {
  if (event.target.name === "more") addGame().querySelector("[data-names]").focus();
  else if (event.target.name === "remove") removeGame(event.target.closest(".game"));
  else return;
  event.preventDefault();
  changed();
});

function removeGame(game) {
  const next = game.nextElementSibling ?? addGame();
  game.remove();
  next.tabIndex = -1;
  next.focus();
}

// A game that is begun takes the round of the one before.
form.addEventListener("focusin", ({ target }) => {
  const game = target.closest(".game");
  if (!game?.previousElementSibling || !isBlank(game) || !target.matches("[data-names]")) return;
  roundOf(game).value ||= roundOf(game.previousElementSibling).value;
});

form.addEventListener("picked", ({ target, detail }) => {
  const birthYear = form.elements[`${target.name}-born`];
  form.elements[`${target.name}-new`].checked = Boolean(detail.isNew);
  if (detail.isNew) {
    birthYear.closest("details").open = true;
    birthYear.focus();
  } else {
    birthYear.value = "";
    goOnFrom(target);
  }
  changed();
});

function goOnFrom(field) {
  const game = field.closest(".game");
  if (field.type === "radio") return game?.nextElementSibling?.querySelector("[data-names]").focus();
  const emptySeat = [...(game ?? games).querySelectorAll("[data-names]")].find((seat) => seat !== field && !seat.value);
  (emptySeat ?? game?.querySelector('[type="radio"]:checked') ?? game?.querySelector('[type="radio"]'))?.focus();
}

// Enter goes on to the next field. It would otherwise send a night that is half typed.
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || event.defaultPrevented || !event.target.matches("input")) return;
  event.preventDefault();
  goOnFrom(event.target);
});

// Keeping it: in this tab at once, and then as a draft on the server.

let timer = 0;
let isDraft = Boolean(document.getElementById("discard")); // A form that names nobody is not made one.
let sending = Promise.resolve();

function changed() {
  tidy();
  sessionStorage.setItem(form.action, JSON.stringify(typed()));
  kept.textContent = "";
  clearTimeout(timer);
  timer = setTimeout(keepOnServer, PAUSE);
}

function keepOnServer() {
  clearTimeout(timer);
  sending = sending.then(send);
  return sending;
}

async function send() {
  const copy = sessionStorage.getItem(form.action);
  if (!copy || (!isDraft && [...games.children].every(isBlank))) return;
  const body = new URLSearchParams([...typed(), ["csrf_token", form.elements.csrf_token.value]]);
  const request = { method: "POST", body, signal: AbortSignal.timeout(10000) };
  request.keepalive = document.hidden; // Leaving the page must not cancel the last change.
  try {
    const response = await fetch(`${form.action}/keep`, request);
    const draft = await response.json();
    if (!form.action.endsWith(draft.address)) kept.dataset.kept = kept.dataset.setApart;
    follow(draft, copy);
    kept.textContent = kept.dataset.kept;
  } catch {
    kept.textContent = kept.dataset.notKept;
  }
}

// If the draft was changed in another window, this one has become a draft of its own, with a new address.
function follow(draft, sentCopy) {
  const hasChangedSince = sessionStorage.getItem(form.action) !== sentCopy;
  sessionStorage.removeItem(form.action);
  form.action = draft.address;
  isDraft = true;
  form.elements.revision.value = draft.revision;
  form.elements.from_page.value = `night/${draft.address.split("/").pop()}`;
  if (location.href !== form.action) history.replaceState(null, "", draft.address);
  if (hasChangedSince) sessionStorage.setItem(form.action, JSON.stringify(typed()));
}

function restore(fields) {
  games.replaceChildren();
  for (const [name, value] of fields) {
    if (name === "game") addGame(Number(value));
    const named = [...form.querySelectorAll(`[name="${name}"]`)];
    const field = named.find((one) => one.value === value) ?? named[0];
    if (!field || name === "game") continue;
    if (field.type === "radio" || field.type === "checkbox") field.checked = field.value === value;
    else field.value = value;
    if (value && field.closest("details")) field.closest("details").open = true;
  }
  changed();
  keepOnServer(); // At once: the server may have this copy already, under a revision that this page never heard of.
}

form.addEventListener("input", changed);
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  await keepOnServer();
  form.submit();
});
document.addEventListener("visibilitychange", keepOnServer);
// Back may bring up the page as it was, though the night has been sent since.
addEventListener("pageshow", (event) => event.persisted && location.reload());

const copy = sessionStorage.getItem(form.action);
if (copy) restore(JSON.parse(copy));
else tidy();
