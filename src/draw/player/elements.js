// Starts every figure of this name that hasn't started. VS Code runs a copy of the script at the
// end of the output, so the script's own place says little, and the name says which is ours.
// A shadow root keeps a figure's styles and ids apart from the page's and from other figures'.
function startAll(name, title, css, data) {
  const hosts = (document.currentScript?.getRootNode() ?? document).querySelectorAll(`.${name}`);
  for (const host of [...hosts].filter((host) => !host.shadowRoot)) {
    const root = host.attachShadow({ mode: "open" });
    add(root, "style", {}, css);
    add(root, "slot"); // The still picture, which is what gets printed.
    start(host, add(root, "div", { class: "player", role: "group", "aria-label": title }), data);
  }
}

const isShortcut = (event) => event.ctrlKey || event.metaKey || event.altKey || (event.shiftKey && event.key === "Enter");

// Keeps these keys from JupyterLab and from a deck, while the figure has the focus.
function keepKeys(host, keys) {
  host.addEventListener("keydown", (event) => keys.test(event.key) && !isShortcut(event) && event.stopPropagation());
}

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
