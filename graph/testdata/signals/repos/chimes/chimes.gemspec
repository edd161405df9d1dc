Gem::Specification.new("chimes", "2.3.0") do |gem|
  gem.executables = ["chimes"]
end
