defmodule Kiosk.Receipt do
  def print(rows) do
    Enum.map(rows, fn row -> cents(row) end)
  end

  defp cents(row) do
    row.price * 100
  end
end
