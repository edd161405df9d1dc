const test = require('node:test');
const assert = require('node:assert');
const { total } = require('./cart');

test('adds up', () => {
  assert.strictEqual(total([]), 1);
});
