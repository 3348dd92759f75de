// A line for each owner over the whole game. Each ends in its owner's badge, so that colour is
// not the only way to tell them.

const PLOT = { left: 26, right: 278, top: 6, bottom: 100 };
const BADGE = 13;

class Chart {
  constructor(track, number, owners, seek) {
    const { frames } = track;
    const { left, right, top, bottom } = PLOT;
    const series = owners.map((_, owner) => frames.map((frame) => frame.tallies[number][owner]));
    const most = 2 * Math.ceil(series.flat().reduce((a, b) => Math.max(a, b), 1) / 2);
    const steps = Math.max(1, frames.length - 1);
    this.x = (index) => left + ((right - left) * index) / steps;
    const y = (value) => bottom - ((bottom - top) * value) / most;
    const scale = (words, x, y, anchor) =>
      svg("text", { class: "scale", x, y, "text-anchor": anchor }, words);

    const title = `${track.charts[number]} by turn`;
    this.node = svg("svg", { viewBox: "0 0 308 116", role: "img", "aria-label": title });
    for (const value of [0, most / 2, most]) {
      this.node.append(
        svg("path", { class: "rule", d: `M${left} ${y(value)}H${right}` }),
        scale(value, left - 5, y(value) + 3, "end"),
      );
    }
    this.node.append(
      scale(`turn ${frames[0].turn}`, left, bottom + 13, "start"),
      scale(frames.at(-1).turn, right, bottom + 13, "end"),
    );

    const ends = spread(series.map((values) => y(values.at(-1))));
    series.forEach((values, owner) => {
      const points = values.map((value, index) => `${this.x(index)},${y(value)}`).join(" ");
      const line = { points, fill: "none", "stroke-linejoin": "round" };
      const [x, end] = [right + 20, ends[owner]];
      this.node.append(
        // The dark edge keeps a pale colour in sight.
        svg("polyline", { ...line, stroke: "#1c2127", "stroke-width": 2.8, opacity: 0.55 }),
        svg("polyline", { ...line, stroke: owners[owner].color, "stroke-width": 1.9 }),
        svg("path", { class: "leader", d: `M${right} ${y(values.at(-1))}L${x - 6} ${end}` }),
        shape(owners[owner].badge, { transform: `translate(${x} ${end}) scale(0.7)` }),
      );
    });

    // Lines meet and cross, so each also wears its badge twice on the way, where no other does.
    series.forEach((values, owner) => {
      for (const half of [0, 0.5]) {
        const share = half + (owner + 0.7) / (2 * owners.length + 1);
        const index = Math.round(share * (frames.length - 1));
        const transform = `translate(${this.x(index)} ${y(values[index])}) scale(0.5)`;
        this.node.append(shape(owners[owner].badge, { transform }));
      }
    });

    this.cursor = this.node.appendChild(svg("path", { class: "now" }));
    this.node.addEventListener("click", ({ clientX, clientY }) => {
      const at = new DOMPoint(clientX, clientY).matrixTransform(this.node.getScreenCTM().inverse());
      seek(Math.round(((at.x - left) * steps) / (right - left)));
    });
  }

  show(index) {
    this.cursor.setAttribute("d", `M${this.x(index)} ${PLOT.top}V${PLOT.bottom}`);
  }
}

/** Heights near those wanted, at which the badges clear each other as far as there is room. */
function spread(wanted) {
  const gap = Math.min(BADGE, (PLOT.bottom - PLOT.top) / (wanted.length - 1));
  const order = [...wanted.keys()].sort((a, b) => wanted[a] - wanted[b]);
  const heights = [];
  let above = -Infinity;
  order.forEach((owner, rank) => {
    const lowest = PLOT.bottom - gap * (order.length - 1 - rank);
    above = heights[owner] = Math.min(Math.max(wanted[owner], above + gap), lowest);
  });
  return heights;
}
