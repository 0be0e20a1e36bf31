// A conversation, with each thread's replies under its first post.

import { lastAct } from "./api.js";
import { h, icon, sync } from "./dom.js";
import { firstLine } from "./message.js";
import { BOT, drawPost } from "./post.js";

const MARGIN = 24;

/** The bot keeps out of most talk in a channel, as it does in Slack. Without a note, the demo would seem broken. */
function whyUnanswered(post) {
  const isChannel = !post.conversation.startsWith("direct");
  if (post.author === BOT || post.acknowledged || !isChannel) return [];
  const text = post.files.length
    ? post.conversation === "legal" && "The bot reads no NDA here. Post it in # nda-intake, or in a direct message."
    : !/@firstread\b/i.test(post.text) && "To get an answer in a channel, mention @firstread, or ask in an NDA's thread.";
  return text ? [{ key: "unanswered", data: text, draw: () => h("p.remark.unanswered", {}, text) }] : [];
}

export class Threads {
  #user;
  #onReply;
  #titles = new Map();
  // When the bot began to work in each thread.
  #startedAt = new Map();
  // The first post to arrive since someone last did something.
  #anchor = { id: "", act: -1 };

  /** `onReply` gets `{id, title}`. */
  constructor(user, onReply) {
    [this.#user, this.#onReply] = [user, onReply];
    this.element = h("div.threads");
  }

  draw(posts, work) {
    const replies = (first) => posts.filter((post) => post.thread === first.id && !post.deleted);
    const firsts = posts.filter((post) => !post.thread && (!post.deleted || replies(post).length));
    const frames = firsts.map(({ id }) => ({ key: id, data: id, draw: () => h("article.thread", { tabIndex: -1, "data-thread": id }) }));
    sync(this.element, frames).forEach((frame, at) => {
      const first = firsts[at], canReply = !first.deleted && !first.only_for;
      if (canReply) this.#titles.set(first.id, first.files[0]?.name || first.text || firstLine(first.message));
      else this.#titles.delete(first.id);
      const parts = [first, ...replies(first)].map((post) => ({ key: post.id, data: post, draw: () => drawPost(post, this.#user) }));
      const reply = () => h("button.reply", { onclick: () => this.#onReply(this.threadAt(frame)) }, icon("reply"), "Reply in thread");
      const notes = [...this.#progress(first.id, work), ...(parts.length === 1 ? whyUnanswered(first) : [])];
      sync(frame, [...parts, ...notes, ...(canReply ? [{ key: "reply", data: "", draw: reply }] : [])]);
    });
  }

  /** The thread that this element is in, if one can reply there. */
  threadAt(element) {
    const id = element.closest("[data-thread]")?.dataset.thread;
    return this.#titles.has(id) ? { id, title: this.#titles.get(id) } : null;
  }

  /** Scrolls to new posts, but never so far that the first of them is lost: that one is usually the answer. */
  reveal(ids, scroller) {
    const find = (id) => this.element.querySelector(`[data-post="${id}"]`);
    if (this.#anchor.act !== lastAct() || !find(this.#anchor.id)) this.#anchor = { id: ids[0], act: lastAct() };
    const top = find(this.#anchor.id).getBoundingClientRect().top, view = scroller.getBoundingClientRect();
    const bottom = find(ids.at(-1)).getBoundingClientRect().bottom + 2 * MARGIN;
    scroller.scrollBy(0, Math.min(Math.max(bottom - view.bottom, 0), top - view.top - MARGIN));
  }

  #progress(thread, work) {
    const doing = work.find((each) => each.thread === thread)?.doing;
    if (!doing) return this.#startedAt.delete(thread), [];
    if (!this.#startedAt.has(thread)) this.#startedAt.set(thread, Date.now());
    const seconds = Math.floor((Date.now() - this.#startedAt.get(thread)) / 1000);
    const text = seconds < 2 ? doing : `${doing} · ${seconds} s`;
    return [{ key: "work", data: text, draw: () => h("p.working", {}, text) }];
  }
}
