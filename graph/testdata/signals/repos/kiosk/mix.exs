defmodule Kiosk.MixProject do
  def project, do: [app: :kiosk]
end
