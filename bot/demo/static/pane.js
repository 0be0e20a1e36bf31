// One person's screen: their conversations, their list of NDAs, and the box to type in.

import { Composer } from "./composer.js";
import { press } from "./dialogs.js";
import { badge, h, icon, sync, toast } from "./dom.js";
import { drawMessage } from "./message.js";
import { avatar, BOT } from "./post.js";
import { Threads } from "./threads.js";

export const HOME = "home";

const CONVERSATIONS = {
  intake: {
    label: "# nda-intake",
    placeholder: "Drop an NDA, or ask @firstread",
    empty: ["Drop an NDA here", "Word, PDF, a scan or an email all work. Or start with a sample below."],
  },
  legal: {
    label: "# legal",
    placeholder: "Type /nda help, or ask @firstread",
    empty: ["Nothing for Legal yet", "Each NDA that needs a decision comes here as a card, with its findings and buttons."],
  },
  direct: {
    label: "Direct message",
    placeholder: "Message firstread",
    empty: ["Just you and the bot", "An NDA that you send here stays out of the channel. Files to sign arrive here too."],
  },
};

const about = (conversation) => CONVERSATIONS[conversation.split("-")[0]];

export class Pane {
  #content;
  #work = [];
  #seen;

  /** `samples` are `{label, about, send}`. `onChange` is called when the person opens another conversation. */
  constructor(seat, content, samples, onChange) {
    Object.assign(this, { user: seat.user, name: seat.name, job: seat.job, open: seat.conversations[0], onChange });
    this.#seen = new Set(content.posts.map((post) => post.id));
    this.composer = new Composer(this.user, this.name);
    this.threads = new Threads(this.user, (thread) => this.composer.replyIn(thread));
    this.tabs = h("nav.tabs", { "aria-label": `${this.name}'s conversations` });
    this.page = h("div.page");
    this.scroller = h("div.scroller", { tabIndex: 0, role: "group", "aria-label": `${this.name}'s messages` }, this.page, this.threads.element);
    const chips = samples.map(({ label, about, send }) => h("button", { title: about, onclick: send }, icon("file"), label));
    this.foot = h("div.foot", {}, chips.length > 0 && h("div.samples", { role: "group", "aria-label": "Samples" }, chips), this.composer.element);
    this.others = h("div.others");
    const header = h("header", {}, avatar(this.user), h("h2", {}, this.name, " ", h("span", {}, this.job)), this.others);
    this.element = h("section.pane", { id: this.user, "aria-label": `${this.name}'s screen` }, header, this.tabs, this.scroller, this.foot);
    this.#takeDrops();
  }

  get seat() {
    return this.#content.seats.find((seat) => seat.user === this.user);
  }

  /** Returns the posts that have just come into view. */
  update(content = this.#content, work = this.#work) {
    [this.#content, this.#work] = [content, work];
    const posts = this.#postsIn(this.open);
    this.threads.draw(posts, work);
    this.#drawPage();
    this.foot.hidden = this.open === HOME;
    if (this.open !== HOME) this.composer.update(content, this.open, about(this.open).placeholder);
    const fresh = this.element.offsetParent ? posts.filter((post) => !post.deleted && !this.#seen.has(post.id)) : [];
    for (const post of fresh) this.#seen.add(post.id);
    if (fresh.length) this.threads.reveal(fresh.map((post) => post.id), this.scroller);
    this.#drawTabs();
    return fresh;
  }

  show(conversation) {
    const moved = conversation !== this.open;
    this.open = conversation;
    const fresh = this.update();
    if (moved && !fresh.length) this.scroller.scrollTop = conversation === HOME ? 0 : this.scroller.scrollHeight;
    this.onChange();
  }

  /** Attaches what was dropped, as a reply in `thread` if there is one. */
  take({ items }, thread = null) {
    const dropped = [...items].filter((item) => item.kind === "file");
    const files = dropped.filter((item) => !item.webkitGetAsEntry()?.isDirectory).map((item) => item.getAsFile());
    if (files.length < dropped.length) toast("A folder can't be sent. Drop the files in it, or a ZIP of it.");
    if (this.open === HOME) this.show(this.seat.conversations[0]);
    if (thread) this.composer.replyIn(thread);
    this.composer.attach(files);
  }

  /** New posts in the intake channel count as unread only for the sender. */
  unread(conversation) {
    if (conversation === "intake" && this.seat.conversations[0] !== conversation) return 0;
    const isNews = (post) => post.author === BOT && !post.deleted && (post.message || !post.thread);
    return this.#postsIn(conversation).filter((post) => isNews(post) && !this.#seen.has(post.id)).length;
  }

  get allUnread() {
    return this.seat.conversations.reduce((sum, conversation) => sum + this.unread(conversation), 0);
  }

  #postsIn(conversation) {
    return this.#content.posts.filter((post) => post.conversation === conversation && ["", this.user].includes(post.only_for));
  }

  #drawPage() {
    const { home } = this.seat;
    if (this.open === HOME) {
      const draw = () => h("div.thread.home", { tabIndex: -1 }, drawMessage(home, (button) => press(this.user, button, null)));
      sync(this.page, [{ key: HOME, data: home, draw }]);
    } else {
      const [title, text] = about(this.open).empty;
      const draw = () => h("div.empty", {}, icon("file"), h("h3", {}, title), h("p", {}, text));
      sync(this.page, this.threads.element.children.length ? [] : [{ key: "empty", data: title, draw }]);
    }
  }

  #drawTabs() {
    const { conversations } = this.seat;
    const tabs = [...conversations, HOME].map((key) => {
      const label = key !== HOME ? about(key).label : conversations.includes("legal") ? "Queue" : "My NDAs";
      const [isOpen, unread] = [key === this.open, this.unread(key)];
      const draw = () => h("button", { "aria-current": isOpen, onclick: () => this.show(key) }, label, badge(unread));
      return { key, data: [isOpen, unread], draw };
    });
    sync(this.tabs, tabs);
  }

  /** A file that is dropped on the foot of a thread is a reply there. Anywhere else it starts a new one. */
  #takeDrops() {
    const mark = (target) => {
      for (const each of [this.element, ...this.element.querySelectorAll(".dropping")]) each.classList.remove("dropping");
      target?.classList.add("dropping");
    };
    const targetOf = (event) => event.target.closest(".reply") ?? this.element;
    this.element.ondragover = (event) => mark(event.dataTransfer.types.includes("Files") ? targetOf(event) : null);
    this.element.ondragleave = () => mark(null);
    this.element.ondrop = (event) => {
      mark(null);
      if (event.dataTransfer.files.length) this.take(event.dataTransfer, this.threads.threadAt(targetOf(event)));
    };
  }
}
