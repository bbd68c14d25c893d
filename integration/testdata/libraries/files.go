// Package libraries calls the real libraries of the built-in table. It is linted,
// never run.
package libraries

import (
	"github.com/go-git/go-billy/v5"
	"github.com/go-git/go-billy/v5/util"
	"github.com/google/renameio/v2"
	"github.com/pkg/sftp"
	"github.com/spf13/afero"
)

func withAfero(fs afero.Fs, helper afero.Afero, memory *afero.MemMapFs) {
	fs.RemoveAll("a")                // census: fs.remove-all
	fs.Remove("a")                   // census: fs.remove
	helper.Rename("a", "b")          // census: fs.rename
	afero.WriteFile(fs, "a", nil, 0) // census: fs.overwrite
	afero.OsFs{}.RemoveAll("a")      // census: fs.remove-all
	fs.OpenFile("a", 0, 0)
	memory.RemoveAll("a")
}

func withBilly(fs billy.Filesystem) {
	fs.Remove("a")          // census: fs.remove
	fs.Rename("a", "b")     // census: fs.rename
	util.RemoveAll(fs, "a") // census: fs.remove-all
}

func withSFTP(client *sftp.Client) {
	client.RemoveAll("a")        // census: fs.remove-all
	client.PosixRename("a", "b") // census: fs.rename
	client.RemoveDirectory("a")
}

func withRenameio(pending *renameio.PendingFile) {
	renameio.WriteFile("a", nil, 0)  // census: fs.rename
	pending.CloseAtomicallyReplace() // census: fs.rename
}
