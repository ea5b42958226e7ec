// The chains of links on a map of spaces. A chain may run one way, and be one thing to the rules, so it is kept whole.

/** @typedef {Record<string, string[][]>} Links Each kind's chains. */

/** What is left of a chain once it is cut wherever two neighbours in it are to part. @type {<T>(chain: T[], isCut: (one: T, next: T) => boolean) => T[][]} */
export function remains(chain, isCut) {
  /** @type {(typeof chain)[]} */
  const pieces = [];
  chain.forEach((one, at) => !at || isCut(chain[at - 1], one) ? pieces.push([one]) : pieces[pieces.length - 1].push(one));
  return pieces.filter(piece => piece.length > 1);
}

/** Cuts every chain in that way. @type {(links: Links, isCut: (one: string, next: string) => boolean) => void} */
export function cut(links, isCut) {
  for (const [kind, chains] of Object.entries(links)) links[kind] = chains.flatMap(chain => remains(chain, isCut));
}

/** Takes out the links between the neighbours of a way. @type {(links: Links, way: string[]) => void} */
export const unlink = (links, way) => cut(links, (one, next) => way.some((id, at) => id === one && [way[at - 1], way[at + 1]].includes(next)));

/**
 * Links each space of a way to the next, and joins that to a chain that ends where it starts and to one that starts where it ends.
 * A single link that closes a gap does so whichever way it was drawn.
 * @type {(links: Links, kind: string, way: string[]) => void}
 */
export function link(links, kind, way) {
  unlink(links, way);
  const chains = links[kind] ?? [];
  const joins = (/** @type {string[]} */ ids) => {
    const before = chains.find(chain => chain.at(-1) === ids[0]);
    return { ids, before, after: chains.find(chain => chain[0] === ids.at(-1) && chain !== before) };
  };
  const back = joins(way.toReversed()), forth = joins(way);
  const { ids, before, after } = way.length === 2 && back.before && back.after && !(forth.before && forth.after) ? back : forth;
  const whole = [...before?.slice(0, -1) ?? [], ...ids, ...after?.slice(1) ?? []], old = before ?? after;
  links[kind] = old ? chains.flatMap(chain => chain === old ? [whole] : chain === after ? [] : [chain]) : [...chains, whole];
}
