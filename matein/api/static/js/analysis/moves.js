// The moves that are known in a puzzle, as a tree: the result's line, the whole solution, and what the user tried.

export const PASS = "0000";

/** A move, and the position after it. The root has no move. */
export class Move {
  /** The attacker's further moves to mate, if a mate is proved. */
  mateIn = null;
  /** Whether no quicker mate exists. */
  isExact = false;
  /** Set if it is proved that the attacker cannot mate within so many further moves. */
  noMateWithin = null;
  isZugzwang = false;
  /** Whether the puzzle has a length. Without one, no move is too slow, and none is refuted by a short search. */
  hasDeadline = true;
  /** The rule that saves the defender, if one does. */
  draw = null;
  #children = [];
  #unread = [];

  /** `length` is that of the puzzle: negative if the side to move is to be mated. */
  static root(fen, length, kind) {
    const [, turn, , , , moveNumber] = fen.split(" ");
    const ply = 2 * moveNumber - (turn === "w" ? 2 : 1);
    return Object.assign(new Move(), { parent: null, ply, kind, isAttack: length < 0, length: Math.abs(length) });
  }

  /** A solution shares its parts, and would be huge as a tree, so each is read only when someone looks at it. */
  get children() {
    for (const read of this.#unread.splice(0)) read();
    return this.#children;
  }

  get side() {
    return this.ply % 2 ? "White" : "Black";
  }

  get otherSide() {
    return this.ply % 2 ? "Black" : "White";
  }

  /** The moves from the root to here. */
  get path() {
    return this.parent ? [...this.parent.path, this] : [];
  }

  /** The best play from here on. Without a mate, no first move is better than the others. */
  get sequel() {
    const [best] = this.parent || this.mateIn ? this.children : [];
    return best ? [best, ...best.sequel] : [];
  }

  /** The further moves that the attacker may take without losing time. */
  get allowed() {
    if (!this.parent) return this.length;
    if (this.isHelp) return Math.max(this.parent.allowed - this.isAttack, 0);
    const before = this.parent.parent ? (this.parent.mateIn ?? this.parent.allowed) : this.parent.length;
    return this.isAttack ? before - 1 : Math.max(before, 1);
  }

  get isHelp() {
    return this.kind[0] === "h";
  }

  get isMistake() {
    if (!this.hasDeadline) return false;
    if (this.isHelp) return this.noMateWithin !== null;
    return this.isAttack && (this.noMateWithin !== null || (this.isExact && this.mateIn > this.allowed));
  }

  /** The first reply to a mistake that is known to escape. */
  get refutation() {
    return (
      this.isMistake &&
      !this.isHelp &&
      this.children.find((reply) => reply.noMateWithin !== null || reply.mateIn > this.allowed)
    );
  }

  get isRefutation() {
    return this.parent.refutation === this;
  }

  get isKey() {
    return this.isAttack && !this.parent.parent && this.mateIn !== null && this.mateIn <= this.allowed;
  }

  /** Whether the solver has yet to be asked what this move leads to. */
  get isOpen() {
    if (!this.parent || this.uci === PASS || this.san.endsWith("#") || this.draw) return false;
    return !this.children.length || (this.mateIn === null && this.noMateWithin === null);
  }

  /** The child for a move, which is added if it is new. */
  child({ uci, san }) {
    const known = this.#children.find((child) => child.uci === uci);
    if (known) return known;
    const child = Object.assign(new Move(), { parent: this, uci, san, ply: this.ply + 1, isAttack: !this.isAttack });
    Object.assign(child, { kind: this.kind, hasDeadline: this.hasDeadline });
    const isAim = this.kind.endsWith("#") && child.isAttack !== /^[sr]/.test(this.kind);
    if (san.endsWith("#")) Object.assign(child, isAim ? { mateIn: 0, isExact: true } : { noMateWithin: Infinity });
    this.#children.push(child);
    return child;
  }

  /** Takes in the result of solving this position, which must be a mate. */
  addLine({ mate_in, shortest, line, line_uci }) {
    let [move, left] = [this, Math.abs(mate_in)];
    this.#prove(left, shortest);
    for (const [place, uci] of line_uci.entries()) {
      move = move.child({ uci, san: line[place] });
      move.parent.#children = [...new Set([move, ...move.parent.#children])];
      if (move.isAttack) left -= 1;
      move.#prove(left, shortest);
    }
  }

  /** Takes in what `v1/judge` says of this move. */
  addJudgement({ mate_in, within, draw, reply, reply_uci, ...mate }) {
    if (mate_in !== null) return this.addLine({ mate_in, ...mate });
    Object.assign(this, { noMateWithin: within, draw });
    if (reply) this.child({ uci: reply_uci, san: reply }).noMateWithin = within;
  }

  /** Takes in `Result.tree`. */
  addSolution({ keys, tries, set_play, variations }) {
    for (const attack of [...keys, ...tries]) this.#addAttack(attack);
    if (set_play.length) this.#pass().#addVariations(set_play);
    this.#addVariations(variations);
  }

  #prove(mateIn, isExact) {
    if (!this.isExact) Object.assign(this, { mateIn, isExact });
  }

  #pass() {
    return this.child({ uci: PASS, san: "…" });
  }

  #addAttack({ mate_in, bound = false, refutation, zugzwang = false, threats = [], variations = [], ...step }) {
    const move = this.child(step);
    move.isZugzwang = zugzwang;
    if (refutation) move.noMateWithin = move.child(refutation).noMateWithin = move.allowed;
    else move.#prove(mate_in - 1, !bound);
    move.#addVariations(variations);
    if (threats.length) move.#unread.push(() => move.#pass().#addAnswers(threats));
  }

  /** The longest defences come first, so that the first child is always best play. */
  #addVariations(variations) {
    const worth = ({ continuations, parries }) => 2 * (continuations[0]?.mate_in ?? 0) + parries;
    this.#unread.push(() => {
      for (const { defences, continuations } of variations.toSorted((a, b) => worth(b) - worth(a))) {
        for (const defence of defences) this.child(defence).#addAnswers(continuations);
      }
    });
  }

  #addAnswers(attacks) {
    this.#prove(attacks[0]?.mate_in ?? 0, true);
    this.#unread.push(() => attacks.forEach((attack) => this.#addAttack(attack)));
  }
}
