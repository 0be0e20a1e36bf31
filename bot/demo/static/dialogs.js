// What a click can open: a question, a page to read, or a form.

import { act } from "./api.js";
import { h, iconButton, toast } from "./dom.js";
import { drawMessage } from "./message.js";

/** `post` is the id of the post that has the button, or null in the queue. */
export async function press(user, button, post) {
  if (button.confirm && !(await confirmed(button.confirm, button.label))) return;
  try {
    const reply = await act("POST", "clicks", { user, action: button.action, value: button.value, post });
    if (reply?.fields) {
      openForm(reply, (answers) => act("POST", "forms", { user, action: reply.action, value: reply.value, answers }));
    } else if (reply) {
      const pressInside = (next) => (page.close(), press(user, next, post));
      const page = open(button.label, h("div.dialog-body", { tabIndex: 0 }, drawMessage(reply, pressInside)));
    }
  } catch (error) {
    toast(error.message);
  }
}

export function confirmed(question, label) {
  const yes = h("button.primary", { onclick: () => dialog.close("yes") }, label);
  const no = h("button", { onclick: () => dialog.close(), autofocus: true }, "Cancel");
  const dialog = open("Are you sure?", h("p.dialog-body", {}, question), h("footer", {}, no, yes));
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes")));
}

/** `send` gets the answers by field name. If it gives a message, the form stays open and shows it. */
export function openForm(form, send) {
  const refusal = h("div.refusal", { role: "alert" });
  const element = h(
    "form",
    { autocomplete: "off" },
    h("div.dialog-body", {}, form.fields.map(drawField)),
    refusal,
    h(
      "footer",
      {},
      h("button", { type: "button", onclick: () => dialog.close() }, "Cancel"),
      h("button.primary", {}, form.submit),
    ),
  );
  element.onsubmit = async (event) => {
    event.preventDefault();
    if (element.ariaBusy) return;
    element.ariaBusy = "true";
    const data = new FormData(element);
    try {
      const reply = await send(Object.fromEntries(form.fields.map(({ name }) => [name, data.getAll(name).join(",")])));
      if (reply) refusal.replaceChildren(drawMessage(reply, async () => {}));
      else dialog.close();
    } catch (error) {
      refusal.replaceChildren(error.message);
    }
    element.ariaBusy = null;
  };
  const dialog = open(form.title, element);
  element.querySelector("input, textarea, select")?.focus();
}

function open(title, ...content) {
  const header = h("header", {}, h("h2", {}, title), iconButton("close", "Close", () => dialog.close()));
  const dialog = h("dialog", { "aria-label": title, onclose: () => dialog.remove() }, header, content);
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

function drawField(field) {
  const isPreset = field.kind === "choice" && field.initial;
  const label = [field.label, field.optional && !isPreset && h("span.optional", {}, " (optional)")];
  const hint = field.hint && h("small", {}, field.hint);
  if (field.kind !== "choices") return h("label.field", {}, h("span", {}, label), drawInput(field), hint);
  const chosen = field.initial.split(",");
  const boxes = Object.entries(field.options).map(([value, text]) =>
    h("label", {}, h("input", { type: "checkbox", name: field.name, value, checked: chosen.includes(value) }), text),
  );
  return h("fieldset.field", {}, h("legend", {}, label), h("div.choices", {}, boxes), hint);
}

function drawInput({ kind, name, initial, options, optional }) {
  const shared = { name, required: !optional };
  if (kind === "paragraph") return h("textarea", { ...shared, rows: 2, value: initial });
  if (kind !== "choice") return h("input", { ...shared, type: kind, value: initial });
  const choices = Object.entries(options).map(([value, text]) => new Option(text, value, false, value === initial));
  return h("select", shared, !(initial in options) && new Option("Choose…", ""), choices);
}
