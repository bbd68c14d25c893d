package integration

import "testing"

// testdata/version1 holds a policy as the first release wrote it.
func TestAPolicyOfVersion1PassesBeforeAndAfterUpgrade(t *testing.T) {
	s := newScratch(t)
	s.copyFrom("integration/testdata/version1")
	drivers := []driver{command(t), vet(t), golangci(t)}
	for _, d := range drivers {
		d.green(s, d.name+", before the upgrade")
	}
	s.must(binary(t), "upgrade")
	for _, d := range drivers {
		d.green(s, d.name+", after the upgrade")
	}
}
