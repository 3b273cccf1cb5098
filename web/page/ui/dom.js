// Views describe elements with `h`, and `patch` brings the document into line with them. Elements
// are updated in place, so that focus, typed text and running animations survive a redraw.

const SVG = 'http://www.w3.org/2000/svg';

/**
 * What each node was last drawn from, and the name by which it is found among its siblings.
 * @type {WeakMap<Node, {name: string, props: Props}>}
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
    : { selector, props: {}, children: flatten([first, rest]) };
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
 * @returns {(Tag | string)[]}
 */
function flatten(content) {
  if (Array.isArray(content)) return content.flatMap(flatten);
  if (typeof content === 'number') return [String(content)];
  return content ? [content] : [];
}

/**
 * Names each child by its selector and key, or else by its place among those of its selector.
 * @param {(Tag | string)[]} children
 */
function byName(children) {
  /** @type {Map<string, number>} */
  const seen = new Map();
  return new Map(
    children.map((child) => {
      const kind = typeof child === 'string' ? '' : `${child.selector} ${child.props.key ?? ''}`;
      const nth = seen.get(kind) ?? 0;
      seen.set(kind, nth + 1);
      return [`${kind} ${nth}`, child];
    }),
  );
}

/**
 * @param {Element} parent
 * @param {(Tag | string)[]} children
 * @param {(() => void)[]} hooks
 */
function patchChildren(parent, children, hooks) {
  const wanted = byName(children);
  /** @type {Map<string, ChildNode>} */
  const kept = new Map();
  for (const node of [...parent.childNodes]) {
    const name = drawn.get(node)?.name;
    if (name === undefined) continue; // Not ours: a password manager's, perhaps.
    if (wanted.has(name)) kept.set(name, node);
    else node.remove();
  }

  let next = parent.firstChild;
  for (const [name, child] of wanted) {
    const node = kept.get(name) ?? create(parent, child, hooks);
    while (next && !drawn.has(next)) next = next.nextSibling;
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);

    if (typeof child !== 'string') update(/** @type {HTMLElement} */ (node), child, hooks);
    else if (node.nodeValue !== child) node.nodeValue = child;
    drawn.set(node, { name, props: typeof child === 'string' ? {} : child.props });
  }
}

/**
 * @param {Element} parent
 * @param {Tag | string} child
 * @param {(() => void)[]} hooks
 * @returns {ChildNode}
 */
function create(parent, child, hooks) {
  if (typeof child === 'string') return document.createTextNode(child);
  const [tag] = child.selector.split('.');
  const element = document.createElementNS(tag === 'svg' ? SVG : parent.namespaceURI, tag);
  const { mounted } = child.props;
  if (mounted) hooks.push(() => mounted(/** @type {HTMLElement} */ (element)));
  return element;
}

/**
 * @param {HTMLElement} element
 * @param {Tag} tag
 * @param {(() => void)[]} hooks
 */
function update(element, { selector, props, children }, hooks) {
  const before = drawn.get(element)?.props ?? {};
  const extra = Object.entries(props.class ?? {}).flatMap(([name, on]) => (on ? [name] : []));
  const classes = [...selector.split('.').slice(1), ...extra].join(' ');
  if (classes !== (element.getAttribute('class') ?? '')) element.setAttribute('class', classes);

  // Children come first, since a select takes no value until it has its options.
  patchChildren(element, children, hooks);
  for (const name of Object.keys({ ...before, ...props })) {
    if (props[name] !== before[name]) setProp(element, name, props);
  }
}

/**
 * @param {HTMLElement} element
 * @param {string} name
 * @param {Props} props
 */
function setProp(element, name, props) {
  const value = props[name];
  if (name === 'key' || name === 'class' || name === 'mounted') return;
  if (name === 'vars') {
    for (const [variable, to] of Object.entries(props.vars ?? {})) {
      element.style.setProperty(`--${variable}`, String(to));
    }
  } else if (typeof value === 'function') {
    // What a handler returns is dropped, since false would cancel the event.
    Reflect.set(element, name, (/** @type {Event} */ event) => void value(event));
  } else if (name.startsWith('on') || name === 'value' || name === 'checked') {
    Reflect.set(element, name, value);
  } else if (value === false || value === null || value === undefined) {
    element.removeAttribute(name);
  } else {
    element.setAttribute(name, value === true ? '' : String(value));
  }
}
