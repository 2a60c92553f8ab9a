package rehearse

import "testing"

func TestAControllerIsIdleOnlyIfNoGoroutineWantsToRun(t *testing.T) {
	const bystanders = "goroutine 9 [running]:\nruntime/pprof.writeGoroutineStacks()\nnet/http.(*conn).serve()\n\n" +
		"goroutine 3 [syscall]:\nos/signal.signal_recv()\n\n"
	const worker = "controller.(*Controller[...]).reconcileHandler(0x1)\n"
	for _, c := range []struct {
		dump          string
		idle, working bool
	}{
		{"goroutine 1 [select, 2 minutes]:\nmain.main()\n", true, false},
		{"goroutine 7 [chan receive]:\n" + worker, true, true},
		{"goroutine 7 [runnable]:\n" + worker, false, false},
		{"goroutine 7 [syscall]:\nos.ReadFile()\n" + worker, false, false},
		{"goroutine 7 [GC assist wait]:\n" + worker, false, false},
	} {
		if idle, working := readGoroutines([]byte(bystanders + c.dump)); idle != c.idle || working != c.working {
			t.Errorf("%q: got idle=%t working=%t", c.dump, idle, working)
		}
	}
}
