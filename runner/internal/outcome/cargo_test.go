package outcome

import "testing"

func TestCargosListOfSuccessesHoldsNoFailure(t *testing.T) {
	const successes = "\nsuccesses:\n\n---- even stdout ----\nhalving\n\n\nsuccesses:\n    even\n\n"
	const failures = "failures:\n\n---- odd stdout ----\nwrong half\n\n\nfailures:\n    odd\n\n"

	passing := "running 1 test\ntest even ... ok\n" + successes + "test result: ok. 1 passed; 0 failed; 0 ignored\n"
	if cases, report := readCases(t, []byte(passing), 0); report.Kind != Passed || countCases(cases) != (Counts{Passed: 1}) {
		t.Errorf("got %+v, %+v", report, cases)
	}

	mixed := "running 2 tests\ntest even ... ok\ntest odd ... FAILED\n" + successes + failures + "test result: FAILED. 1 passed; 1 failed; 0 ignored\n"
	cases, report := readCases(t, []byte(mixed), 101)
	if len(report.Failures) != 1 || caseNamed(t, cases, "odd").Message != "wrong half" {
		t.Errorf("got %+v, %+v", report, cases)
	}
}
