import type { Node } from './node';

/** A stretch of one line, which ends where variations interrupt it. */
export interface Row {
  /** How deep in variations it lies. */
  depth: number;
  moves: Node[];
}

/** The notation is drawn a block at a time, as it comes into view. */
const BLOCK_MOVES = 60;
/** Longer than most games, whose main line should read as one paragraph. */
const ROW_MOVES = 160;

export function rowsOf(root: Node): Row[] {
  const rows: Row[] = [];
  const add = (choices: Node[], depth: number): void => {
    let row: Row | undefined;
    for (let [node, ...others] = choices; node; [node, ...others] = node.children) {
      if (!row) rows.push((row = { depth, moves: [] }));
      row.moves.push(node);
      for (const other of others) add([other], depth + 1);
      if (others.length > 0 || row.moves.length === ROW_MOVES) row = undefined;
    }
  };
  add(root.children, 0);
  return rows;
}

export function blocksOf(rows: Row[]): Row[][] {
  const blocks: Row[][] = [];
  let moves = Infinity;
  for (const row of rows) {
    if (moves >= BLOCK_MOVES) {
      blocks.push([]);
      moves = 0;
    }
    blocks.at(-1)?.push(row);
    moves += row.moves.length;
  }
  return blocks;
}

/** The move of the row above or below that is nearest in number. */
export function neighbour(rows: Row[], node: Node, direction: -1 | 1): Node | undefined {
  const moves = rows[rows.findIndex((row) => row.moves.includes(node)) + direction]?.moves;
  const distance = (move: Node): number => Math.abs(move.ply - node.ply);
  return moves?.reduce((best, move) => (distance(move) < distance(best) ? move : best));
}
