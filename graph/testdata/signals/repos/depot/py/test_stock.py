import unittest
from stock.queue import restock


class StockTest(unittest.TestCase):
    def test_count(self):
        self.assertEqual([1, 2], [1, 3])


def test_restock():
    restock()
