package rehearse

import "testing"

func TestAControllerIsIdleOnlyIfNoGoroutineWantsToRun(t *testing.T) {
	const bystanders = "goroutine 9 [running]:\nruntime/pprof.writeGoroutineStacks()\nnet/http.(*conn).serve()\n\n" +
		"goroutine 3 [syscall]:\nos/signal.signal_recv()\n\n"
	const worker = "controller.(*Controller[...]).reconcileHandler(0x1)\n"
	for _, c := range []struct {
		dump    string
		idle    bool
		workers int
	}{
		{"goroutine 1 [select, 2 minutes]:\nmain.main()\n", true, 0},
		{"goroutine 7 [chan receive]:\n" + worker, true, 1},
		{"goroutine 7 [runnable]:\n" + worker, false, 0},
		{"goroutine 7 [syscall]:\nos.ReadFile()\n" + worker, false, 0},
		{"goroutine 7 [GC assist wait]:\n" + worker, false, 0},
	} {
		if idle, workers := readGoroutines([]byte(bystanders + c.dump)); idle != c.idle || workers != c.workers {
			t.Errorf("%q: got idle=%t workers=%d", c.dump, idle, workers)
		}
	}
}
