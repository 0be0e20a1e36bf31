// A file, open beside the thread that it is in.

import { call } from "./api.js";
import { byId, h, icon, iconButton } from "./dom.js";

const viewer = byId("viewer");
let opener = null;

export function downloadLink(file) {
  const properties = { href: `api/files/${file.id}`, download: file.name, title: "Download" };
  return h("a.icon", { ...properties, "aria-label": `Download ${file.name}` }, icon("download"));
}

/** `user` is whose pane stays on the screen. */
export async function openViewer(file, user) {
  opener = document.activeElement;
  const body = h("div.sheets", { tabIndex: 0, role: "document" }, h("p.working", {}, "Opening it"));
  const zoom = iconButton("zoom", "Zoom", () => (zoom.ariaPressed = String(body.classList.toggle("zoomed"))));
  const title = h("h2", { id: "viewer-title" }, file.name);
  viewer.replaceChildren(h("header", {}, title, zoom, downloadLink(file), iconButton("close", "Close", closeViewer)), body);
  viewer.hidden = false;
  document.body.dataset.beside = user;
  body.focus();
  try {
    body.replaceChildren(...drawPreview(file, await call("GET", `files/${file.id}/preview`)));
  } catch (error) {
    body.replaceChildren(h("p.remark", {}, `I can't show this file here, but you can download it. ${error.message}`));
  }
}

export function closeViewer() {
  if (viewer.hidden) return;
  viewer.hidden = true;
  viewer.replaceChildren();
  delete document.body.dataset.beside;
  opener?.focus({ preventScroll: true });
}

function drawPreview(file, { pages, runs }) {
  if (pages.length === 0) {
    const what = runs.some((run) => run.change) ? "text, with its tracked changes marked" : "text";
    const remark = `This is the file's ${what}. Download it to see the file itself.`;
    return [h("p.remark", {}, remark), h("div.sheet.words", {}, runs.map(drawRun))];
  }
  return pages.map(({ width, height, text }, index) =>
    h("img.sheet", { loading: "lazy", width, height, alt: `Page ${index + 1}. ${text}`, src: `api/files/${file.id}/pages/${index}` }),
  );
}

function drawRun({ text, change }) {
  const lines = text.split("\n").flatMap((line, at) => (at ? [h("span.gap"), line] : [line]));
  const run = h({ deleted: "del", inserted: "ins" }[change] ?? "span");
  // One at a time, since a long document has more lines than a call can take as arguments.
  for (const each of lines) run.append(each);
  return run;
}

addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !document.querySelector("dialog")) closeViewer();
});
