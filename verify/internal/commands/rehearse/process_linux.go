package rehearse

import "syscall"

// childAttributes keep the terminal's Ctrl-C from a controller, and end it even if this process is killed.
func childAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}
