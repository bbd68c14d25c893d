package guard

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"time"
	"unicode/utf8"
)

// The entries of a trash directory are named by an ID and one of these endings.
// The quarantined tree itself has no ending.
const (
	manifestEnding = ".json"
	draftEnding    = ".draft"   // a manifest that is being written
	purgingEnding  = ".purging" // a tree that is being deleted
)

const (
	manifestVersion = 1
	manifestLimit   = 1 << 20
)

var validID = regexp.MustCompile(`^[0-9]{8}-[0-9]{6}-[a-z2-7]{12}$`)

func newID(now time.Time) string { return now.UTC().Format("20060102-150405-") + randomID() }

// A TrashEntry describes one quarantined file or tree.
type TrashEntry struct {
	ID          string // the last part of the SavedAt that Quarantine gave
	Name        string // where it was, as a slash-separated name below the root
	Quarantined time.Time
	PurgeAfter  time.Time
}

// A record is all that a manifest says.
type record struct {
	TrashEntry
	fingerprint string // of the tree as it was quarantined; may be empty
}

// trashManifest is a stored format, described in docs/guard.md.
type trashManifest struct {
	Version     int       `json:"version"`
	ID          string    `json:"id"`
	Name        string    `json:"name"`
	NameBytes   []byte    `json:"name_base64,omitempty"` // JSON strings cannot hold every file name
	Quarantined time.Time `json:"quarantined"`
	PurgeAfter  time.Time `json:"purge_after"`
	Fingerprint string    `json:"fingerprint,omitempty"`
}

func (e record) encode() ([]byte, error) {
	m := trashManifest{manifestVersion, e.ID, filepath.ToSlash(e.Name), nil, e.Quarantined.UTC(), e.PurgeAfter.UTC(), e.fingerprint}
	if !utf8.ValidString(m.Name) {
		m.NameBytes = []byte(m.Name)
	}
	data, err := json.MarshalIndent(m, "", "  ")
	return append(data, '\n'), err
}

func decodeEntry(id string, data []byte) (record, error) {
	var m trashManifest
	if err := json.Unmarshal(data, &m); err != nil {
		return record{}, because(ErrRefused, "the manifest is malformed: %w", err)
	}
	if m.NameBytes != nil {
		m.Name = string(m.NameBytes)
	}
	_, nameErr := split(m.Name)
	switch {
	case m.Version != manifestVersion:
		return record{}, because(ErrRefused, "the manifest has version %d, and this program reads version %d", m.Version, manifestVersion)
	case m.ID != id:
		return record{}, because(ErrRefused, "the manifest belongs to %q", m.ID)
	case m.Quarantined.IsZero() || !m.PurgeAfter.After(m.Quarantined):
		return record{}, because(ErrRefused, "the manifest has no valid retention")
	case nameErr != nil:
		return record{}, nameErr
	}
	return record{TrashEntry{m.ID, m.Name, m.Quarantined, m.PurgeAfter}, m.Fingerprint}, nil
}

// A slot is the place of one ID in an open trash directory.
type slot struct{ place }

func (s slot) manifest() place { return s.sibling(s.base + manifestEnding) }
func (s slot) draft() place    { return s.sibling(s.base + draftEnding) }
func (s slot) purging() place  { return s.sibling(s.base + purgingEnding) }

func (s slot) entry() (record, error) {
	if !validID.MatchString(s.base) {
		return record{}, because(ErrRefused, "%q is not the ID of a quarantined tree", s.base)
	}
	data, _, err := s.manifest().read(manifestLimit, anyLinks)
	if err != nil {
		return record{}, fmt.Errorf("read the manifest: %w", err)
	}
	return decodeEntry(s.base, data)
}

// dropManifest deletes the manifest of a tree that has left the trash.
func (s slot) dropManifest() error {
	if err := s.sync(); err != nil { // or a crash could bring the tree back without it
		return err
	}
	return s.manifest().unlink()
}
