// The moment on show, kept in the address's fragment: #turn=12&seat=red&camera=410,250,300

const SETTLING = 400; // milliseconds; browsers refuse to change an address many times a second

class Address {
  #timer = null;

  /** `describe` gives the moment as strings, and `restore` shows one. */
  constructor(describe, restore) {
    this.describe = describe;
    const read = () => {
      this.#cancel();
      restore(Object.fromEntries(new URLSearchParams(location.hash.slice(1))));
      this.written = this.#fragment();
    };
    addEventListener("hashchange", read);
    this.read = read;
  }

  /** Makes a change that Back takes back. */
  jump(change) {
    if (this.#timer) this.settle();
    change();
    this.#write("pushState");
  }

  /** For a change among many, as in playing or dragging. It amends the last jump. */
  drift() {
    this.#timer ??= setTimeout(() => this.settle(), SETTLING);
  }

  settle() {
    this.#write("replaceState");
  }

  #write(how) {
    this.#cancel();
    const fragment = this.#fragment();
    if (fragment !== this.written) history[how](null, "", (this.written = fragment));
  }

  #cancel() {
    clearTimeout(this.#timer);
    this.#timer = null;
  }

  #fragment() {
    const given = Object.entries(this.describe()).filter(([, value]) => value);
    return `#${new URLSearchParams(given).toString().replaceAll("%2C", ",")}`;
  }
}
