package review

import (
	"context"
	"io"
	"os"
)

const (
	keyInterrupt = 0x03 // Ctrl-C
	keyEnd       = 0x04 // Ctrl-D
	keyEscape    = 0x1b
)

// A keyboard reads one byte at a time, so that what is typed ahead waits for the
// prompt, or the editor, that it is meant for.
type keyboard struct {
	ctx  context.Context
	file *os.File
}

func (k *keyboard) Read(p []byte) (n int, err error) {
	if p[0], err = k.next(); err != nil {
		return 0, err
	}
	return 1, nil
}

func (k *keyboard) next() (byte, error) {
	var b [1]byte
	done := make(chan error, 1)
	go func() {
		_, err := io.ReadFull(k.file, b[:])
		done <- err
	}()
	select {
	case err := <-done:
		return b[0], err
	case <-k.ctx.Done():
		return 0, k.ctx.Err()
	}
}

// key passes over what is no answer: Enter, an arrow's "ESC [ A", and all that is
// pasted, which the terminal puts between "ESC [ 200 ~" and "ESC [ 201 ~".
func (k *keyboard) key() (byte, error) {
	sequence, pasting := "", false
	for {
		b, err := k.next()
		switch {
		case err != nil, b == keyInterrupt:
			return b, err
		case b == keyEscape:
			sequence = "\x1b"
		case sequence == "\x1b" && (b == '[' || b == 'O'):
			sequence += string(b)
		case len(sequence) > 1:
			if sequence += string(b); b >= '@' { // the final byte
				pasting = sequence == "\x1b[200~" || pasting && sequence != "\x1b[201~"
				sequence = ""
			}
		case !pasting && (b == keyEnd || b > ' ' && b <= '~'):
			return b, nil
		default:
			sequence = ""
		}
	}
}
