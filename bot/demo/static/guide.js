// The checklist, and the facts beside it.

import { changeCompany } from "./company.js";
import { byId, h, icon, sync } from "./dom.js";

/** `begin` gets the step that someone wants to take. */
export function drawGuide({ checklist, company, paused, kept_in: keptIn }, begin) {
  const next = checklist.find((step) => !step.done), done = checklist.filter((step) => step.done).length;
  const items = checklist.map((step, at) => ({
    key: step.title,
    data: [step, step === next],
    draw: () => drawStep(step, at + 1, step === next, begin),
  }));
  sync(byId("steps"), items);
  Object.assign(byId("steps-done"), { max: checklist.length, value: done });
  byId("steps-count").textContent = `${done} of ${checklist.length}`;
  byId("finished").hidden = Boolean(next);
  byId("resume").hidden = !paused;
  byId("company").textContent = company || "not named.";
  byId("change-company").onclick = () => changeCompany(company);
  byId("kept").textContent = keptIn ? `The record is kept in ${keptIn}.` : "The record is deleted when you stop the demo.";
}

function drawStep(step, number, isNext, begin) {
  const mark = h("span.mark", {}, step.done ? [icon("done"), h("span.unseen", {}, "Done: ")] : String(number));
  const label = step.sample ? "Send the sample" : step.button ? "Show me the button" : `Type ${step.typed}`;
  const start = h(isNext ? "button.primary" : "button", { onclick: () => begin(step) }, label);
  const details = h("details", { open: isNext }, h("summary", {}, mark, step.title), h("p", {}, step.how), start);
  return h(step.done ? "li.done" : isNext ? "li.next" : "li", { tabIndex: -1 }, details);
}
