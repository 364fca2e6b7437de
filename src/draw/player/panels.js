// The panels of the player. Each is built once and returns a function that shows a step.
// Labels only ever go in through textContent.
function add(parent, tag, attributes = {}, text = "") {
  const inSvg = tag === "svg" || parent instanceof SVGElement;
  const element = inSvg ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return parent.appendChild(element);
}

function panel(parent, name, heading) {
  const section = add(parent, "section", { class: name });
  if (heading) add(section, "h4", {}, heading);
  return section;
}

function treePanel(parent, nodes) {
  const section = panel(parent, "tree", "Recursion tree");
  const svg = add(section, "svg", { role: "img", "aria-label": "The calls so far" });
  const breadth = nodes.reduce((most, node) => Math.max(most, node.x + node.width / 2 + 4), 1);
  const levels = nodes.reduce((most, node) => Math.max(most, node.level + 1), 1);
  const camera = { x: 0, y: 0 };
  // Moves only when the target nears an edge, so that the tree holds still most of the time.
  const follow = (start, target, size, total, margin) => {
    if (total <= size) return (total - size) / 2;
    const inView = target > start + margin && target < start + size - margin;
    return Math.max(0, Math.min(total - size, inView ? start : target - size / 2));
  };

  return (step, index) => {
    const [realWidth, realHeight] = [svg.clientWidth || 420, svg.clientHeight || 290];
    const zoom = breadth * 0.85 <= realWidth ? Math.min(1, realWidth / breadth) : 1;
    const hasMap = breadth * zoom > realWidth + 1;
    const [width, fullHeight] = [realWidth / zoom, realHeight / zoom];
    const height = fullHeight - (hasMap ? 40 : 0);
    const gap = Math.max(28, Math.min(58, (height - 28) / Math.max(1, levels - 1)));
    const top = (node) => 3 + node.level * gap;
    if (step.node) {
      camera.x = follow(camera.x, step.node.x, width, breadth, 70);
      camera.y = Math.max(0, follow(camera.y, top(step.node), height, (levels - 1) * gap + 28, 45));
    }
    svg.setAttribute("viewBox", `0 0 ${width} ${fullHeight}`);
    svg.replaceChildren();
    const view = add(svg, "svg", { width, height, viewBox: `${camera.x} ${camera.y} ${width} ${height}` });
    const [edges, boxes] = [add(view, "g"), add(view, "g")];
    const called = nodes.slice(0, step.counts.calls);
    const stateOf = (node) => (node === step.node ? "current" : node.returnedAt > index ? "open" : "done");
    // In a wide tree the callers are far away, so they wait at the edge of the view.
    const across = (node) => {
      const [least, most] = [camera.x + node.width / 2 + 2, camera.x + width - node.width / 2 - 2];
      return stateOf(node) === "done" ? node.x : Math.max(least, Math.min(most, node.x));
    };
    for (const node of called) {
      const [x, y, state] = [across(node), top(node), stateOf(node)];
      const isFar = Math.abs(x - camera.x - width / 2) > 1.5 * width;
      if (isFar || y < camera.y - gap || y > camera.y + height + gap) continue;
      if (node.parent) {
        const back = node === step.node && step.kind === "r" ? " returning" : "";
        add(edges, "path", { class: state + back, d: `M${across(node.parent)} ${top(node.parent) + 20}L${x} ${y}` });
      }
      const mark = node.markedAt <= index ? node.mark : "";
      const box = add(boxes, "g", { class: `${state} mark-${mark}`, transform: `translate(${x} ${y})` });
      add(box, "rect", { x: -node.width / 2, width: node.width, height: 20, rx: 4 });
      const letters = [...node.label];
      add(box, "text", { y: 14.5 }, letters.length > 14 ? letters.slice(0, 13).join("") + "…" : node.label);
      if (node.answer && node.returnedAt <= index) {
        add(box, "text", { class: "answer", y: 34 }, `= ${node.answer}`.slice(0, node.width / 7));
      }
      if (mark) {
        const badge = add(box, "g", { class: "badge", transform: `translate(${node.width / 2 - 2} -1)` });
        add(badge, "circle", { r: 6 });
        add(badge, "path", { d: mark === "s" ? "M-3 0l2 2.5l4-5" : "M-3 0h6" });
      }
    }
    if (index === 0) add(svg, "text", { class: "hint", x: width / 2, y: height / 2 }, "Press Step or Play");
    if (hasMap) {
      const map = add(svg, "g", { class: "map", transform: `translate(0 ${height + 4})` });
      const at = (node) => `${((node.x * width) / breadth).toFixed(1)} ${(2 + (node.level * 32) / levels).toFixed(1)}`;
      add(map, "rect", { width, height: 36 });
      add(map, "path", { d: called.map((node) => `M${at(node.parent ?? node)} ${at(node)}`).join("") });
      const shown = Math.max(4, (width * width) / breadth);
      add(map, "rect", { class: "window", x: (camera.x * width) / breadth, y: 1, width: shown, height: 34 });
    }
  };
}

function stackPanel(parent) {
  const list = add(panel(parent, "stack", "Call stack"), "ol");
  const most = 11;
  return (step) => {
    const frames = [];
    for (let node = step.node; node; node = node.parent) frames.unshift(node);
    list.replaceChildren();
    const skipped = frames.length > most ? frames.splice(0, frames.length - most + 1).length : 0;
    if (skipped) add(list, "li", { class: "skipped" }, `${skipped.toLocaleString("en")} earlier calls`);
    for (const node of frames) {
      const state = node !== step.node ? "" : step.kind === "r" ? "returning" : "current";
      add(list, "li", { class: state, title: node.label }, node.label);
    }
  };
}

function statePanel(parent, strings, heading) {
  const svg = add(panel(parent, "state", heading), "svg", { role: "img", "aria-label": "The state at this step" });
  return ({ picture }) => {
    const [size, ...shapes] = (picture ?? []).map((number) => strings[number]);
    const [width, height] = (size ?? "1 1").split(" ").map(Number);
    svg.setAttribute("viewBox", `-3 -3 ${width + 6} ${height + 6}`);
    svg.style.maxWidth = `${(width + 6) * 1.1}px`;
    // The crate wrote these shapes, and escaped any text in them.
    svg.innerHTML = shapes.join("");
  };
}

function countsPanel(parent, names, last) {
  const row = add(parent, "div", { class: "counts" });
  const values = ({ calls, rejected, solutions, events }) => [calls, rejected, solutions, ...events];
  const cells = ["calls", "rejected", "solutions", ...names].map((name, index) => {
    const total = values(last.counts)[index];
    if (!total) return null;
    const cell = add(add(row, "span", {}, `${name} `), "b");
    cell.style.minWidth = `${total.toLocaleString("en").length}ch`;
    return cell;
  });
  return (step) => values(step.counts).forEach((value, index) => cells[index]?.replaceChildren(value.toLocaleString("en")));
}
