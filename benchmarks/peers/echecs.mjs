// Seconds that @echecs/elo takes to rate a month that is already in memory: the median of five, once warm.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [peers, file] = process.argv.slice(2);
const { update } = await import(pathToFileURL(`${peers}/node_modules/@echecs/elo/dist/index.js`));
const rows = readFileSync(file, "utf8").trim().split("\n").slice(1).map((line) => line.split(",").map(Number));
const [white, black, whiteRating, blackRating, halves] = [0, 1, 2, 3, 4].map((at) => Int32Array.from(rows, (row) => row[at]));
const ratings = new Int32Array(rows.reduce((most, row) => Math.max(most, row[0], row[1]), 0) + 1);

function month() {
  white.forEach((_, at) => ([ratings[white[at]], ratings[black[at]]] = [whiteRating[at], blackRating[at]]));
  const began = performance.now();
  for (let at = 0; at < white.length; at++) {
    const rated = update(ratings[white[at]], ratings[black[at]], halves[at] / 2);
    ratings[white[at]] = rated[0];
    ratings[black[at]] = rated[1];
  }
  return (performance.now() - began) / 1000;
}

month();
console.log(Array.from({ length: 5 }, month).sort((one, other) => one - other)[2]);
