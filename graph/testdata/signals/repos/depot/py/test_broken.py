import stock.missing
