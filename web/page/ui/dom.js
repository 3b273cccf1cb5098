// Views describe elements with `h`, and `patch` brings the document into line with them. Elements
// are updated in place, so that focus, typed text and running animations survive a redraw.
//
// A view library would have to be fetched before `cargo build`, and the usual ones break when a
// translator replaces their text nodes.

const SVG = 'http://www.w3.org/2000/svg';

/** Names, codes and keys, which a browser's translator must leave as they are. */
const VERBATIM = ['bdi', 'code', 'kbd', 'pre'];

/** @typedef {Tag | string} Child */
/** @typedef {{node: ChildNode, child: Child}} Drawn */

/**
 * The children that each element was last given.
 * @type {WeakMap<Element, Drawn[]>}
 */
const drawn = new WeakMap();

/**
 * @param {string} selector A tag and its classes, as in `button.primary`.
 * @param {Props | Content} [first] The props, or the first child if there are none.
 * @param {Content[]} rest Strings always become text, never markup.
 * @returns {Tag}
 */
export function h(selector, first, ...rest) {
  return isProps(first)
    ? { selector, props: first, children: flatten(rest) }
    : { selector, props: {}, children: flatten(rest, flatten(first)) };
}

/**
 * @param {Props | Content} value
 * @returns {value is Props}
 */
function isProps(value) {
  return value instanceof Object && !Array.isArray(value) && !('selector' in value);
}

/**
 * @param {Element} parent
 * @param {Content} content
 */
export function patch(parent, content) {
  /** @type {(() => void)[]} */
  const hooks = [];
  patchChildren(parent, flatten(content), hooks);
  hooks.forEach((hook) => hook());
}

/**
 * @param {Content} content
 * @param {Child[]} [into]
 */
function flatten(content, into = []) {
  if (Array.isArray(content)) for (const part of content) flatten(part, into);
  else if (typeof content === 'number') into.push(String(content));
  else if (content) into.push(content);
  return into;
}

/**
 * @param {Element} parent
 * @param {Child[]} children
 * @param {(() => void)[]} hooks
 */
function patchChildren(parent, children, hooks) {
  let slots = drawn.get(parent) ?? [];
  const isInOrder =
    slots.length === children.length &&
    slots.every(({ node, child }, n) => node.parentNode === parent && isAlike(child, children[n]));
  if (!isInOrder) {
    slots = arrange(parent, slots, children, hooks);
    drawn.set(parent, slots);
  }
  children.forEach((child, n) => {
    const { node, child: last } = slots[n];
    // A view that has not changed may give the very same description, and is then spared the work.
    if (child === last) return;
    slots[n].child = child;
    if (typeof child === 'string') node.nodeValue = child;
    else update(/** @type {HTMLElement} */ (node), child, /** @type {Tag} */ (last).props, hooks);
  });
}

/**
 * Whether one node can serve for both.
 * @param {Child} a
 * @param {Child} b
 */
function isAlike(a, b) {
  if (typeof a === 'string' || typeof b === 'string') return typeof a === typeof b;
  return a.selector === b.selector && a.props.key === b.props.key;
}

/**
 * Adds, removes and moves nodes until there is one for each child, in order.
 * @param {Element} parent
 * @param {Drawn[]} slots
 * @param {Child[]} children
 * @param {(() => void)[]} hooks
 */
