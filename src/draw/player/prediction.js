// Takes a guess, typed or chosen, and then shows the value.
function start(host, frame, { question, value, choices }) {
  const hasPairs = question.split("`").length % 2 === 1;
  say(add(frame, "p", { class: "prompt" }), question, hasPairs ? "`" : undefined);
  const options = add(frame, "div", { class: "options" });
  const outcome = add(frame, "p", { class: "outcome", "aria-live": "polite" });
  keepKeys(host, /^(?!Page|Escape|Tab)/);

  function reveal(guess, isRight) {
    outcome.classList.add(isRight ? "right" : "other");
    outcome.append(isRight ? "Yes, it is " : `You guessed ${guess}. It is `, add(outcome, "b", {}, value), ".");
  }

  if (choices.length) {
    const mark = optionButtons(options, choices, (picked) => {
      mark(picked, choices.indexOf(value));
      reveal(choices[picked], choices[picked] === value);
    });
    return;
  }
  const input = add(options, "input", { type: "text", "aria-label": "Your guess", placeholder: "Your guess", autocomplete: "off", maxlength: 200 });
  const button = add(options, "button", { type: "button", class: "go" }, "Show");
  button.onclick = () => {
    const guess = input.value.trim();
    if (!guess || input.readOnly) return input.focus();
    input.readOnly = true;
    button.setAttribute("aria-disabled", true);
    reveal(guess, isTheSame(guess, value));
  };
  // An input method's Enter only accepts its text.
  input.addEventListener("keydown", (event) => event.key === "Enter" && !event.isComposing && !isShortcut(event) && button.click());
}

// Whether a guess differs from the value only in how it is typed: 2,057 for 2057, 3 0 2 for [3, 0, 2].
function isTheSame(guess, value) {
  const plain = (text) => text.normalize("NFKC").replaceAll("−", "-").toLowerCase().trim();
  const isNumber = /^-?\d+(\.\d+)?$/.test(value);
  const ungrouped = (text) => (isNumber ? text.replace(/(?<=\d)[, _](?=\d{3}\b)/g, "") : text);
  const items = (text) => ungrouped(plain(text)).split(/[\s,、()[\]"']+/).filter(Boolean).join(" ");
  return items(guess) === items(value);
}
