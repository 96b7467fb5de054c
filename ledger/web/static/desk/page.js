// Small helps: a button that prints, times in the reader's own zone, the size of an upload, and going to what needs the user.

for (const button of document.querySelectorAll("[data-print]")) {
  button.hidden = false;
  button.addEventListener("click", () => print());
}

for (const time of document.querySelectorAll("time[data-local]")) {
  time.textContent = new Date(time.dateTime).toLocaleString("sv", { dateStyle: "short", timeStyle: "short" }); // 2027-01-04 18:05
}

// Far too large an upload is cut off by the server or its proxy, which cannot say what to do instead.
for (const refusal of document.querySelectorAll("[data-most-bytes]")) {
  const form = refusal.closest("form");
  form.addEventListener("submit", (submit) => {
    const files = [...form.querySelector("[type=file]").files];
    const bytes = files.reduce((sum, file) => sum + file.size, 0);
    refusal.hidden = bytes <= Number(refusal.dataset.mostBytes);
    if (!refusal.hidden) {
      submit.preventDefault();
      refusal.focus();
    }
  });
}

document.querySelector(".field [aria-invalid]")?.focus();

// The page comes back after each answer, so go to the next thing that needs the user.
if (!document.querySelector("main > .problem, .done")) {
  document.querySelector(".game.wrong, .marked .question")?.scrollIntoView({ block: "center" });
}
