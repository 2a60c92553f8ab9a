//go:build !linux

package rehearse

import "syscall"

func childAttributes() *syscall.SysProcAttr { return nil }
