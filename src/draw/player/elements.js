// Building the page. Users' text only ever goes in through textContent.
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

const commas = (number) => number.toLocaleString("en");

// Scrolls the list alone. scrollIntoView would move the whole notebook.
function reveal(list, item, margin) {
  const [top, bottom] = [item.offsetTop - margin, item.offsetTop + item.offsetHeight + margin];
  list.scrollTop = Math.min(top, Math.max(list.scrollTop, bottom - list.clientHeight));
}
