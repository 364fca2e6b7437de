// What a quiz and a prediction share: words with code in them, and options of which one is right.
const letterOf = (index) => String.fromCharCode(65 + index);

// Every second piece between the marks is code.
function say(element, words, mark) {
  element.replaceChildren();
  words.split(mark).forEach((piece, at) => (at % 2 ? add(element, "code", {}, piece) : element.append(piece)));
}

// Buttons that call `pick` with their number. Gives a function that marks them once one is picked.
function optionButtons(list, texts, pick, mark) {
  list.replaceChildren();
  const buttons = texts.map((text, index) => {
    const button = add(list, "button", { type: "button" });
    add(button, "b", {}, letterOf(index));
    say(add(button, "span"), text, mark);
    button.onclick = () => pick(index);
    return button;
  });
  return (picked, right) => buttons.forEach((button, index) => {
    // A disabled button would lose the focus, and its keys would go to JupyterLab.
    button.setAttribute("aria-disabled", true);
    button.onclick = null;
    button.className = index === right ? "right" : index === picked ? "wrong" : "";
    if (button.className) button.firstChild.textContent = index === right ? "✓" : "✗";
  });
}
