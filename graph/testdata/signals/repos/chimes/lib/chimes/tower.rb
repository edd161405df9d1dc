module Chimes
  class Tower
    def ring(hour)
      puts "dong " * strokes(hour)
    end

    def strokes(hour)
      Integer(hour) % 12
    end
  end
end
