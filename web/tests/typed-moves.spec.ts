import { expect, test } from '@playwright/test';
import { movesMeant } from '../src/board/typed';

const BUSY = 'r1n1k3/1P6/8/3pP3/2n5/1PN3N1/4B3/R3K2R w KQ d6 0 1';

test('moves are understood as people type them', () => {
  for (const [typed, meant] of Object.entries({
    Nce4: 'c3e4',
    'Ng3-e4': 'g3e4',
    ne4: 'c3e4 g3e4',
    'b3-b4': 'b3b4',
    '0-0': 'e1g1',
    'o-o-o': 'e1c1',
    e1g1: 'e1g1',
    ed6: 'e5d6',
    bxa8q: 'b7a8q',
    'bxc8=N': 'b7c8n',
    bc4: 'b3c4',
    'Bxc4+!': 'e2c4',
    bd3: 'e2d3',
    '1. e6': 'e5e6',
    Qd4: '',
  })) {
    expect(
      movesMeant(BUSY, typed)
        .map(({ uci }) => uci)
        .join(' '),
      typed,
    ).toBe(meant);
  }
});
