package gate

import (
	"flag"
	"io/fs"
	"os"
	"path/filepath"
)

// defeatCache keeps "go test" from answering with an old result.
//
// The go command keys a result on the log of the files that the test process
// opened in its own module. That leaves out the date, on which debt expires, and
// the other modules of a workspace. It saves no result when that log is missing,
// so the log is removed.
//
// Windows does not let an open file be removed. So every directory of the module
// is also read here, which puts the name, size and time of each file on the log.
func defeatCache(root string) {
	// An unreadable directory is for the scan to report.
	_ = filepath.WalkDir(root+string(filepath.Separator), func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && entry.Name() == ".git" {
			return fs.SkipDir
		}
		return nil
	})
	if log := flag.Lookup("test.testlogfile"); log != nil && filepath.Base(log.Value.String()) == "testlog.txt" {
		_ = os.Remove(log.Value.String()) // an earlier call may have removed it
	}
}
