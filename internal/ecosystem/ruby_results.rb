# drill-tui has Ruby load this file before anything else. It listens to RSpec, minitest and test-unit, and writes their
# results as JUnit XML into its own folder. It prints nothing, and requires no gem, since that would choose its version.
module DrillResults
  Case = Struct.new(:group, :name, :place, :seconds, :error, :skipped, :retried)

  @cases = []
  @load_errors = []

  class << self
    attr_reader :cases, :load_errors, :runner

    # From here on, a Ruby program that a test starts must not report its own tests.
    def start(runner)
      @runner = runner
      WATCH.disable
      ENV["RUBYOPT"] &&= ENV["RUBYOPT"].gsub("-rdrill_results", "")
    end

    def write
      body = cases.map { |c| case_xml(c) } + load_errors.map { |error| load_error_xml(error) }
      xml = "<testsuite name=#{attribute(runner)}>\n#{body.join("\n")}\n</testsuite>\n"
      File.binwrite(File.join(__dir__, "ruby-#{Process.pid}.xml"), xml)
    end

    # An exception as text. A failed assertion needs no class.
    def describe(exception, is_assertion = false)
      message = plain(exception.message).strip
      [is_assertion ? message : "#{exception.class}: #{message}", own_frames(exception.backtrace)]
    end

    def own_frames(backtrace)
      libraries = [__FILE__, "<internal:", RbConfig::CONFIG["rubylibprefix"], *Gem.path.map { |dir| "#{dir}/gems/" }]
      frames = Array(backtrace).reject { |frame| frame.start_with?(*libraries) }
      frames.map { |frame| plain(frame.start_with?("/") ? frame : File.join(START_DIR, frame.delete_prefix("./"))) }
    end

    private

    def case_xml(c)
      file, line = c.place
      place = file ? " file=#{attribute(File.expand_path(file, START_DIR))} line=\"#{line}\"" : ""
      "<testcase classname=#{attribute(c.group)} name=#{attribute(c.name)} time=\"#{c.seconds}\"#{place}>#{result_xml(c)}</testcase>"
    end

    def result_xml(c)
      if c.error
        "<failure>#{text(c.error.flatten.join("\n"))}</failure>"
      elsif c.skipped
        "<skipped message=#{attribute(c.skipped)}/>"
      elsif c.retried
        "<flakyFailure/>"
      end
    end

    def load_error_xml(exception)
      message, frames = describe(exception)
      name = frames.first || "A file could not be loaded."
      "<testcase name=#{attribute(name)}><error message=\"collection failure\">#{text(message.lines.first)}</error></testcase>"
    end

    def attribute(value)
      plain(value).encode(xml: :attr)
    end

    def text(value)
      plain(value).encode(xml: :text)
    end

    # XML can hold neither broken characters nor control characters, such as those of colours.
    def plain(value)
      value.to_s.dup.force_encoding("UTF-8").scrub.gsub(/\e\[[\d;]*m|[\x00-\x08\x0b\x0c\x0e-\x1f\u{fffe}\u{ffff}]/, "")
    end
  end

  # Added to RSpec's reporter.
  module RSpecHooks
    def start(*)
      DrillResults.start("rspec")
      register_listener(RSpecListener.new, :example_passed, :example_failed, :example_pending)
      super
    end

    def notify_non_example_exception(exception, *)
      DrillResults.load_errors << exception
      super
    end
  end

  class RSpecListener
    def example_passed(notification)
      add(notification.example).retried = notification.example.metadata[:retry_attempts].to_i > 0
    end

    def example_pending(notification)
      add(notification.example).skipped = notification.example.execution_result.pending_message.to_s
    end

    def example_failed(notification)
      exception = notification.exception
      errors = exception.respond_to?(:all_exceptions) ? exception.all_exceptions : [exception]
      add(notification.example).error = errors.map { |error| DrillResults.describe(error, error.class.name.to_s.start_with?("RSpec::")) }
    end

    private

    def add(example)
      place = example.metadata.values_at(:absolute_file_path, :line_number)
      group = example.example_group.metadata[:full_description]
      DrillResults.cases << Case.new(group, name_of(example, *place), place, example.execution_result.run_time)
      DrillResults.cases.last
    end

    # RSpec makes up a name for an example that has none, and a different one if it raises. Its code stays the same.
    def name_of(example, file, line)
      return example.description unless example.metadata[:description_args].empty?

      @sources ||= Hash.new { |sources, path| sources[path] = File.file?(path) ? File.binread(path).lines : [] }
      @sources[file].fetch(line - 1, example.description).strip
    end
  end

  # Added to the module Minitest. It comes after the plugins, some of which replace all reporters.
  module MinitestHooks
    def init_plugins(*)
      super
      DrillResults.start("minitest")
      reporter << Class.new(Minitest::AbstractReporter) { include MinitestListener }.new
    end
  end

  module MinitestListener
    def record(result)
      # A spec's number changes when another one is added above it.
      c = Case.new(result.klass, result.name.sub(/\Atest_\d{4}_/, ""), result.source_location, result.time)
      if result.skipped?
        c.skipped = result.failure.message
      elsif result.failure
        c.error = DrillResults.describe(result.failure.error, !result.failure.is_a?(Minitest::UnexpectedError))
      end
      DrillResults.cases << c
    end
  end

  # Added to each test of test-unit.
  module TestUnitHooks
    def run(result, *, **)
      DrillResults.start("test-unit")
      earlier = result.faults.size
      super
      faults = result.faults.drop(earlier).grep_v(Test::Unit::Notification)
      failure = faults.find { |fault| fault.is_a?(Test::Unit::Failure) || fault.is_a?(Test::Unit::Error) }
      place = method(method_name).source_location if respond_to?(method_name)
      c = Case.new(self.class.name, local_name, place, elapsed_time)
      c.error = [failure.message, DrillResults.own_frames(failure.location)] if failure
      c.skipped = faults.first.message if faults.any?
      DrillResults.cases << c
    end
  end

  START_DIR = Dir.pwd
  START_PID = Process.pid
  NAME_OF = Module.instance_method(:name) # a class may have a `name` of its own

  # The project loads its runner later, in the version that it wants.
  WATCH = TracePoint.new(:class) do |event|
    case NAME_OF.bind(event.self).call
    when "RSpec::Core::Reporter"
      event.self.prepend(RSpecHooks)
    when "Minitest::Test"
      Minitest.singleton_class.prepend(MinitestHooks)
      @has_test_class = true
    when "Test::Unit::TestCase"
      event.self.prepend(TestUnitHooks)
      @has_test_class = true
    end
  end
  WATCH.enable

  # minitest and test-unit run their tests at exit too. What is registered first runs last.
  at_exit do
    failed_to_load = @has_test_class && !runner && ($!.is_a?(StandardError) || $!.is_a?(ScriptError))
    load_errors << $! if failed_to_load
    write if Process.pid == START_PID && (runner || load_errors.any?)
  end
end
