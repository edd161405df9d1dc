<?xml version="1.0" encoding="utf-8"?><testsuites><testsuite name="pytest" errors="1" failures="1" skipped="1" tests="4" time="0.054" timestamp="2026-12-25T09:53:53.991099" hostname="vm"><testcase classname="tests.test_a" name="test_ok" time="0.003" /><testcase classname="tests.test_a" name="test_bad" time="0.001"><failure message="assert 1 == 2">&gt;   def test_bad(): assert 1 == 2
E   assert 1 == 2

tests/test_a.py:3: AssertionError</failure></testcase><testcase classname="tests.test_a" name="test_skip" time="0.000"><skipped type="pytest.skip" message="later">/src/cart/tests/test_a.py:8: later</skipped></testcase><testcase classname="tests.test_a" name="test_fixture" time="0.001"><error message="failed on setup with &quot;RuntimeError: no database&quot;">@pytest.fixture
&gt;   def db(): raise RuntimeError("no database")
E   RuntimeError: no database

tests/test_a.py:13: RuntimeError</error></testcase></testsuite></testsuites>