function arrange(parent, slots, children, hooks) {
  const own = new Set(slots.map(({ node }) => node));
  // A translator puts elements of its own in the place of each text.
  if (slots.some(({ node }) => node.parentNode !== parent)) {
    if (hasSameWords(parent, slots, children)) return slots;
    [...parent.childNodes].filter((node) => !own.has(node)).forEach((node) => node.remove());
  }
  const oldNames = namesOf(slots.map(({ child }) => child));
  const before = new Map(oldNames.map((name, n) => [name, slots[n]]));
  const arranged = namesOf(children).map(
    (name, n) => before.get(name) ?? create(parent, children[n], hooks),
  );
  const kept = new Set(arranged);
  slots.filter((slot) => !kept.has(slot)).forEach(({ node }) => node.remove());

  let next = parent.firstChild;
  for (const { node } of arranged) {
    // What is not ours stays: a password manager's, perhaps.
    while (next && !own.has(next)) next = next.nextSibling;
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
  return arranged;
}

/**
 * Names each child by its selector and key, and its place among others that have the same.
 * @param {Child[]} children
 */
function namesOf(children) {
  /** @type {Map<string, number>} */
  const seen = new Map();
  return children.map((child) => {
    const kind = typeof child === 'string' ? '' : `${child.selector} ${child.props.key ?? ''}`;
    const nth = seen.get(kind) ?? 0;
    seen.set(kind, nth + 1);
    return `${kind} ${nth}`;
  });
}

/**
 * Whether an element is to have the texts that it had, between the same elements.
 * @param {Element} parent
 * @param {Drawn[]} slots
 * @param {Child[]} children
 */
function hasSameWords(parent, slots, children) {
  if (slots.length !== children.length) return false;
  return slots.every(({ node, child }, n) =>
    typeof child === 'string'
      ? child === children[n]
      : isAlike(child, children[n]) && parent.contains(node),
  );
}

/**
 * An element starts empty, and is filled in like any that has changed.
 * @param {Element} parent
 * @param {Child} child
 * @param {(() => void)[]} hooks
 * @returns {Drawn}
 */
function create(parent, child, hooks) {
  if (typeof child === 'string') return { node: document.createTextNode(child), child };
  const [tag, ...classes] = child.selector.split('.');
  const element = document.createElementNS(tag === 'svg' ? SVG : parent.namespaceURI, tag);
  if (classes.length > 0) element.setAttribute('class', classes.join(' '));
  if (VERBATIM.includes(tag)) element.setAttribute('translate', 'no');
  const { mounted } = child.props;
  if (mounted) hooks.push(() => mounted(/** @type {HTMLElement} */ (element)));
  return { node: element, child: h(child.selector) };
}

/**
 * @param {HTMLElement} element
 * @param {Tag} tag
 * @param {Props} before
 * @param {(() => void)[]} hooks
 */
function update(element, { props, children }, before, hooks) {
  // Children come first, since a select takes no value until it has its options.
  patchChildren(element, children, hooks);
  for (const name in before) if (!(name in props)) setProp(element, name, props, before);
  for (const name in props) if (props[name] !== before[name]) setProp(element, name, props, before);
}

/**
 * @param {HTMLElement} element
 * @param {string} name
 * @param {Props} props
 * @param {Props} before
 */
function setProp(element, name, props, before) {
  const value = props[name];
  if (name === 'key' || name === 'mounted') return;
  if (name === 'class') {
    const [was, now] = [before.class ?? {}, props.class ?? {}];
    for (const each in was) if (was[each] && !now[each]) element.classList.remove(each);
    for (const each in now) if (now[each] && !was[each]) element.classList.add(each);
  } else if (name === 'vars') {
    for (const [variable, to] of Object.entries(props.vars ?? {})) {
      if (to !== before.vars?.[variable]) element.style.setProperty(`--${variable}`, String(to));
    }
  } else if (name === 'cssTransform') {
    element.style.transform = props.cssTransform ?? '';
  } else if (typeof value === 'function') {
    // What a handler returns is dropped, since false would cancel the event.
    Reflect.set(element, name, (/** @type {Event} */ event) => void value(event));
  } else if (
    name.startsWith('on') ||
    name === 'checked' ||
    (name === 'value' && !element.matches('option'))
  ) {
    // Setting the text that a box already has would break off an input method's word.
    if (Reflect.get(element, name) !== value) Reflect.set(element, name, value);
  } else if (value === false || value === null || value === undefined) {
    element.removeAttribute(name);
  } else {
    element.setAttribute(name, value === true ? '' : String(value));
  }
}
