// The page: the sender's screen beside the lawyer's or the signer's. A phone shows one at a time.

import { act, watch } from "./api.js";
import { badge, byId, h, pointAt, sync, toast } from "./dom.js";
import { drawGuide } from "./guide.js";
import { firstLine } from "./message.js";
import { HOME, Pane } from "./pane.js";
import { BOT } from "./post.js";
import { closeViewer } from "./viewer.js";

const GUIDE = "guide";
const screen = document.body.dataset;
let panes = [], sender, lawyer, signer;

function setUp(content) {
  const sample = (name, { label, about }) => ({ label, about, send: () => sendSample(name, sender.open) });
  const signed = sample("signed", { label: "Signed copy", about: "The approved sample, signed by both sides." });
  const samples = [Object.entries(content.samples).map((entry) => sample(...entry)), [], [signed]];
  panes = [sender, lawyer, signer] = content.seats.map((seat, at) => new Pane(seat, content, samples[at], drawSwitches));
  byId("viewer").before(...panes.map((pane) => pane.element));
  const skipTo = (pane) => (turnTo(pane, pane.open === HOME ? pane.seat.conversations[0] : pane.open), pane.composer.input.focus());
  byId("skip").append(...panes.map((pane) => h("button", { onclick: () => skipTo(pane) }, `Type as ${pane.name}`)));
  Object.assign(screen, { front: sender.user, right: lawyer.user });
  for (const pane of panes) {
    pane.update(content, []);
    pane.scroller.scrollTop = pane.scroller.scrollHeight;
  }
}

function turnTo(pane, conversation = pane.open) {
  closeViewer();
  screen.front = pane.user;
  if (pane !== sender) screen.right = pane.user;
  pane.show(conversation);
}

async function sendSample(name, conversation) {
  try {
    const [landedIn] = await act("POST", `samples/${name}`, { conversation: name === "signed" ? "intake" : conversation });
    turnTo(name === "signed" ? signer : sender, landedIn);
  } catch (error) {
    toast(error.message);
  }
}

function beginStep(step) {
  if (step.sample) return sendSample(step.sample, "intake");
  const pane = panes.find((each) => each.user === step.user);
  turnTo(pane, pane.seat.conversations[0]);
  if (step.typed) {
    pane.composer.input.value = step.typed;
    pane.composer.replyIn(null);
    return pointAt(pane.composer.element.querySelector(".primary"), "nearest");
  }
  const button = [...pane.element.querySelectorAll(`[data-action="${step.button}"]`)].at(-1);
  if (button) pointAt(button);
  else toast("No card is waiting for a decision. Take the earlier steps first.");
}

function drawSwitches() {
  const item = (pane, isCurrent) => {
    const onclick = () => (turnTo(pane), pane.scroller.focus({ preventScroll: true }));
    const draw = () => h("button", { "aria-current": isCurrent, onclick }, `${pane.name} `, h("span.job", {}, pane.job), badge(pane.allUnread));
    return { key: pane.user, data: [isCurrent, pane.allUnread], draw };
  };
  const toGuide = () => (closeViewer(), (screen.front = GUIDE), drawSwitches());
  const atGuide = screen.front === GUIDE;
  const guide = { key: GUIDE, data: atGuide, draw: () => h("button", { "aria-current": atGuide, onclick: toGuide }, "Checklist") };
  sync(byId("switcher"), [guide, ...panes.map((pane) => item(pane, screen.front === pane.user))]);
  sync(lawyer.others, [item(signer, false)]);
  sync(signer.others, [item(lawyer, false)]);
}

function showStatus(kind, text) {
  if (byId("status").textContent !== text) Object.assign(byId("status"), { className: `status ${kind}`, textContent: text });
}

function show(state) {
  if (!state) return showStatus("stopped", "Stopped");
  const { content, work } = state;
  if (content) {
    if (!panes.length) setUp(content);
    drawGuide(content, beginStep);
    showStatus(...(content.paused ? ["paused", "Paused"] : ["running", "Running"]));
    byId("audit-count").textContent = `Audit log: ${content.audit_entries} ${content.audit_entries === 1 ? "entry" : "entries"}`;
  }
  const news = panes.flatMap((pane) => pane.update(content ?? undefined, work)).filter((post) => post.author === BOT);
  if (news.length) byId("news").textContent = news.map((post) => (post.message ? firstLine(post.message) : post.text)).join(". ");
  drawSwitches();
}

// The desk's links are all to threads, as "#conversation/thread".
addEventListener("click", (event) => {
  const link = event.target.closest?.(".message a");
  if (!link) return;
  event.preventDefault();
  const [conversation, thread] = link.hash.slice(1).split("/");
  const here = panes.filter((pane) => pane.element.contains(link));
  const pane = [...here, ...panes].find((each) => each.seat.conversations.includes(conversation));
  link.closest("dialog")?.close();
  turnTo(pane, conversation);
  const frame = pane.element.querySelector(`[data-thread="${CSS.escape(thread)}"]`);
  if (frame) pointAt(frame, "start");
});

// Without this, a dropped file would replace the page.
for (const name of ["dragover", "drop"]) {
  addEventListener(name, (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
}

// A file that misses every pane is for Dana to send.
addEventListener("drop", (event) => {
  if (!sender || !event.dataTransfer.files.length || event.target.closest?.(".pane, dialog")) return;
  turnTo(sender);
  sender.take(event.dataTransfer);
});

watch(show);
