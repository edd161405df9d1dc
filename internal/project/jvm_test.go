package project

import (
	"testing"

	"github.com/drill-tui/drill-tui/internal/testrepo"
)

func TestCommandsForJavaAndRuby(t *testing.T) {
	const test = "class T { @Test void a() {} }"
	repo := testrepo.New(t, nil)
	repo.Write(testrepo.Files{
		"pom.xml": "", "src/test/java/CartTest.java": test, "src/test/java/Helper.java": "class Helper {}",
		"app/gradlew": "", "app/core/build.gradle": "", "app/core/src/test/java/BoxTest.java": test,
		"gem/Gemfile": "", "gem/.rspec": "", "gem/spec/cart_spec.rb": "", "test/cart_test.rb": "", "test/test_helper.rb": "",
	})
	for file, want := range map[string]string{
		"src/test/java/CartTest.java":         "mvn test -Dtest=CartTest",
		"src/test/java/Helper.java":           "",
		"app/core/src/test/java/BoxTest.java": "cd app/core && ../gradlew test --tests BoxTest",
		"gem/spec/cart_spec.rb":               "cd gem && bundle exec rspec spec/cart_spec.rb",
		"test/cart_test.rb":                   "ruby -Ilib -Itest -Ispec test/cart_test.rb",
		"test/test_helper.rb":                 "",
	} {
		if got := CommandFor(repo.Dir, file); got != want {
			t.Errorf("%s: got %q, want %q", file, got, want)
		}
	}
}
