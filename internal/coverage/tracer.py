"""Notes which lines each test runs, under pytest or unittest. drill-tui puts this file on Python's path.

Each process writes one file beside this one, with a line of JSON for each test that was not skipped.
PYTEST_DONT_REWRITE: it is imported before pytest starts, which pytest would warn of.
"""
import json
import os
import sys
import threading

FOLDER = os.path.dirname(os.path.abspath(__file__))
with open(os.path.join(FOLDER, "top"), "rb") as top_file:
    TOP = os.path.join(os.path.realpath(os.fsdecode(top_file.read())), "")
IS_FUNCTION = 1  # the flag of code that is not the body of a module or a class

own_names = {}
current = None  # the Test that is being traced


def own_name(code):
    """Return the path of a function's file in the repository, or None for other code."""
    if not code.co_flags & IS_FUNCTION:
        return None
    if code.co_filename not in own_names:
        path = os.path.realpath(code.co_filename)
        is_own = path.startswith(TOP) and path.endswith(".py") and "/site-packages/" not in path[len(TOP):]
        own_names[code.co_filename] = path[len(TOP):] if is_own else None
    return own_names[code.co_filename]


class Monitoring:
    """Python 3.12 and later report a line only the first time that it runs."""

    TOOL = 4  # an id that no kind of tool has reserved

    def __init__(self):
        sys.monitoring.use_tool_id(self.TOOL, "drill-tui")
        sys.monitoring.register_callback(self.TOOL, sys.monitoring.events.LINE, self.on_line)

    def start(self, lines):
        self.lines = lines
        sys.monitoring.restart_events()
        sys.monitoring.set_events(self.TOOL, sys.monitoring.events.LINE)

    def stop(self):
        sys.monitoring.set_events(self.TOOL, 0)

    def on_line(self, code, line):
        name = own_name(code)
        if name:
            self.lines.add((name, line))
        return sys.monitoring.DISABLE


class Tracing:
    """Earlier versions report it every time."""

    def start(self, lines):
        self.lines = lines
        self.earlier = sys.gettrace()
        threading.settrace(self.on_call)
        sys.settrace(self.on_call)

    def stop(self):
        sys.settrace(self.earlier)
        threading.settrace(self.earlier)

    def on_call(self, frame, event, argument):
        return self.on_line if own_name(frame.f_code) else None

    def on_line(self, frame, event, argument):
        if event == "line":
            self.lines.add((own_names[frame.f_code.co_filename], frame.f_lineno))
        return self.on_line


is_monitoring_free = hasattr(sys, "monitoring") and sys.monitoring.get_tool(Monitoring.TOOL) is None
tracer = Monitoring() if is_monitoring_free else Tracing()


class Test:
    """Traces a `with` block as one test."""

    def __init__(self, file, name):
        self.name = os.path.realpath(file) + "::" + name  # the same under both runners, from any folder
        self.failed = False
        self.skipped = False
        self.lines = set()

    def __enter__(self):
        global current
        current = self
        tracer.start(self.lines)
        return self

    def __exit__(self, *error):
        global current
        tracer.stop()
        current = None
        if self.skipped and not self.failed:
            return
        by_file = {}
        for name, line in list(self.lines):
            by_file.setdefault(name, []).append(line)
        with open(os.path.join(FOLDER, "%d.jsonl" % os.getpid()), "a") as notes:
            notes.write(json.dumps({"test": self.name, "failed": self.failed, "lines": by_file}) + "\n")


def pytest_configure(config):
    import pytest

    class Plugin:
        running = None

        @pytest.hookimpl(hookwrapper=True)
        def pytest_runtest_protocol(self, item):
            if current:  # a test runs pytest itself
                yield
                return
            self.running = item.nodeid
            with Test(str(getattr(item, "path", None) or item.fspath), item.nodeid.split("::", 1)[-1]):
                yield

        def pytest_runtest_logreport(self, report):
            if current and report.nodeid == self.running:
                current.failed = current.failed or report.failed
                current.skipped = current.skipped or report.skipped

    config.pluginmanager.register(Plugin())


def trace_unittest():
    import unittest

    plain_run = unittest.TestCase.run

    def counts(result):
        return len(result.failures) + len(result.errors), len(result.skipped) + len(result.expectedFailures)

    def run(case, result=None):
        if current or not isinstance(result, unittest.TestResult):
            return plain_run(case, result)
        failed, skipped = counts(result)
        file = getattr(sys.modules.get(type(case).__module__), "__file__", None) or ""
        with Test(file, "::".join(case.id().split(".")[-2:])) as test:
            returned = plain_run(case, result)
            test.failed = counts(result)[0] > failed
            test.skipped = counts(result)[1] > skipped
        return returned

    unittest.TestCase.run = run


def run_hidden_site_hook():
    """Run the installation's own sitecustomize, which ours comes before."""
    import importlib.machinery
    import importlib.util

    others = [folder for folder in sys.path if os.path.abspath(folder) != FOLDER]
    spec = importlib.machinery.PathFinder.find_spec("sitecustomize", others)
    if spec and spec.loader:
        spec.loader.exec_module(importlib.util.module_from_spec(spec))


def install():
    trace_unittest()
    run_hidden_site_hook()
