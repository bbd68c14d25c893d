package guard

import "os"

type kind uint8

const (
	kindSpecial kind = iota
	kindFile
	kindDir
	kindLink
)

func (k kind) String() string {
	return [...]string{"a special file", "a regular file", "a directory", "a link"}[k]
}

// An identity tells files apart, but only while they exist or are held open:
// file systems give a deleted file's number to the next new one.
type identity struct{ device, number uint64 }

// A stamp is the part of a file's status that an edit changes and a rename does not.
type stamp struct {
	id       identity
	kind     kind
	size     int64
	modified int64 // Unix nanoseconds
}

// info is the status of one entry, never of a link's target.
type info struct {
	stamp
	mode     uint32 // Unix permissions, with the set-id and sticky bits
	links    uint64
	uid, gid uint32
	frozen   bool   // immutable or append-only
	mount    uint64 // tells mounts apart; 0 if the system did not say
}

// want refuses an entry of any other kind than k.
func (i info) want(k kind, path string) error {
	if i.kind != k {
		return because(ErrRefused, "%q is %v, not %v", path, i.kind, k)
	}
	return nil
}

func (i info) mine() bool { return int(i.uid) == os.Geteuid() }
