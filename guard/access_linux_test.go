package guard

import (
	"encoding/binary"
	"io/fs"
	"os"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
)

// accessList encodes a POSIX ACL that lets the owner do everything, and the user uid read.
func accessList(uid uint32) []byte {
	const version, noID = 2, ^uint32(0)
	const owner, user, group, mask, others = 1, 2, 4, 0x10, 0x20
	list, _ := binary.Append(nil, binary.LittleEndian, []uint32{
		version, owner | 7<<16, noID, user | 4<<16, uid, group | 4<<16, noID, mask | 4<<16, noID, others, noID,
	})
	return list
}

type access struct {
	Mode, UID, GID uint32
	Attributes     map[string]string
}

func accessOf(t *testing.T, r *Root, name string) access {
	h, err := r.top.h.openFile(name)
	must(t, err)
	defer h.close()
	i, err := h.stat()
	must(t, err)
	attributes, err := h.attributes()
	must(t, err)
	return access{i.mode, i.uid, i.gid, attributes}
}

func giveAway(t *testing.T, path string) {
	if os.Geteuid() == 0 {
		must(t, os.Chown(path, 1234, 5678))
	}
}

func TestReplacementsInheritNoAccess(t *testing.T) {
	r := newRoot(t, layout{"plain": "", "listed": "", "empty/": "", "full/f": ""})
	if err := unix.Setxattr(r.Path("."), "system.posix_acl_default", accessList(4242), 0); err != nil {
		t.Skipf("no access lists: %v", err)
	}
	must(t, unix.Setxattr(r.Path("listed"), "system.posix_acl_access", accessList(4343), 0))
	for _, name := range []string{"plain", "listed", "empty", "full"} {
		must(t, os.Chmod(r.Path(name), 0o750))
		giveAway(t, r.Path(name))
		was := accessOf(t, r, name)
		if modeOf(t, r.Path(name)).IsDir() {
			expect(t, Replaced, nil)(r.Swap(tempWith(t, r, newTree()), name, UnprovenForce()))
		} else {
			expect(t, Replaced, nil)(r.WriteFile(name, []byte("new"), 0o666))
		}
		wantEqual(t, accessOf(t, r, name), was)
	}
}

func TestSwapKeepsAPrivateTreePrivate(t *testing.T) {
	r := newRoot(t, layout{"d/": ""})
	temp, err := r.MkdirTemp(".", 0o700)
	must(t, err)
	expect(t, Replaced, nil)(r.Swap(temp, "d", Proof{}))
	wantEqual(t, modeOf(t, r.Path("d")).Perm(), 0o700)
}

func TestReplacePrivateKeepsTheOwner(t *testing.T) {
	r := privateRoot(t, layout{"key": "old"})
	giveAway(t, r.Path("key"))
	want := accessOf(t, r, "key")
	want.Mode = 0o600
	expect(t, Replaced, nil)(r.ReplacePrivate("key", []byte("new"), snapshotOf(t, r, "key")))
	wantEqual(t, accessOf(t, r, "key"), want)
}

func TestChmodDuringAReplacementIsKept(t *testing.T) {
	r := newRoot(t, layout{"f": "old"})
	before(r, stepExchange, 1, func() error { return os.Chmod(r.Path("f"), 0o600) })
	expect(t, Kept, ErrConflict)(r.WriteFile("f", []byte("new"), 0o644))
	wantEqual(t, modeOf(t, r.Path("f")), 0o600)
}

func TestDryRunForeseesMissingRights(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("only root can set up another user's files")
	}
	r := privateRoot(t, layout{"read-only/f": "x", "sticky/theirs": "x", "tree/sticky/theirs": "x", "theirs": "x"})
	for name, mode := range map[string]fs.FileMode{".": 0o777, "tree": 0o777, "read-only": 0o555, "sticky": 0o777 | fs.ModeSticky, "tree/sticky": 0o777 | fs.ModeSticky} {
		must(t, os.Chmod(r.Path(name), mode))
	}
	must(t, syscall.Seteuid(65534))
	defer func() { must(t, syscall.Seteuid(0)) }()
	forbidSteps(t, r)
	for _, add := range []func(*Plan){
		func(p *Plan) { p.Move("read-only", "new/d") },
		func(p *Plan) { p.Remove("read-only", Proof{}, Backup("bak")) },
		func(p *Plan) { p.Remove("sticky/theirs", Content([]byte("x"))) },
		func(p *Plan) { p.Move("sticky/theirs", "mine") },
		func(p *Plan) { p.Remove("tree", UnprovenForce()) },
		func(p *Plan) { p.Replace("theirs", nil, snapshotOf(t, r, "theirs")) },
	} {
		p := r.Plan()
		add(p)
		_, err := p.DryRun()
		wantError(t, err, fs.ErrPermission)
	}
	expect(t, Kept, ErrRefused)(r.WriteFile("theirs", nil, 0o644))
}

func TestCallersOwnLocksBlockNothing(t *testing.T) {
	r := newRoot(t, layout{"pid": "1"})
	for _, name := range []string{".", "pid"} {
		f, err := os.Open(r.Path(name))
		must(t, err)
		defer f.Close()
		must(t, syscall.Flock(int(f.Fd()), syscall.LOCK_EX))
	}
	expect(t, Replaced, nil)(r.WriteFile("pid", []byte("2"), 0o644))
	expect(t, Removed, nil)(r.Remove("pid", Content([]byte("2"))))
}
