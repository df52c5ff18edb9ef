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
	builds  *bufio.Scanner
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
	p.stream, p.builds = response.Body, bufio.NewScanner(response.Body)
	return p.awaitBuild()
}

func (p *preview) awaitBuild() error {
	for p.builds.Scan() {
		if bytes.HasPrefix(p.builds.Bytes(), []byte("data:")) {
			return nil
		}
	}
	return cmp.Or(p.builds.Err(), errors.New("the preview has ended"))
}

func (p *preview) save() (sample, error) {
	p.saves++
	text := fmt.Sprintf("%s\n- Edit number %d.\n", p.text, p.saves)
	start := time.Now()
	if err := os.WriteFile(p.file, []byte(text), 0o666); err != nil {
		return sample{}, err
	}
	err := p.awaitBuild()
	return sample{Wall: time.Since(start)}, err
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
