// @ts-check
// The instance as text, which is what the solvers read, and the reader's complaints at their places.

/** @typedef {{type: string, message: string, line?: number, column?: number}} Remark */

const EXCERPT = 40; // characters on each side of a place

class Editor {
  /** @param {OnEdit} onEdit */
  constructor(onEdit) {
    const plain = { spellcheck: "false", autocapitalize: "off", autocomplete: "off", wrap: "off" };
    this.box = html("textarea", { id: "input", rows: 10, ...plain });
    this.box.addEventListener("input", () => {
      this.grid.read(this.box.value);
      onEdit(this.box.value);
    });
    this.grid = new ClickGrid((text, replaces) => {
      this.box.value = text;
      onEdit(text, replaces);
    });
    this.remarks = html("div", { id: "remarks", role: "alert" });
    this.label = html("label", { for: "input" });
    const typed = html("div", {}, this.label, this.box, this.remarks);
    this.element = html("div", { class: "columns" }, typed, this.grid.element);
  }

  /**
   * @param {ProblemFacts} problem
   * @param {string} input
   */
  show({ name, reads }, input) {
    this.label.textContent = say("input", { reads });
    this.box.value = input;
    this.grid.layout = LAYOUTS[name];
    this.grid.read(input);
  }

  /** @param {Remark[]} remarks */
  showRemarks(remarks) {
    this.box.ariaInvalid = String(remarks.some(({ type }) => type === "error"));
    this.remarks.replaceChildren(...remarks.map((remark) => this.describe(remark)));
  }

  /**
   * With its line, in which the place is marked. A click takes the cursor there.
   * @param {Remark} remark
   */
  describe({ type, message, line, column = 1 }) {
    const tone = { class: type === "error" ? "fail" : "undecided" };
    if (!line) return html("p", tone, message);
    const lines = this.box.value.split("\n");
    const characters = [...(lines[line - 1] ?? "")];
    const part = (/** @type {number} */ from, /** @type {number} */ to) =>
      characters.slice(Math.max(from, 0), to).join("");
    const at = Math.max(column - 1, 0);
    const offset = sum(lines.slice(0, line - 1).map(({ length }) => length + 1)) + part(0, at).length;
    const goThere = () => {
      this.box.focus();
      this.box.setSelectionRange(offset, offset + part(at, at + 1).length);
    };
    const marked = [part(at - EXCERPT, at), html("mark", {}, part(at, at + 1) || " "), part(at + 1, at + EXCERPT)];
    const excerpt = fill(button("", goThere, { class: "excerpt" }), {}, marked);
    return html("div", {}, html("p", tone, say("place", { line, column: at + 1 }), message), excerpt);
  }
}
