package main

import (
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"runtime/pprof"
	"time"

	"example.com/depot/svc/errors"
)

type server struct{ stock map[string]int }

func (s *server) ServeHTTP(http.ResponseWriter, *http.Request) {
	s.stock["tea"]++
}

func idle(c chan int) { <-c }

func even(n int) int { return odd(n+1) + 1 }

func odd(n int) int { return even(n+1) + 1 }

func main() {
	switch os.Args[1] {
	case "http":
		http.Get(httptest.NewServer(&server{}).URL)
	case "overflow":
		even(0)
	case "profile":
		for range 5 {
			go idle(nil)
		}
		time.Sleep(50 * time.Millisecond)
		pprof.Lookup("goroutine").WriteTo(os.Stdout, 1)
	case "repanic":
		defer func() { panic("cleanup failed") }()
		errors.Must(os.ErrClosed)
	case "log":
		log.SetFlags(log.LstdFlags | log.Lshortfile)
		log.Print("starting")
		errors.Must(os.ErrNotExist)
	}
}
