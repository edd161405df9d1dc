const fs = require('fs');

class Cart {
  constructor(file) {
    this.items = fs.readFileSync(file);
  }
}

const total = (items) => items.reduce((sum, item) => sum + item.price.net, 0);

function settle() {
  throw new AggregateError([new Error('card declined')], 'no way to pay');
}

module.exports = { Cart, total, settle };
