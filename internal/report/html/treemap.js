
// The picture of the targets: nested boxes whose areas count sites.

const LABEL_HEIGHT = 20;
const GAP = 2;
const MOST_CHILDREN = 150; // of one box; the smallest of the rest share a box

// targetTree returns the node for the sites, which all lie at or below path. A
// chain of directories without a fork is one node.
function targetTree(sites, path, name) {
  const children = [];
  for (const [next, members] of Map.groupBy(sites, (s) => s.path[path.length])) {
    if (next === undefined) {
      children.push({ name: "itself", path, sites: members, children: [] });
      continue;
    }
    const child = targetTree(members, [...path, next], next);
    const [only, ...others] = child.children;
    children.push(only && others.length === 0 && path.length > 0 ? { ...only, name: `${next}/${only.name}` } : child);
  }
  children.sort((a, b) => b.sites.length - a.sites.length);
  if (children.length > MOST_CHILDREN) {
    const rest = children.splice(MOST_CHILDREN - 1);
    children.push({ name: `${rest.length} others`, path, sites: rest.flatMap((c) => c.sites), children: [] });
  }
  return { name, path, sites, children: children.every((c) => c.path === path) ? [] : children };
}

// squarify divides a box among the nodes. It fills one strip at a time along the
// shorter side, for as long as that makes the strip's boxes more like squares.
function squarify(nodes, { x, y, width, height }) {
  const scale = (width * height) / nodes.reduce((sum, n) => sum + n.sites.length, 0);
  const areas = nodes.map((n) => n.sites.length * scale);
  const total = (from, to) => areas.slice(from, to).reduce((a, b) => a + b);
  const boxes = [];
  for (let from = 0, to = 1; from < nodes.length; from = to++) {
    const side = Math.min(width, height);
    const worstRatio = (end) => {
      const square = (total(from, end) / side) ** 2;
      return Math.max(...areas.slice(from, end).map((area) => Math.max(area / square, square / area)));
    };
    while (to < nodes.length && worstRatio(to + 1) <= worstRatio(to)) to++;
    const thickness = total(from, to) / side;
    const upright = width >= height;
    let offset = 0;
    for (const area of areas.slice(from, to)) {
      const length = area / thickness;
      boxes.push(upright ? { x, y: y + offset, width: thickness, height: length } : { x: x + offset, y, width: length, height: thickness });
      offset += length;
    }
    if (upright) [x, width] = [x + thickness, width - thickness];
    else [y, height] = [y + thickness, height - thickness];
  }
  return boxes;
}

// tile makes the button of a node. One that shows no children is striped by the
// risks of its sites.
function tile(node, box, isBranch, onChoose) {
  const risks = RISKS.map((risk) => [risk, node.sites.filter((s) => s.risk === risk).length]).filter(([, n]) => n > 0);
  const tile = button(isBranch ? "branch" : box.height >= 2 * LABEL_HEIGHT ? "tall" : "", () => onChoose(node));
  if (box.width >= 36 && box.height >= LABEL_HEIGHT) {
    tile.append(element("span", "", node.name), node.sites.length > 1 ? element("i", "", String(node.sites.length)) : "");
  }
  tile.title = tile.ariaLabel = `${node.name}: ${count(node.sites.length, "site")} (${risks.map(([risk, n]) => `${n} ${risk}`).join(", ")})`;
  tile.tabIndex = -1;
  Object.assign(tile.style, { left: `${box.x}px`, top: `${box.y}px`, width: `${box.width}px`, height: `${box.height}px` });
  if (!isBranch) {
    let done = 0;
    const percent = () => `${(100 * done) / node.sites.length}%`;
    const stripes = risks.map(([risk, n]) => {
      const start = percent();
      done += n;
      return `var(--${risk}-fill) ${start} ${percent()}`;
    });
    tile.style.background = `linear-gradient(to right, ${stripes.join(", ")})`;
  }
  return tile;
}

function drawTreemap(container, root, onChoose) {
  const tiles = [];
  const draw = (nodes, area) => {
    squarify(nodes, area).forEach(({ x, y, width, height }, i) => {
      const box = { x, y, width: Math.max(1, width - GAP), height: Math.max(1, height - GAP) };
      const isBranch = nodes[i].children.length > 0 && box.width >= 70 && box.height >= 2.5 * LABEL_HEIGHT;
      tiles.push(tile(nodes[i], box, isBranch, onChoose));
      if (isBranch) {
        draw(nodes[i].children, { x: x + 3, y: y + LABEL_HEIGHT, width: box.width - 4, height: box.height - LABEL_HEIGHT - 1 });
      }
    });
  };
  if (root.sites.length > 0) {
    draw(root.children.length > 0 ? root.children : [root], { x: 0, y: 0, width: container.clientWidth + GAP, height: container.clientHeight });
    tiles[0].tabIndex = 0;
  }
  const hadFocus = container.contains(document.activeElement);
  container.replaceChildren(...tiles);
  if (hadFocus) tiles[0]?.focus();
}

// moveInTreemap makes the picture one stop for Tab, with the arrows moving inside it.
function moveInTreemap(event) {
  const from = event.target;
  const forward = { ArrowRight: true, ArrowDown: true, ArrowLeft: false, ArrowUp: false }[event.key];
  if (forward === undefined) return;
  event.preventDefault();
  const to = forward ? from.nextElementSibling : from.previousElementSibling;
  if (to) {
    [from.tabIndex, to.tabIndex] = [-1, 0];
    to.focus();
  }
}
