package selfcheck

import (
	"testing"

	"github.com/destructlint/destructlint/gate"
)

func TestNothingIsDestroyedUnreviewed(t *testing.T) { gate.Check(t) }

func TestTheGateCanFail(t *testing.T) { gate.Prove(t) }
