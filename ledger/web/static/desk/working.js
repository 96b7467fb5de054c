// Says that the desk is working, from a moment after a button or a link is pressed until the answer comes.

const sign = document.getElementById("working");
const DELAY = 700; // Milliseconds.
const DOWNLOADED = "downloaded=1"; // A download leaves the page as it is, so the server marks one with this cookie.
let timer;

function start() {
  stop();
  timer = setInterval(() => {
    if (document.cookie.includes(DOWNLOADED)) stop();
    else sign.textContent ||= sign.dataset.text;
  }, DELAY);
}

function stop() {
  clearInterval(timer);
  sign.textContent = "";
  document.cookie = "downloaded=; Max-Age=0; Path=/";
}

function leavesThePage(click) {
  const link = click.target.closest("a[href]");
  const isElsewhere = click.ctrlKey || click.metaKey || click.shiftKey || link?.target;
  const isWithinThePage = link?.hash && link.pathname + link.search === location.pathname + location.search;
  return link && !isElsewhere && !isWithinThePage && !click.defaultPrevented;
}

document.addEventListener("submit", (submit) => submit.defaultPrevented || start());
document.addEventListener("click", (click) => leavesThePage(click) && start());
document.addEventListener("keydown", ({ key }) => key === "Escape" && stop()); // It stops the browser too.
addEventListener("pageshow", ({ persisted }) => persisted && stop());
