#pragma once

#include <string_view>

namespace svmrates {

inline constexpr std::string_view kPageStyle = R"(
body { font: 15px/1.45 system-ui, sans-serif; color: #1b1b1b; background: #fff; max-width: 1700px; margin: 0 auto;
       padding: 8px 16px 60px; overflow-wrap: break-word }
h1 { font-size: 26px; margin: 14px 0 2px } h2 { font-size: 19px; margin: 24px 0 8px } h3 { font-size: 15px; margin: 14px 0 4px }
a { color: #005a8f } nav a, .downloads a { margin-right: 14px; display: inline-block }
p { margin: 8px 0 } ul { margin: 4px 0; padding-left: 22px } p, ul, pre { max-width: 1000px }
[hidden] { display: none !important } [id] { scroll-margin-top: 56px }
.key { columns: 380px; column-gap: 28px; font-size: 13px; margin: 0 } .key div { break-inside: avoid; padding: 1px 0 }
.key dt, .key dd { display: inline; margin: 0 } .key dt { font-weight: bold }
.table { overflow: auto; max-height: 80vh; width: fit-content; max-width: 100%; margin: 8px 0 }
table { border-collapse: collapse; font-size: 14px; font-variant-numeric: tabular-nums }
th, td { padding: 3px 9px; text-align: left; vertical-align: top; border-bottom: 1px solid #e4e4e4 }
th { position: sticky; top: 0; background: #f1f1f1 } tr:hover td { background: #f7f7f7 } tr:has(:target) { background: #fff6d6 }
th button { all: unset; cursor: pointer } th button:focus-visible { outline: 2px solid #005a8f }
th button::after { content: " ↕"; color: #888 }
th[aria-sort=ascending] button::after { content: " ↑"; color: inherit }
th[aria-sort=descending] button::after { content: " ↓"; color: inherit }
input, select { font: inherit; max-width: 100% } #filters > * { margin-right: 8px; white-space: nowrap }
.number { text-align: right } .number, .short { white-space: nowrap }
.verdict { padding: 1px 7px; border-radius: 9px; white-space: nowrap; background: #eee; color: inherit; font-weight: normal }
a.verdict { display: inline-block; margin: 2px 0 }
.tight { background: #bfe8dc } .faster, .consistent { background: #d3e9f8 } .vanishes { background: #f2dde9 }
.slower { background: #f6c9a8; font-weight: bold } .inconclusive { background: #fbebc4 }
.violation { background: #a31500; color: #fff; font-weight: bold }
.warning { border-left: 4px solid #d55e00; background: #fdf1e7; padding: 7px 12px }
.aside, figcaption { color: #555; font-size: 13px }
details { border-top: 1px solid #ddd; padding: 6px 0 } summary { cursor: pointer } details[open] summary { font-weight: bold }
.figures { display: flex; flex-wrap: wrap; gap: 14px; margin: 12px 0 }
figure { margin: 0; max-width: 100%; break-inside: avoid } figcaption { width: 0; min-width: 100% } img { max-width: 100% }
pre { background: #f4f4f4; padding: 8px 12px; white-space: pre-wrap; overflow-wrap: anywhere }
@media screen and (max-width: 820px) {
  body { padding: 4px 6px 40px } h1 { font-size: 21px }
  .judged { max-height: none; width: auto } .judged :is(table, thead, tbody) { display: block }
  .judged tr { display: flex; flex-wrap: wrap; gap: 0 10px; padding: 5px 0; border-bottom: 1px solid #ddd }
  .judged :is(th, td) { position: static; border: 0; padding: 1px 0; min-width: 0; background: none }
  .judged thead tr { background: #f1f1f1 } .judged td:empty { display: none } .judged .lead { order: -1 }
  .judged td[data-label]::before { content: attr(data-label) " "; color: #666; font-size: 12px }
}
@media print { .table { max-height: none; overflow: visible } nav, #filters { display: none } }
)";

// Sorts, filters and unfolds. Without it the tables are still whole, and the links still lead to their rows.
inline constexpr std::string_view kPageScript = R"js(
"use strict";
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const rates = document.querySelector("#verdicts table");
const narrow = matchMedia("screen and (max-width: 700px)");
const words = document.getElementById("words"), verdict = document.getElementById("verdict");

// A row must hold every word. "alpha=2" asks that of one column, and for its whole entry.
function filter() {
  const headings = all("th", rates).map(th => th.textContent.toLowerCase());
  const terms = words.value.toLowerCase().split(/\s+/).filter(Boolean);
  const rows = [...rates.tBodies[0].rows];
  for (const row of rows) {
    const entries = [...row.cells].map(td => td.textContent.toLowerCase());
    const holds = term => {
      const [heading, value] = term.split("=");
      return value && headings.includes(heading) ? entries[headings.indexOf(heading)] === value
                                                 : entries.some(entry => entry.includes(term));
    };
    row.hidden = !(terms.every(holds) && ["", entries[headings.indexOf("verdict")]].includes(verdict.value));
  }
  document.getElementById("shown").value = `${rows.filter(row => !row.hidden).length} of ${rows.length} rows`;
}

// Numbers by value, and before text. Empty entries come last either way.
function sort(th) {
  const sign = th.getAttribute("aria-sort") === "ascending" ? -1 : 1, body = th.closest("table").tBodies[0];
  for (const other of th.parentNode.cells) other.removeAttribute("aria-sort");
  th.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const keyed = [...body.rows].map(row => {
    const text = row.cells[th.cellIndex].textContent, power = /^2\^(\d+)$/.exec(text);
    const number = text === "inf" ? Number.MAX_VALUE : power ? 2 ** power[1] : parseFloat(text.replace(/^\[/, ""));
    return {row, text, number, rank: text === "" || text === "-" ? 2 : Number(isNaN(number))};
  });
  keyed.sort((a, b) => a.rank - b.rank || sign * (a.number - b.number || a.text.localeCompare(b.text, "en", {numeric: true})));
  body.append(...keyed.map(({row}) => row));
}

function offer(figure) {
  const link = figure.querySelector("a[download]");
  link.href = figure.querySelector("img").src;
  link.hidden = false;
}

// Takes a compressed attribute off the element.
function inflated(element, name) {
  const bytes = Uint8Array.from(atob(element.dataset[name]), letter => letter.charCodeAt(0));
  delete element.dataset[name];
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("deflate-raw")));
}

const address = svg => "data:image/svg+xml," + encodeURIComponent(svg);

async function addNarrow(picture) {
  const srcset = address(await inflated(picture, "narrow").text());
  picture.prepend(Object.assign(document.createElement("source"), {media: narrow.media, srcset}));
}

async function unpack(figures) {
  const svgs = (await inflated(figures, "packed").text()).split("\n");
  all("figure", figures).forEach((figure, index) => {
    const alt = figure.querySelector("figcaption").firstChild.textContent;
    figure.prepend(Object.assign(new Image(), {src: address(svgs[index]), alt}));
    offer(figure);
  });
}

// Brings what a link points to into sight.
function follow(hash) {
  const target = document.getElementById(hash.slice(1));
  if (!target) return;
  if (target.dataset.verdict || target.closest("tr")?.hidden) {
    words.value = "";
    verdict.value = target.dataset.verdict ?? "";
    filter();
  }
  const details = target.closest("details");
  if (details) details.open = true;
  (target.dataset.verdict ? rates.closest("section") : target).scrollIntoView();
}

// Headings become buttons, for the keyboard.
function addButtons(headings) {
  for (const th of headings.filter(th => !th.firstElementChild)) {
    const button = document.createElement("button");
    button.append(...th.childNodes);
    th.append(button);
  }
}

addButtons(all("section > .table th, details[open] th"));
all("figure").filter(figure => figure.querySelector("img")).forEach(offer);
const offerFile = async link => link.href = URL.createObjectURL(await inflated(link, "file").blob());
addEventListener("load", () => setTimeout(() => all("[data-file]").forEach(offerFile)));
narrow.onchange = () => narrow.matches && all("[data-narrow]").forEach(addNarrow);
narrow.onchange();
addEventListener("toggle", ({target}) => {
  addButtons(all("th", target));
  all("[data-packed]", target).forEach(unpack);
}, true);
addEventListener("click", event => {
  const th = event.target.closest("th"), link = event.target.closest("a[href^='#']");
  if (th) sort(th);
  if (link && link.hash === location.hash) setTimeout(follow, 0, link.hash);
});
addEventListener("hashchange", () => follow(location.hash));
if (rates) {
  words.oninput = verdict.onchange = filter;
  document.getElementById("filters").hidden = false;
  filter();
}
follow(location.hash);
)js";

}  // namespace svmrates
