// Edges draws arrows between nodes where the browser has put them.
class Edges {
  constructor(nodes) {
    this.origin = byId("edges").getBoundingClientRect();
    this.rows = [...groupBy(nodes.map((node) => this.place(node)), (box) => Math.round(box.top / 8)).values()].sort((a, b) => a[0].top - b[0].top);
  }

  place(node) {
    const box = node.getBoundingClientRect();
    return { x: box.left - this.origin.left + box.width / 2, top: box.top - this.origin.top, bottom: box.bottom - this.origin.top, width: box.width };
  }

  // gap returns the place nearest to x at which an edge can pass a row. One that ran behind a node would seem to end there.
  static gap(row, x) {
    const clear = (at, margin) => row.every((box) => Math.abs(at - box.x) >= box.width / 2 + margin);
    if (clear(x, 8)) return x;
    const beside = (margin) => row.flatMap((box) => [-1, 1].map((side) => box.x + side * (box.width / 2 + margin + 0.1))).filter((at) => clear(at, margin));
    const cost = (at) => Math.abs(at - x) + (clear(at, 8) ? 0 : 30);
    return [...beside(8), ...beside(2.3)].reduce((best, at) => (cost(at) < cost(best) ? at : best));
  }

  draw(from, to, className, avoidNodes) {
    const [start, end] = [this.place(from), this.place(to)];
    // An edge within a row, as in a cycle, arrives from below like one that goes up.
    const arrives = end.top > start.bottom ? 1 : -1;
    const leaves = end.bottom < start.top ? -1 : 1;
    const tip = arrives > 0 ? end.top : end.bottom;
    let [x, y] = [start.x, leaves > 0 ? start.bottom : start.top];
    let path = `M${x} ${y}`;
    const curve = (toX, toY) => {
      const bend = arrives === leaves ? Math.abs(toY - y) / 2 : 18;
      path += `C${x} ${y + leaves * bend} ${toX} ${toY - arrives * bend} ${toX} ${toY}`;
      [x, y] = [toX, toY];
    };
    // Edges land on the side that they come from, so that their arrows stay apart.
    const landing = () => end.x + Math.tanh((x - end.x) / 250) * (end.width / 2 - 12);
    for (const row of avoidNodes ? this.rows : []) {
      if (row[0].top <= y || row[0].bottom >= tip) continue;
      // Edges from one node share a lane; those from another keep out of it.
      const lane = Edges.gap(row.filter((box) => box.from !== from), x + (landing() - x) * (row[0].top - y) / (tip - y));
      row.push({ x: lane, width: 0, from });
      curve(lane, row[0].top);
      y = row[0].bottom;
      path += `V${y}`;
    }
    curve(landing(), tip - arrives * 5);
    const drawn = Edges.shape("g", "class", className);
    drawn.append(Edges.shape("path", "d", path), Edges.shape("polygon", "points", `${x},${tip} ${x - 3.2},${tip - arrives * 6} ${x + 3.2},${tip - arrives * 6}`));
    return drawn;
  }

  static shape(tag, attribute, value) {
    const made = document.createElementNS(byId("edges").namespaceURI, tag);
    made.setAttribute(attribute, value);
    return made;
  }
}

