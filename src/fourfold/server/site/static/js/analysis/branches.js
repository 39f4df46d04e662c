// The lines of play being studied, and the place in one of them. The first is the game itself.

/** @typedef {{moves: string[], movers: string}} Line */

/** @param {string[]} one @param {string[]} other */
export function sharedPlies(one, other) {
  const differs = one.findIndex((move, ply) => move !== other[ply]);
  return differs < 0 ? one.length : differs;
}

export class Branches {
  /** @type {Line[]} */
  lines;
  current = 0;
  ply;
  /** Whether moves past the game's end start a branch, and leave the game as it was. */
  sealed = false;

  /** @param {Line} game */
  constructor({ moves, movers }) {
    this.lines = [{ moves, movers }];
    this.ply = moves.length;
  }

  get line() {
    return this.lines[this.current];
  }

  /** The moves up to the place. */
  get moves() {
    return this.line.moves.slice(0, this.ply);
  }

  /** The place as a ply of the game, if it is in the game. */
  get gamePly() {
    return sharedPlies(this.moves, this.lines[0].moves) === this.ply ? this.ply : null;
  }

  /**
   * Goes to the position after some moves: in a line that has them, or else in a new one.
   * @param {Line} played
   * @param {number} [ply] how many of them to show
   */
  reach({ moves, movers }, ply = moves.length) {
    const order = [this.current, ...this.lines.keys()];
    /** @param {number} index */
    const shared = (index) => sharedPlies(this.lines[index].moves, moves);
    const holder = order.find((index) => shared(index) === moves.length);
    const stem = order.find(
      (index) => shared(index) === this.lines[index].moves.length && (index || !this.sealed),
    );
    this.current = holder ?? stem ?? this.lines.length;
    if (holder === undefined) this.lines[this.current] = { moves, movers };
    this.ply = ply;
  }

  /** The ply at which a branch leaves those before it. @param {number} index */
  fork(index) {
    const earlier = this.lines.slice(0, index);
    return Math.max(0, ...earlier.map(({ moves }) => sharedPlies(moves, this.lines[index].moves)));
  }

  /** @param {number} index */
  select(index) {
    const { moves } = this.lines[index];
    const parting = index ? this.fork(index) + 1 : sharedPlies(this.moves, moves);
    [this.current, this.ply] = [index, Math.min(parting, moves.length)];
  }

  /** @param {number} index never the game's */
  remove(index) {
    if (index === this.current) this.select(0);
    this.lines.splice(index, 1);
    if (this.current > index) this.current--;
  }

  /** Makes the current line the game. */
  promote() {
    this.lines.unshift(...this.lines.splice(this.current, 1));
    this.current = 0;
  }
}
