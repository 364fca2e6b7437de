// @ts-check
// Renders the page's Markdown, code, formulas and diagrams with JupyterLab's own modules, so the site
// shows what JupyterLab shows. JupyterLab's script loads this file as a prebuilt extension, and
// passes those modules to `extension.init`. When the work is done, the body gets the class "rendered",
// and the window gets an event named "rendered".

/**
 * The modules that JupyterLab shares with its extensions, by package name and version.
 * @typedef {Record<string, Record<string, { get: () => Promise<() => any> }>>} SharedModules
 */

/**
 * Returns an address in one spelling, since two Markdown parsers may percent-encode it differently.
 * @param {string | null} url
 */
const normalized = (url) => (url ?? "").trim().replace(/[^%!-~]/gu, encodeURIComponent).replace(/%[\da-f]{2}/gi, unescape);

/**
 * Returns the HTML with each address changed in the way that the export changed it in the fallback.
 * The fallback is the HTML that cells.py made from the same Markdown.
 * @param {string} html
 * @param {Element} fallback
 */
function relinked(html, fallback) {
  const template = document.createElement("template");
  template.innerHTML = html;
  for (const attribute of ["href", "src", "poster"]) {
    const typed = `data-typed-${attribute}`;
    const changed = [...fallback.querySelectorAll(`[${typed}]`)];
    const urls = new Map(changed.map((tag) => [normalized(tag.getAttribute(typed)), tag.getAttribute(attribute)]));
    for (const tag of template.content.querySelectorAll(`[${attribute}]`)) {
      const url = urls.get(normalized(tag.getAttribute(attribute)));
      if (url === null) tag.removeAttribute(attribute);
      else if (url) tag.setAttribute(attribute, url);
    }
  }
  return template.innerHTML;
}

/** Waits for JupyterLab's script to add its style sheets, which declare MathJax's fonts. */
function stylesAdded() {
  return new Promise((resolve) => {
    const check = () => [...document.fonts].some((font) => font.family.includes("MJX")) && resolve(null);
    new MutationObserver(check).observe(document.head, { childList: true });
    check();
  });
}

/**
 * Renders the Markdown in place of its fallback, colours the code, and typesets the formulas.
 * @param {SharedModules} shared
 */
async function render(shared) {
  const names = ["apputils", "codemirror", "markedparser-extension", "mathjax-extension", "mermaid", "rendermime"];
  const load = async (/** @type {string} */ name) => (await Object.values(shared[name])[0].get())();
  const modules = await Promise.all(["style-mod", ...names.map((name) => `@jupyterlab/${name}`)].map(load));
  const [{ StyleModule }, { Sanitizer }, codemirror, marked, { MathJaxTypesetter }, mermaid, { renderMarkdown }] = modules;

  const languages = new codemirror.EditorLanguageRegistry();
  for (const language of codemirror.EditorLanguageRegistry.getDefaultLanguages()) languages.addLanguage(language);
  StyleModule.mount(document, codemirror.jupyterHighlightStyle.module);
  const diagrams = new mermaid.MermaidMarkdown({ mermaid: new mermaid.MermaidManager() });
  const markdownParser = marked.createMarkdownParser(languages, { blocks: [diagrams] });
  const sanitizer = new Sanitizer();
  // The browser follows the site's links itself, so it needs the ids that JupyterLab would rename.
  sanitizer.setAllowNamedProperties(true);

  const typesetter = new MathJaxTypesetter();
  const mathjax = typesetter.mathDocument();
  const prose = [...document.querySelectorAll("[data-markdown]")].map((host) => {
    const sanitize = (/** @type {string} */ html) => relinked(sanitizer.sanitize(html), host);
    const source = host.getAttribute("data-markdown");
    return renderMarkdown({ host, source, markdownParser, trusted: false, sanitizer: { sanitize, allowNamedProperties: true } });
  });
  const code = [...document.querySelectorAll(".input pre")].map(async (pre) => {
    const coloured = document.createElement("code");
    await languages.highlight(pre.textContent, languages.findBest("rust"), coloured);
    pre.replaceChildren(coloured);
  });
  await Promise.all([...prose, ...code, stylesAdded()]);

  // A phone breaks a long formula into lines. A deck scales it instead.
  if (document.querySelector(".page")) (await mathjax).outputJax.options.displayOverflow = "linebreak";
  // The cells are typeset one at a time, as in JupyterLab, so that labels and macros behave alike.
  const pieces = [...document.querySelectorAll("main .prose, .output:not(:has(.prose))")];
  for (const piece of pieces.filter((piece) => /[$\\]/.test(piece.textContent))) await typesetter.typeset(piece);
  await Promise.allSettled([...document.images].map((image) => image.decode()));
  await document.fonts.ready;
}

/** Tells the page's other scripts that its contents have their final size. */
function announce() {
  document.body.classList.add("rendered");
  dispatchEvent(new Event("rendered"));
}

// JupyterLab's styles look for this attribute.
const darkTheme = matchMedia("screen and (prefers-color-scheme: dark)");
const followTheme = () => (document.body.dataset.jpThemeLight = String(!darkTheme.matches));
darkTheme.addEventListener("change", followTheme);
followTheme();

// Keep the load event from JupyterLab's script, which would then start the whole application.
addEventListener("load", (event) => event.stopImmediatePropagation());
const extension = { init: (/** @type {SharedModules} */ shared) => void render(shared).finally(announce) };
Object.assign(window, { _JUPYTERLAB: { ".": extension } });
