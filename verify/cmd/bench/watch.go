package main

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"time"
)

// watch times the second report of --watch from the moment of saving.
func (b *bench) watch(binary string, repo subject) (result measurement, err error) {
	// An empty cache makes the first run start the server, as it would have by any later edit.
	if err := os.RemoveAll(b.cacheOf(binary)); err != nil {
		return result, err
	}
	command := exec.CommandContext(b.ctx, binary, b.arguments(binary, repo, "verify", "--watch", "--format", "json")...)
	output, err := command.StdoutPipe()
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		return result, err
	}
	defer func() {
		_ = command.Process.Signal(os.Interrupt)
		_ = command.Wait()
	}()
	reports := json.NewDecoder(output)
	if err := reports.Decode(new(json.RawMessage)); err != nil {
		return result, err
	}
	// A person does not save before the watches are set.
	time.Sleep(time.Second)
	began := time.Now()
	undo, err := b.editIn(repo)
	if err != nil {
		return result, err
	}
	err = reports.Decode(new(json.RawMessage))
	return measurement{time: time.Since(began)}, errors.Join(err, undo())
}
