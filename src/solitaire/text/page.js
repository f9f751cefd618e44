"use strict";
const $ = (selector) => document.querySelector(selector);
const { title, summary, frames } = JSON.parse($("#play").textContent);
const [table, slider, list] = [$("#table"), $("#slider"), $("#moves")];
const RANKS = "A23456789TJQK";
const SUITS = { C: "\u2663", D: "\u2666", H: "\u2665", S: "\u2660" };
// Heights on the table, in its em.
const [FOUNDATIONS, LABELS, ROWS, OVERLAP, CARD] = [0.6, 5.5, 7, 1.35, 4.6];

const pretty = (text) => text.replace(/\b([2-9ATJQK])([CDHS])\b/g, (_, rank, suit) => rank.replace("T", "10") + SUITS[suit]);

function add(parent, tag, className, textContent) {
  return parent.appendChild(Object.assign(document.createElement(tag), { className, textContent }));
}

function put(element, x, y) {
  element.style.setProperty("--x", x);
  element.style.setProperty("--y", y);
}

const width = frames[0].rows.length;
const longest = frames.reduce((most, frame) => Math.max(most, ...frame.rows.map((row) => row.length / 2)), 1);
table.style.setProperty("--rows", width);
table.style.setProperty("--height", ROWS + (longest - 1) * OVERLAP + CARD + 0.6);
frames[0].rows.forEach((_, row) => {
  put(add(table, "div", "label", `row ${row}`), row, LABELS);
  put(add(table, "div", "place", ""), row, ROWS);
});
const cards = {};
Object.entries(SUITS).forEach(([suit, sign], index) => {
  put(add(table, "div", "place", sign), width - 4 + index, FOUNDATIONS);
  for (const rank of RANKS) {
    const card = add(table, "div", "DH".includes(suit) ? "card red" : "card", pretty(rank + suit));
    add(card, "span", "", sign);
    cards[rank + suit] = card;
  }
});

function show(wanted) {
  slider.value = wanted;
  const now = slider.valueAsNumber;
  const [frame, next] = [frames[now], frames[now + 1]];
  const lay = (name, x, y, height, down) => {
    const card = cards[name];
    put(card, x, y);
    card.style.zIndex = height + 1;
    card.classList.toggle("down", down);
    card.classList.toggle("moved", name === frame.moved);
    card.classList.toggle("coming", name === next?.moved);
  };
  Object.keys(SUITS).forEach((suit, index) => {
    const up = [...RANKS.slice(0, frame.foundations[index])];
    up.forEach((rank, height) => lay(rank + suit, width - 4 + index, FOUNDATIONS, height, false));
  });
  frame.rows.forEach((names, row) => {
    names.match(/../g)?.forEach((name, height) => lay(name, row, ROWS + height * OVERLAP, height, height < frame.face_down[row]));
  });
  const ending = frame.won ? "Won: no card lies on a lower one, so all can now go up in turn." : "";
  const done = now ? `Move ${now} of ${frames.length - 1}: ${frame.caption}` : frame.caption;
  $("#caption").textContent = pretty(`${done}\n${next ? `Next: ${next.caption}` : ending}`);
  $("#back").disabled = now === 0;
  $("#next").disabled = !next;
  [...list.children].forEach((item, index) => item.setAttribute("aria-current", index === now));
  list.scrollTop = list.children[now].offsetTop - list.clientHeight / 2;
}

document.title = $("h1").textContent = title;
$("#summary").textContent = summary;
slider.max = frames.length - 1;
frames.forEach((frame, index) => (add(list, "li", "", pretty(frame.caption)).onclick = () => show(index)));
const step = (by) => show(slider.valueAsNumber + by);
slider.oninput = () => step(0);
$("#back").onclick = () => step(-1);
$("#next").onclick = () => step(1);
onkeydown = (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1, Home: -frames.length, End: frames.length }[event.key];
  if (by && !(event.altKey || event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    step(by);
  }
};
show(0);
