const { total } = require('./cart');
function check(items) {
  try { return total(items); } catch (cause) { throw new Error('cannot total', { cause }); }
}
describe('cart', () => {
  it('has a price', () => { check([{}]); });
  it('adds', () => { require('assert').deepStrictEqual([total([])], [1]); });
});
