<?xml version="1.0" encoding="utf-8"?><testsuites><testsuite name="pytest" errors="1" failures="0" skipped="0" tests="1" time="0.065" timestamp="2026-12-25T09:53:54.390179" hostname="vm"><testcase classname="" name="tests.test_import" time="0.000"><error message="collection failure">ImportError while importing test module '/src/cart/tests/test_import.py'.
Hint: make sure your test modules/packages have valid Python names.
Traceback:
/usr/lib/python3.11/importlib/__init__.py:126: in import_module
    return _bootstrap._gcd_import(name[level:], package, level)
tests/test_import.py:1: in &lt;module&gt;
    import guard
E   ModuleNotFoundError: No module named 'guard'</error></testcase></testsuite></testsuites>