// Runs in the app's page. It makes each edit to every element that fits, whenever the app renders one.
globalThis.mutate = (edits) => {
  const hide = (element) => element.style.setProperty("display", "none", "important");
  const make = (tag, text, attributes = {}) => {
    const element = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    if (tag === "button") element.type = "button";
    element.textContent = text;
    return element;
  };
  const onClick = (element, handler) =>
    element.addEventListener("click", (event) => {
      event.preventDefault();
      event.stopPropagation();
      handler();
    });
  const reword = (element, from, to) => {
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) walker.currentNode.data = walker.currentNode.data.replace(from, to);
    for (const name of ["aria-label", "title"]) {
      if (element.hasAttribute(name))
        element.setAttribute(name, element.getAttribute(name).replace(from, to));
    }
  };
  const setAll = (element, attributes) => {
    for (const [name, value] of Object.entries(attributes)) {
      if (value === null) element.removeAttribute(name);
      else element.setAttribute(name, value);
    }
  };
  // An app may set the style of an element again.
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("[data-removed] { display: none !important }");
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
  const remove = (element) => {
    hide(element);
    setAll(element, { "data-testid": null, "data-removed": "" });
  };
  const openers = {
    menu: { "aria-haspopup": "menu" },
    disclosure: { "aria-expanded": "false" },
    tab: { role: "tab", "aria-selected": "false" },
    plain: {},
  };
  const deeds = {
    write: () => fetch("/lookalike", { method: "POST" }),
    nothing: () => {},
    dialog: () => {
      const dialog = document.body.appendChild(make("dialog", ""));
      dialog.append(make("h2", "Choose a file"), make("button", "Cancel"));
      dialog.showModal();
    },
    // The hardest lookalike does all that the old control did, and more that no screen shows.
    more: (original) => original.click(),
  };
  const operations = {
    remove,
    set: setAll,
    reword: (element, [from, to]) => reword(element, from, to),
    reclass: (element, [from, to]) => element.classList.replace(from, to),
    move: (element, selector) => document.querySelector(selector).append(element),
    tuck(element, { as, label }) {
      const opener = make("button", label, openers[as]);
      opener.style.cssText = "position: relative; z-index: 9";
      const { display } = element.style;
      onClick(opener, () =>
        element.style.setProperty("display", element.style.display === "none" ? display : "none"),
      );
      element.before(opener);
      hide(element);
    },
    lookalike(element, { words, set = {}, does = "write", beside = false }) {
      const copy = element.cloneNode(true);
      setAll(copy, { "data-testid": null, id: null, disabled: null, ...set });
      if (words) reword(copy, ...words);
      for (const each of [copy, ...copy.querySelectorAll("*")]) copies.add(each);
      onClick(copy, () => deeds[does](element));
      element.before(copy);
      if (!beside) remove(element);
    },
  };
  const copies = new WeakSet();
  const done = edits.map(() => new WeakSet());
  const apply = () => {
    for (const [index, { on, text = "", ...steps }] of edits.entries()) {
      for (const element of document.querySelectorAll(on)) {
        if (done[index].has(element) || copies.has(element) || !element.textContent.includes(text)) continue;
        done[index].add(element);
        for (const [name, argument] of Object.entries(steps)) operations[name](element, argument);
      }
    }
  };
  new MutationObserver(apply).observe(document, { childList: true, subtree: true, characterData: true });
};
