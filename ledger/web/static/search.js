// The static site's search: the page lists everybody, and this hides those who do not fit.
const toKatakana = (letter) => String.fromCharCode(letter.charCodeAt(0) + 0x60);
const kanjiGroups = document.currentScript.dataset.kanji.split(" ");
const toCommonKanji = (kanji) => [...(kanjiGroups.find((group) => group.includes(kanji)) || kanji)][0];
const fold = (text) => text
  .normalize("NFKD")
  .toLowerCase()
  .replace(/[\u0300-\u036f'’]/g, "")
  .replace(/[ぁ-ゖ]/g, toKatakana)
  .replace(/\p{Script=Han}/gu, toCommonKanji);
const box = document.getElementById("q");
const rows = [...document.querySelectorAll("#found tbody tr")].map((row) => [row, fold(row.dataset.key).replace(/\s/g, "")]);

function filter() {
  const words = fold(box.value).split(/[\s,.]+/);
  for (const [row, key] of rows) row.hidden = !words.every((word) => key.includes(word));
  document.getElementById("nobody").hidden = rows.some(([row]) => !row.hidden);
}

box.value = new URLSearchParams(location.search).get("q") || "";
box.addEventListener("input", filter);
filter();
