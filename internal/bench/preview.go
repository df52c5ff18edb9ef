package main

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"time"
)

// preview is a running "almanac serve" with a listener for its builds.
type preview struct {
	file, text string // what a save writes, before a line of its own

	command *exec.Cmd
	stream  io.Closer
	signals chan time.Time
	saves   int
}

func (p *preview) start(almanac string, args ...string) error {
	command := exec.Command(almanac, append([]string{"serve", "--port", "0"}, args...)...)
	out, err := command.StdoutPipe()
	if err = cmp.Or(err, command.Start()); err != nil {
		return err
	}
	p.command = command
	greeting, _ := bufio.NewReader(out).ReadString('\n') // without one, the request fails
	client := http.Client{Timeout: 10 * time.Minute}
	response, err := client.Get(regexp.MustCompile(`http://\S+`).FindString(greeting) + ".almanac/builds") //nolint:bodyclose // stop closes it
	if err != nil {
		return err
	}
	p.stream, p.signals = response.Body, make(chan time.Time, 16)
	go func() {
		defer close(p.signals)
		for lines := bufio.NewScanner(response.Body); lines.Scan(); {
			if bytes.HasPrefix(lines.Bytes(), []byte("data:")) {
				p.signals <- time.Now()
			}
		}
	}()
	_, err = p.awaitSignal()
	return err
}

// awaitSignal gives the time of the next signal. It returns when no more follow, since a guide's page comes ahead of the rebuild.
func (p *preview) awaitSignal() (time.Time, error) {
	const quiet = 1500 * time.Millisecond
	first, ok := <-p.signals
	for ok {
		select {
		case _, ok = <-p.signals:
		case <-time.After(quiet):
			return first, nil
		}
	}
	return first, errors.New("the preview has ended")
}

func (p *preview) save() (sample, error) {
	p.saves++
	text := fmt.Sprintf("%s\n- Edit number %d.\n", p.text, p.saves)
	start := time.Now()
	if err := os.WriteFile(p.file, []byte(text), 0o666); err != nil {
		return sample{}, err
	}
	shown, err := p.awaitSignal()
	return sample{Wall: shown.Sub(start)}, err
}

func (p *preview) stop() (err error) {
	if p.stream != nil {
		err = p.stream.Close()
	}
	if p.command != nil {
		err = errors.Join(err, p.command.Process.Kill())
		_ = p.command.Wait() // it reports the kill
	}
	return err
}
