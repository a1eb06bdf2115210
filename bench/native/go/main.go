// Times Go's x/crypto for the benchmark, in the protocol of peers.cpp. Its one name is chacha20-poly1305.
package main

import (
	"bufio"
	"bytes"
	"fmt"
	"os"
	"time"

	"golang.org/x/crypto/chacha20poly1305"
)

func check(err error) {
	if err != nil {
		panic(err)
	}
}

// Returns a function that seals each packet, and the memory that it writes.
func prepare(packets int, key, iv, data []byte) (func(), []byte) {
	aead, err := chacha20poly1305.New(key)
	check(err)
	stride := len(data) + aead.Overhead()
	out := make([]byte, packets*stride)
	nonces, plaintexts := make([][]byte, packets), make([][]byte, packets)
	for i := range packets {
		nonces[i], plaintexts[i] = bytes.Clone(iv), bytes.Clone(data)
		nonces[i][len(iv)-1] ^= byte(i)
	}
	return func() {
		for i := range packets {
			aead.Seal(out[i*stride:i*stride], nonces[i], plaintexts[i], nil)
		}
	}, out
}

func main() {
	input := bufio.NewReader(os.Stdin)
	var trials []func()
	for {
		var command, name string
		var packets, number, runs int
		var key, iv, data []byte
		if _, err := fmt.Fscan(input, &command); err != nil {
			return
		}
		if command == "prepare" {
			_, err := fmt.Fscanf(input, "%s %d %x %x %x\n", &name, &packets, &key, &iv, &data)
			check(err)
			run, out := prepare(packets, key, iv, data)
			run()
			fmt.Printf("%d %x\n", len(trials), out)
			trials = append(trials, run)
			continue
		}
		_, err := fmt.Fscan(input, &number, &runs)
		check(err)
		start := time.Now()
		for range runs {
			trials[number]()
		}
		fmt.Printf("%f\n", time.Since(start).Seconds()*1000)
	}
}
