// @ts-check
// Cuts a list, a table, a quotation or a listing in two, when it is too long for one slide.

/**
 * Returns each place where the block can be cut: before an item or a row, or after a line.
 * @param {Element} block
 * @returns {[Node, number][]}
 */
function cutsIn(block) {
  if (!block.matches("pre")) return [...block.children].slice(1).map((child) => [block, [...block.childNodes].indexOf(child)]);
  /** @type {[Node, number][]} */
  const cuts = [];
  const texts = document.createTreeWalker(block, NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode()); ) {
    for (const { index } of (text.nodeValue ?? "").matchAll(/\n/g)) cuts.push([text, index + 1]);
  }
  return cuts;
}

/**
 * Moves the second half of the element's longest block into a copy of the element, and returns the
 * copy. Returns nothing if the element has no block that can be cut.
 * @param {Element} element
 */
function splitOff(element) {
  const blocks = [...element.querySelectorAll("ul, ol, tbody, blockquote, pre")].filter((block) => block.checkVisibility());
  const block = blocks.find((block) => block.clientHeight > element.clientHeight / 2 && cutsIn(block).length > 1);
  if (!block) return;
  const [cuts, range] = [cutsIn(block), document.createRange()];
  range.selectNodeContents(element);
  range.setStart(...cuts[(cuts.length - 1) >> 1]);
  const rest = /** @type {Element} */ (element.cloneNode());
  rest.append(range.extractContents());
  // A list goes on counting, and a table keeps its headings.
  if (block instanceof HTMLOListElement) rest.querySelector("ol")?.setAttribute("start", String(block.start + block.children.length));
  const headings = block.closest("table")?.tHead;
  if (headings) rest.querySelector("table")?.prepend(headings.cloneNode(true));
  return rest;
}
