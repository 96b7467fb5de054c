// Small helps: a button that prints, times in the reader's own zone, and going to what needs the user.

for (const button of document.querySelectorAll("[data-print]")) {
  button.hidden = false;
  button.addEventListener("click", () => print());
}

for (const time of document.querySelectorAll("time[data-local]")) {
  time.textContent = new Date(time.dateTime).toLocaleString("sv", { dateStyle: "short", timeStyle: "short" }); // 2027-01-04 18:05
}

document.querySelector(".field [aria-invalid]")?.focus();

// The page comes back after each answer, so go to the next thing that needs the user.
if (!document.querySelector("main > .problem, .done")) {
  document.querySelector(".game.wrong, .marked .question")?.scrollIntoView({ block: "center" });
}
