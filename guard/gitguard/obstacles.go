package gitguard

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
)

func (s *resetting) readTree() error {
	records, err := s.records("ls-tree", "-r", "-z", "--full-tree", s.commit)
	s.incoming = map[string]indexEntry{}
	for _, record := range records {
		status, path, _ := strings.Cut(record, "\t")
		f := strings.Split(status, " ") // mode, type, object
		if len(f) != 3 {
			return fmt.Errorf("git ls-tree printed %q", record)
		}
		s.incoming[path] = indexEntry{mode: f[0], object: f[2]}
	}
	return err
}

// findObstacles notes the untracked files that the incoming tree would displace.
// It asks the file system, so ignore rules play no part and case folding does.
func (s *resetting) findObstacles() error {
	for path, e := range s.incoming {
		at, mode, err := s.reach(path)
		switch {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return err
		case !mode.IsDir():
			s.noteUntracked(at)
		case e.mode != gitlinkMode: // a file will take a directory's place
			if err := s.noteDirectory(path); err != nil {
				return err
			}
		}
	}
	slices.Sort(s.untracked)
	s.untracked = slices.Compact(s.untracked)
	return nil
}

// noNewObstacle looks again, since git overwrites an ignored file without a check.
func (s *resetting) noNewObstacle() error {
	known := len(s.untracked)
	if err := s.findObstacles(); err != nil || len(s.untracked) == known {
		return err
	}
	return changedMeanwhile("the set of files in the way")
}

func (w *work) noteDirectory(dir string) error {
	top := w.file(dir)
	return filepath.WalkDir(top, func(path string, d fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		path = dir + filepath.ToSlash(path[len(top):])
		if !d.IsDir() {
			w.noteUntracked(path)
		}
		return refuseGitDir(path)
	})
}

// refuseNested refuses to write or delete a file in a checkout that lies inside this one.
func (s *resetting) refuseNested() error {
	touched := s.files()
	for _, path := range slices.AppendSeq(slices.Collect(maps.Keys(s.tracked)), maps.Keys(s.incoming)) {
		if was, will := s.tracked[path], s.incoming[path]; was.object != will.object || was.mode != will.mode {
			touched = append(touched, path)
		}
	}
	slices.Sort(touched)
	nests := s.nests()
	for _, path := range touched {
		if top := nests.around(path); top != "" {
			return refuse("%q lies in another checkout, %q", path, top)
		}
	}
	return nil
}
