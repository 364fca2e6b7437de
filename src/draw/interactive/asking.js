// @ts-check
// What a quiz and a prediction share: messages with code in them, and a row of options.

// The crate puts this character on both sides of code.
const CODE = "\u0001";

/**
 * Returns the letter of an option.
 * @param {number} index
 */
const letterOf = (index) => String.fromCharCode(65 + index);

/**
 * Replaces the element's contents with a message from the crate.
 * @param {HTMLElement} element
 * @param {string} message
 */
function say(element, message) {
  element.replaceChildren();
  message.split(CODE).forEach((piece, at) => (at % 2 ? add(element, "code", {}, piece) : element.append(piece)));
}

/**
 * Fills the list with a button for each option. Returns a function that shows, once an option has
 * been picked, which one is right.
 * @param {HTMLElement} list
 * @param {string[]} messages
 * @param {(index: number) => void} pick
 * @returns {(picked: number, right: number) => void}
 */
function optionButtons(list, messages, pick) {
  list.replaceChildren();
  const buttons = messages.map((message, index) => {
    const button = add(list, "button", { type: "button" });
    const letter = add(button, "b", {}, letterOf(index));
    say(add(button, "span"), message);
    button.onclick = () => pick(index);
    return { button, letter };
  });
  return (picked, right) => buttons.forEach(({ button, letter }, index) => {
    // A disabled button would lose the focus, and its keys would go to JupyterLab.
    button.setAttribute("aria-disabled", "true");
    button.onclick = null;
    button.className = index === right ? "right" : index === picked ? "wrong" : "";
    if (button.className) letter.textContent = index === right ? "✓" : "✗";
  });
}
