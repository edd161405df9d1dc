export function subtotal(basket) {
  return basket.rows.length;
}

export function render(basket) {
  document.title = subtotal(basket);
}
